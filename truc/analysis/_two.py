"""For two: the exact best response to a strategy, for the rest of one round.

Going down the round it carries the opponent's range: its possible hands, each weighted by how often
it is dealt and then played so. The seat chooses on their sum, so it never sees the hidden cards.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import add, mul
from typing import NamedTuple

from truc._core.actions import Play
from truc._core.round import Outcome, cards_left
from truc._core.table import team_of
from truc._model.graph import ENDS, Move, Node, choices, end_of, follow, is_forced
from truc._model.hands import HANDS, Hand, ways, without
from truc._model.policies import Solved
from truc._model.solution import SLIP, Range, Reading
from truc._model.stakes import Stakes
from truc.analysis._outlook import Ends, Known

#: The margin under rules that are not solved, as a share of what a long puts at stake. The strategy
#: of other rules errs there, and figures that count on its errors would blame a sound move.
_UNSOLVED = 0.04


class _Branch(NamedTuple):
    """One way for the round to go."""

    #: Or the place in ``ENDS`` of a round that is over.
    node: Node | int
    reading: Reading
    #: The seat's own cards.
    hand: Hand
    theirs: Range


class Count:
    """An ``Outlook`` for two. With ``cards_alone``, it reads nothing into the opponent's play."""

    def __init__(self, known: Known, policy: Solved, *, cards_alone: bool = False) -> None:
        self._known, self._opponent = known, 1 - known.seat
        self._is_solved = policy.solves(known.rules)
        reading = Reading.at(policy.file, known.score, known.rules)
        theirs = _dealt(known.possible[self._opponent], known.dealt)
        for node, move in known.steps:
            if node.seat == self._opponent and not cards_alone:
                theirs = reading.split(node, theirs, SLIP)[move]
            elif node.seat == self._opponent and move and move.kind is Play:
                card = move.card
                theirs = {
                    without(h, card): w * h.count(card) for h, w in theirs.items() if card in h
                }
            reading = reading.after(node, move)
        self._now = _Branch(known.node, reading, known.hand, theirs)

    def ends(self, moves: Sequence[Move | None], aim: Stakes) -> Ends:
        branch = self._now
        for move in moves:
            branch = self._after(branch, move, branch.theirs)
        way = -1 if team_of(self._known.seat) else 1  # ``ENDS`` are the dealer's.
        weights = [0.0] * len(ENDS)
        self._add_ends(branch, aim[::way], weights)
        return Ends(*[weight / sum(weights) for weight in weights[::way]])

    def margin(self, options: Sequence[Sequence[Move | None]], worths: Stakes) -> float:
        return 0.0 if self._is_solved else _UNSOLVED * (worths.long_won - worths.long_lost)

    def ranges(self) -> dict[int, Range]:
        return {self._opponent: self._now.theirs}

    def _after(self, branch: _Branch, move: Move | None, theirs: Range) -> _Branch:
        node, reading, hand, _ = branch
        assert isinstance(node, Node)
        if isinstance(following := _follow(node, move), Node):
            reading = reading.after(node, move)
        if move and move.card and node.seat != self._opponent:
            hand = without(hand, move.card)
        return _Branch(following, reading, hand, theirs)

    def _add_ends(self, branch: _Branch, aim: Sequence[float], weights: list[float]) -> None:
        """Add each of the opponent's hands to the end that it meets under the seat's best play."""
        node, reading, hand, theirs = branch
        if isinstance(node, int):
            weights[node] += sum(theirs.values())
        elif ends := _forced_ends(node, self._opponent, hand):
            for held, weight in theirs.items():
                weights[ends[held]] += weight
        elif node.seat == self._opponent:
            for move, part in reading.split(node, theirs).items():
                self._add_ends(self._after(branch, move, part), aim, weights)
        else:
            options = []
            for move in choices(node):
                if not move or not move.card or move.card in hand:
                    options.append([0.0] * len(ENDS))
                    self._add_ends(self._after(branch, move, theirs), aim, options[-1])
            weights[:] = map(add, weights, max(options, key=lambda o: sum(map(mul, o, aim))))


@lru_cache(maxsize=64)
def _dealt(hands: tuple[Hand, ...], gone: Hand) -> Range:
    return {hand: float(count) for hand in hands if (count := ways(hand, gone))}


@lru_cache(maxsize=4_000)
def _follow(node: Node, move: Move | None) -> Node | int:
    following = follow(node, move)
    return end_of(following) if isinstance(following, Outcome) else following


@lru_cache(maxsize=4_000)
def _forced_ends(node: Node, opponent: int, hand: Hand) -> dict[Hand, int]:
    """By the opponent's hand, the end of a round in which nobody has a choice left; else empty.

    Most of a round's branches lie there.
    """
    if not is_forced(node.position):
        return {}
    ends = {}
    for theirs in HANDS[cards_left(node.position, opponent)]:
        at: Node | int = node
        while isinstance(at, Node):
            at = _follow(at, Move(Play, *(theirs if at.seat == opponent else hand)))
        ends[theirs] = at
    return ends
