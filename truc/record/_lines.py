"""The lines of a file as people save it, held only a few at a time."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any

from truc import FormatError
from truc.text._vocabulary import misread

LONGEST_LINE = 250_000
_CHUNK = 2**16
#: Between the quotes of a header, a word processor's line break is part of the text.
_ONE_HEADER = re.compile(r'\[\w++ "[^"]*+"\]\n?')


class _Stream(io.BufferedIOBase):
    """What a ``TextIOWrapper`` reads and later closes, in place of the caller's own file."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1) -> bytes:
        return next(self._chunks, b"")


def lines(file: IO[Any]) -> Iterator[tuple[int, str | FormatError]]:
    """Each line and its number. One that is too long is an error, and the rest go on."""
    number = 1
    try:
        text = _as_text(file)
        while line := text.readline(LONGEST_LINE + 1):
            if len(line.removesuffix("\n")) <= LONGEST_LINE:
                line = _mended(line)
                parts = [line] if _ONE_HEADER.fullmatch(line) else line.splitlines()
                yield from enumerate(parts, number)
                number += len(parts)
                continue
            yield number, misread("long line", number, count=LONGEST_LINE)
            while line and not line.endswith("\n"):
                line = text.readline(LONGEST_LINE)
            number += 1
    except UnicodeError:
        yield number, misread("encoding", number)


def _as_text(file: IO[Any]) -> IO[str]:
    start = file.read(_CHUNK)
    chunks = chain([start], iter(lambda: file.read(_CHUNK), start[:0]))
    if isinstance(start, str):
        encoding, errors = "utf-8", "surrogatepass"
        chunks = chain(chunk.encode(encoding, errors) for chunk in chunks)
    else:
        encoding = json.detect_encoding(start)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    return io.TextIOWrapper(_Stream(chunks), encoding, errors)  # type: ignore[type-var]


def _mended(line: str) -> str:
    """A line that is not UTF-8 is Windows-1252, whole: some of its bytes may pass for UTF-8."""
    try:
        line.encode()
    except UnicodeError:
        with suppress(UnicodeError):
            return line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line
