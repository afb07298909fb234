"""Solving one round by discounted counterfactual regret minimisation (DCFR).

Its parameters are α = 1.5, β = −∞ and γ = 3: old positive regrets are discounted, negative ones are
dropped as in CFR+, and the average strategy weighs iteration ``t`` by about ``t ** 3``. The seats
update in turn.

The round that is solved is one in which both seats *slip*: each gives the answer that it did not
choose with chance ``SLIP``. Every decision is then met, by every hand, so one that best play never
comes to still gets the best answer to a sensible range.

A strategy is held as its *realisation plan*: how often the seat's own answers make each sequence.
Payoffs are the dealer's, by end of the round.
"""

import numpy as np

from truc._model.solution import SLIP
from truc.solver._arrays import Array, compiled
from truc.solver._sequence_form import FREE, SequenceForm, Side

_ZERO, _ONE, _SLIP = np.float32(0), np.float32(1), np.float32(SLIP)
_ALPHA, _GAMMA = 1.5, 3
#: Smaller numbers are taken for zero, since processors are very slow on subnormal ones.
_TINY = np.float32(1e-28)


@compiled
def _realise(parent: Array, yes: Array, slip: np.float32, plan: Array) -> None:
    """``plan_of``, into an array that is there already."""
    plan[0] = 1
    for d in range(len(parent)):
        before = plan[parent[d]]
        if before < _TINY:
            before = _ZERO
        said = slip + (_ONE - slip - slip) * yes[d]
        plan[2 * d + 3] = before * said
        plan[2 * d + 2] = before * (_ONE - said)


def plan_of(side: Side, yes: Array, slip: float = 0.0) -> Array:
    """The realisation plan of a seat that chooses yes this often, by decision."""
    plan = np.zeros(2 * len(side.parent) + 2, np.float32)
    _realise(side.parent, yes.astype(np.float32), np.float32(slip), plan)
    return plan


@compiled
def _leaf_values(side: Side, payoffs: Array, opponent: Array, values: Array) -> None:
    """Fill ``values`` with each sequence's counterfactual value in the leaves where it is last."""
    start, sequence, weight, end = side.start, side.sequence, side.weight, side.end
    values[:] = 0
    for theirs in range(len(opponent)):
        often = opponent[theirs]
        if often > _TINY:
            for leaf in range(start[theirs], start[theirs + 1]):
                values[sequence[leaf]] += often * weight[leaf] * payoffs[end[leaf]]


@compiled
def _add_later_values(parent: Array, yes: Array, values: Array) -> None:
    """Add to each sequence's value those of the decisions after it, chosen as ``yes`` has it."""
    for d in range(len(parent) - 1, -1, -1):
        said = _SLIP + (_ONE - _SLIP - _SLIP) * yes[d]
        values[parent[d]] += values[2 * d + 2] + said * (values[2 * d + 3] - values[2 * d + 2])


@compiled
def _add_best_values(parent: Array, fixed: Array, slip: float, values: Array) -> None:
    """Add to each sequence's value those of the decisions after it, given their best answers."""
    for d in range(len(parent) - 1, -1, -1):
        no, yes = values[2 * d + 2], values[2 * d + 3]
        says_yes = yes > no if fixed[d] == FREE else fixed[d] > 0
        values[parent[d]] += no + (1 - slip if says_yes else slip) * (yes - no)


@compiled
def _discounted(regret: np.float32, discount: np.float32, new: np.float32) -> np.float32:
    total = regret * discount + new
    return total if total > _TINY else _ZERO


@compiled
def _match_regrets(yes: Array, values: Array, regrets: Array, discount: np.float32) -> None:
    """Regret matching: update the regrets, and make each answer as likely as its share of them."""
    for_no, for_yes = regrets[0], regrets[1]
    for d in range(len(yes)):
        advantage = values[2 * d + 3] - values[2 * d + 2]
        for_no[d] = _discounted(for_no[d], discount, -yes[d] * advantage)
        for_yes[d] = _discounted(for_yes[d], discount, (_ONE - yes[d]) * advantage)
        if for_no[d] + for_yes[d] > 0:
            yes[d] = for_yes[d] / (for_no[d] + for_yes[d])


