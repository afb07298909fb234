"""Solving every score by backward induction: from the end of the game to its start.

A void round leads to the same score with the deal passed. Each of those two scores is therefore a
payoff of the other, and they are solved together, as a *pair*. A tied score is a pair by itself.
"""

from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import TypeAlias

import numpy as np

from truc._core.rules import Rules
from truc._core.score import Score, game_winner
from truc._model.graph import turned
from truc.solver._arrays import Array, Progress
from truc.solver._cfr import RegretMinimiser, best_response_value, expected_value, iterate, plan_of
from truc.solver._dense import DenseStrategy, pack
from truc.solver._saving import Checkpoint, write_result
from truc.solver._sequence_form import WholeGame, next_scores, payoffs_at

Pair: TypeAlias = tuple[Score, ...]

#: The level that stands for a chance of 1.
_SCALE = 65535
_ITERATIONS_BETWEEN_CHECKS = 25
#: Single precision cannot close a gap smaller than this share of the stake.
_FINEST = 1e-5


def solve(rules: Rules, path: Path, tolerance: float, workers: int, progress: Progress) -> None:
    game, folder = WholeGame(rules), path.with_name(path.name + ".parts")
    job = f"solve of {rules} to a tolerance of {tolerance}"
    checkpoints = {pair: Checkpoint(folder / _name(pair), job) for pair in _pairs(game.scores)}
    folder.mkdir(exist_ok=True)
    values = _solve_pairs(game, checkpoints, tolerance, workers, progress)

    # Scores whose rounds have one form are put together, which makes the file smaller.
    scores = sorted(game.scores, key=lambda score: game.rows[game.forms[score]].start)
    levels = np.zeros((len(scores), game.row_count), np.uint16)
    for pair, checkpoint in checkpoints.items():
        if (saved := checkpoint.load()) is None:
            raise FileNotFoundError(f"{checkpoint.path} has gone: run the same again to finish")
        for number, score in enumerate(pair):
            levels[scores.index(score), game.rows[game.forms[score]]] = saved[f"levels{number}"]
    chances = [values[score] for score in scores]
    solution = DenseStrategy(rules, _SCALE, scores, chances, game.questions, levels, tolerance)
    write_result(path, pack(solution), folder)
    for checkpoint in checkpoints.values():
        checkpoint.remove()
    with suppress(OSError):  # It holds something else too.
        folder.rmdir()


def _pairs(scores: list[Score]) -> list[Pair]:
    return list(dict.fromkeys(tuple(sorted({s, turned(s)}, key=scores.index)) for s in scores))


def _name(pair: Pair) -> str:
    return "-".join(map(str, pair[0].longs + pair[0].smalls)) + ".npz"


def _solve_pairs(
    game: WholeGame,
    checkpoints: Mapping[Pair, Checkpoint],
    tolerance: float,
    workers: int,
    progress: Progress,
) -> dict[Score, float]:
    """Solve and save the pairs that are not saved yet. Gives the dealer's chance at each score."""
    values: dict[Score, float] = {}
    for pair, checkpoint in checkpoints.items():
        if saved := checkpoint.load():
            values |= zip(pair, saved["values"].tolist(), strict=True)
    waiting = [pair for pair in checkpoints if pair[0] not in values]
    running: set[Future[dict[Score, float]]] = set()
    stop = Event()

    def work(pair: Pair, known: dict[Score, float]) -> dict[Score, float]:
        if levels := _solve_pair(game, pair, known, tolerance, stop):
            by_name = {f"levels{number}": each for number, each in enumerate(levels)}
            checkpoints[pair].save(values=[known[score] for score in pair], **by_name)
        return {score: known[score] for score in pair}

    with ThreadPoolExecutor(workers) as pool:
        try:
            while waiting or running:
                progress(len(values), len(game.scores))
                for pair in [pair for pair in waiting if _is_ready(pair, game.rules, values)]:
                    waiting.remove(pair)
                    running.add(pool.submit(work, pair, dict(values)))
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    values |= future.result()
        finally:
            stop.set()
    progress(len(values), len(game.scores))
    return values


def _is_ready(pair: Pair, rules: Rules, values: Mapping[Score, float]) -> bool:
    return all(
        later in values or later in pair or game_winner(later, rules) is not None
        for score in pair
        for later in next_scores(score, rules)
    )


def _solve_pair(
    game: WholeGame, pair: Pair, values: dict[Score, float], tolerance: float, stop: Event
) -> list[Array] | None:
    """Add a pair's chances to ``values``, and give each score's levels; or None if stopped."""
    minimisers = {
        score: tuple(
            RegretMinimiser(side, game.fixed_answers(score, seat))
            for seat, side in enumerate(game.forms[score].sides)
        )
        for score in pair
    }
    values |= dict.fromkeys(pair, 0.5)
    for score in pair:
        values[score] = float(np.median(payoffs_at(score, game.rules, values)))
    while not stop.is_set():
        settled = 0
        for score in pair:
            form, (dealer, leader) = game.forms[score], minimisers[score]
            payoffs = payoffs_at(score, game.rules, values)
            stake = float(np.ptp(payoffs))
            gap = best_response_value(form, 0, payoffs, leader.average, dealer.fixed)
            gap -= best_response_value(form, 1, payoffs, dealer.average, leader.fixed)
            # As a share of the stake, so that a game that is all but lost is still played well.
            if dealer.iterations and gap <= max(tolerance, _FINEST) * stake:
                settled += 1
            else:
                iterate(dealer, leader, payoffs / stake, _ITERATIONS_BETWEEN_CHECKS)
            plans = [plan_of(each.side, each.strategy()) for each in (dealer, leader)]
            values[score] = expected_value(form, payoffs, *plans)
        if settled == len(pair):
            return [_levels(game.forms[score].row_count, minimisers[score]) for score in pair]
    return None


def _levels(rows: int, minimisers: tuple[RegretMinimiser, ...]) -> Array:
    levels = np.zeros(rows, np.uint16)
    for minimiser in minimisers:
        levels[minimiser.side.row] = np.rint(minimiser.strategy() * _SCALE)
    return levels
