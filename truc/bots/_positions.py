"""A round's cards reduced to their strengths, and the odds of a hand among them.

The scoring helpers judge each trick and round once, and the result is kept. Playing a card is
then a look-up, which lets a bot weigh thousands of deals in a few milliseconds.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TypeAlias

import truc

#: The strengths of a seat's cards, weakest first.
Hand: TypeAlias = tuple[int, ...]
_Teams: TypeAlias = tuple[int | None, ...]

# Sums of floats differ in their last digits, and that must not choose between equal cards.
_NEGLIGIBLE = 1e-9


def without(hand: Hand, card: int) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


class Table:
    """Every position under one set of rules, each made when it is first reached."""

    def __init__(self, rules: truc.Rules) -> None:
        self.rules = rules
        self.strength = {card.rank: truc.strength(card, rules) for card in truc.DECK}
        self.cards = {
            strength: [card for card in truc.DECK if card.rank is rank]
            for rank, strength in self.strength.items()
        }
        self._positions: dict[tuple[_Teams, int, Hand], Position] = {}
        self._tricks: dict[tuple[int, Hand], truc.Trick] = {}

    def hand(self, cards: Iterable[truc.Card]) -> Hand:
        return tuple(sorted([self.strength[card.rank] for card in cards]))

    def opening(self, view: truc.View) -> "Position":
        """The position before the first card of the round that a view shows."""
        assert view.leader is not None
        return self.position((), view.tricks[0].plays[0].seat if view.tricks else view.leader, ())

    def now(self, view: truc.View) -> "Position":
        """The position that a view shows."""
        position = self.opening(view)
        for action in view.history:
            if isinstance(action, truc.Play):
                position = position.after[self.strength[action.card.rank]]
        return position

    def position(self, teams: _Teams, leader: int, trick: Hand) -> "Position":
        if len(trick) == self.rules.players:
            judged = self._judged(leader, trick)
            teams, leader, trick = (*teams, judged.winning_team), judged.next_leader, ()
        key = teams, leader, trick
        return self._positions.get(key) or self._positions.setdefault(key, Position(self, *key))

    def _judged(self, leader: int, trick: Hand) -> truc.Trick:
        if (leader, trick) not in self._tricks:
            plays = [
                truc.Play((leader + turn) % len(trick), self.cards[card][turn])
                for turn, card in enumerate(trick)
            ]
            self._tricks[leader, trick] = truc.score_trick(plays, self.rules)
        return self._tricks[leader, trick]


@lru_cache(maxsize=4)
def table_for(rules: truc.Rules) -> Table:
    return Table(rules)


class Position:
    """The tricks taken so far and the trick under way, whoever holds what."""

    def __init__(self, table: Table, teams: _Teams, leader: int, trick: Hand) -> None:
        self._table, self._teams, self._leader, self._trick = table, teams, leader, trick
        #: The seat to play.
        self.seat = (leader + len(trick)) % table.rules.players
        self.is_over = not trick and truc.round_is_over(teams)
        self.winner = truc.round_winner(teams) if self.is_over else None
        self._odds: dict[Hand, float] = {}
        self._choices: dict[Hand, tuple[int, Hand]] = {}

    @cached_property
    def after(self) -> dict[int, "Position"]:
        """The position that a card of each strength leads to."""
        weakest = min(self._table.cards)
        following = {}
        for card in self._table.cards:
            # Beaten cards are all alike, and merging them leaves a sixth of the positions.
            top = max((*self._trick, card))
            trick = tuple([top if one == top else weakest for one in (*self._trick, card)])
            following[card] = self._table.position(self._teams, self._leader, trick)
        return following

    def odds(self, seat: int, hand: Hand) -> float:
        """The chance that a seat's team takes the round, if all others play cards at random.

        The seat plays its best, and a void round counts for half.
        """
        return self._turned[seat]._odds_of_seat_0(hand)

    def choice(self, hand: Hand) -> tuple[int, Hand]:
        """The weakest of the cards with the best odds for the seat to play, and the rest."""
        if hand not in self._choices:
            odds = {card: self.after[card].odds(self.seat, without(hand, card)) for card in hand}
            card = next(card for card in hand if odds[card] > max(odds.values()) - _NEGLIGIBLE)
            self._choices[hand] = card, without(hand, card)
        return self._choices[hand]

    @cached_property
    def _turned(self) -> list["Position"]:
        """The position as each seat sees it, taking itself for seat 0: all share their odds."""
        players = self._table.rules.players
        return [
            self._table.position(
                tuple([None if t is None else int(t != truc.team_of(seat)) for t in self._teams]),
                (self._leader - seat) % players,
                self._trick,
            )
            for seat in range(players)
        ]

    def _odds_of_seat_0(self, hand: Hand) -> float:
        odds = self._odds.get(hand)
        if odds is None:
            if self.is_over:
                odds = 0.5 if self.winner is None else float(self.winner == truc.team_of(0))
            elif self.seat == 0:
                odds = max([self.after[c]._odds_of_seat_0(without(hand, c)) for c in hand])
            else:
                odds = sum([p._odds_of_seat_0(hand) for p in self.after.values()]) / len(self.after)
            self._odds[hand] = odds
        return odds
