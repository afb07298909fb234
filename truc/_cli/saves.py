"""The file of a saved game: its state, its record so far, and who plays each seat."""

import json
from pathlib import Path
from typing import Any

from attrs import frozen

import truc
from truc import FormatError, State, bots, record
from truc._files import replace_file

HUMAN = "human"
FORMAT = 1
_TYPE = "SavedGame"
LARGEST_JSON = 16 * 2**20


@frozen
class SavedGame:
    state: State
    #: None for a game that was resumed from a bare state, whose start is unknown.
    record: record.Record | None
    #: By seat, ``HUMAN`` or a bot's name. Empty if nobody is seated yet.
    seats: tuple[str, ...]
    #: The expert's strategy file, if it is not the shipped one.
    strategy: str | None = None


def save(game: SavedGame, path: Path) -> None:
    data = {
        "type": _TYPE,
        "format": FORMAT,
        "seats": game.seats,
        "strategy": game.strategy,
        "state": truc.to_dict(game.state),
        "record": game.record and record.write(game.record),
    }
    replace_file(path, json.dumps(data).encode() + b"\n", secret=True)


def is_json(start: bytes) -> bool:
    """Whether a file that starts so is JSON rather than a record, in any of their encodings."""
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")


def parse(content: bytes) -> object:
    """A saved game, or any value of the library."""
    if len(content) > LARGEST_JSON:
        raise FormatError(f"a JSON file is limited to {LARGEST_JSON // 2**20} MB")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except FormatError:
        raise
    except json.JSONDecodeError as error:
        raise FormatError(f"this is not JSON: {error.msg}", error.lineno) from None
    except RecursionError:
        raise FormatError("this JSON is nested far more deeply than any game") from None
    except ValueError as error:
        raise FormatError(f"this is not JSON: {error}") from None
    if isinstance(data, dict) and data.get("type") == _TYPE:
        return _saved_game(data)
    return truc.from_dict(data)


def as_game(value: object) -> SavedGame:
    if isinstance(value, State):
        return SavedGame(value, None if value.step else record.begin(value), ())
    if not isinstance(value, SavedGame):
        raise FormatError(f"this is a {type(value).__name__}, not a saved game or a State")
    return value


def load(path: Path) -> SavedGame:
    with path.open("rb") as file:
        content = file.read(LARGEST_JSON + 1)
    try:
        if is_json(content):
            return as_game(parse(content))
        game = record.read(content)
    except FormatError as error:
        raise truc.TrucError(f"{path}: {error}") from error
    *_, state = record.replay(game)
    return SavedGame(state, game, ())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise FormatError("an object gives one field twice")
    return fields


def _saved_game(data: dict[str, Any]) -> SavedGame:
    if data.get("format") != FORMAT:
        raise FormatError(
            f"this release reads format {FORMAT}: upgrade truc-rules", path="$.format"
        )
    names = "type", "format", "seats", "strategy", "state", "record"
    if set(data) != set(names):
        raise FormatError(f"a saved game has the fields {', '.join(names)}", path="$")
    for name in ("strategy", "record"):
        if not isinstance(data[name], str | None):
            raise FormatError("expected a string or null", path=f"$.{name}")
    try:
        state = truc.from_dict(data["state"], State)
    except FormatError as error:
        raise FormatError(error.cause, path=f"$.state{(error.path or '$')[1:]}") from error
    seats = data["seats"]
    if not (
        isinstance(seats, list)
        and len(seats) == state.rules.players
        and all(seat in bots.NAMES for seat in seats[1:])
        and seats[0] in (HUMAN, *bots.NAMES)
    ):
        raise FormatError(f"expected {HUMAN} or a bot, then a bot a seat", path="$.seats")
    game = None if data["record"] is None else _record_of(state, data["record"])
    return SavedGame(state, game, tuple(seats), data["strategy"])


def _record_of(state: State, text: str) -> record.Record:
    try:
        game = record.read(text)
    except FormatError as error:
        raise FormatError(str(error), path="$.record") from error
    *_, last = record.replay(game)
    if truc.view(last, None) != truc.view(state, None):
        raise FormatError("the record does not lead to the saved state", path="$.record")
    return game
