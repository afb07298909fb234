"""A round: tricks (R5 to R7), Truc (R8, R9), fortial (R13 to R16) and declarations (R17).

What the table knows of a round is small, once suits and hands are left out: a ``Position``.
Each rule is a plain function of one. At the end of this file, ``objection`` says who may do
what, and ``after`` what follows. Their results are remembered, so no rule needs to be quick.

Seats and teams are numbered here as if seat 0 had dealt, so that a position serves every dealer.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import TypeAlias

from attrs import evolve, field, frozen

from truc._core.actions import Accept, Combination, Deal, Declare, GiveUp, Pass, Play, Truc
from truc._core.cards import Rank
from truc._core.errors import Reason
from truc._core.rules import Rules, shared, within_a_round
from truc._core.score import Token, worth
from truc._core.table import HAND_SIZE, clockwise, left_of, team_of

DEALER = 0
#: The class of an action, such as ``Truc``.
Kind: TypeAlias = type


class Phase(StrEnum):
    """What the game is waiting for."""

    #: The dealer to deal (R4).
    DEAL = auto()
    #: A player in fortial to call Truc or pass (R13).
    FORTIAL = auto()
    #: A card (R5).
    PLAY = auto()
    #: An answer to a Truc (R9).
    ANSWER = auto()
    #: Nothing, since a team has won.
    OVER = auto()


class Ending(StrEnum):
    """How a round ended."""

    #: A team won the tricks (R7).
    TRICKS = auto()
    #: The opponents of a Truc gave up (R9).
    GIVEN_UP = auto()
    #: The team in fortial passed (R14).
    PASSED = auto()
    #: Three tricks were rotten (R7).
    VOID = auto()


@frozen(cache_hash=True)
class Position:
    """All that the rules need to know of a round, except the hands and who has declared."""

    rules: Rules
    phase: Phase
    #: The seats still to deal, to answer a Truc or to speak in fortial, in order. Empty in play.
    speakers: tuple[int, ...] = ()
    #: The team that took each finished trick, or None where it was rotten.
    taken: tuple[int | None, ...] = ()
    #: Who leads the trick under way.
    leader: int = DEALER
    #: The strength of each card played to it, or 0 for one that is already beaten.
    trick: tuple[int, ...] = ()
    #: Whether Truc has been called.
    called: bool = False
    #: The one seat that the game waits for.
    to_act: int | None = field(init=False, eq=False)

    @to_act.default
    def _awaited(self) -> int | None:
        if self.phase is Phase.PLAY:
            return clockwise(self.leader, self.rules)[len(self.trick)]
        return self.speakers[0] if self.speakers else None


@frozen
class Outcome:
    """The end of a round: how it came, and which team gains what. Nobody does if it is void."""

    ending: Ending
    team: int | None = None
    token: Token | None = None


# Tricks


def lead(rules: Rules) -> Position:
    """R5: the seat to the dealer's left leads."""
    return Position(rules, Phase.PLAY, leader=left_of(DEALER, rules))


def cards_left(position: Position, seat: int) -> int:
    """R5: each plays one card to a trick, clockwise from its leader."""
    have_played = clockwise(position.leader, position.rules)[: len(position.trick)]
    return HAND_SIZE - len(position.taken) - (seat in have_played)


def play_card(position: Position, strength: int) -> Position | Outcome:
    """R5: any card may be played, and the trick is judged once every seat has played."""
    strengths = (*position.trick, strength)
    trick = tuple(each if each == max(strengths) else 0 for each in strengths)
    if len(trick) < position.rules.players:
        return evolve(position, trick=trick)
    taker, leader = judge_trick(position.leader, trick, position.rules)
    taken = (*position.taken, None if taker is None else team_of(taker))
    return judge_round(taken, stake(position), position.rules) or evolve(
        position, taken=taken, leader=leader, trick=()
    )


