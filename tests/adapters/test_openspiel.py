import pickle
from collections import Counter
from itertools import product
from math import comb
from random import Random

import numpy as np
import pyspiel
import pytest
from attrs import fields
from open_spiel.python import observation
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr

import truc
import truc.adapters.openspiel
from truc import encoding
from truc.encoding import v2

SHORT = {"longs_to_win": 1, "smalls_per_long": 2}
TABLES = [
    {},
    {"players": 4, **SHORT},
    {"top_rank": "8", "timing": "own_turn", "fortial": False, "declarations": "off", **SHORT},
    {"declarations": "truc", "answer_order": "caller", "players": 4, **SHORT},
    {"rotten_goes_to": "next", "encoding": 1, **SHORT},
]
ROUND = {"episode": "round"}
#: Seat 1 must call Truc or pass.
FORTIAL = {**ROUND, "dealer": 0, "longs_1": 6, "smalls_1": 2}


def walk(game, seed):
    rng, state = Random(seed), game.new_initial_state()
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


@pytest.mark.parametrize("parameters", TABLES)
def test_random_sim(parameters):
    game = pyspiel.load_game("truc", parameters)
    assert game.get_parameters().items() >= parameters.items()
    pyspiel.random_sim_test(game, num_sims=4 if parameters else 1, serialize=True, verbose=False)


@pytest.mark.parametrize("parameters", [ROUND, FORTIAL, {"episode": "round", "players": 4}])
def test_random_sim_of_rounds(parameters):
    game = pyspiel.load_game("truc", parameters)
    pyspiel.random_sim_test(game, num_sims=10, serialize=True, verbose=False)


@pytest.mark.parametrize("option", fields(truc.Rules), ids=lambda option: option.name)
def test_every_house_rule_is_a_parameter_that_the_game_string_keeps(option):
    for choice in list(option.metadata["choices"])[:4]:
        game = pyspiel.load_game(str(pyspiel.load_game("truc", {option.name: choice})))
        assert game.rules == truc.Rules(**{option.name: choice})


@pytest.mark.parametrize("shared", [encoding, v2])
def test_returns_go_by_team_and_tensors_are_the_shared_encoding(shared):
    *states, last = walk(pyspiel.load_game("truc", {**TABLES[1], "encoding": shared.VERSION}), 1)
    assert last.returns() == [1 if seat % 2 == last.view(0).winner else -1 for seat in range(4)]
    for state in states:
        if (seat := state.current_player()) >= 0:
            assert state.information_state_tensor() == list(shared.encode_view(state.view(seat)))
            assert state.legal_actions_mask() == list(shared.action_mask(state.view(seat)))
            assert pickle.loads(pickle.dumps(state)).history() == state.history()


def dealt(parameters, cards, *words):
    state = pyspiel.load_game("truc", parameters).new_initial_state()
    for name in [*(f"deal {card}" for card in cards.split()), *words]:
        state.apply_action(state.string_to_action(name))
    return state


@pytest.mark.parametrize(
    ("words", "returns"),
    [
        (["pass"], [1 / 3, -1 / 3]),
        (["truc", "give_up"], [-1, 1]),
        (["truc", "accept", "wait", "play_1", "play_8", "play_7", "play_2"], [1, -1]),
    ],
)
def test_a_round_pays_what_it_gains_in_longs(words, returns):
    state = dealt(FORTIAL, "7H 8H AH 9C 10C JC", *words)
    assert state.is_terminal()
    assert state.returns() == returns


def test_the_default_encoding_is_2():
    assert pyspiel.load_game("truc").num_distinct_actions() == len(v2.ACTION_NAMES)


