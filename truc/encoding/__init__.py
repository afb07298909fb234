"""Actions and views as numbers, for learning agents: version 1, which has suits.

Trained models depend on every number here, so none may change. For a model of your own, prefer
:mod:`truc.encoding.v2`.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import SupportsIndex

from attrs import evolve, fields_dict

from truc import DECK, Action, Combination, Phase, Play, Rules, Token, View, team_of
from truc._core.arguments import instance
from truc._core.rules import DEFAULT_RULES
from truc._model.observation import STRENGTH_COUNT, WAIT, Slice, action_of, end_to_end
from truc.encoding import v2 as v2
from truc.encoding.v2 import _action_number, _asked_seat
from truc.turns import may_wait

__all__ = [
    "ACTION_NAMES",
    "VERSION",
    "Slice",
    "action_mask",
    "decode_action",
    "encode_action",
    "encode_view",
    "layout",
]

#: The version of the encoding. Keep it beside a trained model.
VERSION = 1

#: A name for each action number. The 32 cards come first, in ``DECK`` order.
ACTION_NAMES: tuple[str, ...] = (*map(str, DECK), *v2.ACTION_NAMES[STRENGTH_COUNT:])

_CARD_COUNT = len(DECK)
_CARD_NUMBERS = MappingProxyType({card: number for number, card in enumerate(DECK)})
#: The actions after the cards are those of version 2, this much further on.
_SHIFT = _CARD_COUNT - STRENGTH_COUNT

# Spelled out, so that a field or member added to the library cannot move a number.
_PHASES = (Phase.DEAL, Phase.FORTIAL, Phase.PLAY, Phase.ANSWER, Phase.OVER)
_TOKENS = (Token.SMALL, Token.LONG)
_COMBINATIONS = (Combination.PAIR, Combination.BRELAN)
_RULE_DIGITS = (
    ("players", 1),
    ("longs_to_win", 7),
    ("smalls_per_long", 3),
    ("top_rank", 1),
    ("timing", 1),
    ("lead_after_rotten", 2),
    ("truc_keeps_smalls", 1),
    ("fortial", 1),
    ("declarations", 1),
)
_TRICKS = 3
_OWN_TEAM, _OTHER_TEAM, _ROTTEN = _TRICK_RESULTS = range(3)
#: What an action in a round's history can be: a card, or one of the six from Truc to brelan.
_KIND_COUNT = 7
#: The longest history, per seat. Each seat has three cards and a declaration; and the Truc, its
#: answers and a partner's pass in fortial add up to no more than the number of seats.
_ACTIONS_A_SEAT = 5


def encode_action(action: Action | None) -> int:
    """The number of an action, whoever makes it.

    Args:
        action: An action, or None for waiting (C1).

    Returns:
        Its place in :data:`ACTION_NAMES`.

    >>> import truc
    >>> from truc import encoding
    >>> [encoding.encode_action(a) for a in (truc.Play(1, "8C"), truc.Truc(0), None)]
    [1, 32, 38]
    """
    if isinstance(action, Play):
        return _CARD_NUMBERS[action.card]
    # The house rules only bear on the number of a card.
    return v2.encode_action(action, DEFAULT_RULES) + _SHIFT


def decode_action(number: SupportsIndex, seat: int) -> Action | None:
    """The action that a number means for a seat. It may be illegal.

    Args:
        number: A place in :data:`ACTION_NAMES`.
        seat: Who acts.

    Returns:
        The action, or None for waiting (C1).

    Raises:
        TrucError: No action has this number.

    >>> from truc import encoding
    >>> encoding.decode_action(1, seat=0)
    Play(seat=0, card='8C')
    """
    number = _action_number(number, ACTION_NAMES)
    if number < _CARD_COUNT:
        return Play(seat, DECK[number])
    return action_of(number - _SHIFT, seat)


def action_mask(view: View) -> tuple[int, ...]:
    """What the seat of a view may choose when it is asked (C1).

    Args:
        view: A seat's view, or a spectator's.

    Returns:
        By action number, 1 for each of ``view.actions`` and for waiting if the seat is asked
        out of turn, or else 0.

    >>> import truc
    >>> from truc import encoding
    >>> encoding.action_mask(truc.view(truc.new_game(dealer=0), 0)).index(1)
    39
    """
    mask = [0] * len(ACTION_NAMES)
    for action in instance(view, View, "view").actions:
        mask[encode_action(action)] = 1
    mask[WAIT + _SHIFT] = int(may_wait(view))
    return tuple(mask)


def layout(rules: Rules) -> Mapping[str, Slice]:
    """The slices of an observation.

    Args:
        rules: The house rules.

    Returns:
        Each :class:`Slice`, by name and in order.

    >>> import truc
    >>> from truc import encoding
    >>> encoding.layout(truc.Rules())["hand"]
    Slice(start=20, stop=52, shape=(32,))
    """
    return _layout(instance(rules, Rules, "rules"))


@lru_cache(maxsize=64)
def _layout(rules: Rules) -> Mapping[str, Slice]:
    seats = rules.players
    shapes = {
        "rules": (sum(digits for _, digits in _RULE_DIGITS),),
        "seat": (seats,),
        "hand": (_CARD_COUNT,),
        "longs": (2, rules.longs_to_win + 1),
        "smalls": (2, rules.smalls_per_long),
        "winner": (2,),
        "phase": (len(_PHASES),),
        "dealer": (seats,),
        "leader": (seats,),
        "to_act": (seats,),
        "word": (seats,),
        "caller": (seats,),
        "stake": (len(_TOKENS),),
        "declarations": (seats, len(_COMBINATIONS)),
        "tricks": (_TRICKS, len(_TRICK_RESULTS)),
        "played": (_TRICKS, seats, _CARD_COUNT),
        "history": (_ACTIONS_A_SEAT * seats, seats + _KIND_COUNT),
    }
    return end_to_end(shapes)


def encode_view(view: View, *, word: int | None = None) -> tuple[int, ...]:
    """A view as zeros and ones.

    Args:
        view: A seat's view, or a spectator's.
        word: The seat that is being asked to choose (C1), which tells who has waited. A bot
            leaves it out: it is then the view's own seat if that can be asked, or else ``to_act``.

    Returns:
        The slices of :func:`layout`, end to end.

    Raises:
        TrucError: ``word`` is not one of ``truc.turns.offers(view)``.

    >>> import truc
    >>> from truc import encoding
    >>> state = truc.deal(truc.new_game(dealer=0), [["7C", "9C", "AS"], ["AH", "AD", "JH"]])
    >>> hand = encoding.layout(state.rules)["hand"]
    >>> encoding.encode_view(truc.view(state, 0))[hand.start : hand.stop][:8]
    (1, 0, 1, 0, 0, 0, 0, 0)
    """
    word = _asked_seat(view, word)
    slices = _layout(view.rules)
    numbers = bytearray(slices["history"].stop)
    rule_digits = _rule_digits(view.rules)
    numbers[: len(rule_digits)] = rule_digits
    for name, row, column in _ones(view, word):
        part = slices[name]
        numbers[part.start + row * part.shape[-1] + column] = 1
    return tuple(numbers)


@lru_cache(maxsize=64)
def _rule_digits(rules: Rules) -> bytes:
    """For each house rule, the place of its value among its choices, in binary."""
    # The slice has no room for this value, nor for ``answer_order`` or ``rotten_goes_to``.
    if rules.declarations == "truc":
        rules = evolve(rules, declarations="announce")
    options = fields_dict(Rules)
    return bytes(
        int(digit)
        for name, digits in _RULE_DIGITS
        for digit in f"{options[name].metadata['choices'].index(getattr(rules, name)):0{digits}b}"
    )


def _ones(view: View, word: int | None) -> Iterator[tuple[str, int, int]]:
    """The slice, row and column of each 1. Seats and teams are counted from the viewer's."""
    seats, origin = view.rules.players, view.seat or 0
    place = [(seat - origin) % seats for seat in range(seats)]
    side = (_OTHER_TEAM, _OWN_TEAM) if team_of(origin) else (_OWN_TEAM, _OTHER_TEAM)

    if view.seat is not None:
        yield "seat", 0, view.seat
    for card in view.hand or ():
        yield "hand", 0, _CARD_NUMBERS[card]
    for team in (0, 1):
        yield "longs", side[team], view.score.longs[team]
        yield "smalls", side[team], view.score.smalls[team]
    if (winner := view.winner) is not None:
        yield "winner", 0, side[winner]
    yield "phase", 0, _PHASES.index(view.phase)
    for name, seat in (
        ("dealer", view.dealer),
        ("leader", view.leader),
        ("to_act", view.to_act),
        ("word", word),
        ("caller", view.caller),
    ):
        if seat is not None:
            yield name, 0, place[seat]
    if (stake := view.stake) is not None:
        yield "stake", 0, _TOKENS.index(stake)
    for seat, declared in enumerate(view.declarations):
        if declared is not None:
            yield "declarations", place[seat], _COMBINATIONS.index(declared)
    for row, trick in enumerate(view.tricks):
        taker = trick.winning_team
        yield "tricks", row, _ROTTEN if taker is None else side[taker]

    cards_played = 0
    for row, action in enumerate(view.history):
        number, kind = encode_action(action), 0
        if number < _CARD_COUNT:
            yield "played", cards_played // seats * seats + place[action.seat], number
            cards_played += 1
        else:
            kind = 1 + number - _CARD_COUNT
        yield "history", row, place[action.seat]
        yield "history", row, seats + kind
