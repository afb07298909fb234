"""A review as a player reads it: play apart from luck, the costliest mistakes, and a chart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import field, frozen

import truc
from truc import TrucError, View, svg
from truc._core.arguments import instance
from truc.analysis._chances import policy_for
from truc.analysis._review import Choice, Progress, reviewed
from truc.analysis._scores import chance_at
from truc.analysis._voice import Voice, scene
from truc.record import Record, replay
from truc.strategy import Strategy

_MOST_SHOWN = 5


class Point(NamedTuple):
    """A point of the chart."""

    #: In rounds from the start.
    time: float
    chance: float
    #: What a mistake made here cost.
    cost: float = 0.0


@frozen
class Report:
    """One seat's game, with its play told apart from its luck. Get one from :func:`report`."""

    #: Whose game it is.
    seat: int
    #: The :func:`review` of its decisions.
    choices: tuple[Choice, ...] = field(repr=False)
    #: By choice, the view in which it was made.
    _views: tuple[View, ...] = field(repr=False)
    _points: tuple[Point, ...] = field(repr=False)
    #: False if its chances are estimates.
    exact: bool = field(repr=False)
    #: The numbers of the rounds that are left out, because the record lacks the seat's cards.
    skipped: tuple[int, ...] = field(repr=False)
    _players: int = field(repr=False)
    #: The team that lost by a forfeit.
    _forfeited: int | None = field(repr=False)
    #: The steps at which somebody else had the seat.
    _away: frozenset[int] = field(repr=False)
    #: The seats that changed hands, where one name would not do for every move.
    _changed: frozenset[int] = field(repr=False)

    @property
    def start(self) -> float:
        """The seat's chance before the first deal."""
        return self._points[0].chance

    @property
    def end(self) -> float:
        """Its chance where the record or a forfeit stops the play: 1 or 0 if that decided it."""
        return self._points[-1].chance

    @property
    def lost(self) -> float:
        """What its choices cost, in all. Over a long game that can be more than 1."""
        return sum((choice.cost for choice in self.choices), 0.0)

    @property
    def luck(self) -> float:
        """What the cards and the others' play gave it, so that ``end = start + luck - lost``."""
        return self.end - self.start + self.lost

    @property
    def costliest(self) -> tuple[Choice, ...]:
        """Up to five of its :attr:`mistakes <Choice.is_mistake>`, the worst first."""
        mistakes = [choice for choice in self.choices if choice.is_mistake]
        return tuple(sorted(mistakes, key=lambda choice: -choice.cost)[:_MOST_SHOWN])

    def view(self, choice: Choice) -> View:
        """What the seat saw when it made a choice, to draw with :func:`truc.svg.view`.

        Args:
            choice: One of :attr:`choices`.

        Returns:
            The seat's view.

        Raises:
            TrucError: The choice is not one of this report's.

        >>> from truc import analysis, record
        >>> game = record.read('''[Dealer "1"]
        ... Round 1: ?? ?? ?? / 7H 7S 8D
        ... 0 truc, 1 gives up''')
        >>> found = analysis.report(game, 1)
        >>> found.view(found.costliest[0]).actions
        (Accept(seat=1), GiveUp(seat=1))
        """
        if instance(choice, Choice, "choice") not in self.choices:
            raise TrucError("this choice is not one of the report's")
        return self._views[self.choices.index(choice)]

    def describe(self, lang: str = "en", names: Sequence[str] | None = None) -> tuple[str, ...]:
        """The report in words, addressed to the seat.

        Args:
            lang: One of :data:`truc.text.LANGUAGES`.
            names: One name a seat. Without them, and at a seat that changed hands, players go by
                their place at the table.

        Returns:
            Lines of plain text, with the names put in as they are given. The totals come first.
            The last lines tell :attr:`costliest`, one each: its own words, and then the position.

        Raises:
            TrucError: There is no such language, or the names do not fit the table.

        >>> from truc import analysis, record
        >>> game = record.read('''[Dealer "1"]
        ... Round 1: ?? ?? ?? / 7H 7S 8D
        ... 0 truc, 1 gives up''')
        >>> print(analysis.report(game, 1).describe()[-1])
        Blunder. You gave up. Better: accept. ... Round 1, ... You held 7♥ 7♠ 8♦.
        """
        voice = Voice(self.seat, self._players, lang, names, self._changed)
        told = [
            f"{c._told(voice)} {scene(self.view(c), voice, self._away)}" for c in self.costliest
        ]
        heading = voice.say("costliest" if told else "flawless")
        return (*self._totals(voice), *self._notes(voice), heading, *told)

    def svg(self, lang: str = "en") -> str:
        """A chart of the seat's chance through the game, with what each choice cost marked.

        Args:
            lang: One of :data:`truc.text.LANGUAGES`.

        Returns:
            One ``<svg>`` element, like those of :mod:`truc.svg`.

        Raises:
            TrucError: There is no such language.

        >>> from truc import analysis, record
        >>> game = record.read('''[Dealer "1"]
        ... Round 1: ?? ?? ?? / 7H 7S 8D
        ... 0 truc, 1 gives up''')
        >>> analysis.report(game, 1).svg()
        '<svg xmlns="http://www.w3.org/2000/svg" ...</svg>'
        """
        totals = self._totals(Voice(self.seat, self._players, lang, None))
        return svg.chart(self._points, lang=lang, description=" ".join(totals))

    def _totals(self, voice: Voice) -> list[str]:
        course = [voice.say("course", start=voice.chance(self.start), end=voice.chance(self.end))]
        if self._forfeited is not None:
            is_ours = self._forfeited == truc.team_of(self.seat)
            course.append(voice.say("we forfeited" if is_ours else "they forfeited"))
        return [
            " ".join(course),
            voice.say("lost", points=voice.points(self.lost)),
            voice.say("luck", points=voice.points(self.luck, sign="+")),
        ]

    def _notes(self, voice: Voice) -> Iterator[str]:
        if self.skipped:
            key = "skipped rounds" if len(self.skipped) > 1 else "skipped round"
            yield voice.say(key, rounds=voice.listed(map(str, self.skipped)))
        if self._away:
            yield voice.say("away")
        yield voice.say("a point")
        margin = max((choice.margin for choice in self.choices), default=0.0)
        yield voice.caveat(margin, exact=self.exact)


