"""A real table's score, kept from how each round ended: no cards, and no rule to know.

>>> import truc
>>> from truc import scoresheet
>>> sheet = scoresheet.begin(truc.Rules(players=4), dealer=3)
>>> sheet = scoresheet.add(sheet, truc.Ending.TRICKS, 1, truc=True)
>>> sheet.score, sheet.dealer
(Score(longs=(0, 1), smalls=(0, 0)), 0)
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import SupportsIndex, TypeAlias

from attrs import field, frozen

from truc._core.arguments import instance, integer, member, seat_at, team_number
from truc._core.errors import Cause, TrucError
from truc._core.events import Event, RoundResult, closing_events
from truc._core.round import Ending, Outcome, Position, first_position, stake
from truc._core.rules import Rules
from truc._core.score import Score, Token, game_winner, require_unfinished, settle, teams_in_fortial
from truc._core.table import next_dealer
from truc._model.graph import first_node, reachable

__all__ = ["Sheet", "add", "amend", "begin", "undo"]

#: What the table tells of a round: its ending, who gains, and whether a Truc was accepted.
_Report: TypeAlias = tuple[Ending, int | None, bool]


def _to_dealer(seat: SupportsIndex) -> int:
    return integer(seat, "dealer")


def _to_rounds(rounds: Iterable[RoundResult]) -> tuple[RoundResult, ...]:
    return tuple(instance(each, RoundResult, "each round") for each in rounds)


@frozen
class Sheet:
    """The score of a game so far. Get one from :func:`begin` or :func:`add`.

    Raises:
        TrucError: The rounds cannot have happened, or do not lead to this score and dealer.
    """

    #: The house rules.
    rules: Rules
    #: The tokens that each team holds.
    score: Score
    #: Who deals the next round. It stays when the game ends.
    dealer: int = field(converter=_to_dealer)
    #: The rounds so far. Their ``tricks`` and ``history`` are empty.
    rounds: tuple[RoundResult, ...] = field(default=(), converter=_to_rounds, repr=False)

    def __attrs_post_init__(self) -> None:
        instance(self.rules, Rules, "rules")
        rounds = self.rounds
        score, dealer = (rounds[0].score_before, rounds[0].dealer) if rounds else self._standing
        require_unfinished(score, self.rules)
        seat_at(dealer, self.rules.players, "dealer")
        worked_out = _replayed(self.rules, score, dealer, map(_report_of, rounds))
        for number, (given, right) in enumerate(zip(rounds, worked_out[2], strict=True), 1):
            if given != right:
                message = f"round {number} must be {right}, not {given}"
                raise TrucError(Cause(message, "wrong sheet"))
        if self._standing != worked_out[:2]:
            message = (
                f"the rounds lead to {worked_out[0]} with dealer {worked_out[1]}, "
                f"not to {self.score} with dealer {self.dealer}"
            )
            raise TrucError(Cause(message, "wrong sheet"))

    @property
    def _standing(self) -> tuple[Score, int]:
        return self.score, self.dealer

    @property
    def winner(self) -> int | None:
        """The team that has won the game, or None."""
        return game_winner(self.score, self.rules)

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last round made happen, from :class:`~truc.RoundEnded` on."""
        return tuple(closing_events(self.rounds[-1], self.score, self.rules)) if self.rounds else ()


def begin(rules: Rules, *, dealer: int = 0, score: Score | None = None) -> Sheet:
    """Start a sheet.

    Args:
        rules: The house rules.
        dealer: The seat that deals first.
        score: An unfinished score to start from.

    Returns:
        A sheet with no rounds.

    Raises:
        TrucError: The table has no such dealer, or the score is impossible or final.

    >>> import truc
    >>> from truc import scoresheet
    >>> scoresheet.begin(truc.Rules(), dealer=1)
    Sheet(rules=Rules(), score=Score(longs=(0, 0), smalls=(0, 0)), dealer=1)
    """
    return Sheet(rules, Score() if score is None else score, dealer)


def add(sheet: Sheet, ending: Ending | str, team: int | None, *, truc: bool = False) -> Sheet:
    """Write down a round.

    Args:
        sheet: The sheet so far, which is left as it is.
        ending: How the round ended: an :class:`~truc.Ending`, or its value.
        team: The team that gains the token, or None if the round is void. That is the
            caller's team when a Truc is given up, and the opponents when a fortial passes.
        truc: Whether a Truc was accepted.

    Returns:
        The next sheet.

    Raises:
        TrucError: The game is over, or no round can end so at this score.

    >>> import truc
    >>> from truc import scoresheet
    >>> scoresheet.add(scoresheet.begin(truc.Rules()), "given_up", 0).score
    Score(longs=(0, 0), smalls=(1, 0))
    """
    rules, report = instance(sheet, Sheet, "sheet").rules, _report(ending, team, truc)
    score, dealer, result = _round(rules, sheet.score, sheet.dealer, report)
    return Sheet(rules, score, dealer, (*sheet.rounds, result))


def undo(sheet: Sheet) -> Sheet:
    """Drop the last round.

    Args:
        sheet: The sheet so far, which is left as it is.

    Returns:
        The sheet as it stood before that round.

    Raises:
        TrucError: The sheet has no round.

    >>> import truc
    >>> from truc import scoresheet
    >>> scoresheet.undo(scoresheet.add(scoresheet.begin(truc.Rules()), "given_up", 0)).score
    Score(longs=(0, 0), smalls=(0, 0))
    """
    if not instance(sheet, Sheet, "sheet").rounds:
        raise TrucError(Cause("the sheet has no round to undo", "no round to undo"))
    last = sheet.rounds[-1]
    return Sheet(sheet.rules, last.score_before, last.dealer, sheet.rounds[:-1])


