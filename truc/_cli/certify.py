"""``truc certify``."""

import argparse
from pathlib import Path

from truc import strategy
from truc._cli.terminal import Progress, printable

HELP = "work out how often a perfect opponent beats a strategy (needs the extra solver)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="by default, the shipped strategy"
    )


def run(args: argparse.Namespace) -> int:
    report(args.file)
    return 0


def report(path: Path | None) -> None:
    from truc import solver

    with Progress("scores certified") as bar:
        found = solver.certify(strategy.load(path), progress=bar)
    print(
        f"{printable(str(path or 'The shipped strategy'))}: a best response wins "
        f"{found.win_rate:.4%} of games ({found.dealing_first:.4%} when it deals first, "
        f"{found.leading_first:.4%} when it leads first)."
    )
