"""Hints at any table, and winning chances under best play for two. It needs no extra.

The library ships the solution of ``Rules()``. It is exact too where a house rule changes nothing
that matters to two players, and for a shorter game. :func:`hint` answers at any table, and says
whether it is exact.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from attrs import field, frozen

from truc import Action, Phase, Rules, Score, View, team_of
from truc._core.arguments import instance, seat_at, team_number
from truc._model import policies
from truc._model.dominance import undominated
from truc._model.graph import Move, from_dealer
from truc._model.hands import Situation, action_of, situation

__all__ = ["Hint", "Strategy", "hint", "load", "win_probability"]


class Strategy:
    """How to play at every score under one set of rules. Get one from :func:`load`.

    One for two players is solved. One for four is trained: it gives advice and nothing else.
    """

    def __init__(self, policy: policies.Policy) -> None:
        self._policy, self._is_shipped = policy, policies.is_shipped(policy)

    def __repr__(self) -> str:
        return f"<Strategy for {self.rules}>"

    @property
    def rules(self) -> Rules:
        """The house rules that were solved, or trained for."""
        return self._policy.rules

    def solves(self, rules: Rules) -> bool:
        """Whether a game under these rules is the solved one in all that matters.

        It may be shorter, or differ in what changes nothing for two players who never declare:
        ``top_rank``, ``declarations``, ``answer_order``, or a ``lead_after_rotten`` that comes to
        the same seat.

        Args:
            rules: The house rules.

        Returns:
            True if :meth:`advice` and :mod:`truc.analysis` are exact under them.

        >>> from truc import Rules, strategy
        >>> [strategy.load().solves(Rules(longs_to_win=longs)) for longs in (5, 7, 9)]
        [True, True, False]
        """
        return self._policy.solves(instance(rules, Rules, "rules"))

    def win_probability(self, score: Score, dealer: int, team: int) -> float:
        """A team's chance of the game under best play, before the deal.

        Args:
            score: A score under :attr:`rules`.
            dealer: The seat that is about to deal.
            team: 0 or 1.

        Returns:
            The chance, to four places.

        Raises:
            TrucError: No game under these rules has such a score, seat or team, or the strategy
                is for four players.

        >>> from truc import Score, strategy
        >>> strategy.load().win_probability(Score(), dealer=0, team=0)
        0.5027
        """
        return _chance(self._policy, score, dealer, team, self.rules)

    def advice(self, view: View) -> dict[Action | None, float]:
        """How often the strategy makes each choice in a view, just as its file has it.

        The file takes no notice of declarations. :func:`hint` does.

        Args:
            view: What a seat knows.

        Returns:
            Chances that add up to 1. None is waiting, and a choice that is never made is
            left out. Of two cards of one rank, the first stands for both.

        Raises:
            TrucError: The game is not one that this strategy :meth:`solves`; or, for a strategy
                for four, is not for four.

        >>> import truc.strategy
        >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "7S", "7D"], ["9C", "9D", "9H"]])
        >>> truc.strategy.load().advice(truc.view(truc.apply(state, truc.Truc(0)), 1))
        {GiveUp(seat=1): 1.0}
        """
        self._policy.require_table(instance(view, View, "view").rules)
        return _in_actions(view, self._policy.advice)

    def _for_table(self, rules: Rules) -> policies.Policy:
        """The policy for these rules. A shipped strategy serves any, and another only its own."""
        if self._is_shipped:
            return policies.shipped(rules.players)
        self._policy.require_table(rules)
        return self._policy


def load(path: str | os.PathLike[str] | None = None) -> Strategy:
    """Read a strategy.

    Args:
        path: A file that ``truc solve`` wrote. By default, the one shipped for ``Rules()``.

    Returns:
        The strategy.

    Raises:
        FormatError: The file is something else, is damaged, or needs a newer release.
        OSError: It cannot be read.

    >>> from truc import strategy
    >>> strategy.load()
    <Strategy for Rules()>
    """
    if path is None:
        return _shipped()
    with Path(path).open("rb") as stream:
        return Strategy(policies.read(stream))


@cache
def _shipped() -> Strategy:
    return Strategy(policies.shipped(Rules().players))


def win_probability(score: Score, dealer: int, team: int, rules: Rules) -> float:
    """A team's chance of the game under best play, before the deal.

    Args:
        score: The score.
        dealer: The seat that is about to deal.
        team: 0 or 1.
        rules: House rules that the shipped strategy :meth:`~Strategy.solves`. For others,
            :func:`load` their solution and use :meth:`Strategy.win_probability`.

    Returns:
        The chance, to four places.

    Raises:
        TrucError: The rules are not solved, or no game under them has such a score.

    >>> from truc import Rules, Score, strategy
    >>> strategy.win_probability(Score(longs=(2, 0)), 0, 0, Rules(longs_to_win=3))
    0.8784
    """
    load()._policy.require_table(instance(rules, Rules, "rules"))
    return _chance(load()._policy, score, dealer, team, rules)


def _chance(policy: policies.Policy, score: Score, dealer: int, team: int, rules: Rules) -> float:
    dealer, team = seat_at(dealer, rules.players, "dealer"), team_number(team)
    dealers = policy.chance(from_dealer(instance(score, Score, "score"), dealer), rules)
    return round(dealers if team == team_of(dealer) else 1 - dealers, 4)


@frozen
class Hint:
    """What the bot ``expert`` would do. Get one from :func:`hint`."""

    #: How often it makes each choice, in the form of :meth:`Strategy.advice`.
    advice: Mapping[Action | None, float] = field(hash=False)
    #: Whether the game is solved. If not, the hint is good play but approximate.
    exact: bool


def hint(view: View, solution: Strategy | None = None) -> Hint:
    """What the bot ``expert`` would do in a view, under any rules.

    For two it is the solution's advice. Under rules that are not solved, that is its advice in the
    most similar position. For four it is a trained network's, but of cards with the same effect on
    the trick it plays the lowest. Either way, a choice is replaced if the cards seen and the
    declarations make it certainly worse than another.

    Args:
        view: What a seat knows.
        solution: A strategy to use in place of the library's.

    Returns:
        How often to make each choice, and whether that is exact.

    Raises:
        TrucError: ``solution`` is not one that the library ships, and was made for another game.

    >>> import truc.strategy
    >>> game = truc.new_game(truc.Rules(longs_to_win=12), dealer=1)
    >>> state = truc.deal(game, [["7H", "7S", "7D"], ["9C", "9D", "9H"]])
    >>> truc.strategy.hint(truc.view(truc.apply(state, truc.Truc(0)), 1))
    Hint(advice={GiveUp(seat=1): 1.0}, exact=False)
    """
    rules = instance(view, View, "view").rules
    if solution is None:
        policy = policies.shipped(rules.players)
    else:
        policy = instance(solution, Strategy, "solution")._for_table(rules)
    chances: dict[Action | None, float] = defaultdict(float)
    for choice, chance in _in_actions(view, policy.play).items():
        chances[undominated(view, choice)] += chance
    return Hint(dict(chances), policy.solves(rules))


def _in_actions(
    view: View, moves: Callable[[Situation], dict[Move | None, float]]
) -> dict[Action | None, float]:
    if view.seat is None or not view.actions:
        return {None: 1.0}
    if view.phase is Phase.DEAL or (len(view.actions) == 1 and view.seat == view.to_act):
        return {view.actions[0]: 1.0}
    return {action_of(view, move): chance for move, chance in moves(situation(view)).items()}
