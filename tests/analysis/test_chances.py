from itertools import combinations, product
from statistics import mean

import pytest

import truc
from tests.analysis.games import answers_at_once, hasty_views, hint_is_off, played
from tests.table import action, table
from truc import Accept, GiveUp, Rules, Score, TrucError, strategy
from truc._model.hands import action_of, situation
from truc._model.policies import shipped
from truc._model.solution import SLIP, Reading
from truc._model.solution_file import unfinished_scores
from truc.analysis import explain, win_chances
from truc.turns import Turn

HANDS = "KD 9H QS / AC JD 9S"


def chances(state, seat):
    return win_chances(truc.view(state, seat))


def worth(score, dealer, team):
    return strategy.win_probability(score, dealer, team, Rules())


def by_the_engine(hand, history, **start):
    """Seat 1's chances, from real deals, the engine's turns and the file's advice for each view.

    Seat 0 may have slipped so far, and will not from here on.
    """

    def advice(turn, slip):
        view = truc.view(turn.state, 0)
        if not view.actions:
            return {None: 1}
        now = situation(view)
        reading = Reading.at(shipped(2).file, now.score, now.rules)
        for step in now.steps:
            reading = reading.after(*step)
        parts = reading.split(now.node, {now.hand: 1}, slip)
        return {action_of(view, move): sum(part.values()) for move, part in parts.items()}

    def key(choice):
        return choice.card.rank if isinstance(choice, truc.Play) else choice

    def their_moves(worlds, slip=0):
        moved = {}
        for turn, weight in worlds:
            for choice, chance in advice(turn, slip).items():
                moved.setdefault(key(choice), []).append((turn.after(choice), weight * chance))
        return moved

    def our_gains(worlds):
        turn = worlds[0][0]
        ours = [a for a in truc.legal_actions(turn.state, 1) if not isinstance(a, truc.Declare)]
        ours += [None] * turn.may_wait
        return {c: gain([(turn.after(c), weight) for turn, weight in worlds]) for c in ours}

    def gain(worlds):
        turn = worlds[0][0]
        if turn.state.last_round is not None:
            [chance] = chances(turn.state, 1).values()
            return chance * sum(weight for _, weight in worlds)
        if turn.seat == 1:
            return max(our_gains(worlds).values())
        return sum(map(gain, their_moves(worlds).values()))

    alike = {}
    for cards in combinations([card for card in truc.DECK if str(card) not in hand.split()], 3):
        alike.setdefault(tuple(sorted(card.rank for card in cards)), []).append(cards)
    worlds = [
        (Turn.first(table(f"{' '.join(map(str, deals[0]))} / {hand}", **start)), len(deals))
        for deals in alike.values()
    ]
    for said in history.split(", "):
        choice = None if said.endswith("waits") else action(said)
        if said[0] == "0":
            worlds = their_moves(worlds, SLIP)[key(choice)]
        else:
            worlds = [(turn.after(choice), weight) for turn, weight in worlds]
    total = sum(weight for _, weight in worlds)
    return {choice: gained / total for choice, gained in our_gains(worlds).items()}


@pytest.mark.parametrize(
    ("history", "start"),
    [
        ("1 waits, 0 KD, 0 waits", {}),
        ("1 waits, 0 QS, 0 waits, 1 AC, 0 waits", {"longs": (2, 5), "smalls": (1, 0)}),
        ("1 waits, 0 KD, 0 waits, 1 9S, 1 waits, 0 truc", {"smalls": (0, 2)}),
        ("1 waits, 0 KD, 0 waits, 1 9S", {"longs": (6, 6), "smalls": (1, 1)}),
        ("1 truc, 0 accept, 1 waits, 0 KD", {"longs": (3, 6), "smalls": (0, 2)}),
        ("1 waits, 0 KD, 0 waits, 1 9S", {"longs": (8, 1), "longs_to_win": 12}),
        ("0 KD", {"timing": "own_turn", "smalls_per_long": 4}),
        ("1 waits, 0 KD, 0 waits, 1 AC, 0 waits", {"rotten_goes_to": "next"}),
    ],
)
def test_the_chances_are_those_of_playing_every_deal_on_the_engine(history, start):
    spoken = ", ".join(said for said in history.split(", ") if not said.endswith("waits"))
    found = chances(table(HANDS, spoken, **start), 1)
    assert found == pytest.approx(by_the_engine("AC JD 9S", history, **start), abs=1e-12)


def test_the_hint_agrees_with_the_figures_between_players_who_call_early_and_misplay():
    views = list(hasty_views(Rules(), 2))
    off = [view for view in views if hint_is_off(view)]
    assert len(off) <= 0.005 * len(views)
    assert sum(map(answers_at_once, off)) <= 0.03 * sum(map(answers_at_once, views))
    assert sum(map(answers_at_once, views)) > 10


@pytest.mark.parametrize("dealer", [0, 1])
def test_a_middling_hand_against_an_early_call_changes_gently_with_the_score(dealer):
    def chance(longs):
        state = table("QH JS 10D / 7C AD 9S", "0 truc", dealer=dealer, longs=longs)
        return explain(truc.view(state, 1)).round_chance

    found = {longs: chance(longs) for longs in product(range(6), repeat=2)}
    assert 0.3 < min(found.values()) < max(found.values()) < 0.8
    assert max(abs(found[a, b] - found[a + 1, b]) for a in range(5) for b in range(6)) < 0.15


