"""What has happened at the table: finished tricks and rounds, and the events of a step."""

from collections.abc import Iterator
from typing import TypeAlias

from attrs import field, frozen

from truc._core.actions import Action, Play
from truc._core.round import Ending
from truc._core.rules import Rules
from truc._core.score import Score, Token, game_winner, in_fortial
from truc._core.table import team_of


@frozen
class Trick:
    """A finished trick."""

    #: The cards, in the order played.
    plays: tuple[Play, ...]
    #: Who took it, or None if it is rotten.
    winning_seat: int | None
    #: Who leads the next trick, if there is one.
    next_leader: int

    @property
    def winning_team(self) -> int | None:
        """The team that took it, or None if it is rotten."""
        return None if self.winning_seat is None else team_of(self.winning_seat)


@frozen
class RoundResult:
    """A finished round. It holds only what the whole table saw."""

    #: Who won it, or None if it is void.
    winning_team: int | None
    #: What they won, or None if it is void.
    token: Token | None
    #: How it ended.
    ending: Ending
    #: Who dealt it.
    dealer: int
    #: The finished tricks. The cards of one cut short by a Truc are in ``history`` only.
    tricks: tuple[Trick, ...] = field(repr=False)
    #: Every action since the deal, in order.
    history: tuple[Action, ...] = field(repr=False)
    #: The score when it was dealt.
    score_before: Score = field(repr=False)


@frozen
class Acted:
    """A seat did something other than deal."""

    #: What it did.
    action: Action


@frozen
class Dealt:
    """The cards were dealt."""

    #: By which seat.
    dealer: int


@frozen
class TrickEnded:
    """The last card of a trick was played."""

    #: Its cards, and who took it.
    trick: Trick


@frozen
class RoundEnded:
    """A round was won, or was void."""

    #: Who won what, and how.
    result: RoundResult


@frozen
class SmallsExchanged:
    """A team's smalls became a long (R11)."""

    #: Which team.
    team: int


@frozen
class FortialReached:
    """A team came within one small of the game (R13)."""

    #: Which team.
    team: int


@frozen
class GameEnded:
    """A team won the game, on the score or by a forfeit."""

    #: Which team.
    winner: int
    #: Whether the other team forfeited.
    by_forfeit: bool = False


#: Anything that a step can make happen. A step's events come in this order.
Event: TypeAlias = (
    Acted | Dealt | TrickEnded | RoundEnded | SmallsExchanged | FortialReached | GameEnded
)


def action_events(action: Action, tricks: tuple[Trick, ...]) -> Iterator[Event]:
    """The events of a round's latest action, given the tricks finished once it was made."""
    yield Acted(action)
    if tricks and tricks[-1].plays[-1] == action:
        yield TrickEnded(tricks[-1])


def closing_events(result: RoundResult, score: Score, rules: Rules) -> Iterator[Event]:
    """The events from ``RoundEnded`` on, for a round that left this score."""
    yield RoundEnded(result)
    if (team := result.winning_team) is None:
        return
    if result.token is Token.SMALL and score.longs != result.score_before.longs:
        yield SmallsExchanged(team)
    if in_fortial(score, team, rules):
        yield FortialReached(team)
    if game_winner(score, rules) is not None:
        yield GameEnded(team)
