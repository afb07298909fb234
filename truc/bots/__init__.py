"""Computer players.

A bot is a :data:`truc.turns.Player`: a callable from a :class:`~truc.View` to an action, or to
None to wait when its seat is not ``to_act``. It keeps nothing but its random numbers from one
call to the next, so it can take over a seat at any moment.
"""

import inspect
from collections.abc import Callable
from random import Random
from typing import Any, SupportsIndex

from truc import Action, TrucError, View
from truc._core.arguments import instance, integer, quote, wrong_type
from truc._extras import needs
from truc.bots._expert import Expert
from truc.bots._heuristic import Heuristic
from truc.bots._search import Search
from truc.turns import Player, may_wait

__all__ = ["NAMES", "from_policy", "make"]


class _AtRandom:
    """Picks evenly among its legal actions and, where it may wait, waiting."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def __call__(self, view: View) -> Action | None:
        if not instance(view, View, "view").actions:
            return None
        return self._rng.choice((*view.actions, None) if may_wait(view) else view.actions)


_BOTS: dict[str, Callable[..., Player]] = {
    "random": _AtRandom,
    "heuristic": Heuristic,
    "search": Search,
    "expert": Expert,
}

#: The names that :func:`make` takes, from the easiest bot to the hardest.
NAMES: tuple[str, ...] = tuple(_BOTS)


def make(name: str, seed: SupportsIndex | str | bytes | None = None, **options: Any) -> Player:
    """A new bot.

    Args:
        name: One of :data:`NAMES`.
        seed: Bots made with one seed, and shown the same views, make the same choices.
        options: For ``search``, ``iterations``: the samples that it draws per move. For ``expert``,
            ``skill``, from 0 for a beginner to 1, the default; and ``solution``, a strategy or
            its file, to play in place of the library's.

    Returns:
        A player for any seat, under any rules.

    Raises:
        TrucError: There is no such bot, or an option has a bad value.
        TypeError: The bot has no such option.

    >>> import truc.bots
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "7S", "7D"], ["9C", "JD", "QH"]])
    >>> bot = truc.bots.make("expert", seed=1, skill=0.5)
    >>> bot(truc.view(state, 0)) in truc.legal_actions(state, 0)
    True
    """
    if instance(name, str, "name") not in NAMES:
        raise TrucError(f"there is no bot {quote(name)}: the bots are {', '.join(NAMES)}")
    _, *known = inspect.signature(_BOTS[name]).parameters
    for option in options:
        if option not in known:
            takes = ", ".join(known) or "none"
            raise TypeError(f"the bot {name} has no option {quote(option)}: it takes {takes}")
    return _BOTS[name](_generator(seed), **options)


def from_policy(
    policy: Callable[[Any, Any], Any], seed: SupportsIndex | str | bytes | None = None
) -> Player:
    """A bot that plays a policy, such as a trained network. Needs the extra ``batch``.

    Args:
        policy: From observations (int8) and masks (bool) in :mod:`truc.encoding.v2` to
            probabilities in the shape of the masks, as :func:`truc.solver.exploitability` takes
            it. It is given one row at a time, and only where there is a choice.
        seed: Bots made with one seed, and shown the same views, make the same choices.

    Returns:
        A player for any seat, in turn or out of it. It draws each choice from the policy's
        answer, and raises :class:`~truc.TrucError` if that is not probabilities over the actions
        that the mask allows.

    Raises:
        ModuleNotFoundError: The extra is not installed.

    >>> import truc.bots
    >>> def uniform(observations, masks):
    ...     return masks / masks.sum(axis=1, keepdims=True)
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "7S", "7D"], ["9C", "JD", "QH"]])
    >>> bot = truc.bots.from_policy(uniform, seed=1)
    >>> bot(truc.view(state, 0)) in truc.legal_actions(state, 0)
    True
    """
    if not callable(policy):
        raise wrong_type("policy", "a function of observations and masks", policy)
    with needs("batch"):
        from truc.bots._policy import PolicyPlayer
    return PolicyPlayer(_generator(seed), policy)


def _generator(seed: object) -> Random:
    if seed is None or isinstance(seed, str | bytes | bytearray):
        return Random(seed)
    try:
        # As text, since Random would take -1 and 1 for the same seed.
        return Random(str(integer(seed, "seed")))
    except TypeError:
        raise wrong_type("seed", "an int, a str or bytes", seed) from None
