"""What a step of the host costs, early and late in a game of 99 longs, beside the bare engine.

The second half is for games in which a seat changes hands at every fifth step.

uv run python -m tests.benchmarks.host
"""

import json
import time

import truc
from tests.benchmarks import size
from truc import host

STEPS = 200
SEATS = [host.Seat("Ana", "random"), host.Seat("Bo", "random")]


def engine(table, action):
    truc.view(truc.apply(table.state, action), 0)


def hosted(table, action):
    following = host.act(table, action.seat, action, table.version)
    host.pause(following)
    host.since(following, 0, table.version)
    return following


def saved(table, action):
    json.dumps(truc.to_dict(hosted(table, action)))


def logged(table, action):
    host.log(hosted(table, action), 0, table)


def reseated(table, action):
    name = "Cy" if table.seats[1].name == "Bo" else "Bo"
    return host.reseat(table, 1, host.Seat(name, "random"))


def game(seed, changing):
    """Each table of a game, saved as it goes, with the action that was made at it."""
    table, steps = host.begin(truc.new_game(truc.Rules(longs_to_win=99), seed=seed), SEATS), []
    while not table.state.is_over:
        truc.to_dict(table)
        before, table = table, host.advance(table)
        if table.version > before.version:
            event = table.state.events[0]
            steps.append((before, getattr(event, "action", truc.Deal(before.state.dealer))))
            if changing and table.version % 5 == 0:
                table = reseated(table, None)
    return steps


def cost(step, steps):
    start = time.process_time()
    for table, action in steps:
        step(table, action)
    return 1e6 * (time.process_time() - start) / len(steps)


def report(games):
    changes = sum(len(steps[-1][0].record.changes) for steps in games) // len(games)
    length = f"{sum(map(len, games)) // len(games)} steps and {changes} changes of player a game"
    print(f"{length}; µs a step, first and last {STEPS}")
    ends = [
        [step for steps in games for step in steps[part]]
        for part in (slice(STEPS), slice(-STEPS, None))
    ]
    rows = {
        "apply and view": engine,
        "act, pause and since": hosted,
        "and its log": logged,
        "and its JSON": saved,
        "reseat": reseated,
    }
    for name, step in rows.items():
        early, late = (min(cost(step, steps) for _ in range(5)) for steps in ends)
        print(f"{name:22} {early:7.0f} {late:7.0f}   ratio {late / early:.2f}")


if __name__ == "__main__":
    for changing in False, True:
        report([game(seed, changing) for seed in range(size("games", 5))])
