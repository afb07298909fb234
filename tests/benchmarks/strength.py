"""How strong and how quick each bot is. Matches are seeded, so only the times move.

uv run --group test python -m tests.benchmarks.strength [times|bots|ladder|rules] [--players N]

``--most-games`` shortens every match.
"""

import argparse
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, quantiles

import truc
from tests.bots.occasional import occasional
from tests.bots.plans import PLANS
from truc import Rules, arena, bots, turns

MEASURED = ("heuristic", "search", "expert")
SKILLS = (0, 0.25, 0.5, 0.75, 1)
#: Between them, every house rule. The shipped strategy solves none of them.
SPREAD = (
    {"longs_to_win": 9},
    {"longs_to_win": 3, "smalls_per_long": 5, "timing": "own_turn"},
    {"longs_to_win": 5, "smalls_per_long": 2, "fortial": False, "top_rank": "8"},
    {"longs_to_win": 5, "truc_keeps_smalls": True, "lead_after_rotten": "leader"},
    {"longs_to_win": 3, "declarations": "truc", "answer_order": "caller", "smalls_per_long": 4},
    {"rotten_goes_to": "next"},
    {"rotten_goes_to": "next", "lead_after_rotten": "first_top", "truc_keeps_smalls": True},
)


def report_times(players, match):
    """From a cold start. A move is a decision among several choices, in the bot's turn."""
    for name in MEASURED:
        seconds = []
        timed = partial(timed_move, bots.make(name, 0), seconds)
        for seed in range(10):
            for _ in turns.play(
                truc.new_game(Rules(players=players), seed=seed), [timed] * players
            ):
                pass
        print(
            f"{players} players, {name}: {mean(seconds) * 1000:.2f} ms a move, 99% under "
            f"{quantiles(seconds, n=100)[-1] * 1000:.2f}, at most {max(seconds) * 1000:.1f}"
        )
    for games in (200, 2000):
        tracemalloc.start()
        arena.match("random", "random", games=games, rules=Rules(players=players))
        print(f"arena, {games} games: peak {tracemalloc.get_traced_memory()[1] / 1000:.0f} kB")
        tracemalloc.stop()


def timed_move(bot, seconds, view):
    start = time.process_time()
    choice = bot(view)
    if view.seat == view.to_act and len(view.actions) > 1:
        seconds.append(time.process_time() - start)
    return choice


def report_match(pool, most, title, first, second, games, rules):
    games = min(games, most or games)
    result = arena.match(first, second, games=games, rules=rules, executor=pool)
    share = "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.interval)
    print(f"{rules}, {title}: {share} of {games}", flush=True)


def report_bots(players, match):
    for name in MEASURED:
        # Games with ``search`` are slow, so it plays fewer, and meets only the other bots.
        for rival in (*bots.NAMES[: bots.NAMES.index(name)], *(() if name == "search" else PLANS)):
            games = 100 if "search" in (name, rival) else 400
            title = f"{name} against {getattr(rival, '__name__', rival)}"
            match(title, name, rival, games, Rules(players=players))


def report_ladder(players, match):
    for skill in SKILLS:
        level = partial(bots.make, "expert", skill=skill)
        title = f"an occasional player against skill {skill}"
        match(title, occasional, level, 300, Rules(players=players))


def report_rules(players, match):
    for rival, games in ("heuristic", 200), ("search", 100 if players == 2 else 40):
        for house in SPREAD:
            rules = Rules(players=players, **house)
            match(f"expert against {rival}", "expert", rival, games, rules)


PARTS = {"times": report_times, "bots": report_bots, "ladder": report_ladder, "rules": report_rules}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--players", type=int, choices=(2, 4))
    parser.add_argument("--workers", type=int)
    parser.add_argument("--most-games", type=int)
    asked = parser.parse_args()
    with ProcessPoolExecutor(asked.workers) as pool:
        for part in [asked.part] if asked.part else PARTS:
            for players in [asked.players] if asked.players else (2, 4):
                PARTS[part](players, partial(report_match, pool, asked.most_games))


if __name__ == "__main__":
    main()
