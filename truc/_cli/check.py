"""``truc check``."""

import argparse

from truc import FormatError, State, View, record, text
from truc._cli.games import contents
from truc._cli.saves import SavedGame
from truc._cli.terminal import printable, styled
from truc._cli.words import words_in

HELP = "check records, saved games and JSON values against the rules"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    parser.add_argument("-q", "--quiet", action="store_true", help="show only what is wrong")


def run(args: argparse.Namespace) -> int:
    failed = False
    for name in args.files:
        try:
            for number, value in enumerate(contents(name), 1):
                if isinstance(value, FormatError):
                    failed = _complain(name, value)
                elif not args.quiet:
                    print(printable(f"{name}: {_verdict(value, number, args.lang)}"))
        except BrokenPipeError:
            raise
        except OSError as error:
            failed = _complain(name, error.strerror)
    return int(failed)


def _complain(name: str, problem: object) -> bool:
    print(styled(printable(f"{name}: {problem}"), "red"))
    return True


def _verdict(value: object, number: int, lang: str) -> str:
    words = words_in(lang)
    verdict = words.valid.format(what=type(value).__name__)
    if isinstance(value, SavedGame):
        value = value.state
    elif isinstance(value, record.Record):
        verdict = words.valid.format(what=words.game.format(number=number))
        *_, value = record.replay(value)
    if isinstance(value, State | View):
        return f"{verdict} {text.describe(value, lang)} {text.describe(value.score, lang)}"
    return verdict
