"""``truc solve``."""

import argparse
import sys
from pathlib import Path

from truc import TrucError, strategy
from truc._cli import options
from truc._cli.certify import report
from truc._cli.terminal import Progress

HELP = "solve the two-player game, and certify the result (needs the extra solver)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="the solution; if it exists, it is used as it is")
    add(
        "--compact", type=Path, metavar="SMALL", help="also make a small strategy, in this new file"
    )
    add("--tolerance", type=float, help="the gap allowed in each round (default: 0.000005)")
    add("--workers", type=options.positive, help="threads (default: one a core)")
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    from truc import solver

    rules = options.rules_from(args)
    if args.compact and (args.compact.exists() or args.compact.resolve() == args.file.resolve()):
        raise TrucError(f"{args.compact} is taken: name a new file for the small strategy")
    try:
        if args.file.exists():
            solution = strategy.load(args.file)
            if solution.rules != rules:
                raise TrucError(
                    f"{args.file} solves {solution.rules}, not {rules}: name a new file"
                )
        else:
            given = {} if args.tolerance is None else {"tolerance": args.tolerance}
            with Progress("scores solved") as bar:
                solution = solver.solve(
                    rules, args.file, workers=args.workers, progress=bar, **given
                )
        report(args.file)
        if args.compact:
            with Progress("scores compacted") as bar:
                solver.compact(solution, args.compact, progress=bar)
            report(args.compact)
    except KeyboardInterrupt:
        print(
            "\nStopped. The same command goes on from the last score solved.",
            end="",
            file=sys.stderr,
        )
        raise
    return 0
