"""How a solved strategy for two plays, under the rules that it solves or under others.

Some house rules change nothing that matters to two players, and the strategy is then exact. Under
the rest it is *borrowed*: asked about the nearest score and the nearest round that it knows.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from attrs import evolve

from truc._core.actions import Accept, GiveUp, Pass, Play, Truc
from truc._core.round import Outcome, Phase, Position, after, first_position
from truc._core.rules import Rules
from truc._core.score import Score
from truc._model import solution_file as names
from truc._model.graph import (
    STRENGTHS,
    Move,
    Node,
    choices,
    first_node,
    first_position_at,
    follow,
    to_play,
    turned,
)
from truc._model.hands import Hand, Situation, without
from truc._model.solution_file import ROWS, File, unfinished_scores
from truc._model.stakes import nearest

#: The hands that a seat may hold, each with a weight: its range, as poker players say.
Range: TypeAlias = dict[Hand, float]

#: How often a player is taken to give the other answer than it chose, to any of the file's
#: questions. The game is solved so, and the coach reads an opponent's play so.
SLIP = 0.0003

_OTHER_CALLER = str.maketrans("".join(names.CALLED), "".join(names.CALLED[::-1]))
_CALL = Move(Truc)
#: By hand, in the order that the file asks about them: each card, and the hand that it leaves.
_PLAYS = {
    hand: [(Move(Play, card), without(hand, card)) for card in names.card_order(hand)]
    for hand in ROWS
    if hand
}


class Reading(NamedTuple):
    """A cursor that follows a round through the file: ``at`` starts it, ``after`` moves it."""

    file: File
    #: The place in the file of the round's score, and of that score with the teams swapped.
    places: tuple[int, ...]
    #: By seat, the round so far as the file names it. The two differ only in a borrowed round.
    past: Sequence[str]
    #: Where the same cards lead under the solved rules.
    solved: Position
    #: Whether each seat reads the other's questions. That happens after a rotten trick, when the
    #: solved rules give the lead to the other seat. Both played the same rank, so they can swap.
    swapped: bool = False

    @staticmethod
    def at(file: File, score: Score, rules: Rules) -> "Reading":
        """The start of a round."""
        start = names.FORTIAL if first_position_at(score, rules).phase is Phase.FORTIAL else ""
        places = [file.places[solved_score(s, rules, file.rules)] for s in (score, turned(score))]
        return Reading(file, tuple(places), (start, start), first_position(file.rules))

    def after(self, node: Node, move: Move | None) -> "Reading":
        """The reading after a choice that does not end the round."""
        if move is None or move.kind not in (Truc, Play):
            return self
        mark = names.CALLED[node.seat] if move.kind is Truc else str(move.card)
        file, places, (dealers, leaders), solved, swapped = self
        past: Sequence[str] = dealers + mark, leaders + mark
        if move.kind is Truc:
            return Reading(file, places, past, solved, swapped)
        there = after(solved, to_play(solved), *move)
        if isinstance(there, Outcome):
            past, there = self._as_a_trick_each(node.seat, move.card)
        here = after(node.position, node.seat, *move)
        assert isinstance(there, Position)
        assert isinstance(here, Position)
        return Reading(file, places, past, there, there.leader != here.leader)

    def _as_a_trick_each(self, seat: int, card: int) -> tuple[list[str], Position | Outcome]:
        """Pretend that ``seat`` took a rotten second trick, for ``rotten_goes_to="next"``.

        The solved round would have ended there, so the file has no question for a third trick.
        Each seat is told that the other's card differed by one. Its own card is kept where that is
        possible, since the file's answers are reliable only after cards that it would play.
        """
        lower, higher = max(card - 1, STRENGTHS[0]), min(card + 1, STRENGTHS[-1])
        past = []
        for each, name in enumerate(self.past):
            led = lower if each == seat else higher - 1
            before, _, call = name.rpartition(str(card))
            past.append(f"{before}{led}{call}{led + 1}")
        beatable = evolve(self.solved, trick=(STRENGTHS[0],))
        return past, after(beatable, to_play(beatable), Play, STRENGTHS[-1])

    def name(self, seat: int) -> str:
        """How the file's questions to a seat begin."""
        return self.past[seat].translate(_OTHER_CALLER) if self.swapped else self.past[seat]

    def split(self, node: Node, hands: Range, slip: float = 0.0) -> dict[Move | None, Range]:
        """Divide a range among the seat's choices, by how often each hand makes each one.

        The range under a card has the hands that are left once it is played.
        ``slip`` is the chance of a wrong answer to any one of the file's questions.
        """
        position, _, seat = node
        name, place = self.name(seat), self.places[self.swapped]

        def ask(question: str, hands: Range) -> tuple[Range, Range]:
            yes: Range = {}
            no: Range = {}
            if hands:
                found = self.file.chances_of_yes(
                    place, name + question, map(ROWS.__getitem__, hands)
                )
                for (hand, weight), chance in zip(hands.items(), found, strict=True):
                    chance += slip * (1 - 2 * chance)
                    if chance:
                        yes[hand] = weight * chance
                    if chance < 1:
                        no[hand] = weight * (1 - chance)
            return yes, no

        parts: dict[Move | None, Range] = defaultdict(dict)
        if _CALL in choices(node):
            parts[_CALL], hands = ask(names.CALL[seat ^ self.swapped], hands)
        if seat != position.to_act:
            parts[None] = hands
        elif position.phase is Phase.ANSWER:
            parts[Move(Accept)], parts[Move(GiveUp)] = ask(names.ACCEPT, hands)
        elif position.phase is Phase.FORTIAL:
            parts[Move(Pass)] = hands
        else:
            # A hand's ranks are offered in turn until one gets a yes. The last needs no question.
            for turn, question in enumerate((*names.WHICH_CARD, "")):
                last = {h: weight for h, weight in hands.items() if len(_PLAYS[h]) == turn + 1}
                yes, hands = ask(question, {h: hands[h] for h in hands if h not in last})
                for hand, weight in (last | yes).items():
                    move, left = _PLAYS[hand][turn]
                    parts[move][left] = weight
        return {move: part for move, part in parts.items() if part}


