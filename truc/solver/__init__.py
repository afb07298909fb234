"""Solving the game for two, training for four, and measuring strategies exactly.

It needs the extra ``solver``. Seats are asked one at a time, as in :mod:`truc.turns`. No function
here replaces a file that it did not write.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from truc import FormatError, Rules, Score, TrucError, strategy
from truc._core.arguments import instance, integer, wrong_type
from truc._core.table import MOST_SEATS
from truc._extras import needs
from truc._files import write_file
from truc._model import network_file
from truc._model.policies import Solved
from truc._model.solution_file import PLAYERS, unfinished_scores
from truc.strategy import Strategy

with needs("solver"):
    from truc.solver import _certificate, _compaction, _dense, _four, _solution
    from truc.solver._exploitability import exploitability
    from truc.solver._saving import require_unused

__all__ = ["Certificate", "certify", "compact", "exploitability", "solve", "train"]


def _silent(done: int, total: int) -> None:
    """No progress is shown."""


def solve(
    rules: Rules,
    path: str | os.PathLike[str],
    *,
    tolerance: float = 5e-5,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Strategy:
    """Solve the game at every score, and write the solution to a file.

    Solved scores are kept in a folder named as the file plus ``.parts``, so the same call goes
    on from where a stopped one was. Once the solution is written the folder is removed, and that
    call only loads the file.

    Args:
        rules: House rules for two players.
        path: The file to write.
        tolerance: How near to perfect each round must be: the most that best responses to its two
            seats may gain in total, as a share of the round's stake. The stake is the
            difference that winning or losing a long makes to the chance of the game.
        workers: How many threads to use; by default, one a core. The result is the same.
        progress: Called now and then with the number of scores done and their total.

    Returns:
        The solution.

    Raises:
        TrucError: The rules are for four players or have more than 2,500 scores; the folder
            belongs to another solve; or the path is taken by anything but this solution. If it is
            taken meanwhile, the folder stays: free the path and call again.
        OSError: The file or the folder cannot be written.

    >>> import pathlib, tempfile, truc
    >>> from truc import solver
    >>> rules = truc.Rules(longs_to_win=1, smalls_per_long=2, timing="own_turn", fortial=False)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     rough = solver.solve(rules, pathlib.Path(folder, "rough"), tolerance=0.1)
    >>> round(rough.win_probability(truc.Score(), dealer=0, team=0), 1)
    0.5
    """
    if instance(rules, Rules, "rules").players != PLAYERS:
        raise TrucError(f"only the game for two players can be solved, not {rules}")
    unfinished_scores(rules)  # It refuses a game with too many.
    if isinstance(tolerance, bool) or not isinstance(tolerance, int | float):
        raise wrong_type("tolerance", "a number", tolerance)
    if not 0 < tolerance <= 1:
        raise TrucError(f"tolerance must be above 0 and at most 1, not {tolerance}")
    threads, path = _threads(workers), Path(path)
    if not _holds_solution(path, rules, tolerance):
        require_unused(path)
        _solution.solve(rules, path, float(tolerance), threads, progress or _silent)
    return strategy.load(path)


def _holds_solution(path: Path, rules: Rules, tolerance: float) -> bool:
    with suppress(FormatError):
        if path.is_file() and isinstance(found := strategy.load(path)._policy, Solved):
            return (found.rules, found.file.tolerance) == (rules, tolerance)
    return False


def _threads(workers: int | None) -> int:
    if workers is None:
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return len(cores) or os.cpu_count() or 1
    if (count := integer(workers, "workers")) < 1:
        raise TrucError(f"workers must be at least 1, not {count}")
    return count


def train(
    rules: Rules,
    path: str | os.PathLike[str],
    *,
    seed: int = 0,
    steps: int = 20_000,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> None:
    """Train a strategy for four players by self-play, and write it to a file.

    The work is saved in a file of the same name plus ``.partial``, so the same call goes on from
    where a stopped one was. Once the strategy is written, that call does nothing.

    Args:
        rules: House rules for four players. The strategy practises some others too.
        path: The file to write.
        seed: Fixes the first weights and every deal.
        steps: How long to train. A step is 1,024 rounds.
        workers: How many threads to use, of which 8 at most help; by default, one a core. The
            result is the same.
        progress: Called after each step with the steps done and their total.

    Raises:
        TrucError: The rules are for two players, or the file or its ``.partial`` holds
            anything but this training. If the path is taken meanwhile, the ``.partial`` keeps the
            finished work: free the path and call again.
        OSError: The file cannot be written.

    The first call spends some seconds compiling.

    >>> import pathlib, tempfile
    >>> from truc import Rules, solver, strategy
    >>> with tempfile.TemporaryDirectory() as folder:  # doctest: +SKIP
    ...     path = pathlib.Path(folder, "rough.strategy")
    ...     solver.train(Rules(players=4), path, steps=1)
    ...     strategy.load(path).rules
    Rules(players=4)
    """
    if instance(rules, Rules, "rules").players != MOST_SEATS:
        raise TrucError(f"only the game for four is trained, not {rules}: that for two is solved")
    if (steps := integer(steps, "steps")) < 1:
        raise TrucError(f"steps must be at least 1, not {steps}")
    training = network_file.Training(rules, integer(seed, "seed"), steps)
    threads, path = _threads(workers), Path(path)
    if not _holds_training(path, training):
        require_unused(path)
        _four.train(training, path, threads, progress or _silent)


def _holds_training(path: Path, training: network_file.Training) -> bool:
    with suppress(FormatError):
        if path.is_file() and path.stat().st_size <= network_file.LARGEST:
            return network_file.read(path.read_bytes())[1] == training
    return False


def compact(
    solution: Strategy,
    path: str | os.PathLike[str],
    *,
    progress: Callable[[int, int], object] | None = None,
) -> Strategy:
    """Write a far smaller strategy that is nearly as good.

    Args:
        solution: What :func:`solve` gave.
        path: A new file to write.
        progress: Called now and then with the number of scores done and their total.

    Returns:
        The small strategy.

    Raises:
        FormatError: The solution's file is damaged.
        TrucError: It is for four players, or the path is taken.
        OSError: The file cannot be written.

    >>> import pathlib, tempfile, truc
    >>> from truc import solver
    >>> rules = truc.Rules(longs_to_win=1, smalls_per_long=2, timing="own_turn", fortial=False)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     full = solver.solve(rules, pathlib.Path(folder, "full"), tolerance=0.1)
    ...     solver.compact(full, pathlib.Path(folder, "small")).rules == rules
    True
    """
    require_unused(path := Path(path))
    write_file(path, _dense.pack(_compaction.compact(_unpacked(solution), progress or _silent)))
    return strategy.load(path)


def _unpacked(solution: Strategy) -> _dense.DenseStrategy:
    if not isinstance(policy := instance(solution, Strategy, "solution")._policy, Solved):
        raise TrucError("this strategy is for four players: only the game for two is solved")
    return _dense.unpack(policy.file)


@frozen
class Certificate:
    """How often the best possible opponent, who knows the strategy, wins a game against it."""

    #: When that opponent deals first.
    dealing_first: float
    #: When the strategy deals first.
    leading_first: float

    @property
    def win_rate(self) -> float:
        """The average of the two. It is 0.5 against a perfect strategy, and more otherwise."""
        return (self.dealing_first + self.leading_first) / 2


def certify(
    solution: Strategy, *, progress: Callable[[int, int], object] | None = None
) -> Certificate:
    """Work out the exact best response to a strategy, over every score and every decision.

    Args:
        solution: A strategy for two players.
        progress: Called now and then with the number of scores done and their total.

    Returns:
        How often that response wins.

    Raises:
        FormatError: The strategy's file is damaged.
        TrucError: It is for four players.

    >>> import pathlib, tempfile, truc
    >>> from truc import solver
    >>> rules = truc.Rules(longs_to_win=1, smalls_per_long=2, timing="own_turn", fortial=False)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     rough = solver.solve(rules, pathlib.Path(folder, "rough"), tolerance=0.1)
    >>> round(solver.certify(rough).win_rate, 1)
    0.5
    """
    chances = _certificate.winning_chances(_unpacked(solution), progress or _silent)
    return Certificate(dealing_first=chances[Score(), 0], leading_first=chances[Score(), 1])
