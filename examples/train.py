"""A small network learns Truc for two by playing itself, with PPO on JAX, Flax and Optax.

    uv run --group train python -m examples.train
    uv run --group train truc arena examples.train:trained heuristic
    uv run --group train truc play --opponent examples.train:trained

It learns from the reward of each round, and meets the expert only to be measured. The first command
writes the network and a plot of its progress in the current folder, and the others seat it.
"""

import argparse
import time
from functools import cache, partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import linen, serialization
from matplotlib.figure import Figure

import truc
from truc import batch, bots, solver
from truc.encoding import v2

RULES = truc.Rules()
#: How every observation starts under these rules.
RULES_SEEN = v2.encode_view(truc.view(truc.new_game(RULES), 0))[: v2.layout(RULES)["rules"].stop]
NETWORK, PLOT = Path("trained.msgpack"), Path("trained.png")
#: A lesson plays so many steps of so many games, then learns from minibatches of its choices.
STEPS, GAMES, MINIBATCH = 4, 4096, 512
#: From the start of the run to its end. The entropy bonus keeps bluffs mixed: without it,
#: self-play goes round in circles, each habit beating the last.
LEARNING_RATE, ENTROPY_BONUS = (3e-3, 0.0), (0.05, 0.015)
GAE_LAMBDA, CLIP = 0.6, 0.2
#: How many times the run stops to measure and save, and how many games it then plays the expert.
MEASURES, MATCH = 4, 2000
#: A declaration only gives a hand away, so the network never makes one.
USEFUL = ~np.isin(v2.ACTION_NAMES, ["pair", "brelan"])


def network(outputs):
    # Normalised layers keep their units alive, which plain rectifiers may not.
    hidden = [each for n in (64, 64) for each in (linen.Dense(n), linen.LayerNorm(), linen.relu)]
    return linen.Sequential([*hidden, linen.Dense(outputs, kernel_init=linen.initializers.zeros)])


ACTOR, CRITIC = network(len(v2.ACTION_NAMES)), network(1)


@jax.jit
def log_policy(weights, observations, masks):
    logits = ACTOR.apply(weights["actor"], observations)
    return jax.nn.log_softmax(jnp.where(masks & USEFUL, logits, -1e9))


def policy(weights, observations, masks):
    """The network in the form of ``batch.expert``, less the rare choices that only explore."""
    if tuple(observations[0, : len(RULES_SEEN)]) != RULES_SEEN:
        raise ValueError(f"this network learnt {RULES}, and plays no other rules")
    # JAX compiles again for each new shape, so the rows are padded to a power of two.
    rows = np.arange(2 ** (len(masks) - 1).bit_length()) % len(masks)
    chances = np.exp(log_policy(weights, observations[rows], masks[rows]))[: len(masks)]
    chances *= chances >= 0.1 * chances.max(axis=1, keepdims=True)
    return chances / chances.sum(axis=1, keepdims=True)


@jax.jit
def value(weights, observations, masks, secrets):
    """What the round is worth to the seat that is asked. Only the critic sees both hands."""
    return CRITIC.apply(weights["critic"], jnp.hstack([observations, secrets]))[:, 0]


def look(games):
    """The observations, the masks, and the other seat's hand."""
    secrets = games.hands[np.arange(len(games)), 1 - games.seat]
    return batch.observe(games), batch.legal_actions(games), secrets


def draw(chances, rng):
    totals = chances.cumsum(axis=1)
    return (totals > rng.random((len(totals), 1)) * totals[:, -1:]).argmax(axis=1)


def play(games, actions):
    """The games after these actions and any forced ones, where a round ended, and seat 0's pay."""
    acting, ended, rewards = np.ones(len(games), bool), False, 0
    while acting.any():
        games = batch.apply(games, actions, where=acting)
        ended, rewards = ended | games.round_ended, rewards + games.rewards[:, 0]
        masks = batch.legal_actions(games) & USEFUL
        actions, acting = masks.argmax(axis=1), ~ended & (masks.sum(axis=1) == 1)
    # A round's reward takes no notice of the smalls already held, which a long would wipe out.
    # So one that gains no long is paid by the lead that it leaves, at a fifth of a long a small.
    lead = (games.smalls[:, 0] - games.smalls[:, 1]) / 5
    return batch.restart(games), ended, np.where(abs(rewards) == 1, rewards, lead)


def self_play(weights, games, rng):
    """The games some choices later, and minibatches of those choices, with how each turned out."""
    steps, lesson = [], []
    for _ in range(STEPS):
        # Seats do not alternate, so values and rewards are kept as seat 0 sees them.
        seen, sign = look(games), 1 - 2 * games.seat
        chances = np.exp(log_policy(weights, *seen[:2]))
        guess = sign * np.asarray(value(weights, *seen))
        actions = draw(chances, rng)
        games, *result = play(games, actions)
        steps.append(((*seen, actions, chances[np.arange(GAMES), actions]), sign, guess, *result))
    ahead = (1 - 2 * games.seat) * np.asarray(value(weights, *look(games)))
    for choice, sign, guess, ended, rewards in reversed(steps):
        target = np.where(ended, rewards, ahead)
        lesson.append((*choice, sign * target, sign * (target - guess)))
        ahead = guess + GAE_LAMBDA * (target - guess)
    order = rng.permutation(STEPS * GAMES).reshape(-1, MINIBATCH)
    return games, [np.concatenate(column)[order] for column in zip(*lesson, strict=True)]


