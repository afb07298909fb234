"""A seat's decisions, each set against the hint: one at a time, or all those of a recorded game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve, field, frozen

import truc
from truc import Accept, Action, Declare, GiveUp, Play, State, Truc, TrucError, View, turns
from truc._core.arguments import instance, quote, seat_at, wrong_type
from truc._core.round import is_call
from truc._model.hands import action_of, move_of, plays_of
from truc.analysis._chances import Study, choices_in, policy_for
from truc.analysis._explanation import grounds_of
from truc.analysis._phrases import PHRASES
from truc.analysis._reasons import TIE, Grounds, lowest_as_good, reason
from truc.analysis._voice import Voice
from truc.record import Player, Record, Round
from truc.strategy import Strategy

Progress: TypeAlias = Callable[[int, int], object]

#: A choice that the hint makes this often costs nothing.
_USUAL = 0.1
#: Sums of floats differ in their last digits, and that is no cost.
_NEGLIGIBLE = 1e-12
#: The cost from which a mistake has each grade above a slip.
_MISTAKE, _BLUNDER = 0.01, 0.05


@frozen
class Choice:
    """One decision of a seat. Get one from :func:`judge`, or a game's from :func:`review`."""

    #: The ``step`` of the state in which it was made.
    step: int
    #: What the seat did, or None if it could have called Truc out of turn and waited.
    action: Action | None
    #: Its chance of the game after that.
    chance: float
    #: The hint's likeliest choice. It is ``action`` itself if that does as well, or if the hint
    #: makes it one time in ten or more. For a card, it is another card rather than a call if that
    #: is as good as the call. Of cards that do the same and are as good, it is the lowest.
    best: Action | None
    #: Its chance of the game after ``best``.
    best_chance: float
    #: How far out a difference between two chances may be, or 0 if they are exact.
    margin: float = 0.0
    #: False if the chances are estimates.
    exact: bool = True
    #: What accounts for a mistake.
    _grounds: Grounds | None = field(default=None, eq=False, repr=False)

    @property
    def cost(self) -> float:
        """The chance that was lost: ``best_chance - chance``, which is never below zero."""
        return self.best_chance - self.chance

    @property
    def is_mistake(self) -> bool:
        """Whether the cost is above the margin, and at least 0.05 points in 100."""
        return self.cost > self.margin and self.cost >= TIE

    @property
    def grade(self) -> Literal["slip", "mistake", "blunder"] | None:
        """None for no mistake; a slip costs under a point, a mistake under five, a blunder more."""
        if not self.is_mistake:
            return None
        return "slip" if self.cost < _MISTAKE else "mistake" if self.cost < _BLUNDER else "blunder"

    @property
    def kind(self) -> Literal["calling", "answering", "cards"]:
        """What was at issue: whether to call Truc, how to answer one, or which card to play."""
        if isinstance(self.action, Accept | GiveUp):
            return "answering"
        return "cards" if all(isinstance(c, Play) for c in (self.action, self.best)) else "calling"

    def describe(self, lang: str = "en", names: Sequence[str] | None = None) -> str:
        """A mistake's grade, the better choice, the reason and the cost; or that it is none.

        Args:
            lang: One of :data:`truc.text.LANGUAGES`.
            names: One name a seat. Without them, players go by their place at the table.

        Returns:
            Plain text, on one line, with the names put in as they are given.

        Raises:
            TrucError: There is no such language, or the names do not fit the table.

        >>> import truc.analysis
        >>> state = truc.deal(truc.new_game(dealer=1), [["QH", "JS", "9D"], ["7H", "7S", "8D"]])
        >>> view = truc.view(truc.apply(state, truc.Truc(0)), 1)
        >>> print(truc.analysis.judge(view, truc.GiveUp(1)).describe())
        Blunder. You gave up. Better: accept. ...
        """
        if self._grounds is None:
            return PHRASES[lang]("no mistake")
        return self._told(Voice.to(self._grounds.view, lang, names))

    def _told(self, voice: Voice) -> str:
        assert self._grounds is not None
        assert self.grade is not None
        did, do, points = voice.did(self.action), voice.do(self.best), voice.points(self.cost)
        if self.margin >= TIE:
            points = voice.say("give or take", points=points, margin=voice.number(self.margin))
        ours, best = voice.chance(self.chance), voice.chance(self.best_chance)
        chances = "" if ours == best else voice.say("instead", chance=ours, best_chance=best)
        return " ".join(
            [
                voice.say("verdict", grade=voice.say(self.grade), did=did, do=do),
                *reason(self._grounds, self.best, self.action, voice),
                voice.say("cost" if self.exact else "estimated cost", cost=points, chances=chances),
            ]
        )