@compiled
def _blend(average: Array, latest: Array, weight: np.float32) -> None:
    for s in range(len(average)):
        average[s] += weight * (latest[s] - average[s])


class RegretMinimiser:
    """One seat's regrets, with its current strategy and its average one.

    ``fixed`` gives some decisions their answers, as ``WholeGame.fixed_answers`` does.
    """

    def __init__(self, side: Side, fixed: Array | None = None) -> None:
        self.side = side
        self.fixed = np.full(len(side.parent), FREE, np.int8) if fixed is None else fixed
        self.iterations = 0
        self.yes = np.full(len(side.parent), 0.5, np.float32)
        self.regrets = np.zeros((2, len(side.parent)), np.float32)
        self.plan = plan_of(side, self.yes)
        self.values, self.average = self.plan.copy(), self.plan.copy()

    def learn(self, payoffs: Array, opponent: "RegretMinimiser") -> None:
        self.iterations += 1
        _leaf_values(self.side, payoffs, opponent.plan, self.values)
        _add_later_values(self.side.parent, self.yes, self.values)
        discount = np.float32(self.iterations**_ALPHA / (self.iterations**_ALPHA + 1))
        _match_regrets(self.yes, self.values, self.regrets, discount)
        np.copyto(self.yes, self.fixed, where=self.fixed != FREE)
        _realise(self.side.parent, self.yes, _SLIP, self.plan)
        _blend(self.average, self.plan, np.float32((_GAMMA + 1) / (self.iterations + _GAMMA)))

    def strategy(self) -> Array:
        """By decision, how often the average strategy chooses yes, before it slips."""
        no, yes = self.average[2::2], self.average[3::2]
        said = np.divide(yes, no + yes, out=self.yes.copy(), where=no + yes > 0)
        return np.asarray((said - SLIP) / (1 - 2 * SLIP)).clip(0, 1)


def iterate(dealer: RegretMinimiser, leader: RegretMinimiser, payoffs: Array, times: int) -> None:
    relative = _relative(payoffs).astype(np.float32)
    for _ in range(times):
        leader.learn(-relative, dealer)
        dealer.learn(relative, leader)


def expected_value(form: SequenceForm, payoffs: Array, dealer: Array, leader: Array) -> float:
    """What the dealer gets when the seats follow these plans."""
    return float(payoffs[0] + np.sum(_exact_leaf_values(form, 0, payoffs, leader) * dealer))


def best_response_value(
    form: SequenceForm, seat: int, payoffs: Array, opponent: Array, as_solved: Array | None = None
) -> float:
    """What the dealer gets when this seat plays a best response to the other's plan.

    Given its fixed answers as ``as_solved``, the seat keeps to those and slips, as in solving.
    """
    values, parent = _exact_leaf_values(form, seat, payoffs, opponent), form.sides[seat].parent
    if as_solved is None:
        _add_best_values(parent, np.full(len(parent), FREE, np.int8), 0.0, values)
    else:
        _add_best_values(parent, as_solved, SLIP, values)
    return float(payoffs[0] + (-1) ** seat * values[0])


def _exact_leaf_values(form: SequenceForm, seat: int, payoffs: Array, opponent: Array) -> Array:
    """``_leaf_values`` in double precision. The iterations make do with single."""
    values = np.zeros(2 * len(form.sides[seat].parent) + 2)
    _leaf_values(form.sides[seat], (-1) ** seat * _relative(payoffs), opponent, values)
    return values


def _relative(payoffs: Array) -> Array:
    """The payoffs minus the first one, since a ``Side`` omits the leaves of that end."""
    return np.asarray(payoffs - payoffs[0])
