"""Writing to a terminal: colour, other people's text, and a progress bar."""

import os
import sys
import time
from typing import Literal, Self

_STYLES = ("bold", "1"), ("dim", "2"), ("red", "31")
_BAR_WIDTH = 24


def styled(text: str, style: Literal["bold", "dim", "red"]) -> str:
    """The text in a style, unless output is not a terminal or NO_COLOR is set."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return text
    return f"\x1b[{dict(_STYLES)[style]}m{text}\x1b[0m"


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot drive the terminal."""
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def can_show(text: str) -> bool:
    """Whether standard output's encoding has these characters."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding) == text


class Progress:
    """A progress bar on standard error; in a log, a line now and then.

    Use it as a context manager, and call it with the work done and the total.
    """

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._live = sys.stderr.isatty()
        self._started = self._shown = time.monotonic()
        self._first: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._live and self._first is not None:
            print(file=sys.stderr)

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self._first is None:
            # Resumed work starts part of the way: only what follows tells the pace.
            self._first, self._started = done, now
        if now - self._shown < (0.1 if self._live else 10) and not (self._live and done == total):
            return
        self._shown = now
        line = f"{done}/{total} {self._unit}"
        if self._first < done < total:
            left = round((now - self._started) * (total - done) / (done - self._first))
            line += f", {left // 60}:{left % 60:02} left"
        if self._live:
            filled = _BAR_WIDTH * done // max(total, 1)
            line = f"\r[{'#' * filled:<{_BAR_WIDTH}}] {line:<40}"
        print(line, end="" if self._live else "\n", file=sys.stderr, flush=True)