def judge(view: View, action: Action | None, *, solution: Strategy | None = None) -> Choice:
    """Set one choice against the hint, as a review would. A tutor asks this before a move stands.

    Args:
        view: What a seat knows.
        action: One of ``view.actions``, or None to wait. A declaration costs nothing, unless the
            table takes it as a call.
        solution: A strategy to use in place of the library's.

    Returns:
        The choice, with its cost.

    Raises:
        TrucError: The action is not on offer, the view is a spectator's, or ``solution`` was made
            for another game.
        ModuleNotFoundError: The game is for four, and the extra ``batch`` is not installed.

    >>> import truc.analysis
    >>> state = truc.deal(truc.new_game(dealer=1), [["QH", "JS", "9D"], ["7H", "7S", "8D"]])
    >>> choice = truc.analysis.judge(truc.view(truc.apply(state, truc.Truc(0)), 1), truc.GiveUp(1))
    >>> choice.is_mistake, choice.best, round(choice.cost, 2)
    (True, Accept(seat=1), 0.13)
    """
    if not isinstance(action, Action | None):
        raise wrong_type("action", "an action or None", action)
    study = Study(view, solution)
    if action not in study.choices and action not in view.actions:
        raise TrucError(f"{action or 'waiting'} is not among the choices of seat {view.seat}")
    best = next(iter(study.hint))
    if isinstance(action, Declare) and not is_call(Declare, view.rules):
        made = best
    else:
        # The hint names one card of each rank, and a declaration that is a call is a Truc to it.
        made = action and action_of(view, move_of(action, view.rules))
    chance = study.chance(made)
    is_costless = study.hint.get(made, 0) >= _USUAL or study.chance(best) - chance < _NEGLIGIBLE
    if not is_costless:
        best = _better(study, made, best)
    if is_costless or study.chance(best) - chance < _NEGLIGIBLE:
        return Choice(view.step, action, chance, action, chance, study.margin, study.exact)
    choice = Choice(view.step, action, chance, best, study.chance(best), study.margin, study.exact)
    return evolve(choice, grounds=grounds_of(study)) if choice.is_mistake else choice


def _better(study: Study, made: Action | None, hinted: Action | None) -> Action | None:
    """What to name in place of a choice that is worse than the hint's."""
    chances = study.chances
    if isinstance(made, Play) and isinstance(hinted, Truc):
        # The call and the card are judged apart: if a card would have done, the card was wrong.
        card = max(plays_of(study.view).values(), key=chances.__getitem__)
        if card != made and chances[card] >= chances[hinted] - max(study.margin, TIE):
            hinted = card
    return lowest_as_good(study.view, hinted, chances, study.margin)


