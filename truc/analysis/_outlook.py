"""What one seat knows of a round, and the questions that the coach asks about how it may go on.

``_two`` answers them by counting and ``_four`` by sampling. Seats count from the dealer.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from truc._core.actions import Accept, Play, Truc
from truc._core.offers import offered
from truc._core.round import Phase
from truc._core.rules import Rules
from truc._core.score import Score
from truc._core.state import View
from truc._core.table import HAND_SIZE
from truc._model.graph import Move, Node, first_node
from truc._model.hands import DECLARED, HANDS, Hand, Step, situation
from truc._model.solution import Range
from truc._model.stakes import Stakes

#: What the ends of a round count for, in the chance of winning it.
TRICKS = Stakes(0.0, 0.0, 0.5, 1.0, 1.0)


class Known(NamedTuple):
    """All that a chance may depend on. It has no suits, so neither has the answer."""

    rules: Rules
    score: Score
    seat: int
    #: The cards that the seat holds, and those that it was dealt: none while it may not look.
    hand: Hand
    dealt: Hand
    #: The round so far, waits included.
    steps: tuple[Step, ...]
    #: Who is asked now: the seat itself, unless it has nothing to say.
    node: Node
    #: By other seat, the hands that it can have been dealt, given what it has declared.
    possible: dict[int, tuple[Hand, ...]]

    @staticmethod
    def of(view: View) -> "Known":
        rules, score, node, hand, steps = situation(view)
        seat = node.seat
        if seat not in offered(node.position, node.declared):
            node = first_node(node.position)
        played = [m.card for at, m in steps if at.seat == seat and m and m.kind is Play]
        possible = {
            view._from_dealer(each): DECLARED[said] if said else HANDS[HAND_SIZE]
            for each, said in enumerate(view.declarations)
            if each != view.seat
        }
        return Known(
            rules, score, seat, hand, (*hand, *played), steps, node, dict(sorted(possible.items()))
        )

    def to_a_long(self) -> list[Move]:
        """The moves after which the round is played for a long."""
        position = self.node.position
        if not position.called:
            return [Move(Truc), Move(Accept)]
        return [Move(Accept)] if position.phase is Phase.ANSWER else []


class Ends(NamedTuple):
    """How often a round comes to each of its ends, for the seat's team."""

    long_lost: float
    small_lost: float
    void: float
    small_won: float
    long_won: float

    def worth(self, stakes: Stakes) -> float:
        return sum(share * worth for share, worth in zip(self, stakes, strict=True))


class Outlook(Protocol):
    """How a round may go on, from what one seat knows."""

    def ends(self, moves: Sequence[Move | None], aim: Stakes) -> Ends:
        """How the round ends after these moves, if the seat then plays for these stakes."""

    def margin(self, options: Sequence[Sequence[Move | None]], worths: Stakes) -> float:
        """How far out the difference in worth between any two of these may be."""

    def ranges(self) -> dict[int, Range]:
        """By other seat, the hands that it may still hold, in proportion to their chances."""
