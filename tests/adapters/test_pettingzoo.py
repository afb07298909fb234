import pickle
from functools import partial
from random import Random

import pettingzoo
import pytest
from pettingzoo.test import api_test, seed_test

import truc
from truc import Rules, bots, encoding
from truc.adapters.pettingzoo import env, raw_env
from truc.encoding import v2

TABLES = [
    Rules(),
    Rules(players=4),
    Rules(longs_to_win=1, timing="own_turn", declarations="off", rotten_goes_to="next"),
]


def final_steps(table, seed):
    table.reset(seed=seed)
    bot, ends = bots.make("random", seed or 0), []
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            ends.append((agent, reward, terminated, truncated))
            table.step(None)
        else:
            assert reward == 0
            seen = table.unwrapped.view(agent)
            table.step(v2.encode_action(bot(seen), seen.rules))
    return sorted(ends)


# PettingZoo advises against the dict observations that its own action masks need.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("rules", TABLES)
def test_pettingzoo_s_own_checks(rules):
    api_test(env(rules), num_cycles=300)
    seed_test(partial(env, rules), num_cycles=200)


@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("make", [env, raw_env])
@pytest.mark.parametrize(("episode", "version"), [("game", 1), ("round", 1), ("round", 2)])
def test_pettingzoo_s_own_checks_in_each_setting(make, episode, version):
    api_test(make(episode=episode, encoding=version), num_cycles=100)
    seed_test(partial(make, episode=episode, encoding=version), num_cycles=100)


@pytest.mark.parametrize("shared", [encoding, v2])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(longs_to_win=2, top_rank="8"),
        Rules(longs_to_win=2, players=4, rotten_goes_to="next"),
        Rules(longs_to_win=2, players=4, declarations="truc", answer_order="caller"),
    ],
)
def test_every_agent_observes_the_encoding_of_its_view_and_the_state_has_the_hands(rules, shared):
    table, rng = raw_env(rules, encoding=shared.VERSION), Random(0)
    hand = shared.layout(rules)["hand"]
    for seed in range(4):
        table.reset(seed=seed)
        for mover in table.agent_iter():
            over = table.terminations[mover]
            word = None if over else table.view(mover).seat
            public = shared.encode_view(table.view(None), word=word)
            state, mask = table.state(), shared.action_mask(table.view(mover))
            assert table.state_space.contains(state)
            assert tuple(state[: len(public)]) == public
            hands = state[len(public) :].reshape(rules.players, -1)
            for agent, held in zip(table.possible_agents, hands, strict=True):
                seen, numbers = table.view(agent), table.observe(agent)
                assert tuple(numbers["observation"]) == shared.encode_view(seen, word=word)
                if seen.seat == word:
                    assert tuple(numbers["action_mask"]) == mask
                else:
                    assert not numbers["action_mask"].any()
                assert held.sum() == seen.hand_sizes[seen.seat]
                if seen.hand is not None:
                    assert (held == numbers["observation"][hand.start : hand.stop]).all()
            table.step(None if over else rng.choices(range(len(mask)), mask)[0])


def test_a_round_starts_where_it_is_told_and_pays_its_token():
    rules, paid = Rules(players=4, smalls_per_long=4), set()
    table = env(rules, episode="round", dealer=3, longs_0=2, smalls_1=1, render_mode="ansi")
    for seed in range(30):
        ends, result = final_steps(table, seed), table.unwrapped.view(None).last_round
        assert (result.dealer, result.score_before) == (3, truc.Score((2, 0), (0, 1)))
        paid.add(gain := {"small": 0.25, "long": 1}[result.token])
        rewards = [gain if seat % 2 == result.winning_team else -gain for seat in range(4)]
        assert ends == [(f"player_{seat}", rewards[seat], True, False) for seat in range(4)]
        assert "cut short" not in table.render()
    assert paid == {0.25, 1}


def ended_by(table, *names):
    for name in names:
        table.step(v2.ACTION_NAMES.index(name))
    assert all(table.terminations.values())
    return list(table.rewards.values())


@pytest.mark.parametrize(
    ("start", "names", "rewards"),
    [
        ({}, ["truc", "give_up"], [-1 / 3, 1 / 3]),
        ({"smalls_0": 2}, ["truc", "give_up"], [-1 / 3, 1 / 3]),
        ({"smalls_1": 2}, ["truc", "give_up"], [-1, 1]),
        ({"longs_1": 6, "smalls_1": 2}, ["truc", "give_up"], [-1, 1]),
        ({"longs_1": 6, "smalls_1": 2}, ["pass"], [1 / 3, -1 / 3]),
        ({"longs_1": 6, "smalls_1": 2, "smalls_0": 2}, ["pass"], [1, -1]),
    ],
)
def test_a_round_that_gains_a_long_by_exchange_pays_a_long(start, names, rewards):
    table = env(episode="round", dealer=1)
    table.reset(seed=0, options=start)
    assert ended_by(table, *names) == rewards


