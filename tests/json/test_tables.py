"""A host's table as a saved game."""

import json
from pathlib import Path

import pytest

import truc
from tests.cases import FOUR, TWO, WON
from tests.json.test_schema import is_valid
from tests.json.values import SCHEMA, changed, through_text
from tests.table import table
from truc import FormatError, bots, from_dict, host, record, to_dict
from truc.host import Seat

SAMPLES = Path(__file__).parents[1] / "samples"
SEATS = Seat("Ana"), Seat("Marcel", "expert", 0.5)
SAVE = to_dict(host.begin(table(TWO, "0 7H"), SEATS))
MIDWAY = to_dict(host.begin(truc.apply(table(TWO, WON), truc.Deal(0)), SEATS))
REMATCH = json.loads((SAMPLES / "save-1-rematch.json").read_bytes())
SEEN = to_dict(truc.view(truc.forfeit(table(TWO), 1), None))


@pytest.mark.parametrize("name", ["save-1.json", "save-1-skill.json"])
def test_a_save_of_the_command_is_a_table_and_loses_nothing(name):
    data = json.loads((SAMPLES / name).read_bytes())
    game = from_dict(data, host.Table)
    assert is_valid(data)
    assert (game.state, game.record) == (from_dict(data["state"]), record.read(data["record"]))
    assert [seat.name for seat in game.seats] == ["Player 0", "Player 1"]
    assert len(host.since(game, 0, 0)) == game.version == game.state.step
    written = to_dict(game)
    assert all(written[name] == data[name] for name in data.keys() - {"state", "record"})


def test_the_frozen_save_with_every_optional_field():
    game = from_dict(json.loads((SAMPLES / "save-1-table.json").read_bytes()))
    assert game.seats == (Seat("Zoé"), SEATS[1], Seat("Cy", "expert", 0), Seat("Di", "random"))
    assert (game.version, game.strategy, game.state.history) == (
        8,
        "club.strategy",
        (truc.Truc(0),),
    )
    assert [len(host.since(game, 0, version)) for version in (6, 7, 8)] == [1, 1, 0]
    assert (host.undo(game, 0).state.round_number, len(game.record.rounds)) == (2, 1)


def test_a_save_without_a_record_begins_one():
    old = {name: MIDWAY[name] for name in ("type", "format", "seats", "state")}
    game = from_dict(old | {"record": None, "strategy": "/no/such/file"})
    assert (game.strategy, len(game.record.rounds)) == ("/no/such/file", 1)
    assert from_dict(through_text(game)) == game


def test_every_optional_field_comes_back_and_fits_the_schema():
    state = truc.apply(table(FOUR, "0 truc, 1 give_up, 3 give_up"), truc.Deal(0))
    game = host.begin(state, [*SEATS, Seat("Cy", "expert", 0), Seat("Di", "random")])
    game = host.undo(host.act(game, 0, truc.Truc(0), game.version), 0)
    data = through_text(game)
    assert {*data, "skill", "previous"} == set(SCHEMA["$defs"]["SavedGame"]["properties"])
    assert is_valid(data)
    assert from_dict(data) == game


def test_the_schema_takes_a_label_and_a_previous_game():
    assert is_valid(REMATCH)
    assert not is_valid(changed(REMATCH, ["seats", 1], "mine.Bot"))


def test_the_schema_has_the_bots_of_the_library():
    named, _ = SCHEMA["$defs"]["SavedGame"]["properties"]["seats"]["items"]["anyOf"]
    assert named["enum"] == ["human", *bots.NAMES]


def test_a_record_may_leave_cards_to_the_state():
    data = SAVE | {"record": SAVE["record"].replace("KC", "??")}
    assert data != SAVE
    assert from_dict(data) == from_dict(SAVE)


@pytest.mark.parametrize(
    ("data", "path", "wrong", "place", "cause"),
    [
        (SAVE, ["format"], 2, "$.format", "upgrade"),
        (SAVE, ["seats"], ["human"], "$.seats", "2 items"),
        (SAVE, ["seats", 1], "oracle", "$.seats", "no bot 'oracle'"),
        (SAVE, ["names"], [], "$.names", "2 items"),
        (SAVE, ["skill"], True, "$.skill", "from 0 to 1"),
        (SAVE, ["skills"], [1, 2], "$.skills[1]", "from 0 to 1"),
        (SAVE, ["asked"], 3, "$.asked", "seat 3"),
        (SAVE, ["restarted"], 9, "$.restarted", "later"),
        (SAVE, ["strategy"], 1, "$.strategy", "a string"),
        (SAVE, ["state", "step"], 9, "$.state.step", "number of steps"),
        (SAVE, ["record"], "", "$.record", "no game"),
        (SAVE, ["record"], MIDWAY["record"], "$.record", "does not lead"),
        (SAVE, ["record"], SAVE["record"].replace("KC", "QC"), "$.record", "0 has other cards"),
        (SAVE, ["start"], MIDWAY["start"], "$.record", "does not lead"),
        (MIDWAY, ["start"], to_dict(truc.view(table(TWO), None)), "$.start", "between rounds"),
        (MIDWAY, ["record"], None, "$.start", "no record"),
        (REMATCH, ["previous", "view"], MIDWAY["start"], "$.previous.view", "a finished game"),
        (REMATCH, ["previous", "view"], SEEN, "$.previous.view.rules", "not the table's"),
        (REMATCH, ["previous", "version"], 5, "$.previous.version", "before restarted"),
        (REMATCH, ["previous", "players"], [], "$.previous.players", "2 items"),
        (REMATCH, ["previous", "wins"], [0, 2], "$.previous.wins", "leaves out"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_found(data, path, wrong, place, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        from_dict(changed(data, path, wrong))
    assert caught.value.path == place
