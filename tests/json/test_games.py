"""Turns, records and scoresheets as JSON."""

import subprocess
import sys
from functools import reduce

import pytest
from attrs import evolve
from hypothesis import given, settings

import truc
from tests.cases import FOUR, TIED, VOID
from tests.json.values import changed, through_text
from tests.table import actions, random_game, recorded, table
from truc import FormatError, from_dict, record, scoresheet, testing, to_dict
from truc.turns import Turn, offers

TURN = Turn.first(table(FOUR)).after(None)
RECORD = recorded(random_game(1, longs_to_win=2), {"Player0": "Zoé <b>", "type": "friendly"})
BO, STAND_IN = record.Player("Bo"), record.Player(None, bot=True)
CHANGED = evolve(
    RECORD, changes=[record.Change(3, 1, BO, STAND_IN), record.Change(5, 1, STAND_IN, BO)]
)
SHEET = reduce(
    lambda sheet, team: scoresheet.add(sheet, "given_up", team),
    [0, 0, 1],
    scoresheet.begin(truc.Rules(), dealer=1, score=truc.Score(longs=(1, 2))),
)


def test_a_restart_remembers_who_has_waited():
    turn = from_dict(through_text(TURN), Turn)
    assert (turn.seat, turn.after(None).seat) == (2, 3)


@settings(max_examples=25)
@given(testing.states())
def test_every_turn_comes_back(state):
    for seat in offers(state) or [None]:
        assert from_dict(through_text(Turn(state, seat))) == Turn(state, seat)


@settings(max_examples=10)
@given(testing.games())
def test_every_record_comes_back(game):
    for states in game, game[: len(game) // 2 + 1]:
        whole = recorded(states, {"Event": "Soirée"})
        for kept in whole, record.redact(whole, 0), record.redact(whole, None):
            assert from_dict(through_text(kept), record.Record) == kept


def test_changes_of_player_come_back_and_are_not_limited_to_a_hundred():
    many = evolve(CHANGED, changes=[evolve(change, step=3) for change in CHANGED.changes] * 75)
    assert [from_dict(through_text(kept)) for kept in (CHANGED, many)] == [CHANGED, many]


def test_rounds_are_not_limited_to_a_hundred():
    void = record.Round([hand.split() for hand in TIED.split("/")], actions(VOID))
    mirrored = record.Round(void.hands[::-1], [evolve(a, seat=1 - a.seat) for a in void.actions])
    kept = record.Record(rules=truc.Rules(), dealer=1, rounds=[void, mirrored] * 75)
    sheet = reduce(lambda sheet, _: scoresheet.add(sheet, "void", None), range(150), SHEET)
    assert [from_dict(through_text(value)) for value in (kept, sheet)] == [kept, sheet]


@pytest.mark.parametrize(
    ("value", "path", "wrong", "place", "cause"),
    [
        (TURN, ["format"], 2, "$.format", "newer"),
        (TURN, ["seat"], None, "$.seat", "cannot have the word"),
        (TURN, ["state", "format"], 2, "$.state.format", "newer"),
        (TURN, ["state", "step"], 9, "$.state.step", "number of steps"),
        (RECORD, ["format"], 2, "$.format", "newer"),
        (RECORD, ["headers", "Player0"], 7, "$.headers.Player0", "expected a string"),
        (RECORD, ["headers", "Player0"], "x" * 10**5, "$", "limited"),
        (RECORD, ["dealer"], 3, "$", "no seat 3"),
        (RECORD, ["rounds", 1, "hands", 0], ["7H"], "$.rounds[1].hands", "3 cards, not 1"),
        (RECORD, ["rounds", 1, "actions", 0, "seat"], 2, "$.rounds[1]", "no such seat"),
        (RECORD, ["rounds", 0, "actions"], [], "$.rounds[1]", "round 1 is not finished"),
        (RECORD, ["forfeited"], 0, "$.forfeited", "game is over"),
        (CHANGED, ["changes", 1, "step"], 9999, "$.changes", "the last is"),
        (CHANGED, ["changes", 1, "step"], 2, "$.changes", "in order"),
        (CHANGED, ["changes", 0, "seat"], 2, "$.changes", "no seat 2"),
        (CHANGED, ["changes", 1, "left", "bot"], False, "$.changes", "seat 1"),
        (CHANGED, ["changes", 0, "came", "bot"], 1, "$.changes[0].came.bot", "true or false"),
        (CHANGED, ["changes", 0, "left", "name"], "x" * 10**5, "$.changes[0].left.name", "limited"),
        (SHEET, ["format"], 2, "$.format", "newer"),
        (SHEET, ["score", "smalls"], [0, 0], "$.score", "does not follow"),
        (SHEET, ["dealer"], 1, "$.dealer", "does not follow"),
        (SHEET, ["winner"], 1, "$.winner", "does not follow"),
        (SHEET, ["rounds", 0, "dealer"], 2, "$.rounds[0].dealer", "no seat 2"),
        (SHEET, ["rounds", 0, "score_before", "longs"], [7, 0], "$.rounds[0].score_before", "R12"),
        (SHEET, ["rounds", 1, "dealer"], 1, "$.rounds[1].dealer", "does not follow"),
        (SHEET, ["rounds", 1, "ending"], "passed", "$.rounds[1]", "R13"),
        (SHEET, ["rounds", 1, "token"], "long", "$.rounds[1]", "R9"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_found(value, path, wrong, place, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        from_dict(changed(to_dict(value), path, wrong))
    assert caught.value.path == place


def test_a_round_is_stored_only_inside_its_sheet_or_record():
    with pytest.raises(FormatError, match="only inside a Sheet"):
        from_dict(to_dict(SHEET.events[0]))
    with pytest.raises(FormatError, match="not 'Round'"):
        from_dict(to_dict(RECORD)["rounds"][0])


def test_a_class_of_the_same_name_is_not_taken_for_ours():
    with pytest.raises(TypeError):
        to_dict(type("Turn", (), {"state": TURN.state, "seat": 2})())


def test_a_module_is_loaded_when_its_document_is_met():
    code = f"""
import sys, truc
truc.from_dict({to_dict(TURN)})
print(*[name in sys.modules for name in ("truc.turns", "truc.record", "truc.scoresheet")])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False False\n"
