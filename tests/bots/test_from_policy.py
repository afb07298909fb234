import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import truc
from tests.cases import TWO
from tests.table import action, table
from truc import arena, batch, bots, turns
from truc.encoding import v2


def uniform(observations, masks):
    return masks / masks.sum(axis=1, keepdims=True)


def always(**chances):
    return lambda observations, masks: [[chances.get(name, 0) for name in v2.ACTION_NAMES]]


@pytest.mark.parametrize("players", [2, 4])
def test_it_plays_whole_games_and_repeats_them_for_a_seed(players):
    def game(seed):
        start = truc.new_game(truc.Rules(players=players, longs_to_win=2), seed=0)
        return [*turns.play(start, [bots.from_policy(uniform, seed)] * players)]

    assert game(1)[-1].is_over
    assert game(1) == game(1) != game(2)


def test_the_policy_is_shown_what_batch_play_would_show_it():
    seen, shown = truc.view(table(TWO), 1), []
    bots.from_policy(lambda *rows: shown.extend(rows) or uniform(*rows))(seen)
    observations, masks = shown
    assert (observations.dtype, masks.dtype) == (np.int8, np.bool_)
    assert observations.tolist() == [list(v2.encode_view(seen, word=1))]
    assert masks.tolist() == [list(v2.action_mask(seen))]


def test_it_draws_from_the_policy_out_of_turn_too():
    bot, seen = bots.from_policy(always(truc=0.25, wait=0.75), seed=0), truc.view(table(TWO), 1)
    counts = Counter(bot(seen) for _ in range(1000))
    assert set(counts) == {None, truc.Truc(1)}
    assert 190 < counts[truc.Truc(1)] < 310


def test_a_strength_is_played_as_the_card_that_is_held():
    assert bots.from_policy(always(play_8=1))(truc.view(table(TWO), 0)) == action("0 7H")


def test_with_nothing_to_choose_the_policy_is_not_asked():
    bot, fresh = bots.from_policy(always()), truc.new_game(dealer=0)
    assert [bot(truc.view(fresh, seat)) for seat in (0, 1, None)] == [truc.Deal(0), None, None]
    assert bot(truc.view(table(TWO, "0 truc, 1 accept"), 1)) is None


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (always(accept=1), "gives a chance to accept where its mask forbids it"),
        (always(truc=0.5), "add up to 0.5, not 1"),
        (always(truc=float("nan")), "not a number"),
        (lambda observations, masks: uniform(observations, masks)[0], "the shape of its masks"),
    ],
)
def test_an_answer_that_is_not_probabilities_is_refused(policy, cause):
    with pytest.raises(truc.TrucError, match=cause):
        bots.from_policy(policy)(truc.view(table(TWO), 0))


def test_wrong_types():
    with pytest.raises(TypeError, match="policy must be a function"):
        bots.from_policy("expert")
    with pytest.raises(TypeError, match="must be a View"):
        bots.from_policy(uniform)(table(TWO))


def test_the_batch_expert_beats_a_uniform_policy_in_the_arena():
    expert = bots.from_policy(batch.expert(truc.Rules()), seed=0)
    travelled = pickle.loads(pickle.dumps(bots.from_policy(uniform, seed=0)))
    assert arena.match(expert, travelled, games=20).interval[0] > 0.5


def test_the_missing_extra_is_named():
    code = "import sys; sys.modules['numpy'] = None; import truc.bots; truc.bots.from_policy(max)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install "truc-rules[batch]"' in result.stderr.splitlines()[-1]