def review(
    record: Record,
    seat: int,
    *,
    player: str | None = None,
    solution: Strategy | None = None,
    progress: Progress | None = None,
) -> tuple[Choice, ...]:
    """:func:`judge` each of a seat's decisions in a game.

    A deal, a forced last card and a declaration that changes nothing are no decisions. A round
    for which the record lacks one of the seat's cards is left out: :func:`report` names those.

    Args:
        record: A game, finished or not. Only this seat's cards need be known.
        seat: Whose play to review.
        player: Where the seat changed hands, the name of the one to review. By default, whoever
            sat there first. A bot that stands in under a person's name is not that person.
        solution: A strategy to use in place of the library's.
        progress: Called now and then with the rounds done and their total.

    Returns:
        The decisions in order, waits included.

    Raises:
        TrucError: The table has no such seat, nobody of that name played it, the record lacks
            the seat's cards in every round, or ``solution`` was made for another game.
        ModuleNotFoundError: The game is for four, and the extra ``batch`` is not installed.

    >>> from truc import analysis, record
    >>> game = record.read('''[Dealer "1"]
    ... Round 1: ?? ?? ?? / 7H 7S 8D
    ... 0 truc, 1 gives up''')
    >>> for choice in analysis.review(game, 1):
    ...     print(choice.action, choice.best, f"{choice.cost:.1%}")
    None None 0.0%
    GiveUp(seat=1) Accept(seat=1) 13.0%
    """
    return tuple(reviewed(record, seat, player, solution, progress).choices.values())


class Reviewed(NamedTuple):
    #: By the view in which each was made.
    choices: dict[View, Choice]
    #: The numbers of the rounds that were left out.
    skipped: tuple[int, ...]
    #: The steps at which somebody else had the seat.
    away: frozenset[int]


def reviewed(
    record: Record,
    seat: int,
    player: str | None,
    solution: Strategy | None,
    progress: Progress | None,
) -> Reviewed:
    policy_for(instance(record, Record, "record").rules, solution)
    seat = seat_at(seat, record.rules.players)
    who, rounds, skipped, away = _player(record, seat, player), [], [], set()
    for number, (each, states) in enumerate(record._by_round(), 1):
        away |= {s.step for s in states[:-1] if record.players_at(s.step)[seat] != who}
        decisions = [(v, did) for v, did in _decisions(each, states, seat) if v.step not in away]
        played = [a.card for a in each.actions if isinstance(a, Play) and a.seat == seat]
        if not all({*each.hands[seat], *played}.issuperset(v.hand or ()) for v, _ in decisions):
            skipped.append(number)
            decisions = []
        rounds.append(decisions)
    if skipped and not any(rounds):
        raise TrucError(
            f"a review of seat {seat} needs its cards, "
            f"and round {skipped[0]} does not give them all"
        )
    choices: dict[View, Choice] = {}
    for done, decisions in enumerate(rounds):
        if progress is not None:
            progress(done, len(rounds))
        choices |= {view: judge(view, action, solution=solution) for view, action in decisions}
    if progress is not None and rounds:
        progress(len(rounds), len(rounds))
    return Reviewed(choices, tuple(skipped), frozenset(away))


def _player(record: Record, seat: int, name: str | None) -> Player:
    """Whoever sat at a seat first, or else the one of this name: the person, if there is one."""
    changes = [change for change in record.changes if change.seat == seat]
    players = [p for c in changes for p in (c.left, c.came)] or [record.players_at(0)[seat]]
    if name is None:
        return players[0]
    if named := [each for each in players if each.name == instance(name, str, "player")]:
        return min(named, key=lambda each: each.bot)
    raise TrucError(f"nobody called {quote(name)} played seat {seat} in this game")


def _decisions(
    round_: Round, states: Sequence[State], seat: int
) -> Iterator[tuple[View, Action | None]]:
    """A record has no waits. By C1, the seat waited wherever one that is asked after it acted."""
    has_waited = False
    for state, action in zip(states, round_.actions, strict=False):
        view, is_ours, asked = truc.view(state, seat), action.seat == seat, turns.offers(state)
        is_move = not isinstance(action, Declare) or is_call(Declare, view.rules)
        waits = seat in asked[: asked.index(action.seat)] and not has_waited
        has_waited = not is_move and (has_waited or waits)
        if (waits or (is_ours and is_move)) and len(choices_in(view)) > 1:
            yield view, action if is_ours else None
