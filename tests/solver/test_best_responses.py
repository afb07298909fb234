"""The solver's best response and the analysis's against the certificate's. They share no search."""

from functools import cache
from math import comb

import numpy as np
import pytest
from attrs import evolve

import truc
from truc import Rules, Score, analysis, strategy
from truc._core.round import DEALER
from truc._core.score import settle
from truc._model.graph import end_of, first_position_at
from truc._model.hands import HANDS, hand_of, ways
from truc.solver import _cfr, _dense, _sequence_form
from truc.solver._best_response import BestResponse, public_tree
from truc.solver._certificate import StoredOpponent

tree_of = cache(public_tree)
unpacked = cache(_dense.unpack)


def certified_gains(stored, score, seat, worth):
    first = first_position_at(score, evolve(stored.rules, declarations="off"))
    opponent = StoredOpponent(stored, first)
    opponent.play_at(score)
    return BestResponse(seat, opponent, worth).by_hand(tree_of(first))


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        (Rules(rotten_goes_to="next"), Score((0, 6), (0, 2))),
        pytest.param(Rules(), Score(), marks=pytest.mark.slow),
        pytest.param(Rules(rotten_goes_to="next"), Score(), marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_the_solvers_gets_as_much_from_a_random_strategy(rules, score):
    form = _sequence_form.build(first_position_at(score, rules), HANDS[3])
    levels = np.random.default_rng(0).integers(1, 10, (1, form.row_count))
    stored = _dense.DenseStrategy(rules, 10, [score], [0.5], _dense.spans(form.questions), levels)
    payoffs = np.array([0, 0.3, 0.5, 0.6, 1])
    for seat, sign in (0, 1), (1, -1):
        side = form.sides[1 - seat]
        plan = _cfr.plan_of(side, levels[0, side.row] / 10)
        gains = certified_gains(stored, score, seat, lambda end, s=sign: s * payoffs[end_of(end)])
        found = _cfr.best_response_value(form, seat, payoffs, plan)
        assert found == pytest.approx(sign * gains.sum(), abs=1e-6)


def check_the_analysis(solution, score, seat, hands):
    rules = solution.rules

    def worth(outcome):
        left, _ = settle(score, outcome.team, outcome.token, rules)
        return solution.win_probability(left, 1 - DEALER, seat)

    gains = certified_gains(unpacked(solution._policy.file), score, seat, worth)
    for ours in map(str.split, hands):
        dealt = [ours, ["9C", "9H", "10C"]][:: -1 if seat else 1]
        view = truc.view(truc.deal(truc.new_game(rules, dealer=DEALER, score=score), dealt), seat)
        hand = hand_of(view.hand, rules)
        best = max(analysis.win_chances(view, solution=solution).values())
        expected = gains[HANDS[3].index(hand)] / (ways(hand) / comb(32, 3))
        assert best == pytest.approx(expected, abs=1e-12)


def test_the_analysis_finds_it_for_the_first_choice_of_a_round(tiny_file):
    check_the_analysis(strategy.load(tiny_file), Score(), 1, ["AC JD 9S"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("score", "seat", "hands"),
    [
        (Score(), 0, ["AC JD 9S"]),
        (Score((2, 5), (1, 2)), 0, ["7H 7S KD"]),
        # In fortial, the dealer and then the leader speak first.
        (Score((6, 3), (2, 1)), 0, ["7H 8S 9D", "QH QS QD", "AC KD 10H"]),
        (Score((4, 6), (0, 2)), 1, ["7H 8S 9D", "QH QS QD", "AC KD 10H"]),
    ],
)
def test_and_against_the_shipped_strategy(score, seat, hands):
    check_the_analysis(strategy.load(), score, seat, hands)
