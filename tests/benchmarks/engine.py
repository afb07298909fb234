"""The engine's speed and memory, beside OpenSpiel, RLCard and PokerKit.

    uv run --group bench python -m tests.benchmarks.engine

A step lists the legal actions, picks one at random and applies it; a deal is a step. Each
library plays whole games of its own, in slices that take turns, so that a busy machine slows
them all alike. A ratio is the median over the slices.
"""

import argparse
import gc
import os
import platform
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from importlib.metadata import version
from random import Random
from statistics import median

import pyspiel
from pokerkit import Automation, KuhnPoker
from rlcard.games.leducholdem.game import LeducholdemGame

import truc

SLICE_SECONDS = 0.15


def truc_game(rules, rng):
    state, steps = truc.new_game(rules, seed=rng.getrandbits(64)), 0
    while not state.is_over:
        state = truc.apply(state, rng.choice(truc.legal_actions(state)))
        steps += 1
    return steps


def openspiel_child(game, rng):
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        steps += 1
    return steps


def openspiel_in_place(game, rng):
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        steps += 1
    return steps


def rlcard_game(game, rng):
    game.init_game()
    steps = 1
    while not game.is_over():
        game.step(rng.choice(game.get_legal_actions()))
        steps += 1
    return steps


def pokerkit_game(rng):
    state, steps = KuhnPoker.create_state(tuple(Automation)), 1
    moves = (
        (state.can_fold, state.fold),
        (state.can_check_or_call, state.check_or_call),
        (state.can_complete_bet_or_raise_to, state.complete_bet_or_raise_to),
    )
    while state.status:
        rng.choice([move for is_legal, move in moves if is_legal()])()
        steps += 1
    return steps


def rate(work, rng):
    """Steps a second of CPU, over one slice."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SLICE_SECONDS:
        steps += sum(work(rng) for _ in range(5))
    return steps / spent


def interleaved(works, slices):
    rates = {name: [] for name in works}
    rng = Random(0)
    for _ in range(slices):
        for name, work in works.items():
            rates[name].append(rate(work, rng))
    return rates


def ratio(ours, theirs):
    return median(a / b for a, b in zip(ours, theirs, strict=True))


def report_steps(slices):
    euchre = pyspiel.load_game("euchre")
    works = {
        "truc, two seats": partial(truc_game, truc.Rules()),
        "truc, four seats": partial(truc_game, truc.Rules(players=4)),
        f"OpenSpiel {version('open-spiel')} euchre, child": partial(openspiel_child, euchre),
        "the same, in place": partial(openspiel_in_place, euchre),
        f"RLCard {version('rlcard')} Leduc": partial(rlcard_game, LeducholdemGame()),
        f"PokerKit {version('pokerkit')} Kuhn": pokerkit_game,
    }
    rates = interleaved(works, slices)
    print(f"{'random play (the games differ)':<36}{'steps/s':>10}{'two seats / this':>18}")
    for name, values in rates.items():
        print(f"{name:<36}{median(values):>10,.0f}{ratio(rates['truc, two seats'], values):>18.2f}")


def random_states(rules, seed):
    rng, states = Random(seed), [truc.new_game(rules, seed=seed)]
    while not states[-1].is_over:
        states.append(truc.apply(states[-1], rng.choice(truc.legal_actions(states[-1]))))
    return states


def each(call, values, rng):
    for value in values:
        call(value, rng)
    return len(values)


def step(state, rng):
    return truc.apply(state, rng.choice(truc.legal_actions(state)))


def report_calls(slices):
    states = [s for seed in range(5) for s in random_states(truc.Rules(), seed)[:-1]]
    long_games = [random_states(truc.Rules(longs_to_win=70), seed) for seed in range(10)]
    works = {
        "view": partial(each, lambda state, _: truc.view(state, state.to_act), states),
        "sample_state": partial(each, truc.sample_state, [truc.view(s, s.to_act) for s in states]),
        "early": partial(each, step, [s for game in long_games for s in game[:100]]),
        "late": partial(each, step, [s for game in long_games for s in game[-201:-101]]),
    }
    rates = interleaved(works, slices)
    for name in ("view", "sample_state"):
        print(f"{name}: {1e6 / median(rates[name]):.1f} µs")
    print(
        f"a late step in a 70-long game / an early one: {ratio(rates['early'], rates['late']):.2f}"
    )


def report_memory():
    for players in (2, 4):
        gc.collect()
        tracemalloc.start()
        kept = [s for seed in range(50) for s in random_states(truc.Rules(players=players), seed)]
        gc.collect()
        size = tracemalloc.get_traced_memory()[0] / len(kept)
        tracemalloc.stop()
        print(f"a kept state, {players} seats: {size:.0f} bytes")


def import_seconds(module):
    code = f"from time import process_time as now; t = now(); import {module}; print(now() - t)"
    # Users import from cached bytecode, so let the first run write it.
    env = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def report_import(slices):
    pairs = [(import_seconds("truc"), import_seconds("attrs")) for _ in range(slices)]
    ours, theirs = zip(*pairs, strict=True)
    print(f"import truc: {median(ours) * 1000:.0f} ms, {ratio(ours, theirs):.2f} times attrs alone")


def main():
    parser = argparse.ArgumentParser(description="Measure the engine beside its peers.")
    parser.add_argument("--slices", type=int, default=25)
    slices = parser.parse_args().slices
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    report_steps(slices)
    report_calls(slices)
    report_memory()
    report_import(slices)


if __name__ == "__main__":
    main()
