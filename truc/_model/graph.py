"""A round as a graph: which seat is asked (C1), what it may do, and what follows.

No rule is stated here. The core is asked, and its answers are put in the one form that batch play,
the solvers, the analysis and the scoresheet all walk.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from truc._core.actions import Declare, Play
from truc._core.cards import Rank
from truc._core.offers import asked_next, offered, starts_over
from truc._core.round import (
    KINDS,
    Kind,
    Outcome,
    Phase,
    Position,
    after,
    against_declaring,
    first_position,
    objection,
)
from truc._core.rules import Rules
from truc._core.score import Score, Token, teams_in_fortial
from truc._core.table import HAND_SIZE, team_of

#: The strengths that a card can have, weakest first.
STRENGTHS = tuple(range(1, len(Rank) + 1))
#: The five ends of a round, as who gains what, from the worst for the dealer's team to the best.
ENDS = ((1, Token.LONG), (1, Token.SMALL), (None, None), (0, Token.SMALL), (0, Token.LONG))
#: The teams that can be in fortial when a round is dealt.
FORTIALS = ((), (0,), (1,), (0, 1))


class Move(NamedTuple):
    """An action without its seat or suit. Wherever a move may be None, None is waiting."""

    kind: Kind
    #: The strength of the card played, or 0.
    card: int = 0


class Node(NamedTuple):
    """A position, and the seat that is asked in it."""

    position: Position
    #: The seats that have declared, or are taken never to. One may drop out of this set once the
    #: rules forbid it to declare anyway.
    declared: frozenset[int]
    seat: int


def first_position_at(score: Score, rules: Rules) -> Position:
    """The position of a round just dealt at this score."""
    return first_position(rules, teams_in_fortial(score, rules))


def first_node(position: Position, *, declaring: bool = False) -> Node:
    """The node of the first seat asked. Without ``declaring``, nobody declares from here on."""
    return _first_asked(position, frozenset(() if declaring else range(position.rules.players)))


@lru_cache(maxsize=4_000)
def _first_asked(position: Position, declared: frozenset[int]) -> Node:
    # Forgetting the declarations that no longer matter makes several times fewer nodes.
    declared = frozenset(s for s in declared if not against_declaring(position, s, False))
    return Node(position, declared, offered(position, declared)[0])


@lru_cache(maxsize=4_000)
def choices(node: Node) -> tuple[Move | None, ...]:
    """What the node's seat may do. Its hand is unknown here, so every strength is listed."""
    position, declared, seat = node
    kinds = [k for k in KINDS[position.phase] if not objection(position, seat, k, seat in declared)]
    moves = [Move(kind, card) for kind in kinds for card in (STRENGTHS if kind is Play else [0])]
    return tuple(moves) if seat == position.to_act else (*moves, None)


def follow(node: Node, move: Move | None) -> Node | Outcome:
    """What follows one of a node's choices."""
    position, declared, seat = node
    if move is None:
        asked = offered(position, declared)
        return Node(position, declared, asked[asked.index(seat) + 1 if seat in asked else 0])
    following = after(position, seat, *move)
    if isinstance(following, Outcome):
        return following
    now_declared = declared | {seat} if move.kind is Declare else declared
    if starts_over(move.kind, following):
        return _first_asked(following, now_declared)
    seat = asked_next(seat, offered(position, declared), offered(following, now_declared))
    return Node(following, now_declared, seat)


def reachable(
    starts: Iterable[Node], strengths: tuple[int, ...] = STRENGTHS
) -> dict[Node, dict[Move | None, Node | Outcome]]:
    """Every node that play with these strengths can reach, and where each of its choices leads.

    The order is breadth first, beginning with the starts.
    """
    queue = list(dict.fromkeys(starts))
    graph: dict[Node, dict[Move | None, Node | Outcome]] = {node: {} for node in queue}
    for node in queue:
        for move in choices(node):
            if move is None or move.kind is not Play or move.card in strengths:
                graph[node][move] = following = follow(node, move)
                if isinstance(following, Node) and following not in graph:
                    graph[following] = {}
                    queue.append(following)
    return graph


def end_of(outcome: Outcome) -> int:
    """An outcome's place in ``ENDS``."""
    return ENDS.index((outcome.team, outcome.token))


def is_forced(position: Position) -> bool:
    """Whether no seat has a choice left: it is the last trick, and a Truc has been accepted."""
    return position.called and position.phase is Phase.PLAY and len(position.taken) == HAND_SIZE - 1


def to_play(position: Position) -> int:
    """The seat that a round under way waits for."""
    assert position.to_act is not None
    return position.to_act


def turned(score: Score) -> Score:
    """The score with the teams swapped, as it stands once the deal has passed."""
    return Score(score.longs[::-1], score.smalls[::-1])


def from_dealer(score: Score, dealer: int) -> Score:
    """A table's score as the model counts it, with the dealer's team first."""
    return turned(score) if team_of(dealer) else score
