"""The game, inside the browser. Seat 0 is the person, and JSON is all that the page exchanges."""

import json
from collections.abc import Callable

import screen

import truc
from truc import host

PERSON, BOT = 0, 1
#: The person gives no name, and is addressed as "you".
NAMES = "", "Marcel"


def _seats(skill: float) -> list[host.Seat]:
    return [host.Seat(NAMES[PERSON]), host.Seat(NAMES[BOT], "expert", skill)]


def new(skill: float) -> str:
    return json.dumps(truc.to_dict(host.begin(truc.new_game(), _seats(skill))))


def _table(data: screen.Json) -> host.Table:
    if "turn" not in data:
        return truc.from_dict(data, host.Table)
    turn, so_far = truc.from_dict(data["turn"]), truc.from_dict(data["record"])  # Release 0.2's.
    return host.begin(turn, _seats(data["skill"]), record=so_far)


def standing(saved: str, lang: str) -> str:
    """How a kept game stands. Only its last state is read: replaying twenty games would be slow."""
    state = truc.from_dict(json.loads(saved)["state"], truc.State)
    told = screen.ending(state, PERSON, NAMES, lang)
    return json.dumps({"text": told, "over": state.is_over})


class Game:
    def __init__(self, saved: str, lang: str) -> None:
        self.table = _table(json.loads(saved))
        self.skill = self.table.seats[BOT].skill
        self._lang = lang
        self._shown: host.Table | None = None

    def saved(self) -> str:
        return json.dumps(truc.to_dict(self.table))

    def update(self) -> str | None:
        """What the page is to show, or None if nothing has changed."""
        table, lang = self.table, self._lang
        if self._shown and table.version == self._shown.version:
            return None
        view, marks = truc.view(table.state, PERSON), [[], ["bot", f"skill_{self.skill:g}"]]
        log, self._shown = screen.log(table, PERSON, self._shown, lang), table
        drawn = screen.screen(view, NAMES, marks, lang, hints=True)
        return json.dumps({"screen": drawn, "log": log})

    def is_begun(self) -> bool:
        """Whether the person has made a move, or the game holds a result."""
        state = self.table.state
        return state.last_round is not None or any(a.seat == PERSON for a in state.history)

    def review(self, progress: Callable[[int, int], None]) -> str:
        return json.dumps(screen.review(self.table.record, PERSON, NAMES, self._lang, progress))

    def act(self, message: str) -> None:
        action = truc.from_dict(json.loads(message), truc.Action)
        self.table = host.act(self.table, PERSON, action, self._shown.version)

    def pause(self) -> float | None:
        return host.pause(self.table)

    def advance(self) -> None:
        self.table = host.advance(self.table)
