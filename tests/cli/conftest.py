import io
import json
import os
import shlex
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import truc
from truc._cli import main

ALWAYS_FIRST = "1\n" * 2000
#: Seat 0 gives up the game with three sevens, and never sees the other hand.
BLUNDER = """
[Dealer "0"]
[Score "longs 6-6, smalls 0-2"]
Round 1: 7C 7H 7S / ?? ?? ??
  1 calls Truc, 0 gives up
"""
LAST_ANSWER = BLUNDER.replace(", 0 gives up", "")


def kept():
    """The files in the command's own folder."""
    return sorted(Path(os.environ["TRUC_HOME"]).glob("*"))


def saved(name=None):
    """The game in a file; by default, in the only one that the command has kept."""
    [path] = [Path(name)] if name else kept()
    return truc.from_dict(json.loads(path.read_bytes()))


def saved_state(name=None):
    return saved(name).state


def advised(out):
    """The arguments of the command that the output ends by suggesting."""
    line = out.strip().splitlines()[-1].rpartition(": truc ")[2]
    return [word.strip('"') for word in shlex.split(line, posix=os.name == "posix")]


def words(text):
    """The text as one line, however the terminal broke it."""
    return " ".join(text.split())


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def meanwhile(event, typed):
    """A keyboard at which something else happens before the first line is typed."""

    class Distracted(io.StringIO):
        def readline(self):
            if not self.tell():
                event()
            return super().readline()

    return Distracted(typed)


def files(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def truc_command(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, with this text typed in."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))

    def run(arguments, typed=""):
        if isinstance(typed, str):
            typed = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")
        monkeypatch.setattr("sys.stdin", typed)
        try:
            code = main(arguments.split() if isinstance(arguments, str) else [*map(str, arguments)])
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def usual_signals():
    """A test run in the background, or under nohup, would pass on its own deafness to these."""
    usual = {signal.SIGINT: signal.default_int_handler, signal.SIGHUP: signal.SIG_DFL}
    before = {number: signal.signal(number, handler) for number, handler in usual.items()}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)
