"""Real values of every type, for the tests of the format, of its schema and of its clients."""

import copy
import json
from importlib import resources

import truc
from tests.cases import CASES, TWO
from tests.table import random_game, recorded, table
from truc import host, record, scoresheet
from truc.turns import Turn

SCHEMA = json.loads((resources.files("truc") / "schema.json").read_text("utf-8"))
ENUMS = (truc.Rank, truc.Suit, truc.Token, truc.Combination, truc.Phase, truc.Ending, truc.Reason)


def values_in(state):
    views = [truc.view(state, seat) for seat in (None, *range(state.rules.players))]
    parts = [state.rules, state.score, *state.events, *state.tricks, *truc.legal_actions(state)]
    return [state, *views, *parts, *filter(None, [state.last_round])]


def every_type():
    game = random_game(3, longs_to_win=1)
    states = [case.position() for case in CASES[::4]] + game
    states += [table(TWO, "0 truc, 1 give_up", longs=(6, 0), smalls=(held, 0)) for held in (1, 2)]
    states += [table(TWO, "0 7H, 1 JH"), table("7H 7S 9S / KC KD KH", longs=(6, 0))]
    kept = recorded(game, {"Event": "Niort"})
    values = [*truc.DECK[:2], *(member for kind in ENUMS for member in kind)]
    values += [value for state in states for value in values_in(state)]
    values += [Turn.first(states[0]), Turn.first(game[-1]), kept, record.redact(kept, 0)]
    values.append(scoresheet.add(scoresheet.begin(truc.Rules()), "void", None))
    seats = [host.Seat("Ana"), host.Seat("Bo", "expert", 0.5)]
    values += [host.begin(state, seats) for state in (game[0], game[-1])]
    minded = host.reseat(host.resign(values[-2], 0), 0, host.Seat("Ana", "mine:Bot"))
    values += [minded.record, host.again(minded), *values_in(minded.state)]
    return list({(type(value), value): value for value in values}.values())


def through_text(value):
    return json.loads(json.dumps(truc.to_dict(value)))


def changed(data, path, value):
    data = target = copy.deepcopy(data)
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    return data
