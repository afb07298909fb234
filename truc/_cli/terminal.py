"""The terminal: streams that may be closed, colour, other people's text, and a progress bar."""

import errno
import io
import os
import re
import shlex
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Literal, Self

_STYLES = {"bold": "1", "dim": "2", "red": "31"}
_BAR_WIDTH = 24
#: ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING, of Windows' ``SetConsoleMode``.
_ESCAPE_CODES_MODE = 0x1 | 0x4


@contextmanager
def standard_streams() -> Iterator[None]:
    """Make the three streams safe to use, whatever their encoding, and even if they are closed."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        yield
    finally:
        for stream in sys.stdout, sys.stderr:
            try:
                stream.flush()
            except OSError:
                # Python flushes open streams again as it exits, and would complain.
                with suppress(OSError):
                    stream.close()


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the reader of the output has gone, as ``head`` does. Windows says ``EINVAL``."""
    codes = errno.EPIPE, errno.EINVAL
    return isinstance(error, OSError) and error.errno in codes and error.filename is None


def ask(prompt: str) -> str:
    """The line typed, with single spaces.

    Raises:
        EOFError: The input has ended or cannot be read, as in a closed terminal.
    """
    print(f"{prompt} > ", end="", flush=True)
    with suppress(OSError):
        if line := sys.stdin.readline():
            return " ".join(line.split())
    raise EOFError


def print_wrapped(paragraphs: str) -> None:
    """Print each line broken between words, to the terminal's width."""
    for paragraph in paragraphs.splitlines():
        print(textwrap.fill(paragraph, shutil.get_terminal_size().columns, break_on_hyphens=False))


def notify(message: str) -> None:
    """Say where a game is: on the output or, if that is closed, on standard error."""
    for stream in sys.stdout, sys.stderr:
        with suppress(OSError):
            print(f"\n{printable(message)}", file=stream, flush=True)
            return


def complain(problem: object) -> None:
    with suppress(OSError):
        print(f"truc: {printable(str(problem))}", file=sys.stderr)


def explained(error: Exception) -> str:
    """An error's message, without the number that the system's errors start with."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    return f"{error.filename}: {error.strerror}" if error.filename else error.strerror


def command_line(*arguments: object) -> str:
    """A ``truc`` command, as it is typed in this system's shell."""
    words = ["truc"]
    for argument in arguments:
        looks_like_a_flag = isinstance(argument, Path) and str(argument).startswith("-")
        words.append(f".{os.sep}{argument}" if looks_like_a_flag else str(argument))
    if sys.platform != "win32":
        return shlex.join(words)
    # Its shell knows only double quotes, which no file's name may hold.
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)


def styled(text: str, style: Literal["bold", "dim", "red"]) -> str:
    """The text in a style, unless output is not a terminal or NO_COLOR is set."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if _obeys_escape_codes() else text


@cache
def _obeys_escape_codes() -> bool:
    """Windows' classic console must be asked to, and before Windows 10 it refuses."""
    obeys = True
    if sys.platform == "win32":
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        console, mode = wintypes.HANDLE(get_osfhandle(1)), wintypes.DWORD()
        obeys = bool(
            windll.kernel32.GetConsoleMode(console, byref(mode))
            and windll.kernel32.SetConsoleMode(console, mode.value | _ESCAPE_CODES_MODE)
        )
    return obeys


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot drive the terminal."""
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def can_show(text: str) -> bool:
    """Whether standard output's encoding has these characters."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding) == text


class Progress:
    """A progress bar on standard error; in a log, a comment now and then, as a record may follow.

    Use it as a context manager, and call it with the work done and the total.
    """

    def __init__(self, unit: str, left: str = "{} left") -> None:
        self._unit, self._left = unit, left
        self._live = sys.stderr.isatty()
        self._started = self._shown = time.monotonic()
        self._first: int | None = None
        self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            print(file=sys.stderr)

    def wipe(self) -> None:
        """Take the bar off its line, so that something else can be printed."""
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0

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
            line += ", " + self._left.format(f"{left // 60}:{left % 60:02}")
        if self._live:
            filled = _BAR_WIDTH * done // max(total, 1)
            line = f"\r[{'#' * filled:<{_BAR_WIDTH}}] {line:<40}"
            self._drawn = len(line) - 1
        print(line if self._live else f"# {line}\n", end="", file=sys.stderr, flush=True)
