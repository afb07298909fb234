"""One game in progress. It runs while somebody is connected, and knows nothing of the web."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

import truc
from examples.screen import screen
from examples.table.store import Store
from truc import bots, strategy, text
from truc.turns import Turn

Send = Callable[[dict[str, Any]], None]


class Timing(NamedTuple):
    pace: float
    idle: float


class Refused(Exception):
    """Its arguments are a reason for programs and a sentence for people."""


def best_bot(rules: truc.Rules) -> str:
    return "expert" if rules == strategy.load().rules else "search"


class Table:
    def __init__(self, store: Store, game: int, timing: Timing) -> None:
        self._store, self._game, self._timing = store, game, timing
        state, self._seats = store.load(game)
        self._turn = Turn.first(state)
        self._bots = [bots.make(seat.bot or best_bot(state.rules)) for seat in self._seats]
        self._away: set[int] = set()
        self._timer: asyncio.TimerHandle | None = None
        #: Each connection, and its seat.
        self.guests: dict[Send, int] = {}

    def join(self, send: Send, seat: int) -> None:
        """Also how a person takes a seat back from the bot."""
        self.guests[send] = seat
        was_away = seat in self._away
        self._away.discard(seat)
        self._show()
        # Otherwise reloading a page would hold the game up.
        if self._timer is None or (was_away and seat == self._turn.seat):
            self._wait()

    def leave(self, send: Send) -> None:
        del self.guests[send]
        if not self.guests and self._timer is not None:
            self._timer.cancel()

    def act(self, seat: int, step: object, action: truc.Action) -> None:
        """A person acts, in turn or not. There is no ``await`` here, so nothing comes between."""
        turn = self._turn
        # First of all: trying another seat's card would tell whether it holds it.
        if action.seat != seat:
            raise Refused("not_your_seat", "That action is for another seat.")
        if type(step) is not int or step != turn.state.step:
            raise Refused("stale", "The game moved on before that arrived. Look again.")
        try:
            turn = turn.interrupt(action)
        except truc.IllegalActionError as error:
            raise Refused(error.reason, text.describe(error)) from error
        self._away.discard(seat)
        self._go_on(turn)

    def _go_on(self, turn: Turn) -> None:
        if turn.state is not self._turn.state:
            self._store.save(self._game, turn.state)  # Before anybody is told.
            self._turn = turn
            self._show()
        self._turn = turn
        self._wait()

    def _is_person(self, seat: int) -> bool:
        return self._seats[seat].bot is None and seat not in self._away

    def _wait(self) -> None:
        """Set the timer for whoever has the word."""
        if self._timer is not None:
            self._timer.cancel()
        turn, delay = self._turn, self._timing.pace
        if turn.seat is None:
            return
        if turn.may_wait:
            delay /= len(self._seats)
        elif self._is_person(turn.seat):
            delay = self._timing.idle
        elif turn.state.phase is truc.Phase.DEAL:
            delay *= 3  # Time to see how the round ended.
        self._timer = asyncio.get_running_loop().call_later(delay, self._time_is_up, turn.seat)

    def _time_is_up(self, seat: int) -> None:
        turn = self._turn
        if turn.may_wait and self._is_person(seat):
            choice = None  # People need no offer: they speak when they like.
        else:
            if self._is_person(seat):
                self._away.add(seat)
            choice = self._bots[seat](truc.view(turn.state, seat))
        self._go_on(turn.after(choice))

    def _show(self) -> None:
        state = self._turn.state
        names = [s.name + " (bot)" * (n in self._away) for n, s in enumerate(self._seats)]
        alone = sum(seat.bot is None for seat in self._seats) == 1
        for send, seat in self.guests.items():
            view = truc.view(state, seat)  # The state itself never leaves this class.
            shown = screen(view, names, hints=alone and state.rules == strategy.load().rules)
            send({"view": truc.to_dict(view), "screen": shown, "away": seat in self._away})
