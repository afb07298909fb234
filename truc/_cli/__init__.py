"""The ``truc`` command: its options, and how a failure becomes a message and an exit code.

Each command is a module with ``HELP``, ``add_arguments(parser)`` and ``run(args)``.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module, metadata

import truc
from truc._cli.terminal import printable
from truc.text import LANGUAGES

COMMANDS = ("play", "replay", "check", "arena", "solve", "certify")

_FAILED = 1
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="truc",
        description="Truc (Trut), the French bluffing card game.",
        allow_abbrev=False,
    )
    version = f"truc-rules {metadata.version('truc-rules')}"
    parser.add_argument("--version", action="version", version=version)
    _add_language(parser, default="en")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = import_module(f"truc._cli.{name}")
        command = commands.add_parser(
            name, help=module.HELP, description=module.HELP, allow_abbrev=False
        )
        module.add_arguments(command)
        _add_language(command, default=argparse.SUPPRESS)
        command.set_defaults(run=module.run)
    return parser


def _add_language(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--lang", choices=LANGUAGES, default=default, help="the game's language (default: en)"
    )


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    args = _parser().parse_args(argv)
    try:
        code: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (truc.TrucError, ModuleNotFoundError) as error:
        return _fail(str(error))
    return code


def _fail(message: str) -> int:
    print(f"truc: {printable(message)}", file=sys.stderr)
    return _FAILED
