"""What may be done in a state, and why the rest may not.

Listing the legal actions and refusing an illegal one go through the same functions, so the
two cannot disagree.
"""

from types import MappingProxyType

from attrs import fields

from truc._engine.facts import ANSWER, DEAL, FORTIAL, OVER, PLAY, Facts, Phase
from truc._engine.state import State
from truc._scoring.hands import combination_at
from truc._scoring.tricks import MOST_SEATS
from truc._values.actions import (
    Accept,
    Action,
    Combination,
    Deal,
    Declare,
    GiveUp,
    Pass,
    Play,
    Truc,
)
from truc._values.arguments import seat_at, wrong_type
from truc._values.cards import DECK, HAND_SIZE
from truc._values.errors import EXPLANATIONS, IllegalActionError, Reason
from truc._values.rules import Rules

#: The kinds of action that each phase takes.
KINDS: MappingProxyType[Phase, tuple[type[Action], ...]] = MappingProxyType(
    {
        DEAL: (Deal,),
        FORTIAL: (Truc, Pass),
        PLAY: (Play, Truc, Declare),
        ANSWER: (Accept, GiveUp),
        OVER: (),
    }
)
_PHASE_RULES = MappingProxyType({DEAL: "R4", FORTIAL: "R13", ANSWER: "R9", OVER: "R12"})
_ACTION_RULES = MappingProxyType(
    {Deal: "R4", Play: "R5", Truc: "R8", Accept: "R9", GiveUp: "R9", Pass: "R13", Declare: "R17"}
)

# Every action is made once, here: listing them then costs no constructor.
_SEATS = range(MOST_SEATS)
_PLAYS = tuple(tuple(Play(seat, card) for card in DECK) for seat in _SEATS)
_TRUCS = tuple(Truc(seat) for seat in _SEATS)
_DECLARES = MappingProxyType({c: tuple(Declare(seat, c) for seat in _SEATS) for c in Combination})
_CHOICES: MappingProxyType[Phase, tuple[tuple[Action, ...], ...]] = MappingProxyType(
    {
        phase: tuple(tuple(kind(seat) for kind in KINDS[phase]) for seat in _SEATS)  # type: ignore[call-arg]
        for phase in (DEAL, FORTIAL, ANSWER)
    }
)
#: By the number of players and then by seat: every seat, clockwise from that one.
CLOCKWISE = tuple(
    tuple((*range(seat, players), *range(seat)) for seat in range(players))
    for players in range(MOST_SEATS + 1)
)


def _may_speak(timing: str, seat: int, to_act: int | None) -> bool:
    """R8, R17: during play anybody may speak, unless the table keeps to turns."""
    return seat == to_act or timing == "any_time"


def _against_truc(called: bool, cards_left: int) -> Reason | None:
    """R8: once a round, by a player who still holds a card."""
    if called:
        return Reason.ALREADY_CALLED
    return None if cards_left else Reason.NO_CARD_LEFT


def _against_declaring(declarations: str, declared: bool, cards_left: int) -> Reason | None:
    """R17: once, before the player's first card."""
    if declarations == "off":
        return Reason.DECLARATIONS_OFF
    if declared:
        return Reason.ALREADY_DECLARED
    return None if cards_left == HAND_SIZE else Reason.TOO_LATE_TO_DECLARE


#: By timing, players and ``to_act``: the seats that may speak, clockwise from it.
_MAY_SPEAK = MappingProxyType(
    {
        timing: tuple(
            tuple(tuple(s for s in seats if _may_speak(timing, s, seats[0])) for seats in table)
            for table in CLOCKWISE
        )
        for timing in fields(Rules).timing.metadata["choices"]
    }
)
#: By whether Truc was called, and by cards left.
_MAY_CALL = tuple(
    tuple(not _against_truc(called, n) for n in range(HAND_SIZE + 1)) for called in (False, True)
)


def might_speak(facts: Facts, seat: int) -> bool:
    """Whether, for all that the table knows, this seat could call or declare during play."""
    rules, cards_left = facts.rules, facts.hand_sizes[seat]
    return _may_speak(rules.timing, seat, facts.to_act) and (
        _MAY_CALL[facts.caller is not None][cards_left]
        or not _against_declaring(
            rules.declarations, facts.declarations[seat] is not None, cards_left
        )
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

    rules, may_call = state._opening.rules, _MAY_CALL[0 if state.caller is None else 1]
    actions: list[Action] = []
    for speaker in _MAY_SPEAK[rules.timing][rules.players][to_act]:
        if seat is not None and speaker != seat:
            continue
        held = state._held[speaker]
        if speaker == to_act:
            plays = _PLAYS[speaker]
            for place in held:
                actions.append(plays[place])
        cards_left = len(held)
        if may_call[cards_left]:
            actions.append(_TRUCS[speaker])
        # Only a whole hand has a combination.
        if cards_left == HAND_SIZE and (found := combination_at(held)):
            declared = state.declarations[speaker] is not None
            if not _against_declaring(rules.declarations, declared, cards_left):
                actions.append(_DECLARES[found][speaker])
    return tuple(actions)


def objection(state: State, action: Action) -> Reason | None:
    """The first reason against an action, in the order of ``Reason``; None if it is legal."""
    seat, phase = action.seat, state.phase
    if phase is OVER:
        return Reason.GAME_OVER
    if not 0 <= seat < len(state._held):
        return Reason.NO_SUCH_SEAT
    if type(action) not in KINDS[phase]:
        return Reason.WRONG_PHASE
    if phase is not PLAY:
        return None if seat == state.to_act else Reason.NOT_YOUR_TURN

    held = state._held[seat]
    if type(action) is Play:
        if seat != state.to_act:
            return Reason.NOT_YOUR_TURN
        return None if action.card._place in held else Reason.CARD_NOT_HELD
    rules = state._opening.rules
    if not _may_speak(rules.timing, seat, state.to_act):
        return Reason.NOT_YOUR_TURN
    if type(action) is Declare:
        declared = state.declarations[seat] is not None
        return _against_declaring(rules.declarations, declared, len(held)) or (
            None if action.combination is combination_at(held) else Reason.FALSE_DECLARATION
        )
    return _against_truc(state.caller is not None, len(held))


def refusal(facts: Facts, action: Action, reason: Reason) -> IllegalActionError:
    """The error for a refused action. It is given public facts only, so it cannot leak."""
    if reason is Reason.NO_SUCH_SEAT:
        rule = "R1"
    else:
        rule = _PHASE_RULES.get(facts.phase) or _ACTION_RULES[type(action)]
    cause = EXPLANATIONS[reason]
    if reason in (Reason.WRONG_PHASE, Reason.NOT_YOUR_TURN):
        cause += f"; the game waits for seat {facts.to_act} in phase {facts.phase}"
    # A refused declaration is not repeated: "not a brelan" would hint at the hand.
    tried = f"Declare(seat={action.seat})" if isinstance(action, Declare) else repr(action)
    return IllegalActionError(f"{tried} is refused: {cause}", reason, rule)
