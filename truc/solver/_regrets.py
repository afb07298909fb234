"""Solving one round by counterfactual regret minimisation (CFR).

Regrets are floored at zero and old ones fade; the sides take turns to learn; the answer is the
average of their strategies, with later ones counting for more.
"""

import numpy as np

from truc.solver._arrays import Array, compiled
from truc.solver._tree import Side, Tree

_ZERO, _ONE = np.float32(0), np.float32(1)
#: Iteration ``t`` has a weight of about ``t`` to this power in the average.
_RECENCY = 3
#: Smaller numbers are taken for zero: processors are very slow on those near their limit.
_TINY = np.float32(1e-20)
#: A sequence played less often than this is taken never to be.
_UNREACHED = 1e-8
#: For this many iterations the opponent is taken to slip this often. Every decision is then met,
#: so one that best play never comes to still gets a sensible answer, not a coin toss.
_WARM_UP, _SLIPS = 16, 0.3


@compiled
def realise(parent: Array, yes: Array, reach: Array) -> None:
    """Fill ``reach`` with how often a side's own answers make each of its sequences."""
    reach[0] = 1
    for d in range(len(parent)):
        before = reach[parent[d]]
        if before < _UNREACHED:
            before = _ZERO
        reach[2 * d + 3] = before * yes[d]
        reach[2 * d + 2] = before * (_ONE - yes[d])


@compiled
def _leaf_gains(side: Side, payoffs: Array, opponent: Array, gains: Array) -> None:
    """Fill ``gains`` with what each sequence earns in the leaves where it is the last."""
    start, sequence, weight, ending = side.start, side.sequence, side.weight, side.ending
    gains[:] = 0
    for theirs in range(len(opponent)):
        reach = opponent[theirs]
        if reach > _UNREACHED:
            for leaf in range(start[theirs], start[theirs + 1]):
                gains[sequence[leaf]] += reach * weight[leaf] * payoffs[ending[leaf]]


@compiled
def _add_later_gains(parent: Array, yes: Array, gains: Array) -> None:
    for d in range(len(parent) - 1, -1, -1):
        gains[parent[d]] += gains[2 * d + 2] + yes[d] * (gains[2 * d + 3] - gains[2 * d + 2])


@compiled
def _add_best_gains(parent: Array, gains: Array) -> None:
    for d in range(len(parent) - 1, -1, -1):
        gains[parent[d]] += max(gains[2 * d + 2], gains[2 * d + 3])


@compiled
def _faded(regret: np.float32, fading: np.float32, new: np.float32) -> np.float32:
    total = regret * fading + new
    return total if total > _TINY else _ZERO


@compiled
def _match_regrets(yes: Array, gains: Array, regrets: Array, fading: np.float32) -> None:
    for_no, for_yes = regrets[0], regrets[1]
    for d in range(len(yes)):
        edge = gains[2 * d + 3] - gains[2 * d + 2]
        for_no[d] = _faded(for_no[d], fading, -yes[d] * edge)
        for_yes[d] = _faded(for_yes[d], fading, (_ONE - yes[d]) * edge)
        if for_no[d] + for_yes[d] > 0:
            yes[d] = for_yes[d] / (for_no[d] + for_yes[d])


@compiled
def _blend(average: Array, latest: Array, weight: np.float32) -> None:
    for s in range(len(average)):
        average[s] += weight * (latest[s] - average[s])


class Learner:
    """One side's strategy, as it improves."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.age = 0
        self.yes = np.full(len(side.parent), 0.5, np.float32)
        self.regrets = np.zeros((2, len(side.parent)), np.float32)
        self.reach = np.zeros(2 * len(side.parent) + 2, np.float32)
        self.gains = self.reach.copy()
        realise(side.parent, self.yes, self.reach)
        self.average = self.reach.copy()

    def learn(self, payoffs: Array, opponent: "Learner") -> None:
        self.age += 1
        theirs = opponent.reach
        if self.age <= _WARM_UP:
            theirs = np.empty_like(theirs)
            realise(opponent.side.parent, opponent.yes.clip(_SLIPS, 1 - _SLIPS), theirs)
        _leaf_gains(self.side, payoffs, theirs, self.gains)
        _add_later_gains(self.side.parent, self.yes, self.gains)
        fading = np.float32(self.age**2 / (self.age**2 + 1))
        _match_regrets(self.yes, self.gains, self.regrets, fading)
        realise(self.side.parent, self.yes, self.reach)
        _blend(self.average, self.reach, np.float32((_RECENCY + 1) / (self.age + _RECENCY)))

    def strategy(self) -> Array:
        """By decision, the average chance of a yes. Where it never comes, the latest."""
        no, yes = self.average[2::2], self.average[3::2]
        reached = no + yes > 100 * _UNREACHED
        return np.asarray(np.divide(yes, no + yes, out=self.yes.copy(), where=reached))


def iterate(learners: tuple[Learner, Learner], payoffs: Array, times: int) -> None:
    """``payoffs`` are the leader's, by ending."""
    leader, dealer = learners
    gain = _counted_from_first(payoffs).astype(np.float32)
    for _ in range(times):
        leader.learn(gain, dealer)
        dealer.learn(-gain, leader)


def _counted_from_first(payoffs: Array) -> Array:
    return np.asarray(payoffs - payoffs[0])


def _exact_gains(tree: Tree, role: int, payoffs: Array, opponent: Array) -> Array:
    gains = np.zeros(2 * len(tree.sides[role].parent) + 2)
    _leaf_gains(tree.sides[role], (-1) ** role * _counted_from_first(payoffs), opponent, gains)
    return gains


def outcome(tree: Tree, payoffs: Array, leader: Array, dealer: Array) -> float:
    """What the leader gets when the sides make their sequences this often."""
    return float(payoffs[0] + np.sum(_exact_gains(tree, 0, payoffs, dealer) * leader))


def best_reply(tree: Tree, role: int, payoffs: Array, opponent: Array) -> float:
    """What the leader gets when this role plays its best against the opponent's sequences."""
    gains = _exact_gains(tree, role, payoffs, opponent)
    _add_best_gains(tree.sides[role].parent, gains)
    return float(payoffs[0] + (-1) ** role * gains[0])
