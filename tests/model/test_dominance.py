"""No bot but ``random`` makes a choice that the table's knowledge makes certainly worse."""

from collections import Counter
from random import Random

import pytest

import truc
from tests.model.certainties import LOST, VOID, telling_views, worst_and_best
from tests.table import action, table
from truc import Accept, Declare, GiveUp, Phase, Play, bots, strategy
from truc._model.dominance import Prospects, undominated
from truc._model.hands import move_of
from truc._model.stakes import stakes_of

FOUR = "{} / JC QD 10S / JD 10H QS / JS 10C QH"


def choices(view, seeds=3):
    """All that the hint allows, and what each bot does."""
    made = set(strategy.hint(view).advice)
    for name, options in ("heuristic", {}), ("search", {"iterations": 3}), ("expert", {}):
        made |= {bots.make(name, seed, **options)(view) for seed in range(seeds)}
    return made


@pytest.mark.parametrize(
    ("state", "only"),
    [
        (table("9D 9H 9S / JC QD 10S", "0 brelan, 0 9D, 0 truc"), "1 accept"),
        (table("7D 7H 7S / 7C 8D 8S", "0 brelan, 0 7D, 0 truc"), "1 give_up"),
        # The pair is of nines or of tens, and the queen beats either.
        (
            table("9D 10H 10S / JC QD 9S", "0 pair, 0 10H, 1 9S, 0 9D, 1 JC, 1 QD, 0 truc"),
            "1 accept",
        ),
        (table("7D 8H 8S / 7C AD KS", "0 pair, 0 8H, 1 KS, 0 7D, 0 truc"), "1 give_up"),
        (table(FOUR.format("7D 7H 7S"), "0 brelan, 0 7D, 0 truc"), "1 give_up"),
        (table(FOUR.format("7D 7H 7S"), "0 brelan, 0 7D, 1 truc, 0 give_up"), "2 accept"),
        # A declaration that is a call tells as much.
        (table("7D 7H 7S / 8C 8D 8S", "0 brelan, 1 accept, 0 7D", declarations="truc"), "1 8C"),
        # Giving up would cost the long too.
        (table("KD QH JS / 9C 10D 10S", "0 truc", smalls=(2, 0)), "1 accept"),
        # The last card wins the round, so a call costs nothing.
        (table("KD QH JS / AC 10D KS", "0 KD, 1 AC, 1 10D, 0 QH, 0 JS"), "1 truc"),
        # The jack takes this trick as well as the ace would.
        (table("KD 9H QS / AC JD 9S", "0 truc, 1 accept, 0 KD, 1 9S, 0 9H"), "1 JD"),
    ],
)
def test_the_only_undominated_choice(state, only):
    assert choices(truc.view(state, state.to_act), seeds=8) == {action(only)}


def test_nobody_bluffs_when_the_table_knows_the_round_is_lost():
    state = table("7D 7H 7S / 9C 10D JS", "0 brelan, 0 7D")
    assert undominated(truc.view(state, 1), truc.Truc(1)) == Play(1, "9C")
    undeclared = table("7D 7H 7S / 9C 9D 9S", "0 7D")
    assert undominated(truc.view(undeclared, 1), truc.Truc(1)) == truc.Truc(1)


def certainly_worse(view):
    """The answers, and the cards played for a long, that brute force condemns."""
    seat, theirs = view.seat, 1 - truc.team_of(view.seat)
    if view.phase is Phase.ANSWER:
        worst, best = worst_and_best(view)
        small, long = (truc.award(view.score, theirs, token, view.rules) for token in truc.Token)
        if small == long:
            return {GiveUp(seat)} if best > LOST else set()
        return {GiveUp(seat)} if worst >= VOID else {Accept(seat)} if best == LOST else set()
    ranges = {a: worst_and_best(view, a.card) for a in view.actions if isinstance(a, Play)}
    return {
        play
        for play, (worst, best) in ranges.items()
        if any(low >= best and high > worst for low, high in ranges.values())
    }


