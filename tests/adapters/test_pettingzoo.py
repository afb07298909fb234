from functools import partial

import pytest
from pettingzoo.test import api_test, seed_test

import truc
from truc import Rules, bots, encoding
from truc.adapters.pettingzoo import env

TABLES = [Rules(), Rules(players=4), Rules(longs_to_win=1, timing="own_turn", declarations="off")]


def final_steps(table, seed):
    table.reset(seed=seed)
    bot, ends = bots.make("random", 0), []
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            ends.append((agent, reward, terminated, truncated))
            table.step(None)
        else:
            assert reward == 0
            table.step(encoding.encode_action(bot(table.unwrapped.view(agent))))
    return sorted(ends)


# PettingZoo advises against the dict observations that its own action masks need.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("rules", TABLES)
def test_pettingzoo_s_own_checks(rules):
    api_test(env(rules), num_cycles=300)
    seed_test(partial(env, rules), num_cycles=200)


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


def test_an_illegal_action_changes_nothing():
    table = env()
    table.reset(seed=0)
    before = table.unwrapped.view("player_0")
    with pytest.raises(truc.IllegalActionError):
        table.step(encoding.ACTION_NAMES.index("accept"))
    assert table.unwrapped.view("player_0") == before


def test_rendering_shows_no_hand():
    table = env(render_mode="ansi")
    table.reset(seed=0)
    assert "is to play" in table.render()
    assert " of " not in table.render()
