"""What a step of ``truc play --save`` costs, in a game and in one ten times as long.

uv run python -m tests.benchmarks.saves
"""

import io
import json
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from tests.benchmarks import size
from truc._cli import main


def measure(longs, games):
    steps, start = 0, time.process_time()
    for seed in range(games):
        with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
            save = Path(folder) / "game.json"
            options = f"--watch --opponent random --seed {seed} --longs-to-win {longs}"
            main(["play", *options.split(), "--save", str(save)])
            steps += json.loads(save.read_bytes())["state"]["step"]
    cost = (time.process_time() - start) / steps
    print(f"{longs} longs: {steps // games} steps a game, {cost * 1000:.2f} ms of CPU a step")
    return cost


if __name__ == "__main__":
    games = size("games", 3)
    short, long = measure(9, 10 * games), measure(90, games)
    print(f"ratio: {long / short:.2f}")
