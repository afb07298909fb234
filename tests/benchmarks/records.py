"""Reading files of 100 and 1,000 games, beside python-chess reading PGN; and extending and writing
a record at each step, as a host and a save do.

    uv run --group bench python -m tests.benchmarks.records

Both readers check every move. The games are played at random, and chess is another game.
"""

import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

import chess.pgn

from tests.benchmarks import size
from tests.table import random_game, recorded
from truc import record

#: The larger files hold the same games so many times.
COPIES = 10


def chess_game(seed):
    rng, board = Random(seed), chess.Board()
    while board.ply() < 150 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return f"{chess.pgn.Game.from_board(board)}\n\n"


def read_truc(path):
    with path.open("rb") as file:
        return sum(1 + len(r.actions) for game in record.read_all(file) for r in game.rounds)


def read_chess(path):
    with path.open() as file:
        return sum(game.end().ply() for game in iter(lambda: chess.pgn.read_game(file), None))


def measure(name, read, games, path):
    path.write_text("".join(games), "utf-8")
    start = time.process_time()
    steps = read(path)
    seconds = time.process_time() - start
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"{name}: {len(games)} games, {path.stat().st_size / 1e6:.1f} MB, {seconds:.1f} s, "
        f"{steps / seconds:,.0f} steps/s, peak {peak / 1e6:.2f} MB",
        flush=True,
    )


def measure_steps(longs, count):
    games = [random_game(seed, longs_to_win=longs) for seed in range(count)]
    steps, start = sum(len(states) - 1 for states in games), time.process_time()
    for first, *states in games:
        game = record.begin(first)
        for state in states:
            game = record.extend(game, state)
            record.write(game)
    cost = (time.process_time() - start) / steps
    print(f"extend and write, in games of {steps // len(games)} steps: {cost * 1e6:.0f} µs a step")


def main():
    games = size("games", 100)
    measure_steps(7, games)
    measure_steps(70, -(-games // 10))
    ours = [record.write(recorded(random_game(seed))) for seed in range(games)]
    theirs = [chess_game(seed) for seed in range(games)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games"
        measure("truc", read_truc, ours, path)
        measure("truc", read_truc, ours * COPIES, path)
        measure(f"python-chess {chess.__version__}", read_chess, theirs * COPIES, path)


if __name__ == "__main__":
    main()
