"""The game, inside the browser. Seat 0 is the person, and JSON is all that the page exchanges."""

import json

from screen import screen

import truc
from truc import bots
from truc.turns import Turn

LEVELS = list(reversed(bots.NAMES))


class Game:
    def __init__(self, level: str) -> None:
        self.turn, self.bot = Turn.first(truc.new_game()), bots.make(level)
        self.names = ["Human", level.title()]

    def screen(self) -> str:
        return json.dumps(screen(truc.view(self.turn.state, 0), self.names, hints=True))

    def act(self, message: str) -> None:
        self.turn = self.turn.interrupt(truc.from_dict(json.loads(message), truc.Action))

    def pause(self) -> float:
        """How many seconds to wait before ``advance``; 0 if only the person can go on."""
        if self.turn.may_wait:
            return 0.3
        if self.turn.seat != 1:
            return 0
        return 2.5 if self.turn.state.phase is truc.Phase.DEAL else 0.7

    def advance(self) -> None:
        """The person needs no offer, and speaks at any time."""
        is_bot = self.turn.seat == 1
        self.turn = self.turn.after(self.bot(truc.view(self.turn.state, 1)) if is_bot else None)
