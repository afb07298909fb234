"""From a file as people save it to numbered lines, holding only a little at a time."""

import codecs
import io
from collections.abc import Iterator
from typing import IO, Any

from truc import FormatError

LONGEST_LINE = 250_000
_CHUNK = 2**16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def lines(file: IO[Any]) -> Iterator[tuple[int, str | FormatError]]:
    """Each line and its number. One that cannot be read is an error, and the rest go on."""
    number, pending, refused = 1, "", False
    try:
        for chunk in _decoded(file):
            *whole, pending = (pending + chunk).split("\n")
            for line in whole:
                if not refused:
                    yield number, _too_long(number) if len(line) > LONGEST_LINE else _mended(line)
                number, refused = number + 1, False
            if len(pending) > LONGEST_LINE and not refused:
                yield number, _too_long(number)
                refused = True
            pending = "" if refused else pending
    except UnicodeError:
        cause = "the text is not in the encoding that it was opened with, or is cut short"
        yield number, FormatError(cause, number)


def _too_long(number: int) -> FormatError:
    return FormatError(f"a line is limited to {LONGEST_LINE} characters", number)


def _decoded(file: IO[Any]) -> Iterator[str]:
    chunk = file.read(_CHUNK)
    decoder = None
    if not isinstance(chunk, str):
        decoder = codecs.getincrementaldecoder(_encoding(chunk))("surrogateescape")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    while chunk:
        yield newlines.decode(chunk)
        chunk = file.read(_CHUNK)
    yield newlines.decode(chunk, final=True) + "\n"


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # UTF-16 without its mark: plain letters have a zero byte.
    if start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"


def _mended(line: str) -> str:
    """A line that was not UTF-8 is Windows-1252. Files joined end to end have marks inside."""
    if not line.isascii():
        try:
            line.encode()
        except UnicodeError:
            raw = b"".join(
                c.encode(errors="surrogateescape" if "\udc80" <= c <= "\udcff" else "replace")
                for c in line
            )
            line = raw.decode("cp1252", "replace")
    return line.lstrip("\ufeff").strip()