def test_a_rotten_trick_that_goes_to_the_next_is_played_for():
    cards, won_then_rotten = "7H KC 9S 8C KD JH", ["play_8", "play_3", "play_5", "play_5"]
    parameters = {**ROUND, "dealer": 1, "timing": "own_turn"}
    assert dealt(parameters, cards, *won_then_rotten).returns() == [1 / 3, -1 / 3]
    parameters["rotten_goes_to"] = "next"
    assert not dealt(parameters, cards, *won_then_rotten).is_terminal()
    assert dealt(parameters, cards, *won_then_rotten, "play_7", "play_1").returns()[1] == 1 / 3


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("version", [1, 2])
def test_a_round_that_is_drawn_out_fits_the_game_s_length_and_its_tensors(players, version):
    """Everybody holds 7-7-9 or the like, waits if possible, and declares or calls at the last."""
    parameters = {**ROUND, "players": players, "encoding": version, "rotten_goes_to": "next"}
    cards = ["7C", "7D", "9C", "7H", "7S", "9D", "8C", "8D", "9H", "8H", "8S", "9S"][: 3 * players]
    state = dealt({**parameters, "dealer": 0}, " ".join(cards))
    while not state.is_terminal():
        names = [state.action_to_string(action) for action in state.legal_actions()]
        liked = [name for name in ("wait", "pair", "truc", "accept") if name in names]
        state.apply_action(state.string_to_action([*liked, *names][0]))
        assert any(state.information_state_tensor(0))
    assert len(state.view(0).last_round.history) == 4 * players + 2
    assert len(state.history()) - len(cards) <= state.get_game().max_game_length()


def test_a_terminal_information_state_recalls_the_round():
    state = dealt({**ROUND, "dealer": 1}, "7H 8H AH 9C 10C JC", "wait", "play_8", "truc", "give_up")
    assert state.information_state_string(1) == (
        "seat=1 hand=play_1,play_2,play_3 round=1 longs=0-0 smalls=0-0 dealer=1 phase=over "
        "word=- history=0:play_8,0:truc,1:give_up"
    )
    assert state.observation_tensor(1) == list(v2.encode_view(state.view(1)))


def test_a_hand_that_was_never_looked_at_is_not_recalled():
    one, other = (dealt(FORTIAL, f"{hand} 9C 10C JC", "pass") for hand in ("7H 8H AH", "9S JS QS"))
    assert "hand=?" in one.information_state_string(0)
    assert one.information_state_tensor(0) == other.information_state_tensor(0)


def test_a_hand_that_was_never_looked_at_is_resampled_too():
    state, rng = dealt(FORTIAL, "7H 8H AH 9C 10C JC"), Random(0)
    hands = {tuple(state.resample_from_infostate(0, rng.random).history()[:3]) for _ in range(10)}
    assert len({frozenset(hand) for hand in hands}) > 5


def test_a_repr_and_a_public_observer_show_no_hand():
    def shown(cards):
        state = dealt({**ROUND, "dealer": 1}, cards)
        nobody = pyspiel.PrivateInfoType.NONE
        kind = pyspiel.IIGObservationType(perfect_recall=True, private_info=nobody)
        public = observation.make_observation(state.get_game(), kind)
        public.set_from(state, 0)
        return repr(state), public.string_from(state, 0), public.tensor.tolist()

    assert shown("7H 8H AH 9C 10C JC") == shown("9S JS QS KD KC 7C")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("parameters", [ROUND, {**ROUND, "players": 4}, FORTIAL, SHORT])
def test_terminal_information_states_differ_when_the_last_rounds_did(parameters, version):
    game, by_string, by_tensor = (
        pyspiel.load_game("truc", parameters | {"encoding": version}),
        {},
        {},
    )
    for seed in range(30):
        *_, before, last = walk(game, seed)
        past = tuple(before.information_state_tensor(0)), last.history()[-1]
        assert by_string.setdefault(last.information_state_string(0), past) == past
        assert by_tensor.setdefault(tuple(last.information_state_tensor(0)), past) == past


def test_encoding_2_shows_no_suit_and_no_order_of_dealing():
    one = dealt(FORTIAL, "7H 8H AH 9C 10C JC", "truc", "accept", "wait", "play_1")
    other = dealt(FORTIAL, "AC 7S 8D JC 10D 9S", "truc", "accept", "wait", "play_1")
    for seat in (0, 1):
        assert one.information_state_string(seat) == other.information_state_string(seat)
    kind = pyspiel.IIGObservationType(False, False, pyspiel.PrivateInfoType.ALL_PLAYERS)
    hands = observation.make_observation(one.get_game(), kind)
    hands.set_from(one, 0)
    assert [list(hand[:, 0].nonzero()[0] + 1) for hand in hands.dict["hands"]] == [
        [6, 7, 8],
        [2, 3],
    ]


@pytest.mark.parametrize("parameters", [*TABLES[:2], ROUND])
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


