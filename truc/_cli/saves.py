"""The folder where the command keeps games, and the save of the one in play."""

import errno
import json
import os
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import truc
from truc import State, TrucError
from truc._cli import files
from truc._cli.players import people_at
from truc._cli.terminal import complain, explained
from truc._files import write_file
from truc.host import Table


def folder() -> Path:
    try:
        return Path(os.environ.get("TRUC_HOME") or "~/.truc").expanduser()
    except RuntimeError:
        raise OSError(errno.ENOENT, "there is no home folder, so set TRUC_HOME") from None


def keep(content: bytes, suffix: str) -> Path:
    """Write a new file in the folder, named by the date and time. An error names the folder."""
    home, now, numbers = folder(), time.strftime("%Y-%m-%d_%H-%M-%S"), count(2)
    path = home / f"{now}{suffix}"
    try:
        with suppress(FileExistsError):  # Writing will say that it is not a folder.
            home.mkdir(0o700, parents=True)
        while True:
            with suppress(FileExistsError):
                write_file(path, content, secret=True)
                return path
            path = home / f"{now}_{next(numbers)}{suffix}"
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(home)) from error


def latest(lang: str, *, is_over: bool) -> Path:
    """Of the person's finished games in the folder, or their unfinished ones, the last played."""
    saves = [(path.stat().st_mtime_ns, path) for path in folder().glob("*.json") if path.is_file()]
    for _, path in sorted(saves, reverse=True):
        # Reading a save whole replays its game, and a folder may hold thousands.
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            if truc.from_dict(json.loads(path.read_bytes())["state"], State).is_over != is_over:
                continue
        try:
            game, _ = files.read_game(path, lang)
        except (OSError, TrucError) as error:
            complain(explained(error))
        else:
            if isinstance(game, Table) and len(people_at(game)) == 1:
                return path
    which = "finished" if is_over else "unfinished"
    raise TrucError(f"you have no {which} game in {folder()}: `truc play` starts one")


class SaveFile:
    """Where the game in play is saved. With no ``path``, the first save names one in the folder.

    ``content`` is what the command last read or wrote there: all that it may replace.
    """

    def __init__(self, path: Path | None = None, content: bytes | None = None) -> None:
        self.path, self._content = path, content

    def save(self, table: Table) -> OSError | None:
        """Save the game. If that took a new file in place of its own, return the cause."""
        content, cause = json.dumps(truc.to_dict(table)).encode() + b"\n", None
        if self.path:
            try:
                write_file(self.path, content, over=self._content, secret=True)
            except OSError as error:
                cause = error
        if cause or not self.path:
            self.path = keep(content, ".json")
        self._content = content
        return cause

    def held(self) -> Table | None:
        """The game as it was last saved, if its file still has that."""
        with suppress(OSError, TrucError):
            if self.path:
                game, content = files.read_game(self.path, "en")
                if content == self._content and isinstance(game, Table):
                    return game
        return None