def amend(
    sheet: Sheet, number: int, ending: Ending | str, team: int | None, *, truc: bool = False
) -> Sheet:
    """Correct a round, and work the later ones out again.

    Args:
        sheet: The sheet so far, which is left as it is.
        number: Which round, from 1.
        ending: How it ended, as for :func:`add`.
        team: The team that gains the token, or None if the round is void.
        truc: Whether a Truc was accepted.

    Returns:
        The corrected sheet.

    Raises:
        TrucError: There is no such round, it cannot end so, or a later round can no longer have
            happened. The message names the round.

    >>> import truc
    >>> from truc import scoresheet
    >>> sheet = scoresheet.add(scoresheet.begin(truc.Rules()), "tricks", 0)
    >>> scoresheet.amend(scoresheet.add(sheet, "tricks", 1), 1, "tricks", 0, truc=True).score
    Score(longs=(1, 0), smalls=(0, 1))
    """
    rounds, number = instance(sheet, Sheet, "sheet").rounds, integer(number, "number")
    if not 1 <= number <= len(rounds):
        message = f"the sheet has no round {number}: it has {len(rounds)}, counted from 1"
        raise TrucError(Cause(message, "no such round", number=number, count=len(rounds)))
    reports = list(map(_report_of, rounds))
    reports[number - 1] = _report(ending, team, truc)
    first = rounds[0]
    return Sheet(sheet.rules, *_replayed(sheet.rules, first.score_before, first.dealer, reports))


def _report(ending: Ending | str, team: int | None, accepted: bool) -> _Report:
    team = None if team is None else team_number(team)
    return member(ending, Ending, "ending"), team, instance(accepted, bool, "truc")


def _report_of(result: RoundResult) -> _Report:
    # A void round's result does not say whether a Truc was accepted. Say that one was: that is
    # always possible, and in fortial it is the only possibility.
    return result.ending, result.winning_team, result.token is not Token.SMALL


def _replayed(
    rules: Rules, score: Score, dealer: int, reports: Iterable[_Report]
) -> tuple[Score, int, tuple[RoundResult, ...]]:
    """The score and the dealer after these rounds, and their results."""
    results = []
    for number, report in enumerate(reports, 1):
        try:
            score, dealer, result = _round(rules, score, dealer, report)
        except TrucError as error:
            message = f"round {number} cannot have happened: {error}"
            raise TrucError(
                Cause(message, "impossible round", number=number, cause=error.args[0])
            ) from None
        results.append(result)
    return score, dealer, tuple(results)


@lru_cache(maxsize=2048)
def _round(
    rules: Rules, before: Score, dealer: int, report: _Report
) -> tuple[Score, int, RoundResult]:
    require_unfinished(before, rules)
    in_fortial = teams_in_fortial(before, rules)
    # The dealer changes who speaks first, but not how a round can end.
    tokens = _tokens(first_position(rules, in_fortial))
    if report not in tokens:
        raise TrucError(_why_not(report, in_fortial))
    ending, team, _ = report
    result = RoundResult(team, tokens[report], ending, dealer, (), (), before)
    score, winner = settle(before, team, result.token, rules)
    return score, next_dealer(dealer, rules) if winner is None else dealer, result


@lru_cache(maxsize=64)
def _tokens(first: Position) -> Mapping[_Report, Token | None]:
    """Every way for a round to end, with what it pays."""
    # Two strengths are enough to win, lose or spoil any trick.
    return {
        (end.ending, end.team, stake(node.position) is Token.LONG): end.token
        for node, following in reachable([first_node(first)], strengths=(1, 2)).items()
        for end in following.values()
        if isinstance(end, Outcome)
    }


def _why_not(report: _Report, in_fortial: tuple[int, ...]) -> Cause:
    """The message that refuses a round which cannot end so."""
    ending, team, accepted = report
    if (team is None) != (ending is Ending.VOID):
        message = "a void round goes to no team, and every other round to one (R7)"
        return Cause(message, "void has no team")
    if ending is Ending.PASSED and len(in_fortial) != 1:
        if in_fortial:
            message = "only a team alone in fortial may pass (R13), and both are in it (R16)"
            return Cause(message, "both in fortial")
        message = "only a team in fortial may pass, and neither is in it (R13)"
        return Cause(message, "nobody in fortial")
    if accepted:
        rule = "R14" if ending is Ending.PASSED else "R9"
        message = f"once a Truc is accepted the round is played, not given up or passed ({rule})"
        return Cause(message, "accepted is played")
    fortial, held_by = f"team {in_fortial[0]} is in fortial", in_fortial[0]
    if ending is Ending.PASSED:
        message = f"{fortial}, so its pass gives the small to its opponents (R14)"
        return Cause(message, "fortial passes", team=held_by)
    if ending is Ending.GIVEN_UP:
        message = f"{fortial}, so only it may call Truc (R13), and its opponents give up (R15)"
        return Cause(message, "fortial calls", team=held_by)
    message = f"{fortial} (R13), so the round is played only if its Truc is accepted (R15)"
    return Cause(message, "fortial is played", team=held_by)
