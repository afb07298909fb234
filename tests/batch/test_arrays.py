"""The parts of the model's arrays that the analysis uses, and batch play does not."""

import numpy as np
import pytest

import truc
from tests.batch.playing import FOURS, WAIT
from truc import batch
from truc._model import arrays


@pytest.mark.parametrize("score", [truc.Score(), truc.Score((0, 1), (0, 1))], ids=str)
def test_a_play_out_ends_as_the_expert_does_with_the_same_dice(score):
    rules, size = FOURS[0], 300
    games = batch.new_games(rules, size, seed=1, score=score, dealer=0)
    dice = np.random.default_rng(1).random((size, arrays.LONGEST_ROUND))
    number, network = arrays.hand_table().number, arrays.network_table(rules)
    hands = [[number[tuple(np.repeat(range(1, 9), h))] for h in deal] for deal in games.hands]
    memory = np.array([network.stakes(score, seat) for seat in range(4)])
    first = arrays.round_table(rules).first(score, rules)
    [ends] = network.play_out(np.array([first]), np.array([hands]), memory[None], dice)

    playing, paid, policy = np.ones(size, bool), np.zeros(size), batch.expert(rules)
    for column in dice.T:
        chances = policy(batch.observe(games), batch.legal_actions(games))
        games = batch.apply(games, arrays.draw(chances, column), where=playing)
        paid += games.rewards[:, 0]
        playing &= ~games.round_ended
    small_lost = -1 if score.smalls[1] else -0.5
    assert paid.tolist() == np.take([-1, small_lost, 0, 0.5, 1], ends).tolist()


def test_no_round_without_declarations_outlasts_the_dice():
    table = arrays.round_table(FOURS[0])
    nodes, steps = np.arange(arrays.ENDS, len(table.nodes)), 0
    while len(nodes):
        following = np.unique(table.following[nodes][:, [*range(12), WAIT]])
        nodes, steps = following[following >= arrays.ENDS], steps + 1
    assert 36 < steps <= arrays.LONGEST_ROUND


def test_an_action_without_a_chance_is_never_drawn():
    chances = np.tile([0, 0.1, 0, 0.7, 0.2, 0], (4, 1))
    assert arrays.draw(chances, np.array([0, 0.15, 0.85, 1 - 2**-53])).tolist() == [1, 3, 4, 4]