@pytest.mark.parametrize("version", [1, 2])
def test_resampling_changes_only_what_the_player_cannot_see(version):
    rng, changed = Random(0), 0
    for state in walk(pyspiel.load_game("truc", {**TABLES[1], "encoding": version}), 2):
        seat = rng.randrange(4)
        other = state.resample_from_infostate(seat, rng.random)
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert other.observation_tensor(seat) == state.observation_tensor(seat)
        if seat == state.current_player():
            assert other.legal_actions() == state.legal_actions()
        changed += str(other) != str(state)
    assert changed > 5


def leaders_cards(state, samples):
    """Hands that seat 0 may have been dealt, for all that seat 1 knows."""
    rng = Random(0)
    for _ in range(samples):
        history = state.resample_from_infostate(1, rng.random).history()
        yield [truc.DECK[card] for card in history[:3]]


#: Of the 29 cards that seat 1 cannot see, four are nines.
WITH_A_NINE = comb(29, 3) - comb(25, 3)


@pytest.mark.parametrize(
    ("version", "moves", "another_nine"),
    [
        (2, ["play_1"], 1 - 4 * comb(25, 2) / WITH_A_NINE),
        (2, ["play_1", "truc", "give_up"], 1 - 4 * comb(25, 2) / WITH_A_NINE),
        (1, ["9C"], 1 - comb(25, 2) / comb(28, 2)),
    ],
)
def test_resampling_is_even_among_the_hands_that_could_have_led_a_nine(
    version, moves, another_nine
):
    parameters = {**ROUND, "dealer": 1, "encoding": version}
    state = dealt(parameters, "9C JD QD 7H 8H AH", "wait", *moves)
    nines = [[card for card in hand if card.rank == "9"] for hand in leaders_cards(state, 1500)]
    # The two figures are 11% and 21%, and the standard error is 1.
    assert np.mean([len(held) > 1 for held in nines]) == pytest.approx(another_nine, abs=0.035)
    alone = Counter(held[0] for held in nines if len(held) == 1)
    assert len(alone) == {1: 1, 2: 4}[version]
    assert min(alone.values()) > 0.75 * max(alone.values())


def test_resampling_is_even_among_declared_pairs():
    state = dealt({**ROUND, "dealer": 1}, "9C JD JC 7H 8H AH", "wait", "pair", "play_1")
    hands = [Counter(card.rank for card in hand) for hand in leaders_cards(state, 600)]
    assert all(sorted(hand.values()) == [1, 2] for hand in hands)
    # Two nines and one of 25 cards; or one nine, and two of a rank that has three or four left.
    two_nines, one_nine = comb(4, 2) * 25, 4 * (3 * comb(3, 2) + 4 * comb(4, 2))
    expected = two_nines / (two_nines + one_nine)
    assert np.mean([hand["9"] == 2 for hand in hands]) == pytest.approx(expected, abs=0.07)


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


def winnings(game, policy):
    """A policy's mean against random play, in both seats of the same 500 deals."""
    total = 0
    for seed, seat in product(range(500), (0, 1)):
        rng, state = Random(seed), game.new_initial_state()
        while not state.is_terminal():
            if state.current_player() == seat:
                chances = policy.action_probabilities(state)
                assert sum(chances.values()) == pytest.approx(1)
                state.apply_action(*rng.choices(list(chances), chances.values()))
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        total += state.returns()[seat]
    return total / 1000


@pytest.mark.slow
@pytest.mark.parametrize("language", ["Python", "C++"])
def test_outcome_sampling_cfr_stays_finite_and_improves_on_rounds(language):
    game = pyspiel.load_game("truc", {**FORTIAL, "declarations": "off"})
    if language == "Python":
        np.random.seed(0)
        solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
        iterate = solver.iteration
    else:
        solver = pyspiel.OutcomeSamplingMCCFRSolver(game, seed=0)
        iterate = solver.run_iteration
    with np.errstate(all="raise"):
        for _ in range(2000):
            iterate()
    # It starts as random play, which wins 0 on average. The standard error is 0.02.
    assert winnings(game, solver.average_policy()) > 0.06


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"players": 3}, "R1"),
        ({"dealer": 2}, "R1"),
        ({"smalls_0": 3}, "R11"),
        ({"longs_1": 7}, "R12"),
        ({"episode": "trick"}, "'game' or 'round'"),
        ({"encoding": 3}, "1 or 2"),
    ],
)
def test_a_bad_parameter_names_its_cause(parameters, message):
    with pytest.raises(truc.TrucError, match=message):
        pyspiel.load_game("truc", parameters)
