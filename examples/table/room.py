"""One table while somebody is connected: its clock, its disk and its guests, but not the web."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import reduce
from math import ceil
from time import monotonic
from typing import NamedTuple

from attrs import define, evolve, field

import truc
from examples import screen
from examples.table.store import Store
from truc import host, text

Job = Callable[[], Coroutine[None, None, None]]
RETRY_SECONDS = 1
STAND_IN = "expert"


class Timing(NamedTuple):
    #: What the host's pauses are multiplied by.
    pace: float
    #: Seconds for which a person may keep another waiting.
    idle: float


@define(eq=False)
class Guest:
    """One open page."""

    seat: int
    lang: str
    #: The table that it was last sent, or None if it needs this game's whole log.
    shown: host.Table | None = None
    #: Until it has been told: the move that was just taken back, or False if that was refused.
    taken_back: str | bool | None = None
    behind: asyncio.Event = field(factory=asyncio.Event)


class Takeback(NamedTuple):
    """A person's request to take a move back. Bots and clocks stop until it is settled."""

    seat: int
    #: The people who have yet to agree.
    awaited: frozenset[int]


class Room:
    def __init__(self, store: Store, game: int, timing: Timing) -> None:
        self._store, self._game, self._timing = store, game, timing
        #: By person's seat, whether its link has ever been opened.
        self._arrived = store.people(game)
        self.table = store.load(game)
        self._endings = store.endings(game)
        self._takeback: Takeback | None = None
        self.guests: set[Guest] = set()
        #: When a bot takes the awaited seat, once the countdown is shown.
        self._deadline: float | None = None
        #: Whether the next step is waiting for the disk.
        self._stalled = False
        self._task: asyncio.Task[None] | None = None
        self._planned: tuple[host.Table, Job | None] | None = None

    def join(self, guest: Guest) -> None:
        with suppress(sqlite3.OperationalError):  # A full disk keeps nobody out.
            self._store.arrive(self._game, guest.seat)
        self._arrived[guest.seat] = True
        self.guests.add(guest)
        self._go_on(self._seated(self.table, guest.seat))

    def leave(self, guest: Guest) -> None:
        self.guests.discard(guest)
        if self._takeback and all(other.seat != self._takeback.seat for other in self.guests):
            self._drop_takeback()
        self._plan()
        self._tell()

    def come_back(self, seat: int) -> None:
        """A person is there: a bot that plays for them stops, and their clock starts over."""
        if seat == self.table.turn.seat and self._planned == (self.table, self._count_down):
            self._planned = None
        self._go_on(self._seated(self.table, seat))

    def act(self, seat: int, action: truc.Action, version: int) -> None:
        try:
            self._go_on(host.act(self._seated(self.table, seat), seat, action, version))
        except sqlite3.OperationalError:
            self.come_back(seat)  # It is not they who keep the others waiting.
            raise

    def resign(self, seat: int, version: int) -> None:
        self._go_on(host.resign(self._seated(self.table, seat), seat, version))

    def ask_takeback(self, seat: int) -> None:
        """It is done once all the other people agree: at once, if there are none."""
        host.undo(self.table, seat, agreed=True)  # It refuses if there is nothing to take back.
        self._consent(seat, Takeback(seat, frozenset(self._arrived)))

    def answer_takeback(self, seat: int, asker: int, version: int, *, agrees: bool) -> None:
        """An answer counts only for the request that its sender was shown."""
        if not self._takeback or (asker, version) != (self._takeback.seat, self.table.version):
            raise host.StaleError("that takeback is no longer asked for")
        if agrees:
            self._consent(seat, self._takeback)
        else:
            self._drop_takeback()
            self.come_back(seat)

    def again(self, seat: int) -> None:
        """Another game, on the same links. The finished one is kept for its review."""
        if not self.table.state.is_over:  # Somebody else has just asked for it.
            return
        # It is the people's game, even if a bot goes on standing in for one of them.
        away = [n for n in self._arrived if n != seat and self.table.seats[n].bot]
        table = host.again(reduce(self._seated, self._arrived, self.table))
        for number in away:
            table = self._seated(table, number, STAND_IN)
        ended = self.table
        self._go_on(table, finished=ended)
        self._endings.append(ended.state)
        for guest in self.guests:
            guest.shown = None

    async def update(self, guest: Guest) -> screen.Json:
        """Wait until a guest is behind, and give all that it lacks. A slow one holds nobody up."""
        await guest.behind.wait()
        guest.behind.clear()
        table, seat, lang = self.table, guest.seat, guest.lang
        view, names = truc.view(table.state, seat), [each.name for each in table.seats]
        marks = [
            ["bot"] if each.bot else [] if self._arrived[number] else ["invited"]
            for number, each in enumerate(table.seats)
        ]
        # Not ``table.wins``, which lacks the games that were played before the host counted them.
        winners, us = [end.winner for end in (*self._endings, table.state)], truc.team_of(seat)
        message = {
            "version": table.version,
            "view": truc.to_dict(view),
            "screen": screen.screen(view, names, marks, lang, hints=len(self._arrived) == 1),
            "log": screen.log(table, seat, guest.shown, lang),
            "wins": [winners.count(us), winners.count(1 - us)],
            "away": table.seats[seat].bot is not None,
            "warning": self._deadline and max(1, ceil(self._deadline - monotonic())),
            "stalled": self._stalled,
            "last_move": _last_move(table, seat, lang),
            "taken_back": guest.taken_back,
        }
        if asked := self._takeback:
            message["takeback"] = {
                "seat": asked.seat,
                "name": names[asked.seat],
                "move": _last_move(table, asked.seat, lang),
                "awaited": [names[number] for number in sorted(asked.awaited)],
                "asked": seat in asked.awaited,
            }
        if guest.shown is None:
            message["earlier"] = [screen.ending(end, seat, names, lang) for end in self._endings]
        guest.shown, guest.taken_back = table, None
        return message

    def _consent(self, seat: int, asked: Takeback) -> None:
        if awaited := asked.awaited - {seat}:
            self._takeback = Takeback(asked.seat, awaited)
            self._go_on(self._seated(self.table, seat))
            return
        before = self.table
        self._go_on(host.undo(self._seated(before, seat), asked.seat, agreed=True))
        for guest in self.guests:
            guest.shown, guest.taken_back = None, _last_move(before, asked.seat, guest.lang)

    def _drop_takeback(self) -> None:
        self._takeback = None
        for guest in self.guests:
            guest.taken_back = False

    @staticmethod
    def _seated(table: host.Table, seat: int, bot: str | None = None) -> host.Table:
        """The table with this person in their seat, or a bot in their place."""
        new = evolve(table.seats[seat], bot=bot)
        return table if new == table.seats[seat] else host.reseat(table, seat, new)

    def _go_on(self, table: host.Table, finished: host.Table | None = None) -> None:
        """There is no ``await`` from reading the table to here, so no other step comes between."""
        if table.version != self.table.version:
            self._store.save(self._game, table, finished)  # Before anybody is told.
            if self._takeback:
                self._drop_takeback()
        elif table.seats != self.table.seats:
            with suppress(sqlite3.OperationalError):  # Then it is saved with the next move.
                self._store.save(self._game, table)
        # Nobody is told of a wait.
        waited = table.turn != self.table.turn and table.version == self.table.version
        self.table = table
        self._plan()
        if not waited:
            self._tell()

    def _tell(self) -> None:
        for guest in self.guests:
            guest.behind.set()

    def _job(self) -> Job | None:
        """What moves the game on if no person does; None to wait as long as it takes."""
        seat = self.table.turn.seat
        if seat is None or not self.guests or self._takeback:
            return None
        if host.pause(self.table) is not None:
            return self._advance
        others = [guest for guest in self.guests if guest.seat != seat]
        kept_waiting = any(self.table.seats[guest.seat].bot is None for guest in others)
        return self._count_down if kept_waiting and self._arrived[seat] else None

    def _plan(self) -> None:
        """A job that is still the right one runs on, so reloading a page holds nobody up."""
        job = self._job()
        if (self.table, job) == self._planned:
            return
        if self._task is not None:
            self._task.cancel()
        self._planned, self._deadline, self._stalled = (self.table, job), None, False
        if job is not None:
            self._task = asyncio.create_task(job())
            self._task.add_done_callback(lambda task: task.cancelled() or task.result())  # Logs.

    async def _advance(self) -> None:
        """A bot thinks during the pause, so that how long it thought does not show."""
        following, _ = await asyncio.gather(
            asyncio.to_thread(host.advance, self.table),
            asyncio.sleep(host.pause(self.table) * self._timing.pace),
        )
        while True:
            try:
                return self._go_on(following)
            except sqlite3.OperationalError as error:
                if not self._stalled:
                    logging.warning("Table %d waits until it can be saved: %s.", self._game, error)
                    self._stalled = True
                    self._tell()
            await asyncio.sleep(RETRY_SECONDS)

    async def _count_down(self) -> None:
        warning = self._timing.idle / 3
        await asyncio.sleep(self._timing.idle - warning)
        self._deadline = monotonic() + warning
        self._tell()
        await asyncio.sleep(warning)
        self._go_on(self._seated(self.table, self.table.turn.seat, STAND_IN))


def _last_move(table: host.Table, seat: int, lang: str) -> str | None:
    """What a takeback would undo: the label of an action, or ``"resignation"``."""
    if table.state.forfeited is not None:
        return "resignation"
    actions = (a for each in reversed(table.record.rounds) for a in reversed(each.actions))
    return next((text.label(action, lang) for action in actions if action.seat == seat), None)
