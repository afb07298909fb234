"""Matches between bots, to measure which is stronger.

Games come in pairs with the same deals and the seats swapped, which cancels much of the luck.

>>> from truc import arena
>>> result = arena.match("heuristic", "random", games=20, seed=1)
>>> result.win_rate > 0.5
True
"""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial, reduce
from hashlib import sha256
from math import sqrt
from typing import NamedTuple

from attrs import frozen

import truc
from truc import Action, Rules, TrucError, View, record
from truc._core.arguments import instance, integer
from truc._core.rules import DEFAULT_RULES
from truc._entrants import Entrant, maker, name_of
from truc.turns import Player, play

__all__ = ["BotError", "Result", "match"]

_PAIRS_A_TASK = 5
#: Tasks handed to the executor at a time. It bounds the memory, and the workers kept busy.
_TASKS_AHEAD = 256
#: Standard deviations on each side of a 95% interval.
_Z = 1.959964


@frozen
class Result:
    """A match from the first bot's side, as counts of pairs of games.

    >>> from truc import arena
    >>> result = arena.Result(won_both=30, split=15, lost_both=5)
    >>> result.wins, result.games, result.win_rate
    (75, 100, 0.75)
    """

    #: Pairs in which the first bot won from both sides of the deals.
    won_both: int
    #: Pairs in which each bot won a game.
    split: int
    #: Pairs in which the first bot lost both games.
    lost_both: int

    @property
    def games(self) -> int:
        """How many games were played."""
        return 2 * (self.won_both + self.split + self.lost_both)

    @property
    def wins(self) -> int:
        """How many the first bot won."""
        return 2 * self.won_both + self.split

    @property
    def win_rate(self) -> float:
        """The share of the games that the first bot won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the win rate.

        The two games of a pair are not independent, so a pair is one observation. About two
        pairs won and two lost are added, as in Agresti and Coull's interval, so that a short or
        one-sided match does not look certain.
        """
        won, lost = self.won_both + _Z**2 / 2, self.lost_both + _Z**2 / 2
        pairs = won + self.split + lost
        mean = (won + self.split / 2) / pairs
        margin = _Z * sqrt(((won + self.split / 4) / pairs - mean**2) / pairs)
        return max(0.0, mean - margin), min(1.0, mean + margin)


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


def match(
    first: Entrant,
    second: Entrant,
    *,
    games: int = 1000,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Result:
    """Play two bots against each other. With four players, each bot plays both seats of a team.

    Args:
        first: A name from :data:`truc.bots.NAMES`; a player, which takes a view; a factory, which
            is a class or function that is called with ``seed`` alone and makes a player for each
            seat of each game; or the import path of either, as ``"module:name"``.
        second: Its opponent, given in the same way.
        games: How many games to play: an even number.
        rules: The house rules.
        seed: Fixes the deals and the seeds of the bots that the arena makes. So names and
            factories give one result, whatever the executor. A player is used as it is given,
            since it may keep state on purpose, and processes each change their own copy of it.
        executor: Where to play the games; by default, here. It is not shut down.
        progress: Called now and then with the games played and the total.

    Returns:
        The result, from the side of ``first``.

    Raises:
        BotError: A bot raised an exception or broke a rule.
        TrucError: A bot cannot be found or is neither a player nor a factory, or ``games`` is
            not even and positive.

    >>> from truc import arena
    >>> arena.match("random", "random", games=10)
    Result(won_both=0, split=5, lost_both=0)
    """
    if (games := integer(games, "games")) < 2 or games % 2:
        raise TrucError(f"games come in pairs, so their number must be 2, 4, 6..., not {games}")
    instance(rules, Rules, "rules")
    for entrant in (first, second):
        maker(entrant)  # A bad name is refused here, not in a worker.
    task = partial(_play_pairs, (first, second), rules, integer(seed, "seed"))
    pairs = range(games // 2)
    batches = (pairs[start : start + _PAIRS_A_TASK] for start in pairs[::_PAIRS_A_TASK])
    tally: Counter[int] = Counter()
    with closing(_in_order(task, batches, executor)) as results:
        for wins in results:
            tally.update(wins)
            if progress is not None:
                progress(2 * tally.total(), games)
    return Result(won_both=tally[2], split=tally[1], lost_both=tally[0])


def _in_order(
    task: Callable[[range], list[int]], batches: Iterator[range], executor: Executor | None
) -> Generator[list[int], None, None]:
    """Results in the order of the batches, so that the failure reported is always the same."""
    if executor is None:
        yield from map(task, batches)
        return
    pending: deque[Future[list[int]]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(task, batch))
            if len(pending) == _TASKS_AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


# What runs in a worker


class _Contestant(NamedTuple):
    name: str
    make: Callable[[int], Player]


def _play_pairs(
    entrants: tuple[Entrant, Entrant], rules: Rules, seed: int, pairs: range
) -> list[int]:
    """How many games the first entrant wins, in each of these pairs."""
    first, second = (_Contestant(name_of(entrant), maker(entrant)) for entrant in entrants)
    return [
        (_winner((first, second), rules, f"{seed}/{pair}") == 0)
        + (_winner((second, first), rules, f"{seed}/{pair}") == 1)
        for pair in pairs
    ]


def _winner(teams: tuple[_Contestant, _Contestant], rules: Rules, seed: str) -> int | None:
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