def advice(file: File, now: Situation) -> dict[Move | None, float]:
    """How often the strategy makes each choice. One that it never makes is left out."""
    reading = Reading.at(file, now.score, now.rules)
    for step in now.steps:
        reading = reading.after(*step)
    parts = reading.split(now.node, {now.hand: 1.0})
    return {move: sum(part.values()) for move, part in parts.items()}


@lru_cache(maxsize=64)
def is_same_game(rules: Rules, solved: Rules) -> bool:
    """Whether a game under these rules is one under the solved rules, or the end of one."""
    rounds = [first_node(first_position(each)) for each in (rules, solved)]
    return _is_paid_alike(rules, solved) and _is_played_alike(rounds[0], rounds[1], set())


def _is_paid_alike(rules: Rules, solved: Rules) -> bool:
    return rules.longs_to_win <= solved.longs_to_win and all(
        getattr(rules, name) == getattr(solved, name)
        for name in ("players", "smalls_per_long", "truc_keeps_smalls", "fortial")
    )


def _is_played_alike(ours: Node | Outcome, theirs: Node | Outcome, seen: set[object]) -> bool:
    """Whether two rounds offer the same choices with the same results, from here on.

    Declarations are left out: the strategy makes none, and answers one that calls as any Truc.
    """
    if isinstance(ours, Outcome) or isinstance(theirs, Outcome):
        return ours == theirs
    if (ours, theirs) in seen:
        return True
    seen.add((ours, theirs))
    return (ours.seat, choices(ours)) == (theirs.seat, choices(theirs)) and all(
        _is_played_alike(follow(ours, move), follow(theirs, move), seen) for move in choices(ours)
    )


@lru_cache(maxsize=1024)
def solved_score(score: Score, rules: Rules, solved: Rules) -> Score:
    """The score at which the solved game has this one's stakes, or the nearest."""
    if _is_paid_alike(rules, solved):
        head_start = solved.longs_to_win - rules.longs_to_win
        return Score([longs + head_start for longs in score.longs], score.smalls)
    return nearest(score, rules, _scores(solved), solved)


@lru_cache(maxsize=4)
def _scores(rules: Rules) -> tuple[Score, ...]:
    return tuple(unfinished_scores(rules))