@lru_cache(maxsize=2048)
def judge_trick(leader: int, strengths: tuple[int, ...], rules: Rules) -> tuple[int | None, int]:
    """Who takes a trick, or None, and who leads next.

    R5: the first to play the strongest rank does both. R6: unless an opponent matches it.
    """
    played = zip(clockwise(leader, rules), strengths, strict=False)
    tops = [seat for seat, strength in played if strength == max(strengths)]
    spoilers = [seat for seat in tops if team_of(seat) != team_of(tops[0])]
    if not spoilers:
        return tops[0], tops[0]
    leaders = {"spoiler": spoilers[0], "leader": leader, "first_top": tops[0], "last_top": tops[-1]}
    return None, leaders[rules.lead_after_rotten]


def trick_holder(position: Position) -> int | None:
    """R5, R6: who would take the trick under way, judged on the cards played so far."""
    if not position.trick:
        return None
    return judge_trick(position.leader, position.trick, position.rules)[0]


def judge_round(taken: Sequence[int | None], token: Token, rules: Rules) -> Outcome | None:
    """R7: two tricks take the round, or the first one taken once any is rotten.

    At some tables a rotten trick is set aside instead, for whoever takes the next one.
    """
    if rules.rotten_goes_to == "next" and None in taken:
        if taken[-1] is not None:
            return Outcome(Ending.TRICKS, taken[-1], token)
        if len(taken) < HAND_SIZE:
            return None
    takers = [team for team in taken if team is not None]
    for team in takers:
        if takers.count(team) == 2 or None in taken:
            return Outcome(Ending.TRICKS, team, token)
    return Outcome(Ending.VOID) if len(taken) == HAND_SIZE else None


# Truc


def may_interrupt(position: Position, kind: Kind) -> bool:
    """R8, R17: during play anybody may call or declare, unless the table keeps to turns."""
    speaking = position.phase is Phase.PLAY and kind in (Truc, Declare)
    return speaking and position.rules.timing == "any_time"


def against_calling(position: Position, seat: int) -> Reason | None:
    """R8: Truc is called once in a round at most, by a player who still has a card."""
    if position.called:
        return Reason.ALREADY_CALLED
    return None if cards_left(position, seat) else Reason.NO_CARD_LEFT


def call(position: Position, caller: int) -> Position:
    """R9, R15: everything stops while the opponents answer, one at a time."""
    start = caller if position.rules.answer_order == "caller" else DEALER
    opponents = speaking_order(1 - team_of(caller), start, position.rules)
    return evolve(position, phase=Phase.ANSWER, speakers=opponents, called=True)


def speaking_order(team: int, start: int, rules: Rules) -> tuple[int, ...]:
    """R9, R13: a team speaks clockwise from the left of the seat ``start``."""
    return tuple(seat for seat in clockwise(left_of(start, rules), rules) if team_of(seat) == team)


def accept(position: Position) -> Position:
    """R9: the first acceptance commits the team, and play goes on from where it was."""
    return evolve(position, phase=Phase.PLAY, speakers=())


def decline(position: Position, ending: Ending) -> Position | Outcome:
    """R9, R14: once a whole team has given up or passed, its opponents take the round."""
    speaker, *partners = position.speakers
    if partners:
        return evolve(position, speakers=tuple(partners))
    return Outcome(ending, 1 - team_of(speaker), stake(position))


def stake(position: Position) -> Token:
    """What the round is played for, so far. Play goes on after a Truc only if it is accepted."""
    return worth(truc_accepted=position.called and position.phase is Phase.PLAY)


# Fortial


@lru_cache(maxsize=256)
def first_position(rules: Rules, in_fortial: tuple[int, ...] = ()) -> Position:
    """R13: a team alone in fortial must call Truc or pass. R16: with both, play is as usual."""
    position = lead(within_a_round(rules))
    if len(in_fortial) != 1:
        return shared(position)
    speakers = speaking_order(in_fortial[0], DEALER, rules)
    return shared(evolve(position, phase=Phase.FORTIAL, speakers=speakers))