def test_the_options_of_a_reset_hold_for_that_episode_alone():
    table = env(dealer=0, longs_1=3)
    for options, dealer, score in [
        ({"longs_0": 2, "dealer": 1}, 1, truc.Score((2, 3))),
        ({"score": truc.Score((6, 0), (2, 1))}, 0, truc.Score((6, 0), (2, 1))),
        (None, 0, truc.Score((0, 3))),
    ]:
        table.reset(options=options)
        seen = table.unwrapped.view(None)
        assert (seen.dealer, seen.score) == (dealer, score)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"smalls_0": 3}, truc.TrucError, "R11"),
        ({"longs_1": 7}, truc.TrucError, "R12"),
        ({"dealer": 2}, truc.TrucError, "R1"),
        ({"score": (6, 0)}, TypeError, "score must be a Score"),
        (truc.Score(), TypeError, "options must be a dict"),
    ],
)
def test_a_bad_option_names_its_cause_and_leaves_the_episode(options, error, message):
    table = env()
    table.reset(seed=0)
    before = table.state()
    with pytest.raises(error, match=message):
        table.reset(seed=1, options=options)
    assert (table.state() == before).all()


def test_a_misspelt_option_is_named():
    with pytest.warns(UserWarning, match=r"ignores \['longs'\].*longs_0"):
        env().reset(options={"longs": (6, 0)})


def test_agent_selection_can_be_set_but_only_the_mover_steps():
    table = env(dealer=1)
    table.reset(seed=0)
    table.agent_selection = "player_0"
    assert table.agent_selection == table.unwrapped.agent_selection == "player_0"
    assert (table.last()[0]["observation"] == table.observe("player_0")["observation"]).all()
    with pytest.raises(truc.TrucError, match="player_1 is to move"):
        table.step(v2.ACTION_NAMES.index("truc"))
    table.agent_selection = "player_1"
    table.step(v2.ACTION_NAMES.index("truc"))
    assert (table.unwrapped.view(None).caller, table.agent_selection) == (1, "player_0")


def test_each_encoding_is_registered_and_2_is_the_default():
    assert str(env()) == str(raw_env()) == "truc_v2"
    for version, actions in ((1, 40), (2, 16)):
        table = pettingzoo.make("aec", f"truc_v{version}", rules=Rules(players=4))
        assert (str(table), table.action_space("player_3").n) == (f"truc_v{version}", actions)


def test_nothing_is_shown_before_a_reset():
    with pytest.raises(AttributeError, match="before reset"):
        env().last()
    with pytest.raises(AssertionError, match="reset"):
        env().step(0)


def test_a_copy_goes_its_own_way():
    table = env()
    table.reset(seed=0)
    copy, before = pickle.loads(pickle.dumps(table)), table.last()[0]["observation"]
    table.step(v2.ACTION_NAMES.index("truc"))
    assert (copy.last()[0]["observation"] == before).all()
    copy.step(v2.ACTION_NAMES.index("truc"))
    assert (copy.last()[0]["observation"] == table.last()[0]["observation"]).all()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"episode": "trick"}, truc.TrucError, "'game' or 'round'"),
        ({"encoding": 0}, truc.TrucError, "1 or 2"),
        ({"encoding": "2"}, TypeError, "encoding"),
        ({"dealer": 2}, truc.TrucError, "R1"),
        ({"longs_0": 7}, truc.TrucError, "R12"),
    ],
)
def test_a_bad_argument_names_its_cause(options, error, message):
    with pytest.raises(error, match=message):
        env(**options)


def test_rewards_go_by_team_and_rules_outlive_a_reset():
    table = env(TABLES[1])
    for seed in (1, None):
        ends = final_steps(table, seed)
        seen = table.unwrapped.view(None)
        assert seen.rules == TABLES[1]
        rewards = [1 if seat % 2 == seen.winner else -1 for seat in range(4)]
        assert ends == [(f"player_{seat}", rewards[seat], True, False) for seat in range(4)]


def test_the_cap_truncates():
    assert [end[1:] for end in final_steps(env(max_rounds=2), 0)] == [(0, False, True)] * 2


@pytest.mark.parametrize("shared", [encoding, v2])
def test_an_action_that_the_mask_forbids_changes_nothing(shared):
    table = env(encoding=shared.VERSION)
    table.reset(seed=0)
    for _ in range(4):
        before, mask = table.state(), table.last()[0]["action_mask"]
        for number in (-1, *(mask == 0).nonzero()[0], len(mask)):
            with pytest.raises(truc.TrucError):
                table.step(number)
        with pytest.raises(truc.IllegalActionError):
            table.step(shared.ACTION_NAMES.index("pass"))
        assert (table.state() == before).all()
        table.step(mask.argmax())


def test_rendering_shows_no_hand():
    table = env(render_mode="ansi")
    table.reset(seed=0)
    assert "is to play" in table.render()
    assert " of " not in table.render()


def test_rendering_gives_no_pair_away():
    table, shown, may_declare = raw_env(render_mode="ansi", dealer=0), set(), set()
    for seed in range(20):
        table.reset(seed=seed)
        for name in "truc", "accept":
            table.step(v2.ACTION_NAMES.index(name))
        may_declare.add(bool(table.view("player_0").actions))
        shown.add(table.render())
    assert (may_declare, len(shown)) == ({True, False}, 1)
