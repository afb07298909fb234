"""The estimates for four, against counting every deal on the engine."""

import subprocess
import sys
from collections import Counter, defaultdict
from itertools import product
from math import perm, prod
from statistics import mean, stdev

import numpy as np
import pytest

import truc
from tests.table import actions, table
from truc import Play, Rank, Rules, Score, Truc, analysis, strategy
from truc._core.score import settle
from truc._model import arrays
from truc._model.graph import ENDS, turned
from truc._model.hands import action_of, situation
from truc._model.policies import shipped
from truc.analysis import _four
from truc.turns import Turn

HANDS = "8H KC 9S / KD 7C 10S / QS AC JD / JH AD 10C"
#: A trick each, and seat 1 is to lead the last.
TWO_TRICKS = "0 8H, 1 10S, 2 JD, 3 10C, 0 9S, 1 7C, 2 QS, 3 JH"


def advice(view):
    moves = shipped(4).play(situation(view))
    return {action_of(view, move): chance for move, chance in moves.items()}


def by_score(state, seat):
    [chance] = analysis.win_chances(truc.view(state, seat)).values()
    return chance


def replayed(state, history, seat):
    """Each turn with what was chosen in it, waits included, and then the seat's own turn."""
    turn, past = Turn.first(state), []
    for action in [*actions(history), None]:
        while turn.seat != (action.seat if action else seat):
            past.append((turn, None))
            turn = turn.after(None)
        if action:
            past.append((turn, action))
            turn = turn.after(action)
    return past, turn


def enumerated(history, seat, **start):
    """The seat's chances and the others' last cards, from every deal of those three cards."""
    start |= {"declarations": "off"}
    dealt = [hand.split() for hand in HANDS.split("/")]
    played = [a.card for a in actions(history) if isinstance(a, Play)]
    shown = {s: [c for c in dealt[s] if c in map(str, played)] for s in range(4) if s != seat}
    unseen = [c for c in truc.DECK if c not in played and str(c) not in dealt[seat]]
    by_rank = {rank: [c for c in unseen if c.rank is rank] for rank in Rank}
    hidden, likelihoods = [s for s in shown if len(shown[s]) < 3], {}

    def likelihood(past, other, hand):
        chance = 1.0
        for turn, choice in past:
            if turn.seat == other:
                view = truc.view(turn.state, other)
                meant = {
                    getattr(getattr(c, "card", c), "rank", c): p for c, p in advice(view).items()
                }
                offered = {a.card.rank if isinstance(a, Play) else a for a in view.actions}
                made = choice.card.rank if isinstance(choice, Play) else choice
                chance *= 0.98 * meant.get(made, 0) + 0.02 / (len(offered) + turn.may_wait)
                # The table saw one card, and any other of its rank would have done as well.
                chance /= sum(card.rank is made for card in view.hand) or 1
        return chance

    def gain(turn):
        if turn.state.last_round is not None:
            return by_score(turn.state, seat)
        shares = advice(truc.view(turn.state, turn.seat))
        return sum(share * gain(turn.after(choice)) for choice, share in shares.items())

    gains, holds, total = Counter(), defaultdict(Counter), 0
    for ranks in product(Rank, repeat=len(hidden)):
        if ways := prod(perm(len(by_rank[rank]), n) for rank, n in Counter(ranks).items()):
            stacks = {rank: iter(cards) for rank, cards in by_rank.items()}
            hands = {
                s: [*shown[s], str(next(stacks[r]))] for s, r in zip(hidden, ranks, strict=True)
            }
            state = table("/".join(" ".join(hands.get(s, dealt[s])) for s in range(4)), **start)
            past, turn = replayed(state, history, seat)
            for other, rank in zip(hidden, ranks, strict=True):
                if (other, rank) not in likelihoods:
                    likelihoods[other, rank] = likelihood(past, other, hands[other])
                ways *= likelihoods[other, rank]
            total += ways
            for other, rank in zip(hidden, ranks, strict=True):
                holds[other][rank] += ways
            for choice in [*truc.legal_actions(turn.state, seat), *[None] * turn.may_wait]:
                gains[choice] += ways * gain(turn.after(choice))
    chances = {choice: gained / total for choice, gained in gains.items()}
    return chances, {s: {rank: holds[s][rank] / total for rank in Rank} for s in shown}


@pytest.mark.parametrize(
    ("history", "seat", "start"),
    [
        (f"{TWO_TRICKS}, 1 KD", 0, {"dealer": 3, "smalls": (1, 2)}),
        (f"{TWO_TRICKS}, 1 KD, 3 truc", 0, {"longs": (5, 6)}),
        (f"{TWO_TRICKS}, 1 KD, 2 AC", 3, {"timing": "own_turn", "longs": (1, 3)}),
        pytest.param(f"{TWO_TRICKS}, 1 truc, 0 give_up", 2, {}, marks=pytest.mark.slow),
        pytest.param(TWO_TRICKS, 1, {"rotten_goes_to": "next"}, marks=pytest.mark.slow),
    ],
)
def test_in_the_last_trick_the_estimates_are_those_of_every_deal(history, seat, start, monkeypatch):
    monkeypatch.setattr(_four, "DEALS", 20_000)
    found = analysis.explain(truc.view(table(HANDS, history, **start), seat))
    chances, holds = enumerated(history, seat, **start)
    # A long is worth less than 0.5, so this is over four standard errors.
    assert found.chances == pytest.approx(chances, abs=0.007)
    (one, other), (exact_one, exact_other) = [
        [each[c] for c in chances] for each in (found.chances, chances)
    ]
    assert one - other == pytest.approx(exact_one - exact_other, abs=2 * found.margin)
    for each, ranks in holds.items():
        assert found.holds[each] == pytest.approx(ranks, abs=1e-4)


