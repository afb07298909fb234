"""Training the network for four by self-play. ``docs/four.md`` has the method.

``decisions`` lays the round out in arrays, and ``curriculum`` picks the rounds to practise.
``self_play`` plays them and finds the gradient, through ``layers``. This module runs Adam on it.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from truc._core.errors import TrucError
from truc._core.rules import within_a_round
from truc._core.table import key_from
from truc._model import network_file
from truc.solver._arrays import Array, Progress, compiled_in_order
from truc.solver._four.curriculum import Curriculum, tables_around
from truc.solver._four.decisions import lay_out
from truc.solver._four.layers import layers_of, network_of, transpose, weight_count
from truc.solver._four.self_play import add_gradient, new_trajectory
from truc.solver._saving import Checkpoint, write_result

#: A step's deals come in this many shards however many threads share them, so that the result
#: does not depend on the threads.
SHARDS, DEALS_A_SHARD = 8, 128
#: After so many steps the stakes are worked out afresh, and the work is saved.
STAGE = 200
#: How often a seat chooses at random, so that rare positions are met.
EXPLORATION = 0.02


def train(training: network_file.Training, path: Path, workers: int, progress: Progress) -> None:
    rules, steps = training.rules, training.steps
    job = f"training of {rules} with seed {training.seed} for {steps} steps"
    checkpoint = Checkpoint(path.with_name(path.name + ".partial"), job)
    saved = checkpoint.load()
    tables = tables_around(rules)
    layout = lay_out(tuple(dict.fromkeys(map(within_a_round, tables))))
    seed = int.from_bytes(key_from(training.seed))
    state = saved["state"] if saved else untrained(len(layout.facts), np.random.default_rng(seed))
    net, trajectories = layers_of(state[0]), [new_trajectory() for _ in range(SHARDS)]
    gradients = np.zeros((SHARDS, state.shape[1]), np.float32)

    def play(step: int, rounds: Curriculum, transposed: tuple[Array, Array], shard: int) -> None:
        add_gradient(
            layout.decisions,
            (net, net),
            (True, True),
            transposed,
            rounds.deal(DEALS_A_SHARD, np.random.default_rng([seed, step, shard])),
            entropy_weight(step, steps),
            EXPLORATION,
            trajectories[shard],
            layers_of(gradients[shard]),
        )

    with ThreadPoolExecutor(min(workers, SHARDS)) as pool:
        for step in range(int(saved["step"]) if saved else 0, steps):
            if step % STAGE == 0:
                # If another file has taken the checkpoint's place, stopping would lose the work.
                with suppress(TrucError):
                    checkpoint.save(step=step, state=state)
                rounds = Curriculum.of(tables, layout, network_of(state[0], layout.facts))
            list(pool.map(partial(play, step, rounds, transpose(net)), range(SHARDS)))
            adam_step(state, gradients, learning_rate(step, steps))
            progress(step + 1, steps)
    content = network_file.write(network_of(state[0], layout.facts), training)
    try:
        write_result(path, content, checkpoint.path)
    except (TrucError, OSError):
        checkpoint.save(step=steps, state=state)
        raise
    checkpoint.remove()


def untrained(facts: int, rng: np.random.Generator) -> Array:
    """The optimiser's state, in three rows: random weights, and Adam's two moments at zero."""
    state = np.zeros((3, weight_count(facts)), np.float32)
    inputs, hidden, outputs = layers_of(state[0])
    # The first two facts are the stakes, whose values are small. Biases start at zero.
    bounds = (inputs, 0.09), (inputs[:2], 0.5), (hidden[:-1], 0.2), (outputs[:-1], 0.09)
    for weights, bound in bounds:
        weights[:] = bound * (2 * rng.random(weights.shape) - 1)
    return state


def learning_rate(step: int, steps: int) -> float:
    """It warms up for 100 steps, which stands in for Adam's bias correction."""
    return 0.003 * min(1, (step + 1) / 100) * _decay(step, steps)


def entropy_weight(step: int, steps: int) -> float:
    """The entropy bonus, in longs. Without it, bluffs and their answers would go in circles."""
    return 0.002 + 0.023 * _decay(step, steps) + 0.07 * max(0, 1 - step / 600)


def _decay(step: int, steps: int) -> float:
    """1 for the first half of the steps, then down to 0."""
    return min(1, 2 * (1 - step / steps))


@compiled_in_order
def adam_step(state: Array, gradients: Array, rate: float) -> None:
    """One step of Adam, up the sum of the shards' gradients, which it clears."""
    weights, means, squares, gradient = state[0], state[1], state[2], gradients[0]
    for shard in range(1, len(gradients)):
        part = gradients[shard]
        for i in range(len(gradient)):
            gradient[i] += part[i]
            part[i] = 0
    for i in range(len(gradient)):
        # The tiny terms keep the moments of a rare fact out of the slow, subnormal numbers.
        means[i] = 0.9 * means[i] + 0.1 * gradient[i] + 1e-20
        squares[i] = 0.995 * squares[i] + 0.005 * gradient[i] * gradient[i] + 1e-20
        weights[i] += np.float32(rate) * means[i] / (np.sqrt(squares[i]) + np.float32(1e-3))
        gradient[i] = 0