@pytest.mark.parametrize(("players", "rounds"), [(2, 60), (4, 60)])
def test_no_bot_makes_a_choice_that_brute_force_condemns(players, rounds):
    condemned = Counter()
    for seed in range(rounds):
        for view in telling_views(seed, players):
            if view.caller is None:
                continue
            worse = certainly_worse(view)
            condemned.update(map(type, worse))
            assert not worse & {undominated(view, choice) for choice in view.actions}
            assert not (worse and worse & choices(view, seeds=1))
            if view.phase is Phase.ANSWER:
                # The guarantee rests on this: an answer in doubt is left to the strategy.
                assert all(undominated(view, each) == each for each in {*view.actions} - worse)
    assert min(condemned[kind] for kind in (Accept, GiveUp, Play)) > 0


def test_before_a_call_a_card_gives_way_only_to_a_sure_win_or_if_it_is_a_sure_loss():
    changed = 0
    for view in (view for seed in range(40) for view in telling_views(seed, 2)):
        for play in [a for a in view.actions if isinstance(a, Play) and view.caller is None]:
            if (better := undominated(view, play)) != play:
                changed += 1
                worst, _ = worst_and_best(view, getattr(better, "card", None))
                assert worst >= worst_and_best(view, play.card)[1]
    assert changed > 0


def least_after(state, choice, seat):
    """In stakes, whatever the opponent does, and whatever this seat would wish to do next."""
    stakes, score, rules = stakes_of(state.score, seat, state.rules), state.score, state.rules
    worth = {score: stakes.void}
    for team, values in (seat, stakes[3:]), (1 - seat, stakes[1::-1]):
        for token, value in zip((truc.Token.SMALL, truc.Token.LONG), values, strict=True):
            worth[truc.award(score, team, token, rules)] = value

    def least(state):
        if state.last_round is not None:
            return worth[state.score]
        view = truc.view(state, seat)
        wishes = [a for a in truc.legal_actions(state) if not isinstance(a, Declare)]
        made = {undominated(view, a) if a.seat == seat else a for a in wishes} - {None}
        return min(least(truc.apply(state, each)) for each in made)

    return least(truc.apply(state, choice))


def test_after_a_call_a_change_of_choice_never_brings_less():
    rng, changed = Random(0), Counter()
    for view in (view for seed in range(40) for view in telling_views(seed, 2)):
        for choice in [a for a in view.actions if not isinstance(a, Declare)]:
            better = undominated(view, choice)
            prospects = Prospects.of(view, stakes_of(view.score, view.seat, view.rules))
            hoped = prospects.most(move_of(choice, view.rules), bluffing=True)
            # The bound is not why the weaker goes first of two last cards that do the same.
            if (
                view.caller is not None
                and better != choice
                and prospects.least(move_of(better, view.rules)) >= hoped
            ):
                changed[type(better)] += 1
                assert least_after(truc.sample_state(view, rng), better, view.seat) >= hoped
    assert min(changed[kind] for kind in (Accept, GiveUp, Play)) > 0


@pytest.mark.parametrize("smalls", [(0, 0), (2, 0), (2, 1), (1, 2)])
def test_before_a_call_the_solution_has_no_card_to_replace_so_the_expert_keeps_its_guarantee(
    smalls,
):
    rng, solution, had_worse = Random(0), strategy.load(), 0
    for seed in range(300):
        state = truc.new_game(seed=seed, score=truc.Score((seed % 6, seed // 6 % 6), smalls))
        state = truc.apply(state, truc.Deal(state.dealer))
        while state.is_dealt:
            view = truc.view(state, state.to_act)
            plays = [each for each in view.actions if isinstance(each, Play)]
            replaced = {p: undominated(view, p) for p in plays}
            worse = {p for p, by in replaced.items() if by != p and isinstance(by, Play)}
            had_worse += bool(worse)
            assert sum(solution.advice(view).get(play, 0) for play in worse) < 0.002
            state = truc.apply(state, rng.choice(plays))
    assert had_worse > 10


@pytest.mark.parametrize("longs_to_win", [7, 9])
def test_the_expert_plays_no_card_that_is_sure_to_lose_when_another_might_win(longs_to_win):
    """With two smalls it has no bluff, and once the king is gone it cannot take two tricks."""
    score = {"longs": (longs_to_win - 3, longs_to_win - 2), "smalls": (2, 0)}
    state = table("KC 9S JS / 7D QH QS", "1 7D", dealer=0, longs_to_win=longs_to_win, **score)
    assert action("0 KC") not in strategy.hint(truc.view(state, 0)).advice
