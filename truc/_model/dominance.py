"""Dominated choices: those that are certainly worse than another, whatever the hidden cards.

A choice is dominated when its best outcome is no better than the worst outcome of another, and that
other may do better. The cards seen and the declarations narrow down what can happen.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

from attrs import evolve

from truc._core.actions import Action, Declare, GiveUp, Pass, Play, Truc
from truc._core.round import Outcome, Phase, Position, accept, after, cards_left
from truc._core.state import View
from truc._core.table import strength, team_of
from truc._model.graph import Move, to_play
from truc._model.hands import (
    ALL_CARDS,
    DECLARED,
    Hand,
    action_of,
    hand_of,
    move_of,
    plays_of,
    without,
)
from truc._model.stakes import Stakes, stakes_of

#: How the tricks end for a team.
_LOST, _VOID, _WON = -1, 0, 1
#: By seat that has declared, the hands that it may still hold.
_DeclaredHands: TypeAlias = tuple[tuple[int, tuple[Hand, ...]], ...]


def undominated(view: View, choice: Action | None) -> Action | None:
    """The choice itself or, if it is certainly worse than another, that one."""
    if choice is None or len(view.actions) == 1:
        return choice
    prospects = Prospects.of(view, stakes_of(view.score, team_of(choice.seat), view.rules))
    # Among equals the first is taken: a call or an answer, and then the weakest card.
    others: list[Action | None] = [a for a in view.actions if not isinstance(a, Play | Declare)]
    others += plays_of(view).values() if view.seat == view.to_act else [None]
    move = move_of(choice, view.rules)
    moves = (None if each is None else move_of(each, view.rules) for each in others)
    better = prospects.instead_of(move, moves)
    best = choice if better == move else action_of(view, better)
    position, plays = view._position, plays_of(view)
    # After a Truc, with two cards left, there is no bluff to protect: keep the stronger if the
    # weaker does the same to the trick.
    if isinstance(best, Play) and position.called and len(plays) == len(view.hand or ()) == 2:
        return plays[lowest_alike(position, tuple(plays), strength(best.card, view.rules))]
    return best


def lowest_alike(position: Position, hand: Hand, card: int) -> int:
    """The weakest card of a hand that does the same to the trick as this one."""
    seat = to_play(position)
    result = after(position, seat, Play, card)
    return next(each for each in hand if after(position, seat, Play, each) == result)


def dominated_cards(position: Position, played: Hand, hand: Hand, stakes: Stakes) -> set[int]:
    """The cards of the seat to play that are certainly worse than another, if nobody declares."""
    table = _Known(None, (), reduce(without, played, ALL_CARDS), ())
    prospects = Prospects(position, to_play(position), hand, table, stakes)
    moves = [Move(Play, card) for card in dict.fromkeys(hand)]
    return {move.card for move in moves if prospects.instead_of(move, moves) != move}


class Prospects:
    """The worst and the best outcome of each of a seat's moves, on the scale of these stakes.

    Before a Truc, a lost round costs only a small, since the seat can give up if it is called.
    """

    def __init__(
        self, position: Position, seat: int, hand: Hand, table: "_Known", stakes: Stakes
    ) -> None:
        self._position, self._seat, self._team = position, seat, team_of(seat)
        declared = tuple(each for each in table.declared if each[0] != seat)
        self._known = _Known(seat, hand, reduce(without, hand, table.unseen), declared)
        self._table, self._stakes = table, stakes
        self._small = {_LOST: stakes.small_lost, _VOID: stakes.void, _WON: stakes.small_won}
        self._long = {_LOST: stakes.long_lost, _VOID: stakes.void, _WON: stakes.long_won}

    @staticmethod
    def of(view: View, stakes: Stakes) -> "Prospects":
        assert view.seat is not None
        seat, hand = view._from_dealer(view.seat), hand_of(view.hand or (), view.rules)
        return Prospects(view._position, seat, hand, _known_to_the_table(view), stakes)

    def instead_of(self, move: Move, others: Iterable[Move | None]) -> Move | None:
        """The best of the others that are certainly better than a move; or else that move."""
        hoped, stakes = self.most(move, bluffing=True), self._stakes
        # No move guarantees more. Until Truc is called, the opponents can give up for a small.
        if hoped > (stakes.long_won if self._position.called else stakes.small_won):
            return move
        better = {
            other: (self.least(other), self.most(other))
            for other in others
            if other != move and self.least(other) >= hoped and self.most(other) > self.least(move)
        }
        return max(better, key=better.__getitem__, default=move)

    def least(self, move: Move | None) -> float:
        position, known = self._after(move)
        if isinstance(position, Outcome):
            return self._stakes.of(position, self._team)
        result = _minimax(position, known, self._team, _LOST)
        if position.called:
            return self._long[result]
        if move == Move(Truc):
            return min(self._small[result], self._long[result])
        return self._small[result]

    def most(self, move: Move | None, *, bluffing: bool = False) -> float:
        """The best outcome. With ``bluffing`` it includes the opponents giving up.

        That hope is reason enough to keep a move, but not to put it in the place of another.
        """
        position, known = self._after(move)
        if isinstance(position, Outcome):
            return self._stakes.of(position, self._team)
        result = _minimax(position, known, self._team, _WON)
        if position.called:
            return self._long[result]
        if bluffing and result != _WON and self._may_be_given_up():
            return self._stakes.small_won
        return max(self._long[result], 0 if move == Move(Truc) else self._small[result])

    def _after(self, move: Move | None) -> tuple[Position | Outcome, "_Known"]:
        """The round after a move. Giving up or passing ends it, as if any partner did too."""
        now = self._position
        if move and move.kind is Play:
            return after(now, self._seat, *move), self._known.after(self._seat, move.card)
        if move and move.kind in (GiveUp, Pass):
            return after(evolve(now, speakers=(self._seat,)), self._seat, *move), self._known
        return now if now.phase is Phase.PLAY else accept(now), self._known

    def _may_be_given_up(self) -> bool:
        """Whether the opponents might give up.

        They will not if losing a long costs them no more, or if everybody can see that they win.
        """
        if self._stakes.small_won == self._stakes.long_won:
            return False
        return _minimax(accept(self._position), self._table, 1 - self._team, _LOST) != _WON


class _Known(NamedTuple):
    """What one seat, or the table, knows of the cards still held."""

    seat: int | None
    hand: Hand
    unseen: Hand
    declared: _DeclaredHands

    def after(self, seat: int, card: int) -> "_Known":
        if seat == self.seat:
            return _Known(seat, without(self.hand, card), self.unseen, self.declared)
        declared = [
            (each, tuple([without(h, card) for h in hands if card in h]) if each == seat else hands)
            for each, hands in self.declared
        ]
        return _Known(self.seat, self.hand, without(self.unseen, card), tuple(declared))


def _known_to_the_table(view: View) -> _Known:
    declared = [
        (view._from_dealer(each), DECLARED[said])
        for each, said in enumerate(view.declarations)
        if said
    ]
    known = _Known(None, (), ALL_CARDS, tuple(declared))
    for action in view.history:
        if isinstance(action, Play):
            known = known.after(view._from_dealer(action.seat), strength(action.card, view.rules))
    return known


@lru_cache(maxsize=1024)
def _minimax(position: Position | Outcome, known: _Known, team: int, hope: int) -> int:
    """How the tricks end for a team, if the known hand is played to win.

    Every other seat, a partner too, holds and plays whatever brings the result nearest to ``hope``.
    So ``_LOST`` gives the worst case, and ``_WON`` the best.
    """
    if isinstance(position, Outcome):
        return _VOID if position.team is None else _WON if position.team == team else _LOST
    seat = to_play(position)
    aim = _WON if seat == known.seat else hope
    result = -aim
    for card, left in _cards(position, known, strong=(team_of(seat) == team) == (aim == _WON)):
        found = _minimax(after(position, seat, Play, card), left, team, hope)
        if found == aim:
            return aim
        result = _VOID if found == _VOID else result
    return result


def _cards(position: Position, known: _Known, *, strong: bool) -> Iterator[tuple[int, _Known]]:
    """The strengths worth trying for the seat to play, from the strongest or from the weakest."""
    seat, declared = to_play(position), dict(known.declared)
    cards = known.hand if seat == known.seat else known.unseen
    cards = cards[::-1] if strong else cards
    if seat != known.seat and seat not in declared:
        # A stronger card never does a team harm. So a seat that may hold anything need only try
        # the first cards: as many as it, its partner and those who declared could take.
        cards = cards[: _held(position, tuple(declared))]
    for card in dict.fromkeys(cards):
        left = known.after(seat, card)
        if not declared or _can_be_dealt(
            [hands for _, hands in left.declared], Counter(left.unseen)
        ):
            yield card, left


@lru_cache(maxsize=4096)
def _held(position: Position, others: tuple[int, ...]) -> int:
    """How many cards are held by the team to play and by these other seats."""
    seats, team = range(position.rules.players), team_of(to_play(position))
    return sum(cards_left(position, s) for s in seats if team_of(s) == team or s in others)


def _can_be_dealt(choices: list[tuple[Hand, ...]], unseen: Counter[int]) -> bool:
    """Whether these cards are enough to give every seat one of the hands listed for it."""
    return not choices or any(
        Counter(hand) <= unseen and _can_be_dealt(choices[1:], unseen - Counter(hand))
        for hand in choices[0]
    )
