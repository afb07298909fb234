"""The command's files: reading games and strategies, and checking a name for a new one."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, Any, cast

import truc
from truc import FormatError, State, TrucError, record, strategy, text
from truc._cli.terminal import complain
from truc._files import require_free
from truc.host import Table
from truc.record import Record
from truc.strategy import Strategy

_LARGEST_MB = 16
_LARGEST = _LARGEST_MB * 2**20
#: How much of a file tells whether it is JSON or a record.
_START = 4096
#: A record, from its first header on.
_RECORD = re.compile(rb'^\[\w+ ".*', re.MULTILINE | re.DOTALL)
#: The start of a JSON object, with the name of its first field.
_OBJECT = re.compile(rb'\{\s*"\w+"\s*:')


def listed(names: Iterable[str]) -> Iterator[str]:
    """The files meant. A folder stands for its saves and records, in the order of their names."""
    for name in names:
        # Windows' shells expand neither ~ nor *.
        folder = Path(os.path.expanduser(name))  # noqa: PTH111 (a Path refuses a name like ~a)
        if name == "-" or not folder.is_dir():
            yield name
        elif found := sorted([*folder.glob("*.json"), *folder.glob("*.truc")]):
            yield from map(str, found)
        else:
            raise TrucError(f"{name} has no .json or .truc file")


def contents(name: str) -> Iterator[object]:
    """Each record of a file, or its one JSON value. What is bad comes as a ``FormatError``."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            start = file.read(_START)
            try:
                if _is_json(start):
                    yield _from_json(start + file.read(_LARGEST))
                else:
                    yield from _records(cast(IO[bytes], _Rewound(start, file)))
            except FormatError as error:
                yield error
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from error


def numbered(name: str, only: int | None) -> Iterator[tuple[int, object]]:
    """What a file holds, each with its number from 1, or only the game asked for."""
    number = 0
    for number, value in enumerate(contents(name), 1):
        if only in (None, number):
            yield number, value
        if number == only:
            return
    if only:
        raise TrucError(f"{name} has no game {only}: its last is game {number}")


def record_of(value: object) -> Record:
    match value:
        case FormatError():
            raise value
        case Record():
            return value
        case Table():
            return value.record
        case State(step=0):
            return record.begin(value)
        case State():
            raise FormatError("this is one position, without the game that led to it")
    raise FormatError(f"this is a {type(value).__name__}, not a record or a saved game")


def read_game(path: Path, lang: str) -> tuple[Table | State | Record, bytes]:
    """The one game of a file, and the bytes that it was read from."""
    with path.open("rb") as file:
        content = file.read(_LARGEST + 1)
    try:
        if len(content) > _LARGEST:
            raise FormatError(f"a game to resume is limited to {_LARGEST_MB} MB")
        game = _from_json(content) if _is_json(content[:_START]) else record.read(content)
        if not isinstance(game, Table | State | Record):
            raise FormatError(f"this is a {type(game).__name__}, not a saved game or a State")
    except FormatError as error:
        raise TrucError(f"{path}: {fault(error, lang)}") from error
    return game, content


def fault(error: TrucError, lang: str) -> str:
    """What is wrong with a file. A record's faults, which have a ``line``, are translated."""
    is_a_record_s = isinstance(error, FormatError) and error.line is not None
    return text.describe(error, lang) if is_a_record_s and lang != "en" else str(error)


def complain_of(name: str, number: int, error: TrucError, lang: str) -> None:
    where = "" if isinstance(error, FormatError) else f"game {number}: "  # That one has a line.
    complain(f"{name}: {where}{fault(error, lang)}")


def _is_json(start: bytes) -> bool:
    """Whether a file that starts so is JSON, in any Unicode encoding, rather than a record."""
    plain = start.translate(None, b"\0").lstrip(b"\xef\xbb\xbf\xff\xfe")
    top, is_a_record = _RECORD.subn(b"", plain)
    found = _OBJECT.search(top := re.sub(rb"#.*", b"", top))
    if re.match(rb"[\s\[]*\{", plain):
        return bool(found) or not is_a_record  # A record's title may be in braces.
    if found:
        line = top.count(b"\n", 0, found.start()) + 1
        raise FormatError(
            f"line {line}: JSON starts here, and must be alone in its file: "
            "remove any comment or Markdown fence around it"
        )
    return False


def _from_json(content: bytes) -> object:
    if len(content) > _LARGEST:
        raise FormatError(f"a JSON file is limited to {_LARGEST_MB} MB")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except FormatError:
        raise
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg}"
        if error.msg == "Extra data":
            cause = "there is text after the JSON, which must be alone in its file"
        raise FormatError(f"line {error.lineno}: {cause}") from None
    except RecursionError:
        raise FormatError("this JSON is nested far more deeply than any game") from None
    except ValueError as error:
        raise FormatError(f"this is not JSON: {error}") from None
    return truc.from_dict(data)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise FormatError("an object gives one field twice")
    return fields


def _records(file: IO[bytes]) -> Iterator[Record | FormatError]:
    games, found = record.read_all(file), False
    while True:
        try:
            yield next(games)
        except FormatError as error:
            yield error
        except StopIteration:
            break
        found = True
    if not found:
        yield FormatError("there is no game in this file")


class _Rewound:
    """A file with its start put back. Standard input cannot seek."""

    def __init__(self, start: bytes, file: IO[bytes]) -> None:
        self._start, self._file = start, file

    def read(self, size: int) -> bytes:
        start, self._start = self._start, b""
        return start or self._file.read(size)


def load_strategy(path: str | Path | None) -> Strategy:
    """As :func:`truc.strategy.load`, with the file's name in any error."""
    try:
        return strategy.load(path)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise TrucError(f"the strategy {path}: {cause}") from error


def solution_of(table: Table) -> Strategy | None:
    """The strategy that a table's experts play, if it is not the library's."""
    if table.strategy is None:
        return None
    solution = load_strategy(table.strategy)
    try:
        strategy.hint(truc.view(table.state, None), solution)
    except TrucError as error:
        rules = table.state.rules
        raise TrucError(f"{table.strategy} is for {solution.rules}, not {rules}") from error
    return solution


def require_new(path: Path, what: str, other: Path | None = None) -> None:
    """Refuse at the start a file that could not be written at the end, or is the ``other`` one."""
    with suppress(FileExistsError):
        require_free(path)
        if other is None or os.path.realpath(path) != os.path.realpath(other):
            return
    raise TrucError(f"{path} is taken: name a new file for {what}")
