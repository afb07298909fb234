"""Playing pairs of games: what runs in a worker."""

from collections.abc import Callable
from functools import reduce
from hashlib import sha256
from typing import NamedTuple

import truc
from truc import Action, Rules, TrucError, View, record
from truc.arena._entrants import Entrant, maker, name_of
from truc.turns import Player, play


class BotError(TrucError):
    """A bot raised an exception or broke a rule.

    Attributes:
        seat: Where it sat.
        record: The game up to that moment, with every card. Its last state is the one to debug.
    """

    def __init__(self, message: str, seat: int, record: record.Record) -> None:
        super().__init__(message, seat, record)
        self.seat = seat
        self.record = record

    def __str__(self) -> str:
        return str(self.args[0])


class _Side(NamedTuple):
    name: str
    make: Callable[[int], Player]


def play_pairs(
    entrants: tuple[Entrant, Entrant], rules: Rules, seed: int, pairs: range
) -> list[int]:
    """How many games the first entrant wins, in each of these pairs."""
    first, second = (_Side(name_of(entrant), maker(entrant)) for entrant in entrants)
    return [
        (_winner((first, second), rules, f"{seed}/{pair}") == 0)
        + (_winner((second, first), rules, f"{seed}/{pair}") == 1)
        for pair in pairs
    ]


def _winner(teams: tuple[_Side, _Side], rules: Rules, seed: str) -> int | None:
    states = [truc.new_game(rules, seed=seed)]
    sides = [teams[truc.team_of(seat)] for seat in range(rules.players)]
    players: list[Player] = []
    asked = 0

    def ask(view: View) -> Action | None:
        nonlocal asked
        assert view.seat is not None
        asked = view.seat
        return players[asked](view)

    try:
        for asked, side in enumerate(sides):
            # Hashed, so that a bot's seed does not spell out the seed of the deals.
            players.append(
                side.make(int.from_bytes(sha256(f"{seed}/{asked}".encode()).digest()[:4]))
            )
        for state in play(states[0], [ask] * rules.players):
            states.append(state)
    except Exception as error:
        headers = {f"Player{seat}": side.name for seat, side in enumerate(sides)}
        game = reduce(record.extend, states[1:], record.begin(states[0], headers))
        message = f"{sides[asked].name} failed in seat {asked}: {type(error).__name__}: {error}"
        raise BotError(message, asked, game) from error
    return states[-1].winner
