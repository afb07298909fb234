"""A user's program. test_types.py has it checked by mypy and by pyright, in their strict modes."""

import json
from typing import assert_never, assert_type

import truc
from truc import host, scoresheet
from truc.record import Change, Record
from truc.turns import Turn


def action_words(action: truc.Action) -> str:
    match action:
        case truc.Play(seat, card):
            return f"{seat} plays a {card.rank}"
        case truc.Declare(seat, combination):
            return f"{seat} has a {assert_type(combination, truc.Combination)}"
        case truc.Deal(seat) | truc.Truc(seat) | truc.Accept(seat) | truc.GiveUp(seat):
            return f"{seat} speaks"
        case truc.Pass(seat):
            return f"{seat} passes"
        case _:
            assert_never(action)


def event_words(event: truc.Event) -> str:
    match event:
        case truc.Acted(action):
            return action_words(action)
        case truc.Dealt(dealer):
            return f"{dealer} deals"
        case truc.TrickEnded(trick):
            return f"trick to {trick.winning_team}"
        case truc.RoundEnded(result):
            return f"round to {result.winning_team}"
        case truc.SmallsExchanged(team) | truc.FortialReached(team):
            return f"{team} is getting on"
        case truc.GameEnded(winner):
            return f"game to {winner}"
        case _:
            assert_never(event)


def receive(saved: str, message: str) -> tuple[str, list[str]]:
    turn = assert_type(truc.from_dict(json.loads(saved), Turn), Turn)
    turn = turn.after(assert_type(truc.from_dict(json.loads(message), truc.Action), truc.Action))
    return json.dumps(truc.to_dict(turn)), [event_words(event) for event in turn.state.events]


def catch_up(saved: str, version: int) -> tuple[truc.View, ...]:
    table = assert_type(truc.from_dict(json.loads(saved), host.Table), host.Table)
    return host.since(host.reseat(table, 1, host.Seat("Marcel", "expert", 0.5)), 0, version)


def play_on(table: host.Table) -> list[str]:
    def first(view: truc.View) -> truc.Action:
        return view.actions[0]

    shown, table = table, host.advance(table, bots={"mine:first": first})
    assert_type(host.undo(table, 0, agreed=True).wins, tuple[int, int])
    return [
        news.describe() if isinstance(news, Change) else players[news.dealer].describe()
        for news, players in host.log(table, None, shown)
    ]


def load(data: object) -> None:
    assert_type(truc.from_dict(data, truc.Event), truc.Event)
    assert_type(truc.from_dict(data, truc.State | Record), truc.State | Record)
    assert_type(truc.from_dict(data, truc.View).hand, tuple[truc.Card, ...] | None)
    sheet = scoresheet.add(truc.from_dict(data, scoresheet.Sheet), "tricks", 0, truc=True)
    assert_type(sheet.events, tuple[truc.Event, ...])


def start() -> truc.State:
    rules = truc.Rules(players=4, declarations="truc")
    state = truc.new_game(rules, seed="club", score=truc.Score(longs=(1, 2)))
    return truc.apply(state, truc.Play(0, "7H"))