def test_a_declaration_is_believed():
    state = table("9D 9H 9S / JC QD 10S", "0 brelan, 0 9D, 0 truc")
    expected = {
        Accept(1): worth(Score((0, 1)), 0, 1),
        GiveUp(1): worth(Score((0, 0), (1, 0)), 0, 1),
    }
    assert chances(state, 1) == pytest.approx(expected)


def test_an_opponent_who_leaves_the_strategy_still_gets_an_answer():
    dealt = "9D 9H 9S / JC QD 10S"
    start = {"longs": (6, 6), "smalls": (2, 0)}
    assert strategy.load().advice(truc.view(table(dealt, **start), 0)) == {truc.Pass(0): 1}
    state = table(dealt, "0 truc, 1 accept, 0 brelan, 0 9D", **start)
    assert list(chances(state, 1).values()) == pytest.approx([1, 1, 1])


def test_the_solved_game_under_another_name_has_the_same_chances():
    base = chances(table("KD 9H QS / 7C 8D 9S", "0 KD", longs=(5, 4)), 1)
    rules = {"longs_to_win": 3, "top_rank": "8", "declarations": "off"}
    other = chances(table("KD 9H QS / 8C 7D 9S", "0 KD", longs=(1, 0), **rules), 1)
    assert list(other.values()) == list(base.values())


def test_a_declaration_that_is_a_call_is_answered_as_one():
    state = table("KD KH QS / AC JD 9S", "0 pair", declarations="truc")
    assert chances(state, 1) == chances(table("KD KH QS / AC JD 9S", "0 pair, 0 truc"), 1)


def test_with_no_cards_to_look_at_the_chance_is_the_score_s():
    start = truc.new_game(dealer=0)
    assert chances(start, 0) == {truc.Deal(0): 0.5027}
    assert chances(start, 1) == {None: 0.4973}
    fortial = table(HANDS, longs=(6, 0), smalls=(2, 0))
    assert chances(fortial, 1) == {None: worth(fortial.score, 1, 1)}
    assert chances(truc.forfeit(start, 0), 1) == {None: 1}


def test_between_rounds_the_chance_is_the_solution_s_at_every_score():
    for score in unfinished_scores(Rules()):
        assert chances(truc.new_game(dealer=0, score=score), 1) == {None: worth(score, 0, 1)}


def test_estimates_for_other_rules_are_near_the_exact_answer():
    solved = strategy.load("tests/samples/strategy-1.strategy")
    assert not strategy.load().solves(solved.rules)
    for score in unfinished_scores(solved.rules):
        [estimate] = chances(truc.new_game(solved.rules, dealer=0, score=score), 0).values()
        assert estimate == pytest.approx(solved.win_probability(score, 0, 0), abs=0.03)


@pytest.mark.slow
def test_estimates_in_a_round_are_near_those_of_solving_the_rules(tmp_path):
    from truc import solver

    rules = Rules(longs_to_win=1, rotten_goes_to="next")
    solution = solver.solve(rules, tmp_path / "solved", tolerance=1e-3)
    errors = [
        abs(win_chances(view)[choice] - win_chances(view, solution=solution)[choice])
        for seed in range(12)
        for view, choice in played(rules, seed)[1]
    ]
    assert 0 < mean(errors) < 0.05


@pytest.mark.parametrize("players", [2, 4])
def test_a_long_game_is_reckoned_over_its_whole_score(players):
    def chance(*longs):
        rules = Rules(players=players, longs_to_win=99)
        return mean(
            next(iter(chances(truc.new_game(rules, dealer=dealer, score=Score(longs)), 0).values()))
            for dealer in (0, 1)
        )

    assert chance(0, 0) == pytest.approx(0.5)
    leads = [chance(held, held - 1) for held in (1, 50, 91, 92, 93, 98)]
    assert leads == sorted(set(leads))
    assert leads[-1] == pytest.approx(0.75, abs=0.005)


def test_every_small_counts_where_a_long_takes_more_than_in_the_solved_game():
    rules = Rules(longs_to_win=1, smalls_per_long=6, fortial=False)
    games = [truc.new_game(rules, dealer=0, score=Score(smalls=(n, 0))) for n in range(6)]
    found = [chances(game, 0)[truc.Deal(0)] for game in games]
    assert found == sorted(set(found))


def test_what_is_refused():
    other = strategy.load("tests/samples/strategy-1.strategy")
    with pytest.raises(TrucError, match="is not solved"):
        win_chances(truc.view(table(HANDS), 0), solution=other)
    with pytest.raises(TrucError, match="spectator"):
        chances(table(HANDS), None)
    with pytest.raises(TypeError, match="must be a View"):
        win_chances(table(HANDS))
    with pytest.raises(TypeError, match="must be a Strategy"):
        win_chances(truc.view(table(HANDS), 0), solution="file")
