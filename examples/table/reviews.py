"""Reviews, each made by a process of its own: in a thread, one would slow every table down.

Run as a program, this module is that process. It reads a question, and writes lines of JSON: its
progress, and last the answer.
"""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import truc
from examples import screen
from truc import host

ROOT = Path(__file__).parents[2]
FAILED = {"refused": "unreviewed", "text": "The review was stopped. Try again."}


class Reviews:
    """Keeps the latest hundred, made or under way, so that asking again costs nothing."""

    def __init__(self) -> None:
        cores = asyncio.Semaphore(os.cpu_count() or 1)
        self._find = lru_cache(100)(lambda question: _Review(question, cores))

    async def get(
        self, table: host.Table, seat: int, lang: str, patience: float | None
    ) -> screen.Json:
        """The review or a refusal; or, after ``patience`` seconds, ``{"progress": ...}``."""
        names = [each.name for each in table.seats]
        review = self._find(json.dumps([truc.to_dict(table.record), seat, names, lang]))
        review.task = review.task or asyncio.create_task(review.make())
        await asyncio.wait([review.task], timeout=patience)
        if review.latest is FAILED:
            review.task = None
        return review.latest


class _Review:
    def __init__(self, question: str, cores: asyncio.Semaphore) -> None:
        self._question, self._cores = question, cores
        self.task: asyncio.Task[None] | None = None
        self.latest: screen.Json = {}

    async def make(self) -> None:
        self.latest = {"progress": None}
        async with self._cores:
            pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "limit": 2**24}
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", __name__, cwd=ROOT, **pipes
            )
            try:
                process.stdin.write(f"{self._question}\n".encode())
                async for line in process.stdout:
                    with suppress(ValueError):  # It was stopped in the middle of the line.
                        self.latest = json.loads(line)
            except asyncio.CancelledError:  # The server is stopping.
                with suppress(ProcessLookupError):
                    process.kill()
                raise
            finally:
                _, errors = await process.communicate()
        if "progress" in self.latest:
            self.latest = FAILED
            if errors and b"KeyboardInterrupt" not in errors:  # Ctrl-C reaches it too.
                logging.error("A review failed:\n%s", errors.decode(errors="replace"))


def _main() -> None:
    def write(message: screen.Json) -> None:
        print(json.dumps(message), flush=True)

    game, *rest = json.loads(input())
    try:
        write(screen.review(truc.from_dict(game), *rest, lambda *done: write({"progress": done})))
    except truc.TrucError as error:  # It ended under a release that kept no record.
        write({"refused": "unrecorded", "text": str(error)})


if __name__ == "__main__":
    _main()
