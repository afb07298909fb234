"""The figures behind a seat's chances, which say why one choice is better than another."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from truc import Action, Phase, Rank, View, team_of
from truc._core.table import strength_of
from truc._model.graph import STRENGTHS
from truc._model.hands import plays_of
from truc._model.solution import Range
from truc._model.stakes import stakes_of
from truc.analysis._chances import Study
from truc.analysis._reasons import Grounds, advice
from truc.analysis._voice import Voice
from truc.strategy import Strategy

#: A round that moves the chance less than this is in a long game that is all but decided. Rounding
#: has then taken the digits of its chances, but not of its stakes.
_DECIDED = 1e-6


@frozen
class Explanation:
    """What each choice in a view is worth, and why. Get one from :func:`explain`."""

    #: The seat's chance of the game after each choice, as :func:`win_chances` gives it.
    chances: Mapping[Action | None, float] = field(hash=False)
    #: How far out a difference between two chances may be, or 0 if they are exact.
    margin: float
    #: False if the chances are estimates, as they are where the game is not solved.
    exact: bool
    #: The team's chance of the tricks, if the round is played out for a long from here. A void
    #: round counts half. None while the seat has no hand to look at.
    round_chance: float | None
    #: Facing a Truc, the ``round_chance`` at which accepting is as good as the whole team giving
    #: up. Otherwise None.
    needed: float | None
    #: By other seat and by rank, the chance that the seat still holds one, given how it has played.
    holds: Mapping[int, Mapping[Rank, float]] = field(hash=False, repr=False)
    #: ``round_chance`` on the cards alone: the unseen ones are dealt at random, as far as the
    #: declarations allow, and nothing is read into how the others have played.
    cards_chance: float | None
    _grounds: Grounds = field(eq=False, repr=False)

    def describe(self, lang: str = "en", names: Sequence[str] | None = None) -> str:
        """What to do and why, in a few sentences addressed to the seat.

        Args:
            lang: One of :data:`truc.text.LANGUAGES`.
            names: One name a seat. Without them, players go by their place at the table.

        Returns:
            Plain text, on one line, with the names put in as they are given.

        Raises:
            TrucError: There is no such language, or the names do not fit the table.

        >>> import truc.analysis
        >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "8S", "9D"], ["AC", "KD", "9H"]])
        >>> view = truc.view(truc.apply(state, truc.Truc(0)), 1)
        >>> print(truc.analysis.explain(view).describe(names=["Ana", "Bo"]))
        Advice: give up. Your chance of winning the round is ...
        """
        voice = Voice.to(self._grounds.view, lang, names)
        caveat = voice.caveat(self.margin, exact=self.exact)
        return " ".join([*advice(self._grounds, voice), caveat])


def explain(view: View, *, solution: Strategy | None = None) -> Explanation:
    """A seat's chances, with the figures that account for them.

    Args:
        view: What a seat knows.
        solution: A strategy to use in place of the library's.

    Returns:
        The explanation, which is the same whenever the view is.

    Raises:
        TrucError: The view is a spectator's, or ``solution`` was made for another game.
        ModuleNotFoundError: The game is for four, and the extra ``batch`` is not installed.

    >>> import truc.analysis
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "8S", "9D"], ["AC", "KD", "9H"]])
    >>> why = truc.analysis.explain(truc.view(truc.apply(state, truc.Truc(0)), 1))
    >>> print(f"{why.round_chance:.0%} {why.needed:.0%} {why.holds[0][truc.Rank.SEVEN]:.0%}")
    19% 42% 48%
    """
    study = Study(view, solution)
    grounds, ranges = grounds_of(study), _ranges(study)
    holds = {
        seat: {rank: _share(hands, {strength_of(rank, view.rules)}) for rank in Rank}
        for seat, hands in ranges.items()
    }
    figures = grounds.round_chance, grounds.needed, holds, grounds.cards_chance
    return Explanation(study.chances, study.margin, study.exact, *figures, grounds)


def grounds_of(study: Study) -> Grounds:
    """Every figure that a reason may quote."""
    view, worths = study.view, study.worths
    grounds = Grounds(view, study.hint, study.chances, study.margin)
    if worths is None:
        return grounds
    grounds = grounds._replace(
        ends={choice: study.ends(choice) for choice in study.choices},
        worths=worths,
        by_card={card: study.card_chance(play) for card, play in plays_of(view).items()},
        round_chance=study.round_chance(),
        cards_chance=study.round_chance(cards_alone=True),
    )
    caller = view.caller if view.phase is Phase.ANSWER else None
    if caller is None or team_of(caller) == team_of(study.seat):
        return grounds
    if worths.long_won - worths.long_lost < _DECIDED:
        worths = stakes_of(view.score, team_of(study.seat), view.rules)
    needed = (worths.small_lost - worths.long_lost) / (worths.long_won - worths.long_lost)
    return grounds._replace(
        needed=max(0.0, min(1.0, needed)),
        caller_is_strong=_share(_ranges(study)[caller], set(STRENGTHS[-2:])),
    )


def _ranges(study: Study) -> dict[int, Range]:
    """By other seat of the table, the hands that it may hold."""
    view = study.view
    if study.outlook is None:
        return {seat: {(): 1.0} for seat in range(view.rules.players) if seat != study.seat}
    return {view._at_table(seat): hands for seat, hands in study.outlook.ranges().items()}


def _share(hands: Range, cards: set[int]) -> float:
    """The chance that a hand has one of these strengths."""
    having = sum(weight for hand, weight in hands.items() if cards.intersection(hand))
    return having / sum(hands.values())