def test_the_margin_is_two_standard_errors_of_a_difference(monkeypatch):
    view, differences, margins = truc.view(table(HANDS, "0 8H, 1 truc"), 0), [], []
    seeded = np.random.default_rng
    for seed in range(25):
        monkeypatch.setattr(np.random, "default_rng", lambda _, seed=seed: seeded(seed))
        found = analysis.explain(view)
        accepted, given_up = found.chances.values()
        differences.append(accepted - given_up)
        margins.append(found.margin)
    assert 2 * stdev(differences) == pytest.approx(mean(margins), rel=0.5)


def test_the_answer_depends_on_no_hidden_card_no_suit_and_no_seat_s_number():
    found = analysis.explain(truc.view(table(HANDS, "0 KC, 1 truc"), 0))
    assert (found.exact, found.margin > 0) == (False, True)
    others = table("8H KC 9S / 9D 9C 9H / 7S 7D 7H / QH QD QC", "0 KC, 1 truc")
    assert analysis.explain(truc.view(others, 0)) == found
    moved = table("JH AD 10C / 8S KH 9D / KD 7C 10S / QS AC JD", "1 KH, 2 truc", dealer=0)
    assert [*analysis.win_chances(truc.view(moved, 1)).values()] == [*found.chances.values()]


def test_a_declaration_is_believed():
    hands = "7H 7S 7D / 9C 9D 9H / QS AC JD / JH AD 10C"
    holds = analysis.explain(truc.view(table(hands, "1 brelan, 0 7H, 1 9C"), 0)).holds
    assert holds[1] == {rank: float(rank is Rank.NINE) for rank in Rank}
    assert holds[2][Rank.NINE] < holds[2][Rank.TEN] / 2


def test_a_caller_is_taken_to_have_better_cards_than_one_who_waited():
    def sevens(history):
        return analysis.explain(truc.view(table(HANDS, history), 0)).holds[3][Rank.SEVEN]

    assert sevens("0 8H, 1 10S, 2 JD, 3 truc") > 1.5 * sevens("0 8H, 1 10S, 2 JD, 3 10C")


def test_on_the_cards_alone_a_call_tells_nothing():
    ours, theirs = [
        analysis.explain(truc.view(table(HANDS, history), 0))
        for history in ("2 truc, 1 accept", "3 truc, 0 give_up, 2 accept")
    ]
    quiet = analysis.explain(truc.view(table(HANDS, "0 truc, 1 accept"), 0))
    assert quiet.round_chance < ours.round_chance - 0.1
    for found in ours, theirs:
        assert found.cards_chance == pytest.approx(quiet.cards_chance, abs=0.06)


def test_the_network_s_products_are_too_small_for_threads(monkeypatch):
    sizes, matmul = [], np.matmul

    def counted(rows, weights, out):
        sizes.append(len(rows) * weights.size)
        return matmul(rows, weights, out=out)

    monkeypatch.setattr(np, "matmul", counted)
    analysis.win_chances(truc.view(table(HANDS), 0))
    assert 0 < max(sizes) <= 4 * 65536  # OpenBLAS's threshold, in its interface/gemm.c.


def test_a_sure_win_is_worth_exactly_its_score():
    state = table("7H 7S 7D / 9C 9D 9H / 7C AC JD / JH AD 10C", "0 7H, 1 9C, 2 7C, 3 JH, 1 truc")
    found = analysis.explain(truc.view(state, 0))
    won = truc.new_game(state.rules, dealer=0, score=Score((1, 0)))
    assert found.round_chance == 1
    assert found.chances[truc.Accept(0)] == pytest.approx(by_score(won, 0))


def test_a_strategy_of_one_s_own_is_the_one_that_is_played_out():
    view = truc.view(table(HANDS), 0)
    untrained = strategy.load("tests/samples/strategy-four-1.strategy")
    assert analysis.win_chances(view, solution=strategy.load()) == analysis.win_chances(view)
    assert (
        analysis.win_chances(view, solution=untrained)[Truc(0)]
        != analysis.win_chances(view)[Truc(0)]
    )


@pytest.mark.parametrize(
    "score", [Score(), Score((1, 5), (2, 0)), Score((6, 6), (2, 1)), Score((6, 6), (2, 2))]
)
def test_the_chance_at_a_score_is_the_mean_of_those_that_a_round_of_self_play_leaves(score):
    rules, rng, size = Rules(players=4, declarations="off"), np.random.default_rng(0), 4000
    network = arrays.network_table(rules, shipped(4).network)
    [ends] = network.play_out(
        np.array([arrays.round_table(rules).first(score, rules)]),
        arrays.hand_table().deal(rng, size, 4)[None],
        np.array([[network.stakes(score, seat) for seat in range(4)]]),
        rng.random((size, arrays.LONGEST_ROUND)),
    )
    left = [settle(score, *end, rules) for end in ENDS]
    worths = [
        by_score(truc.new_game(rules, dealer=0, score=turned(s)), 1) if won is None else won == 0
        for s, won in left
    ]
    results = np.take(np.array(worths, float), ends)
    said = by_score(truc.new_game(rules, dealer=0, score=score), 0)
    assert said == pytest.approx(results.mean(), abs=4 * results.std() / size**0.5)


def test_two_need_no_numpy_under_any_rules_and_four_name_the_extra():
    code = """
import sys; sys.modules["numpy"] = None
import truc.analysis
for rules in truc.Rules(), truc.Rules(rotten_goes_to="next"), truc.Rules(players=4):
    state = truc.apply(truc.new_game(rules, dealer=0), truc.Deal(0))
    print(truc.analysis.explain(truc.view(state, 1)).exact)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.split() == ["True", "False"]
    assert "truc-rules[batch]" in result.stderr.splitlines()[-1]
