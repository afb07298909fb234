"""The ``truc`` command: its options, and how a failure becomes a message and an exit code."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress

import truc
from truc._cli import computers, options, play, review, study
from truc._cli.terminal import complain, explained, is_closed_pipe, standard_streams
from truc.text import LANGUAGES

COMMANDS = {
    "play": play.PLAY,
    "replay": study.REPLAY,
    "review": review.REVIEW,
    "check": study.CHECK,
    "arena": computers.ARENA,
    "solve": computers.SOLVE,
    "certify": computers.CERTIFY,
}

_FAILED = 1
_INTERRUPTED = 130
_CLOSED_PIPE = 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="truc",
        description="Truc (Trut), the French bluffing card game.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"truc-rules {truc.__version__}")
    _add_language(parser, default="en")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (summary, add_arguments, run) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        add_arguments(command)
        _add_language(command, default=argparse.SUPPRESS)
        command.set_defaults(run=run)
    return parser


def _add_language(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--lang",
        type=options.language,
        choices=LANGUAGES,
        default=default,
        help="the game's language (default: en)",
    )


def main(argv: Sequence[str] | None = None) -> int:
    with standard_streams():
        args = _parser().parse_args(argv)
        try:
            code: int = args.run(args)
            sys.stdout.flush()
        except KeyboardInterrupt:
            with suppress(OSError):
                print(file=sys.stderr)
            return _INTERRUPTED
        except OSError as error:
            if is_closed_pipe(error):
                return _CLOSED_PIPE
            complain(explained(error))
            return _FAILED
        except (truc.TrucError, ModuleNotFoundError) as error:
            complain(error)
            return _FAILED
    return code