def loss(weights, minibatch, bonus):
    observations, masks, secrets, actions, old_chances, targets, advantages = minibatch
    logs = log_policy(weights, observations, masks)
    ratios = jnp.exp(logs[jnp.arange(len(logs)), actions]) / old_chances
    gain = jnp.minimum(ratios * advantages, ratios.clip(1 - CLIP, 1 + CLIP) * advantages)
    entropy = -(jnp.exp(logs) * logs).sum(axis=1)
    error = optax.l2_loss(value(weights, observations, masks, secrets), targets)
    return (error - gain - bonus * entropy).mean()


@jax.jit
def learn(weights, moments, minibatches, rate, bonus):
    def descend(state, minibatch):
        updates, moments = optax.adam(rate).update(
            jax.grad(loss)(state[0], minibatch, bonus), state[1]
        )
        return (optax.apply_updates(state[0], updates), moments), None

    return jax.lax.scan(descend, (weights, moments), minibatches)[0]


def training(seed, done):
    """Yield the steps played and the weights: untrained, and then at even intervals.

    ``done`` tells, from the number of lessons, what share of the run is over.
    """
    games, rng = batch.new_games(RULES, GAMES, seed=seed), np.random.default_rng(seed)
    (observations, _, secrets), keys = look(games), jax.random.split(jax.random.key(seed))
    weights = {
        "actor": ACTOR.init(keys[0], observations),
        "critic": CRITIC.init(keys[1], np.hstack([observations, secrets])),
    }
    moments, lessons = optax.adam(0).init(weights), 0
    for measure in range(MEASURES + 1):
        while (now := done(lessons)) < measure / MEASURES:
            rate, bonus = (np.interp(now, (0, 1), ends) for ends in (LEARNING_RATE, ENTROPY_BONUS))
            games, minibatches = self_play(weights, games, rng)
            weights, moments = learn(weights, moments, minibatches, rate, bonus)
            lessons += 1
        yield lessons * STEPS * GAMES, weights


def against_expert(learner):
    """The share of games that a policy wins in seat 0."""
    games, rng = batch.new_games(RULES, MATCH, seed=0), np.random.default_rng(0)
    while (games.winner < 0).any():
        for seat, player in enumerate([learner, batch.expert(RULES)]):
            chances = player(batch.observe(games), batch.legal_actions(games))
            games = batch.apply(games, draw(chances, rng), where=games.seat == seat)
    return (games.winner == 0).mean()


def plot(curve):
    figure, (steps, *measures) = Figure(figsize=(8, 3), layout="constrained"), np.transpose(curve)
    labels = "games won against expert, %", "exploitability, in points"
    for axes, values, label in zip(figure.subplots(1, 2), measures, labels, strict=True):
        axes.plot(steps / 1e6, values, marker="o")
        axes.set(xlabel="millions of steps", ylabel=label, ylim=(0, None))
    figure.savefig(PLOT, dpi=150)


def trained(seed=None):
    """The saved network, as a bot."""
    return bots.from_policy(partial(policy, saved()), seed)


@cache
def saved():
    if not NETWORK.exists():
        raise FileNotFoundError(f"there is no {NETWORK}: run python -m examples.train first")
    return jax.device_put(serialization.msgpack_restore(NETWORK.read_bytes()))


def positive(text):
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError(f"give 1 or more, not {number}")
    return number


def main():
    parser = argparse.ArgumentParser(description="Train a network for Truc by self-play.")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--lessons", type=positive, default=600, help="how many (default: 600)")
    length.add_argument("--seconds", type=positive, help="or for how long")
    parser.add_argument("--seed", type=positive, default=1)
    options, start, curve = parser.parse_args(), time.monotonic(), []

    def done(lessons):
        if options.seconds:
            return (time.monotonic() - start) / options.seconds
        return lessons / options.lessons

    print("seconds       steps  % won against expert  exploitability")
    for steps, weights in training(options.seed, done):
        learner = partial(policy, weights)
        won, points = 100 * against_expert(learner), 100 * solver.exploitability(learner, RULES)
        print(f"{time.monotonic() - start:7.0f} {steps:11,} {won:21.1f} {points:15.3f}", flush=True)
        curve.append((steps, won, points))
        plot(curve)
        NETWORK.write_bytes(serialization.to_bytes(weights))
    print(f"Wrote {NETWORK} and {PLOT}.")


if __name__ == "__main__":
    main()
