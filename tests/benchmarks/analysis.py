"""How quick the coach is, and how right. Games are seeded, so only the times move.

uv run --group test python -m tests.benchmarks.analysis [REPORT] [--games N]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, median, stdev

import truc
from tests.analysis.games import answers_at_once, hasty_views, hint_is_off, played
from tests.benchmarks.release import ROOT, extract_release
from truc import Rules, analysis, record

FOUR = Rules(players=4)
#: Short enough to solve in a moment. Between them they change the round and the score.
UNSOLVED = (
    Rules(longs_to_win=2, timing="own_turn"),
    Rules(longs_to_win=2, rotten_goes_to="next"),
    Rules(longs_to_win=2, smalls_per_long=2, fortial=False),
)


def timed(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


REVIEW = """
import sys, time
from truc import analysis, record
game, start = record.read(sys.stdin.read()), time.process_time()
analysis.report(game, 0).describe()
print(time.process_time() - start)
"""


def review_time(game, package_in):
    """In a fresh process, which has the one BLAS thread of every benchmark."""
    line, text = [sys.executable, "-c", REVIEW], record.write(game)
    return float(subprocess.check_output(line, input=text, cwd=package_in, encoding="utf-8"))


def speed(games=3):
    """Processor time, for a seat at skill 0.5. The first decision builds the tables."""
    for rules in Rules(), FOUR:
        matches = [played(rules, seed, skill=0.5) for seed in range(games)]
        ours = [view for _, asked in matches for view, _ in asked if view.seat == 0]
        first, *hints = [timed(analysis.explain, view) for view in ours[:150]]
        with tempfile.TemporaryDirectory() as release:
            extract_release(release)
            times = [[review_time(game, at) for at in (ROOT, release)] for game, _ in matches]
        print(
            f"{rules.players} players: first hint {first:.2f} s; then {mean(hints):.3f} s on "
            f"average and {max(hints):.2f} at most; a review of {len(ours) / games:.0f} decisions "
            f"{mean(now for now, _ in times):.1f} s on average, which is "
            f"{median(now / before for now, before in times):.2f} of the release's time"
        )


def agreement(games=50):
    """How often the hint disagrees with the figures, between players who call early and misplay."""
    for rules, count in (Rules(), games), (FOUR, -(-games // 5)):
        found = [(answers_at_once(view), hint_is_off(view)) for view in hasty_views(rules, count)]
        for title, cases in {
            "decisions": [off for _, off in found],
            "answers to an opening Truc": [off for at_once, off in found if at_once],
        }.items():
            print(f"{rules.players} players: {sum(cases)} of {len(cases)} {title}", flush=True)


def calibration(games=500):
    """Four experts play, and at six decisions a game the chance is set against what came of it.

    The game's result is the test. The chance at the score that the round left has far less luck.
    """
    bands = defaultdict(lambda: defaultdict(list))
    for seed in range(games):
        game, asked = played(FOUR, seed)
        left = [state for state in record.replay(game) if not state.is_dealt]
        for view, choice in Random(seed).sample(asked, 6):
            said = analysis.win_chances(view)[choice]
            [later] = analysis.win_chances(truc.view(left[view.round_number], view.seat)).values()
            won = left[-1].winner == truc.team_of(view.seat)
            bands[min(9, int(said * 10))][seed].append((said, won, later))
    for band, by_game in sorted(bands.items()):
        cases = [case for each in by_game.values() for case in each]
        line = f"{10 * band}-{10 * band + 10}%: {len(cases)} decisions"
        for column, title in enumerate(("said", "won", "after the round")):
            # Decisions of one game share its result, so errors are summed by game.
            misses = [sum(case[column] - case[0] for case in each) for each in by_game.values()]
            error = 200 * sqrt(sum(miss**2 for miss in misses)) / len(cases)
            line += f", {title} {mean(case[column] for case in cases):.1%}"
            line += f" ± {error:.1f}" if column else ""
        print(line)


def levels(games=6):
    """The points that a seat loses in a game, by its skill. The others play at skill 0.25."""
    for rules in Rules(), FOUR:
        for skill in 1, 0.5, 0:
            found = [analysis.report(played(rules, n, skill, 0.25)[0], 0) for n in range(games)]
            lost = [100 * each.lost for each in found]
            mistakes = mean(sum(choice.is_mistake for choice in each.choices) for each in found)
            print(
                f"{rules.players} players, skill {skill}: {mean(lost):.1f} points "
                f"± {2 * stdev(lost) / sqrt(games):.1f}, {mistakes:.1f} mistakes",
                flush=True,
            )


def unsolved(games=20):
    """For two, the estimates against the chances that solving those rules gives.

    The rules' own solution plays, and makes no mistake. Then a beginner does, whose true mistakes
    are those that the solution finds.
    """
    from truc import solver  # Only this report needs the extra.

    for rules in UNSOLVED:
        with tempfile.TemporaryDirectory() as folder:
            solution = solver.solve(rules, Path(folder, "solved"), tolerance=4e-3 / games)
        report_estimates(rules, solution, games)


def report_estimates(rules, solution, games):
    def decisions(skill):
        return [each for n in range(games) for each in played(rules, n, skill, skill, solution)[1]]

    errors, accused, flawless = [], 0, decisions(1)
    for view, choice in flawless:
        exact, estimates = [analysis.win_chances(view, solution=each) for each in (solution, None)]
        errors += [100 * abs(estimates[each] - exact[each]) for each in exact]
        accused += analysis.judge(view, choice).is_mistake
    true = [e for e in decisions(0) if analysis.judge(*e, solution=solution).is_mistake]
    judged = [analysis.judge(*each) for each in true]
    hidden = sum(0.0005 <= choice.cost <= choice.margin for choice in judged)
    print(
        f"{rules}: any choice out by {mean(errors):.1f} points on average and {max(errors):.1f} at "
        f"most; {accused} of the solution's {len(flawless)} moves called mistakes; of a beginner's "
        f"{len(true)} true mistakes {sum(c.is_mistake for c in judged)} are told, and the margin "
        f"hides {hidden}",
        flush=True,
    )


def main():
    reports = {each.__name__: each for each in (speed, agreement, calibration, levels, unsolved)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", nargs="?", choices=reports, default="speed")
    parser.add_argument("--games", type=int)
    args = parser.parse_args()
    reports[args.report](*[args.games] if args.games else [])


if __name__ == "__main__":
    main()