def report(
    record: Record,
    seat: int,
    *,
    player: str | None = None,
    solution: Strategy | None = None,
    progress: Progress | None = None,
) -> Report:
    """A :func:`review`, with its totals, its words and its chart.

    Args:
        record: A game, finished or not. Only this seat's cards need be known.
        seat: Whose play to review.
        player: Where the seat changed hands, the name of the one to review.
        solution: A strategy to use in place of the library's.
        progress: Called now and then with the rounds done and their total.

    Returns:
        The report.

    Raises:
        TrucError: As :func:`review` does.
        ModuleNotFoundError: The game is for four, and the extra ``batch`` is not installed.

    >>> from truc import analysis, record
    >>> game = record.read('''[Dealer "1"]
    ... Round 1: ?? ?? ?? / 7H 7S 8D
    ... 0 truc, 1 gives up''')
    >>> found = analysis.report(game, 1)
    >>> print(f"{found.start:.3f} {found.luck:+.3f} {-found.lost:+.3f} = {found.end:.3f}")
    0.503 +0.107 -0.130 = 0.480
    """
    choices, skipped, away = reviewed(record, seat, player, solution, progress)
    policy = policy_for(record.rules, solution)
    by_step = {choice.step: choice for choice in choices.values()}
    points = [Point(0, chance_at(next(replay(record, seed=0)), seat, policy))]
    for done, (_, states) in enumerate(record._by_round()):
        for place, state in enumerate(states, 1):
            time = done + place / len(states)
            if choice := by_step.get(state.step):
                points.append(Point(time, choice.chance, choice.cost if choice.is_mistake else 0.0))
            elif not state.is_dealt:
                points.append(Point(time, chance_at(state, seat, policy)))
    return Report(
        seat=int(seat),
        choices=tuple(choices.values()),
        views=tuple(choices),
        points=tuple(points),
        exact=policy.solves(record.rules),
        skipped=skipped,
        players=record.rules.players,
        forfeited=record.forfeited,
        away=away,
        changed=frozenset(change.seat for change in record.changes),
    )