def may_look(position: Position, seat: int) -> bool:
    """R13, R15: the opponents of a fortial look at their cards only once it calls Truc."""
    return position.phase is not Phase.FORTIAL or team_of(seat) == team_of(position.speakers[0])


# Declarations


def combination_of(first: Rank, second: Rank, third: Rank) -> Combination | None:
    """R17: three cards of one rank are a brelan, and exactly two a pair."""
    if first is second is third:
        return Combination.BRELAN
    return Combination.PAIR if first is second or second is third or third is first else None


def against_declaring(position: Position, seat: int, declared: bool) -> Reason | None:
    """R17: a player may declare once, before their first card."""
    if is_call(Declare, position.rules) and position.called:
        return Reason.ALREADY_CALLED
    if position.rules.declarations == "off":
        return Reason.DECLARATIONS_OFF
    if declared:
        return Reason.ALREADY_DECLARED
    return None if cards_left(position, seat) == HAND_SIZE else Reason.TOO_LATE_TO_DECLARE


def is_call(kind: Kind, rules: Rules) -> bool:
    """R17: a declaration changes nothing, unless the table takes it as a call of Truc."""
    return kind is Truc or (kind is Declare and rules.declarations == "truc")


# Who may do what, and what follows

#: The kinds of action that each phase takes.
KINDS: dict[Phase, tuple[Kind, ...]] = {
    Phase.DEAL: (Deal,),
    Phase.FORTIAL: (Truc, Pass),
    Phase.PLAY: (Play, Truc, Declare),
    Phase.ANSWER: (Accept, GiveUp),
    Phase.OVER: (),
}


@lru_cache(maxsize=256)
def no_round(rules: Rules, game_over: bool) -> Position:
    """R4, R12: with no card on the table, the game waits for its dealer or for nobody."""
    phase, speakers = (Phase.OVER, ()) if game_over else (Phase.DEAL, (DEALER,))
    return shared(Position(within_a_round(rules), phase, speakers))


def objection(
    position: Position, seat: int | None, kind: Kind, declared: bool = False
) -> Reason | None:
    """The first reason that the whole table can see against a move, or None.

    ``seat`` is None for somebody who is not at the table, and ``declared`` tells whether the
    seat has declared already.
    """
    if position.phase is Phase.OVER:
        return Reason.GAME_OVER
    if seat is None:
        return Reason.NO_SUCH_SEAT
    if kind not in KINDS[position.phase]:
        return Reason.WRONG_PHASE
    if seat != position.to_act and not may_interrupt(position, kind):
        return Reason.NOT_YOUR_TURN
    if kind is Truc:
        return against_calling(position, seat)
    if kind is Declare:
        return against_declaring(position, seat, declared)
    return None


@lru_cache(maxsize=4_000)
def moves(position: Position) -> tuple[tuple[int, Kind], ...]:
    """Each seat and kind of move allowed if nobody has declared, clockwise from ``to_act``."""
    seats = () if position.to_act is None else clockwise(position.to_act, position.rules)
    tried = [(seat, kind) for seat in seats for kind in KINDS[position.phase]]
    return tuple(move for move in tried if not objection(position, *move))


@lru_cache(maxsize=2_000)
def after(position: Position, seat: int, kind: Kind, strength: int = 0) -> Position | Outcome:
    """What follows a move that has no objection. ``strength`` is that of a card played."""
    following: Position | Outcome = position
    if kind is Play:
        following = play_card(position, strength)
    elif is_call(kind, position.rules):
        following = call(position, seat)
    elif kind is Accept:
        following = accept(position)
    elif kind is GiveUp:
        following = decline(position, Ending.GIVEN_UP)
    elif kind is Pass:
        following = decline(position, Ending.PASSED)
    return shared(following)
