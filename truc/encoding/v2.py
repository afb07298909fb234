"""Version 2 of the encoding, for learning agents: 16 actions, and no suits.

An observation recalls the whole round, and holds nothing that follows from the rest of it, such
as who took a trick. It shows every house rule except ``rotten_goes_to``. Trained models depend
on every number here, so none may change.
"""

from collections.abc import Mapping, Sequence
from typing import SupportsIndex

from truc import (
    Action,
    IllegalActionError,
    Play,
    Reason,
    Rules,
    TrucError,
    View,
)
from truc._core.arguments import instance, integer, seat_at, wrong_type
from truc._core.table import strength_of
from truc._model import observation
from truc._model.observation import STRENGTH_COUNT, WAIT, Slice, number_of, places
from truc.turns import may_wait, offers

__all__ = [
    "ACTION_NAMES",
    "VERSION",
    "action_mask",
    "decode_action",
    "encode_action",
    "encode_view",
    "layout",
]

#: The version of the encoding. Keep it beside a trained model.
VERSION = 2

#: A name for each action number. The cards come first, by :func:`~truc.strength`.
ACTION_NAMES: tuple[str, ...] = observation.ACTION_NAMES


def encode_action(action: Action | None, rules: Rules) -> int:
    """The number of an action, whoever makes it.

    Args:
        action: An action, or None for waiting (C1).
        rules: The house rules, which say how strong a card is.

    Returns:
        Its place in :data:`ACTION_NAMES`.

    >>> import truc
    >>> from truc.encoding import v2
    >>> [v2.encode_action(a, truc.Rules()) for a in (truc.Play(1, "7H"), truc.Truc(0), None)]
    [7, 8, 14]
    """
    instance(rules, Rules, "rules")
    if not isinstance(action, Action | None):
        raise wrong_type("action", "an Action or None", action)
    return number_of(action, rules)


def decode_action(number: SupportsIndex, view: View) -> Action | None:
    """The action that a number means for the seat of a view. It may be illegal.

    Args:
        number: A place in :data:`ACTION_NAMES`.
        view: A seat's view. Of two cards of one strength, the first in its hand is played.

    Returns:
        The action, or None for waiting (C1).

    Raises:
        TrucError: No action has this number, or the view is a spectator's.
        IllegalActionError: The view shows no card of that strength in the hand.

    >>> import truc
    >>> from truc.encoding import v2
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "8C", "9S"], ["AS", "AD", "JH"]])
    >>> v2.decode_action(7, truc.view(state, 0))
    Play(seat=0, card='7H')
    """
    number = _action_number(number, ACTION_NAMES)
    if (seat := instance(view, View, "view").seat) is None:
        raise TrucError("a spectator has no action: give the view of a seat (R1)")
    if number < STRENGTH_COUNT:
        for card in view.hand or ():
            if strength_of(card.rank, view.rules) == number + 1:
                return Play(seat, card)
        message = f"seat {seat} sees no card of strength {number + 1} in its hand"
        raise IllegalActionError(message, Reason.CARD_NOT_HELD, "R5")
    return observation.action_of(number, seat)


def action_mask(view: View) -> tuple[int, ...]:
    """What the seat of a view may choose when it is asked (C1).

    Args:
        view: A seat's view, or a spectator's.

    Returns:
        By action number, 1 for each of ``view.actions`` and for waiting if the seat is asked
        out of turn, or else 0.

    >>> import truc
    >>> from truc.encoding import v2
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "8C", "9S"], ["AS", "AD", "JH"]])
    >>> mask = v2.action_mask(truc.view(state, 1))
    >>> [name for name, allowed in zip(v2.ACTION_NAMES, mask) if allowed]
    ['truc', 'pair', 'wait']
    """
    mask, rules = [0] * len(ACTION_NAMES), instance(view, View, "view").rules
    for action in view.actions:
        mask[number_of(action, rules)] = 1
    mask[WAIT] = int(may_wait(view))
    return tuple(mask)


def layout(rules: Rules) -> Mapping[str, Slice]:
    """The slices of an observation.

    Args:
        rules: The house rules.

    Returns:
        Each :class:`~truc.encoding.Slice`, by name and in order.

    >>> import truc
    >>> from truc.encoding import v2
    >>> v2.layout(truc.Rules())["hand"]
    Slice(start=58, stop=82, shape=(8, 3))
    """
    return places(instance(rules, Rules, "rules")).slices


def encode_view(view: View, *, word: int | None = None) -> tuple[int, ...]:
    """A view as zeros and ones.

    Args:
        view: A seat's view, or a spectator's, which is seen from behind seat 0.
        word: The seat that is being asked to choose (C1), which tells who has waited. A bot
            leaves it out: it is then the view's own seat if that can be asked, or else ``to_act``.

    Returns:
        The slices of :func:`layout`, end to end.

    Raises:
        TrucError: ``word`` is not one of ``truc.turns.offers(view)``.

    >>> import truc
    >>> from truc.encoding import v2
    >>> state = truc.deal(truc.new_game(dealer=1), [["9H", "9C", "JS"], ["AS", "AD", "JH"]])
    >>> hand = v2.layout(state.rules)["hand"]
    >>> v2.encode_view(truc.view(state, 0))[hand.start : hand.stop][:9]
    (1, 1, 0, 0, 0, 0, 1, 0, 0)
    """
    return tuple(observation.encode(view, _asked_seat(view, word)))


# The checks of arguments, which version 1 shares.


def _action_number(value: object, names: Sequence[str]) -> int:
    number = integer(value, "an action's number")
    if not 0 <= number < len(names):
        raise TrucError(f"an action's number is from 0 to {len(names) - 1}, not {number}")
    return number


def _asked_seat(view: View, word: int | None) -> int | None:
    """Who is being asked to choose: ``word``, or else the viewer if it can be, or ``to_act``."""
    offered = offers(instance(view, View, "view"))
    if word is None:
        return view.seat if view.seat in offered else view.to_act
    if (word := seat_at(word, view.rules.players, "word")) not in offered:
        raise TrucError(f"seat {word} is not one of the seats asked in this view (C1)")
    return word
