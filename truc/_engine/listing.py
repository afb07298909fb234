"""Listing the legal actions.

This runs at every step, so each action is made once, and what a hand may do is looked up. The
tables are built from the rules in ``legality``, which also refuse, so the two cannot disagree.
"""

from itertools import chain, combinations, product
from types import MappingProxyType

from attrs import fields

from truc._engine.facts import ANSWER, DEAL, FORTIAL, PLAY, Phase
from truc._engine.legality import CLOCKWISE, KINDS, against_declaring, against_truc, may_speak
from truc._engine.state import State
from truc._scoring.hands import combination_at
from truc._scoring.tricks import MOST_SEATS
from truc._values.actions import Action, Combination, Declare, Play, Truc
from truc._values.arguments import seat_at, wrong_type
from truc._values.cards import DECK, HAND_SIZE
from truc._values.rules import Rules

_SEATS = range(MOST_SEATS)
_SIZES = range(HAND_SIZE + 1)

#: Outside play only the seat to act may do anything. By phase and seat.
_CHOICES: MappingProxyType[Phase, tuple[tuple[Action, ...], ...]] = MappingProxyType(
    {
        phase: tuple(tuple(kind(seat) for kind in KINDS[phase]) for seat in _SEATS)  # type: ignore[call-arg]
        for phase in (DEAL, FORTIAL, ANSWER)
    }
)

#: Every hand that a seat can hold, from none to a whole one.
_HANDS = tuple(map(bytes, chain(*(combinations(range(len(DECK)), n) for n in _SIZES))))


def _plays(seat: int) -> MappingProxyType[bytes, tuple[Action, ...]]:
    plays = [Play(seat, card) for card in DECK]
    by_hand = chain(*(combinations(plays, size) for size in _SIZES))
    return MappingProxyType(dict(zip(_HANDS, by_hand, strict=True)))


#: By seat and hand.
_PLAYS = tuple(map(_plays, _SEATS))

#: All that words depend on in a hand: its size and, if it is whole, its combination.
_SHAPES = (*product(_SIZES, [None]), *product([HAND_SIZE], Combination))
_SHAPE_OF = MappingProxyType(
    {
        hand: _SHAPES.index((len(hand), combination_at(hand) if len(hand) == HAND_SIZE else None))
        for hand in _HANDS
    }
)


def _words(
    declarations: str, called: bool, seat: int, declared: bool
) -> tuple[tuple[Action, ...], ...]:
    """What a seat may say, by the shape of its hand."""
    words = []
    for cards_left, combination in _SHAPES:
        said: list[Action] = [] if against_truc(called, cards_left) else [Truc(seat)]
        if combination and not against_declaring(declarations, declared, cards_left):
            said.append(Declare(seat, combination))
        words.append(tuple(said))
    return tuple(words)


#: By ``declarations``, whether Truc was called, seat, whether it has declared, and shape.
_WORDS = MappingProxyType(
    {
        declarations: tuple(
            tuple(
                tuple(_words(declarations, called, seat, declared) for declared in (False, True))
                for seat in _SEATS
            )
            for called in (False, True)
        )
        for declarations in fields(Rules).declarations.metadata["choices"]
    }
)

#: By ``timing``, players and ``to_act``: the seats that may speak, clockwise from it.
_SPEAKERS = MappingProxyType(
    {
        timing: tuple(
            tuple(tuple(s for s in seats if may_speak(timing, s, seats[0])) for seats in table)
            for table in CLOCKWISE
        )
        for timing in fields(Rules).timing.metadata["choices"]
    }
)


def legal_actions(state: State, seat: int | None = None) -> tuple[Action, ...]:
    """Everything that may be done now: by one seat, or without ``seat`` by anybody.

    The actions of ``state.to_act`` come first, then those of the other seats, clockwise. A
    seat's cards come in hand order, then its other actions in the order of :data:`Action`.
    Without ``seat`` the result shows hands, so keep it as secret as the state.
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    to_act = state.to_act
    if seat is not None:
        seat = seat_at(seat, len(state._held))
    if to_act is None:
        return ()
    if state.phase is not PLAY:
        return _CHOICES[state.phase][to_act] if seat is None or seat == to_act else ()

    rules, hands, declarations = state._opening.rules, state._held, state.declarations
    actions = _PLAYS[to_act][hands[to_act]] if seat is None or seat == to_act else ()
    words = _WORDS[rules.declarations][0 if state.caller is None else 1]
    for speaker in _SPEAKERS[rules.timing][rules.players][to_act]:
        if seat is None or seat == speaker:
            actions += words[speaker][1 if declarations[speaker] else 0][_SHAPE_OF[hands[speaker]]]
    return actions
