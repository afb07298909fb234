"""The ways to give a bot, to the arena or to ``truc play``: by name, by import path or as code."""

import inspect
import pkgutil
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, cast

from truc import TrucError, bots
from truc._core.arguments import quote, wrong_type
from truc.turns import Player

Entrant: TypeAlias = str | Callable[..., Any]


def maker(entrant: Entrant) -> Callable[[int], Player]:
    """A function from a seed to the entrant's player."""
    if isinstance(entrant, str) and entrant in bots.NAMES:
        return partial(bots.make, entrant)
    found = _imported(entrant) if isinstance(entrant, str) else entrant
    if not callable(found):
        raise wrong_type("a bot", "a name, an import path or a callable", found)
    if not _is_factory(found):
        return lambda _: found() if isinstance(found, type) else found

    def make(seed: int) -> Player:
        if not callable(player := found(seed=seed)):
            raise TrucError(
                "it can be called with a seed alone, so it must make a player, "
                f"but it gave a {type(player).__name__}"
            )
        return cast(Player, player)

    return make


def _is_factory(found: Callable[..., Any]) -> bool:
    """Whether it takes a ``seed`` and needs nothing else. ``bot(view, seed=0)`` is a player."""
    try:
        parameters = inspect.signature(found).parameters
    except ValueError:  # Some built-in callables do not tell.
        return False
    if "seed" not in parameters:
        return False
    needed = [
        name
        for name, each in parameters.items()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    if needed in ([], ["seed"]):
        return True
    if len(needed) > 1 or isinstance(found, type):
        raise TrucError(
            f"the bot {name_of(found)} needs {' and '.join(needed)}: a player is called with a "
            "view alone, and a factory of players with a seed alone"
        )
    return False


def _imported(path: str) -> Any:
    if ":" not in path and "." not in path:
        raise TrucError(
            f"there is no bot {quote(path)}: give one of {', '.join(bots.NAMES)}, "
            "or your own as module:name"
        )
    try:
        found = pkgutil.resolve_name(path)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise TrucError(f"the bot {quote(path)} cannot be imported: {cause}") from error
    if not callable(found):
        raise TrucError(f"{quote(path)} is not a bot: give a function or a class, as module:name")
    return found


def name_of(entrant: Entrant) -> str:
    if isinstance(entrant, partial):
        return name_of(entrant.args[0] if entrant.func is bots.make else entrant.func)
    if isinstance(entrant, str):
        return entrant
    return str(getattr(entrant, "__name__", type(entrant).__name__))
