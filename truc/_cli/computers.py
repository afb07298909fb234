"""``truc arena``, ``truc solve`` and ``truc certify``: making and measuring computer players."""

import argparse
import json
import sys
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

from attrs import asdict

import truc
from truc import Rules, TrucError, arena, bots, record
from truc._cli import options
from truc._cli.files import load_strategy, require_new
from truc._cli.terminal import Progress, printable
from truc._cli.workers import Workers

#: By the number of players, the options of ``solve`` that only that table takes.
_ONLY_FOR = {2: ("compact", "tolerance"), 4: ("seed", "steps")}


def _arena_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "first",
        help=f"one of {', '.join(bots.NAMES)}, with any options after commas "
        "(search,iterations=50), or your own as module:name",
    )
    add("second", help="its opponent")
    add("--games", type=options.whole(1), default=1000, help="an even number (default: 1000)")
    add("--seed", type=int, default=0, help="fixes the result (default: 0)")
    add("--workers", type=options.whole(1), default=1, help="processes (default: 1)")
    add("--json", action="store_true", help="print the result as JSON")
    options.add_rules(parser)


def _arena(args: argparse.Namespace) -> int:
    options.import_from_here()
    rules = options.rules_from(args)
    entrants = _entrant(args.first), _entrant(args.second)
    pool = Workers(args.workers) if args.workers > 1 else nullcontext()
    try:
        with pool as executor, Progress("games") as bar:
            result = arena.match(
                *entrants,
                games=args.games,
                rules=rules,
                seed=args.seed,
                executor=executor,
                progress=bar,
            )
    except arena.BotError as error:
        # As a comment, so that all of standard error reads as a record.
        print(f"# truc: {printable(str(error))}\n", file=sys.stderr)
        print(record.write(error.record), end="", file=sys.stderr)
        return 1
    except BrokenProcessPool:
        raise TrucError("a worker died: try --workers 1 to see why") from None
    low, high = result.interval
    if args.json:
        data = {"first": args.first, "second": args.second, "rules": truc.to_dict(rules)}
        totals = {"seed": args.seed, "games": result.games, "wins": result.wins}
        rates = {"win_rate": result.win_rate, "interval": [low, high], "pairs": asdict(result)}
        print(json.dumps(data | totals | rates))
    else:
        print(
            f"{printable(args.first)} won {result.wins} of {result.games} games against "
            f"{printable(args.second)}: {result.win_rate:.1%} "
            f"(95% interval {low:.1%} to {high:.1%})"
        )
    return 0


def _entrant(text: str) -> str | Callable[..., object]:
    name, *pairs = text.split(",")
    if not pairs:
        return name
    settings = {option: _value(value) for option, _, value in (p.partition("=") for p in pairs)}
    try:
        bots.make(name, 0, **settings)
    except TypeError as error:
        raise TrucError(str(error)) from error
    return partial(bots.make, name, **settings)


def _value(text: str) -> Any:
    for number in int, float:
        with suppress(ValueError):
            return number(text)
    return text


def _solve_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="the strategy; if it exists, it is used as it is")
    add("--workers", type=options.whole(1), help="threads (default: one a core)")
    add = parser.add_argument_group("for two players").add_argument
    add(
        "--compact", type=Path, metavar="SMALL", help="also make a small strategy, in this new file"
    )
    add(
        "--tolerance",
        type=float,
        help="the gap allowed in each round, as a share of its stake (default: 0.00005)",
    )
    add = parser.add_argument_group("with --players 4").add_argument
    add("--seed", type=int, help="fixes the result (default: 0)")
    add("--steps", type=options.whole(1), help="how long to train (default: 20000)")
    options.add_rules(parser)


def _solve_or_train(args: argparse.Namespace) -> int:
    rules = options.rules_from(args)
    for players, names in _ONLY_FOR.items():
        if players != rules.players and (given := options.given(args, *names)):
            raise TrucError(f"--{min(given)} is only for --players {players}")
    try:
        (_solve if rules.players == 2 else _train)(args, rules)
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from the work saved.", end="", file=sys.stderr)
        raise
    return 0


def _solve(args: argparse.Namespace, rules: Rules) -> None:
    from truc import solver

    if args.compact:
        require_new(args.compact, "the small strategy", args.file)
    if args.file.exists():
        solution = load_strategy(args.file)
        if solution.rules != rules:
            raise TrucError(f"{args.file} solves {solution.rules}, not {rules}: name a new file")
    else:
        with Progress("scores solved") as bar:
            given = options.given(args, "tolerance", "workers")
            solution = solver.solve(rules, args.file, progress=bar, **given)
    _print_certificate(args.file)
    if args.compact:
        with Progress("scores compacted") as bar:
            solver.compact(solution, args.compact, progress=bar)
        _print_certificate(args.compact)


def _train(args: argparse.Namespace, rules: Rules) -> None:
    from truc import solver

    given = options.given(args, "seed", "steps", "workers")
    with Progress("steps trained") as bar:
        solver.train(rules, args.file, progress=bar, **given)
    print(f"{printable(str(args.file))}: trained for {rules}. `truc arena` measures it.")


def _certify_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="by default, the shipped strategy"
    )


def _certify(args: argparse.Namespace) -> int:
    _print_certificate(args.file)
    return 0


def _print_certificate(path: Path | None) -> None:
    from truc import solver

    with Progress("scores certified") as bar:
        found = solver.certify(load_strategy(path), progress=bar)
    print(
        f"{printable(str(path or 'The shipped strategy'))}: a best response wins "
        f"{found.win_rate:.4%} of games ({found.dealing_first:.4%} when it deals first, "
        f"{found.leading_first:.4%} when it leads first)."
    )


ARENA = options.Command(
    "measure one bot against another, on duplicate deals", _arena_arguments, _arena
)
SOLVE = options.Command(
    "solve and certify the game for two, or train a strategy for four (needs the extra solver)",
    _solve_arguments,
    _solve_or_train,
)
CERTIFY = options.Command(
    "work out how often a perfect opponent beats a strategy (needs the extra solver)",
    _certify_arguments,
    _certify,
)
