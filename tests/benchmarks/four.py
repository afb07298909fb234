"""Measure a four-player strategy in compiled games: ``python -m tests.benchmarks.four``.

It meets another file, or else a team that is trained against it while it stands still.
"""

import argparse
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

import truc
from truc import strategy
from truc._cli import options
from truc._cli.terminal import Progress
from truc._core.score import settle
from truc._model import policies
from truc._model.graph import ENDS, first_position_at, turned
from truc._model.network import WIDE, Network, stakes_at
from truc.solver import _four as trainer
from truc.solver._four import self_play
from truc.solver._four.curriculum import Curriculum, deal
from truc.solver._four.decisions import lay_out
from truc.solver._four.layers import layers_of, transpose


class Side(NamedTuple):
    """A team in a duel."""

    weights: np.ndarray
    #: The network that tells it the stakes.
    judge: Network


def weights_of(network, facts):
    """The network as the trainer holds it."""
    inputs = [network.inputs.get(fact, [0] * WIDE) for fact in facts]
    parts = inputs, np.transpose(network.hidden), np.transpose(network.outputs)
    return np.concatenate([np.ravel(part) for part in parts]).astype(np.float32)


@numba.njit
def ends_of(decisions, nets, deals, play):
    ends = np.zeros(len(deals.cards), np.int64)
    for i in range(len(ends)):
        self_play.pick_up(decisions, play, deals.cards[i])
        first, none = np.int64(deals.start[i, 0]), np.int64(0)
        ends[i] = self_play.rollout(
            decisions, nets, deals.stakes[i], deals.dice[i], play, first, none
        )
    return ends


def duel(layout, rules, sides, games):
    """The share of games that the first of two sides wins."""
    longs, smalls = range(rules.longs_to_win), range(rules.smalls_per_long)
    scores = [truc.Score(s[:2], s[2:]) for s in product(longs, longs, smalls, smalls)]
    places = {score: place for place, score in enumerate(scores)}
    settled = [[settle(score, *end, rules) for end in ENDS] for score in scores]
    # The dealer's team comes first in a score. Once a team has won, its place is ~team.
    onward = np.array([[places[turned(s)] if w is None else ~w for s, w in r] for r in settled])
    starts = np.array([layout.starts[first_position_at(score, rules)] for score in scores])
    stakes = np.float32([[stakes_at(side.judge, s, rules) for s in scores] for side in sides])
    nets, dice_rows = [layers_of(s.weights) for s in sides], layout.decisions.dice_row.max() + 1
    rng, play, won = np.random.default_rng(0), self_play.new_trajectory(), 0
    for dealing in 0, 1:
        at = np.zeros(games // 2, int)
        while len(at):
            deals = deal(starts[at], stakes[dealing, at], dice_rows, rng)
            deals.stakes[:, 1] = -stakes[1 - dealing, at, ::-1]
            by_team = nets[dealing], nets[1 - dealing]
            at = onward[at, ends_of(layout.decisions, by_team, deals, play)]
            won += np.sum(at == ~dealing)
            at, dealing = at[at >= 0], 1 - dealing
    return won / games


def entropy_weight(step, steps):
    """The challenger's own schedule, so that a change to the trainer's does not move the figure."""
    return (0.006 + 0.019 * min(1, 2 * (1 - step / steps)) + 0.07 * max(0, 1 - step / 600)) / 2


def exploiter_of(network, layout, rules, steps):
    """The weights of a team that starts as a copy of the network, and learns to beat it."""
    frozen = weights_of(network, layout.facts)
    state = np.stack([frozen, 0 * frozen, 0 * frozen])
    theirs, ours, gradients = layers_of(frozen), layers_of(state[0]), 0 * state[:1]
    rounds, play = Curriculum.of({rules: 1}, layout, network), self_play.new_trajectory()
    rng, gradient = np.random.default_rng(0), layers_of(gradients[0])
    with Progress("steps") as progress:
        for step in range(steps):
            entropy, transposed = entropy_weight(step, steps), transpose(ours)
            for nets in (ours, theirs), (theirs, ours):
                learning, deals = tuple(net is ours for net in nets), rounds.deal(512, rng)
                self_play.add_gradient(
                    layout.decisions,
                    nets,
                    learning,
                    transposed,
                    deals,
                    entropy,
                    0.0,
                    play,
                    gradient,
                )
            trainer.adam_step(state, gradients, trainer.learning_rate(step, steps))
            progress(step + 1, steps)
    return state[0]


def network_in(path):
    return (strategy.load(path)._policy if path else policies.shipped(4)).network


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, help="by default, the shipped strategy")
    parser.add_argument("--against", type=Path, help="by default, a team trained against it")
    parser.add_argument("--steps", type=options.whole(1), default=2000, help="of that training")
    parser.add_argument("--games", type=options.whole(1), default=20_000)
    options.add_rules(parser)
    args = parser.parse_args()
    rules = options.rules_from(args, truc.Rules(players=4))
    layout = lay_out((rules,))
    network = network_in(args.file)
    if args.against:
        other = network_in(args.against)
        challenger = Side(weights_of(other, layout.facts), other)
    else:
        challenger = Side(exploiter_of(network, layout, rules, args.steps), network)
    sides = challenger, Side(weights_of(network, layout.facts), network)
    share = duel(layout, rules, sides, args.games)
    print(f"The challenger won {share:.1%} of {args.games} games, ± {0.98 / args.games**0.5:.1%}.")


if __name__ == "__main__":
    main()
