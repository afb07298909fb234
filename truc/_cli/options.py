"""What a command is, and the options that several share."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, fields, fields_dict

import truc
from truc._languages import language_of

#: The exit code with which argparse refuses an option.
WRONG_OPTION = 2


class Command(NamedTuple):
    help: str
    add_arguments: Callable[[argparse.ArgumentParser], None]
    #: Returns the exit code.
    run: Callable[[argparse.Namespace], int]


def whole(first: int, last: int | None = None) -> Callable[[str], int]:
    """An argparse type: a whole number. With ``choices``, a refusal would list them all."""

    def read(text: str) -> int:
        with suppress(ValueError):
            if first <= int(text) and (last is None or int(text) <= last):
                return int(text)
        allowed = f"a whole number from {first}" if last is None else f"from {first} to {last}"
        raise argparse.ArgumentTypeError(f"must be {allowed}, not {text!r}")

    return read


def fraction(text: str) -> float:
    """An argparse type: a number from 0 to 1."""
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"must be from 0 to 1, such as 0.5, not {text!r}")


def language(tag: str) -> str:
    """An argparse type: "fr" for "fr-CA". Any other tag is left for ``choices`` to refuse."""
    with suppress(truc.TrucError):
        return language_of(tag)
    return tag


class BotNames(tuple[str, ...]):
    """The ``choices`` of a bot: these names, or any import path."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or ":" in str(name)


def import_from_here() -> None:
    """A user's bot is most often in the current folder."""
    sys.path.append(str(Path.cwd()))


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", type=whole(1), metavar="N", help="only this game, from 1")


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each house rule."""
    group = parser.add_argument_group("house rules")
    for option in fields(truc.Rules):
        choices, default = option.metadata["choices"], option.default
        meaning, rule = option.metadata["meaning"], option.metadata["rule"]
        how: dict[str, Any] = {"type": type(default), "choices": choices}
        if isinstance(default, bool):
            how, default = {"action": argparse.BooleanOptionalAction}, "yes" if default else "no"
        elif isinstance(choices, range):
            first, last = choices[0], choices[-1]
            how = {"type": whole(first, last), "metavar": f"{first}..{last}"}
        flag = "--" + option.name.replace("_", "-")
        group.add_argument(flag, help=f"{meaning} ({rule}; default: {default})", **how)


def given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    """Of these options, those that the user typed."""
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def rules_from(args: argparse.Namespace, usual: truc.Rules | None = None) -> truc.Rules:
    """The usual rules, but for the house rules that the user typed."""
    return evolve(usual or truc.Rules(), **given(args, *fields_dict(truc.Rules)))
