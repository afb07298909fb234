"""One round: its sequence form against the engine, and its solution against a linear program."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

import truc
from truc import Rules, Score
from truc._model.graph import ENDS, first_position_at
from truc._model.hands import HANDS
from truc._model.solution import SLIP
from truc.solver import _cfr, _sequence_form
from truc.turns import Turn

PAYOFFS = np.array([0, 0.4, 0.5, 0.6, 1])
slow = pytest.mark.slow


def hands_of(ranks):
    return tuple(hand for hand in HANDS[3] if max(hand) <= ranks)


def tossed(turn):
    """By walking the engine: the chance of each end when each question is a coin toss."""
    state, seat = turn.state, turn.seat
    if state.last_round is not None:
        return np.eye(5)[ENDS.index((state.last_round.winning_team, state.last_round.token))]
    legal = truc.legal_actions(state, seat)
    cards = {truc.strength(a.card, state.rules): a for a in legal if isinstance(a, truc.Play)}
    weakest_first = [cards[strength] for strength in sorted(cards)]
    choices = [a for a in legal if not isinstance(a, truc.Play | truc.Declare)]
    choices += weakest_first[:1] + weakest_first[:0:-1] + [None] * turn.may_wait
    chances = [0.5 ** min(place + 1, len(choices) - 1) for place in range(len(choices))]
    return sum(p * tossed(turn.after(c)) for p, c in zip(chances, choices, strict=True))


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        (Rules(rotten_goes_to="next", declarations="off"), Score((6, 0), (2, 0))),
        pytest.param(Rules(), Score(), marks=slow),
        pytest.param(Rules(rotten_goes_to="next", lead_after_rotten="leader"), Score(), marks=slow),
        pytest.param(Rules(timing="own_turn", top_rank="8"), Score(), marks=slow),
        pytest.param(Rules(declarations="truc", answer_order="caller"), Score(), marks=slow),
        pytest.param(Rules(lead_after_rotten="first_top"), Score((0, 6), (0, 2)), marks=slow),
    ],
    ids=str,
)
def test_it_ends_as_the_engine_does_over_every_real_deal(rules, score):
    deck = [card for card in truc.DECK if truc.strength(card, rules) <= 3]
    start, deals, examples = truc.new_game(rules, dealer=0, score=score), Counter(), {}
    for first in combinations(deck, 3):
        for second in combinations([card for card in deck if card not in first], 3):
            ranks = tuple(tuple(sorted(card.rank for card in hand)) for hand in (first, second))
            deals[ranks] += 1
            examples[ranks] = first, second
    expected = sum(
        count / deals.total() * tossed(Turn.first(truc.deal(start, examples[ranks])))
        for ranks, count in deals.items()
    )
    form = _sequence_form.build(first_position_at(score, rules), hands_of(3))
    tosses = [_cfr.RegretMinimiser(side).plan for side in form.sides]
    found = [_cfr.expected_value(form, only, *tosses) for only in np.eye(5)]
    assert found == pytest.approx(expected, abs=1e-6)


def value_by_linear_program(form):
    dealer, leader = form.sides

    def constraints(side):
        """The first sequence is always made, and each answer's two add up to the one before."""
        rows = np.arange(1, len(side.parent) + 1)
        ones = np.ones(len(rows))
        places = np.r_[0, rows, rows, rows], np.r_[0, 2 * rows, 2 * rows + 1, side.parent]
        return sparse.csr_array((np.r_[1, ones, ones, -ones], places))

    ours, theirs = constraints(dealer), constraints(leader)
    columns = np.repeat(np.arange(theirs.shape[1]), np.diff(dealer.start))
    gains = sparse.csr_array(
        (dealer.weight * PAYOFFS[dealer.end], (columns, dealer.sequence)),
        shape=(theirs.shape[1], ours.shape[1]),
    )
    plans, prices = ours.shape[1], theirs.shape[0]
    result = linprog(
        np.r_[np.zeros(plans), -1, np.zeros(prices - 1)],
        A_ub=sparse.hstack([-gains, theirs.T]),
        b_ub=np.zeros(theirs.shape[1]),
        A_eq=sparse.hstack([ours, sparse.csr_array((ours.shape[0], prices))]),
        b_eq=np.eye(1, ours.shape[0])[0],
        bounds=[(0, None)] * plans + [(None, None)] * prices,
    )
    assert result.success
    return -result.fun


@pytest.mark.parametrize(
    ("score", "ranks"), [(Score(), 3), pytest.param(Score((6, 0), (2, 0)), 5, marks=slow)]
)
def test_a_linear_program_finds_the_same_value(score, ranks):
    form = _sequence_form.build(first_position_at(score, Rules()), hands_of(ranks))
    dealer, leader = tuple(map(_cfr.RegretMinimiser, form.sides))
    _cfr.iterate(dealer, leader, PAYOFFS, 3000)
    plans = [_cfr.plan_of(each.side, each.strategy()) for each in (dealer, leader)]
    most = _cfr.best_response_value(form, 0, PAYOFFS, plans[1])
    least = _cfr.best_response_value(form, 1, PAYOFFS, plans[0])
    assert least - 1e-6 <= value_by_linear_program(form) <= most + 1e-6
    assert most - least < 2 * SLIP
    # It is in the round with slips that the gap closes.
    most = _cfr.best_response_value(form, 0, PAYOFFS, leader.average, dealer.fixed)
    assert (
        0 <= most - _cfr.best_response_value(form, 1, PAYOFFS, dealer.average, leader.fixed) < 5e-5
    )
