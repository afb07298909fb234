"""How long the solver's tools take: ``python -m tests.benchmarks.solver``."""

import tempfile
from pathlib import Path
from time import perf_counter

from tests.benchmarks import size
from truc import Rules, solver, strategy


def seconds(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def uniform(observations, masks):
    return masks / masks.sum(axis=1, keepdims=True)


def main():
    steps = size("steps", 200)
    print(f"exploitability: {seconds(solver.exploitability, uniform, Rules()):.1f} s")
    print(f"certifying the shipped strategy: {seconds(solver.certify, strategy.load()):.0f} s")
    ticks = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "four.strategy")
        solver.train(
            Rules(players=4), path, steps=steps, progress=lambda *_: ticks.append(perf_counter())
        )
    step = (ticks[-1] - ticks[0]) / (steps - 1)
    print(f"training for four: {1000 * step:.0f} ms a step")


if __name__ == "__main__":
    main()
