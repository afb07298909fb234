import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr

import truc
import truc.adapters.openspiel
from truc import encoding

SHORT = {"longs_to_win": 1, "smalls_per_long": 2}
TABLES = [
    {},
    {"players": 4, **SHORT},
    {"top_rank": "8", "timing": "own_turn", "fortial": False, "declarations": "off", **SHORT},
]


def walk(game, seed):
    rng, state = Random(seed), game.new_initial_state()
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


@pytest.mark.parametrize("parameters", TABLES)
def test_random_sim(parameters):
    game = pyspiel.load_game("truc", parameters)
    assert game.rules == truc.Rules(**parameters)
    pyspiel.random_sim_test(
        game, num_sims=2 if not parameters else 8, serialize=True, verbose=False
    )


def test_returns_go_by_team_and_tensors_are_the_shared_encoding():
    *states, last = walk(pyspiel.load_game("truc", TABLES[1]), 1)
    assert last.returns() == [1 if seat % 2 == last.view(0).winner else -1 for seat in range(4)]
    for state in states:
        if (seat := state.current_player()) >= 0:
            assert state.information_state_tensor() == list(encoding.encode_view(state.view(seat)))
            assert state.legal_actions_mask() == list(encoding.action_mask(state.view(seat)))
            assert pickle.loads(pickle.dumps(state)).history() == state.history()


@pytest.mark.parametrize("parameters", TABLES[:2])
def test_recall_is_perfect_within_a_round(parameters):
    game, pasts = pyspiel.load_game("truc", parameters), {}
    for seed in range(10):
        own = {}
        for state in walk(game, seed):
            if (seat := state.current_player()) < 0:
                own = {}
                continue
            key = state.information_state_string()
            assert key not in own.get(seat, ())
            assert pasts.setdefault(key, own.get(seat, ())) == own.get(seat, ())
            own[seat] = (*own.get(seat, ()), key)


def test_resampling_changes_only_what_the_player_cannot_see():
    rng, changed = Random(0), 0
    for state in walk(pyspiel.load_game("truc", TABLES[1]), 2):
        if (seat := state.current_player()) >= 0:
            other = state.resample_from_infostate(seat, rng.random)
            assert other.information_state_string(seat) == state.information_state_string(seat)
            assert other.observation_tensor(seat) == state.observation_tensor(seat)
            assert other.legal_actions() == state.legal_actions()
            changed += str(other) != str(state)
    assert changed > 5


def test_the_cap_ends_a_game_in_a_draw():
    *_, last = walk(pyspiel.load_game("truc", {"max_rounds": 2}), 0)
    assert (last.returns(), last.view(0).round_number) == ([0, 0], 3)


def test_ismcts_plays():
    game, rng = pyspiel.load_game("truc", SHORT), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 10, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
    assert sorted(state.returns()) == [-1, 1]


def test_monte_carlo_cfr_learns():
    np.random.seed(0)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(pyspiel.load_game("truc", SHORT))
    for _ in range(50):
        solver.iteration()
    assert any(regrets.any() for regrets, _ in solver._infostates.values())


def test_a_bad_parameter_names_its_rule():
    with pytest.raises(truc.TrucError, match="R1"):
        pyspiel.load_game("truc", {"players": 3})
