"""A seat's chance of the game after each of its choices."""

from functools import cached_property

from truc import Action, Declare, Phase, Play, Rules, TrucError, View, strategy, team_of
from truc._core.arguments import instance
from truc._model.dominance import Prospects
from truc._model.graph import Move
from truc._model.hands import move_of
from truc._model.policies import Policy, Solved, shipped
from truc._model.stakes import Stakes
from truc.analysis._outlook import TRICKS, Ends, Known, Outlook
from truc.analysis._scores import chance_at, unsure, worths
from truc.analysis._two import Count
from truc.strategy import Strategy


def win_chances(view: View, *, solution: Strategy | None = None) -> dict[Action | None, float]:
    """The seat's chance of the game after each of its choices, under any rules.

    The seats that are asked before this one (C1) are taken to have waited. :func:`explain` says
    whether the chances are exact, and gives the margin of an estimate.

    Args:
        view: What a seat knows.
        solution: A strategy to use in place of the library's.

    Returns:
        A chance for each of ``view.actions`` but a declaration, and for None, which is waiting,
        unless the seat is ``to_act``. While the seat has no cards to look at, its chance is the
        score's. A chance is exactly 0 or 1 only where the cards prove it.

    Raises:
        TrucError: The view is a spectator's, or ``solution`` was made for another game.
        ModuleNotFoundError: The game is for four, and the extra ``batch`` is not installed.

    >>> import truc.analysis
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "8S", "9D"], ["AC", "KD", "9H"]])
    >>> chances = truc.analysis.win_chances(truc.view(truc.apply(state, truc.Truc(0)), 1))
    >>> {choice: round(chance, 3) for choice, chance in chances.items()}
    {Accept(seat=1): 0.427, GiveUp(seat=1): 0.48}
    """
    return Study(view, solution).chances


class Study:
    """One view, and what can be worked out about it. Each figure is found when it is asked for."""

    def __init__(self, view: View, solution: Strategy | None) -> None:
        self._policy = policy = policy_for(instance(view, View, "view").rules, solution)
        if view.seat is None:
            raise TrucError("a spectator has no chance to win: give the view of a seat")
        self.view, self.seat, self._solution = view, view.seat, solution
        self.choices, self.exact = choices_in(view), policy.solves(view.rules)
        #: None between rounds.
        self.outlook: Outlook | None = None
        #: The chance after each end of the round, or None while the seat has no hand to look at.
        self.worths: Stakes | None = None
        #: How far out a difference between two chances may be.
        self.margin = 0.0
        self._ends: dict[tuple[Move | None, ...], Ends] = {}
        if view.phase not in (Phase.DEAL, Phase.OVER):
            self._known = known = Known.of(view)
            self.outlook = _outlook(known, policy)
            if view.hand is not None:
                self.worths = worths(policy, known.score, team_of(known.seat), view.rules)
                options = [*dict.fromkeys(map(self._moves, self.choices))]
                self.margin = self.outlook.margin(options, self.worths)

    @property
    def chances(self) -> dict[Action | None, float]:
        return {choice: self.chance(choice) for choice in self.choices}

    def chance(self, choice: Action | None) -> float:
        """The chance of the game after a choice."""
        if self.worths is None:
            return chance_at(self.view, self.seat, self._policy)
        # What follows a wait or a partner's answer is not the seat's to make sure of.
        is_ours = choice is not None and len(self.view._position.speakers) < 2
        chance = self.ends(choice).worth(self.worths)
        if chance != unsure(chance) and (is_ours or self.view.phase is Phase.PLAY):
            prospects = Prospects.of(self.view, self.worths)
            move = None if choice is None else move_of(choice, self.view.rules)
            if (least := prospects.least(move)) == prospects.most(move, bluffing=True):
                return least
        return unsure(chance)

    def ends(self, choice: Action | None) -> Ends:
        """How the round ends after a choice."""
        assert self.outlook is not None
        assert self.worths is not None
        if (moves := self._moves(choice)) not in self._ends:
            self._ends[moves] = self.outlook.ends(moves, self.worths)
        return self._ends[moves]

    def round_chance(self, *, cards_alone: bool = False) -> float:
        """The chance of the tricks, if the round is played out for a long."""
        prospects = Prospects.of(self.view, TRICKS)
        if (least := prospects.least(None)) == prospects.most(None):
            return least
        outlook = _outlook(self._known, self._policy, True) if cards_alone else self.outlook
        assert outlook is not None
        return unsure(outlook.ends(self._known.to_a_long(), TRICKS).worth(TRICKS))

    def card_chance(self, play: Play) -> float:
        """The chance of the tricks after a card, if the round is played out for a long."""
        assert self.outlook is not None
        moves = [*self._known.to_a_long(), move_of(play, self.view.rules)]
        return self.outlook.ends(moves, TRICKS).worth(TRICKS)

    def _moves(self, choice: Action | None) -> tuple[Move | None, ...]:
        if self._known.node.seat != self._known.seat:
            return ()
        return (None if choice is None else move_of(choice, self.view.rules),)

    @cached_property
    def hint(self) -> dict[Action | None, float]:
        """How often the expert makes each choice, the likeliest first."""
        advice = strategy.hint(self.view, self._solution).advice
        return dict(sorted(advice.items(), key=lambda pair: -pair[1]))


def choices_in(view: View) -> list[Action | None]:
    actions = [action for action in view.actions if not isinstance(action, Declare)]
    return [*actions] if view.seat == view.to_act else [*actions, None]


def policy_for(rules: Rules, solution: Strategy | None) -> Policy:
    if solution is None:
        return shipped(rules.players)
    return instance(solution, Strategy, "solution")._for_table(rules)


def _outlook(known: Known, policy: Policy, cards_alone: bool = False) -> Outlook:
    if isinstance(policy, Solved):
        return Count(known, policy, cards_alone=cards_alone)
    from truc.analysis._four import PlayOuts  # Only this needs numpy.

    return PlayOuts(known, policy, cards_alone=cards_alone)
