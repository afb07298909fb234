"""The manual's recipe for one learner against a bot."""

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import truc
from tests.test_snippets import blocks


@pytest.fixture(scope="module")
def against_bot():
    [recipe] = [block for block in blocks("docs/adapters.md", "python") if "class " in block]
    names = {}
    exec(recipe, names)
    return names["AgainstBot"]


def reward_of(learner, seed, **options):
    """An episode in which the learner plays at random."""
    rng, over = np.random.default_rng(seed), False
    learner.reset(seed=seed, options=options)
    while not over:
        _, reward, over, _, _ = learner.step(rng.choice(np.flatnonzero(learner.action_masks())))
    return reward


def test_it_passes_gymnasium_s_checks_once_their_actions_are_masked(against_bot):
    class Masked(against_bot):
        def step(self, action):
            allowed = np.flatnonzero(self.action_masks())
            return super().step(allowed[action % len(allowed)])

    check_env(Masked(), skip_render_check=True)


def test_a_forbidden_action_raises_and_changes_nothing(against_bot):
    learner = against_bot()
    learner.reset(seed=0)
    before = learner.table.state()
    for action in np.flatnonzero(~learner.action_masks()):
        with pytest.raises(ValueError, match="action_masks"):
            learner.step(action)
    assert (learner.table.state() == before).all()


@pytest.mark.parametrize(("encoding", "actions"), [(1, 40), (2, 16)])
@pytest.mark.parametrize("players", [2, 4])
def test_an_episode_is_a_round_and_pays_the_learner_s_team(against_bot, players, encoding, actions):
    learner = against_bot(rules=truc.Rules(players=players), encoding=encoding)
    assert learner.action_space.n == actions
    for seed in range(20):
        reward, seen = reward_of(learner, seed), learner.table.view(None)
        assert seen.round_number == 2
        assert np.sign(reward) == {0: 1, 1: -1, None: 0}[seen.last_round.winning_team]


def test_a_whole_game_can_be_asked_for(against_bot):
    learner = against_bot(episode="game")
    assert reward_of(learner, 0) == {0: 1, 1: -1}[learner.table.view(None).winner]


def test_a_round_that_ends_before_the_learner_is_asked_is_dealt_again(against_bot):
    learner = against_bot("random")
    for seed in range(20):
        reward_of(learner, seed, longs_1=6, smalls_1=2)
        assert learner.table.view(None).last_round.history[0] == truc.Truc(1)
