"""What earlier releases stored still opens whole. The samples and these values never change."""

import json
from pathlib import Path

import pytest

import truc
from tests.cases import TWO
from tests.table import actions, table
from truc import encoding, host, record, strategy

SAMPLES = Path(__file__).parent / "samples"


def loaded(name):
    return truc.from_dict(json.loads((SAMPLES / name).read_bytes()))


def words(hands):
    return " / ".join(" ".join(map(str, hand)) for hand in hands)


def test_state_1():
    state = loaded("state-1.json")
    assert state.rules == truc.Rules(players=4, longs_to_win=3, top_rank="8")
    assert (state.step, state.round_number, state.score) == (53, 7, truc.Score((2, 1)))
    assert words(state.hands) == "QC 10D KS / 7D KD JH / JD 9H 9S / QD AD"
    assert state.history == actions("3 10S, 0 truc, 3 give_up")
    for action in actions("1 give_up, 3 deal"):
        state = truc.apply(state, action)
    assert words(state.hands) == "JC 8S 9S / 8D 8H AS / 10C QD 7S / 10D AD QH"


def test_view_1():
    assert loaded("view-1.json") == truc.view(loaded("state-1.json"), 1)


@pytest.mark.parametrize("name", ["view-1-forfeit.json", "view-1-by-forfeit.json"])
def test_view_1_after_a_forfeit(name):
    seen = loaded(name)
    assert (seen.seat, seen.forfeited, seen.events) == (0, 1, (truc.GameEnded(0, by_forfeit=True),))


def test_turn_1():
    turn = loaded("turn-1.json")
    rules = {"answer_order": "caller", "declarations": "truc", "lead_after_rotten": "last_top"}
    hands = "KH 7C 9S / QD 8C 10S / KS AC JD / JH AD 10C"
    assert (turn.state, turn.seat) == (table(hands, "0 KH", seed=5, **rules), 3)


def test_record_1_as_json():
    game = loaded("record-1.json")
    assert dict(game.headers) == {"Event": 'Soirée "Trut"', "Player0": "Ana"}
    assert words(game.rounds[1].hands) == "7C 7D JS / 7H JH None"
    *_, last = record.replay(game)
    assert (last.step, last.forfeited, last.score) == (22, 1, truc.Score((0, 0), (1, 2)))


def test_sheet_1():
    sheet = loaded("sheet-1.json")
    assert sheet.rules == truc.Rules(players=4, longs_to_win=3)
    assert (sheet.score, sheet.dealer) == (truc.Score((2, 0), (2, 1)), 3)
    assert " ".join(each.ending for each in sheet.rounds) == "tricks void given_up tricks passed"


def test_encoding_1():
    ones = [place for place, bit in enumerate(encoding.encode_view(loaded("view-1.json"))) if bit]
    assert " ".join(map(str, ones)) == (
        "0 6 10 11 19 30 36 42 55 60 62 65 73 76 81 83 87 94 95 205 500 502 512 514 522 527"
    )


def test_record_1():
    with (SAMPLES / "record-1.truc").open("rb") as file:
        whole, forfeited, unfinished = games = list(record.read_all(file))
    assert dict(whole.headers) == {
        "Event": 'Soirée "Trut" à Niort',
        "Player0": "Ana",
        "Score": "not the score",
    }
    assert truc.view(list(record.replay(whole))[53], 1) == loaded("view-1.json")
    assert [list(record.replay(game))[-1].step for game in games] == [71, 12, 4]
    assert (forfeited.forfeited, unfinished.score) == (1, truc.Score((6, 2), (2, 0)))


def test_record_1_with_headers_that_look_like_settings():
    game = record.read((SAMPLES / "record-1-headers.truc").read_bytes())
    assert dict(game.headers) == {
        "Scores": "longs 3-2",
        "Result": "0-7",
        "answer_order": "caller",
        "Note": "answer_order=caller",
        "Rule": "be on time",
        "Player0": "1",
        "Player1": "Round",
    }
    assert (game.rules, game.score) == (truc.Rules(longs_to_win=1), truc.Score())
    assert game.rounds[0].actions == actions("1 10D, 0 KC, 0 truc, 1 accept, 0 AS, 1 KS")


def test_record_1_with_its_result_and_in_french():
    with (SAMPLES / "record-1-result.truc").open("rb") as file:
        english, french, forfeited = record.read_all(file)
    assert english == french
    assert (french.rules.declarations, french.rules.answer_order) == ("truc", "caller")
    assert list(record.replay(french))[-1].score == truc.Score((2, 1))
    assert (dict(forfeited.headers), forfeited.forfeited) == ({"Result": "remise"}, 0)


def test_save_1():
    game = truc.from_dict(json.loads((SAMPLES / "save-1.json").read_bytes()))
    assert [seat.bot for seat in game.seats] == [None, "heuristic"]
    assert (game.state.step, len(game.record.rounds)) == (29, 7)


def test_save_1_with_a_skill():
    game = truc.from_dict(json.loads((SAMPLES / "save-1-skill.json").read_bytes()))
    assert [(seat.bot, seat.skill) for seat in game.seats] == [(None, 1), ("expert", 0.25)]


def test_record_1_with_changes_of_player_as_json():
    person, stand_in, rex = (record.Player(*each) for each in [["Bo"], ["Bo", True], ["Rex", True]])
    assert loaded("record-1-changes.json").changes == (
        record.Change(2, 1, person, stand_in),
        record.Change(3, 1, stand_in, rex),
    )


def test_save_1_of_a_rematch_with_a_front_end_s_bot():
    game = loaded("save-1-rematch.json")
    assert game.seats == (host.Seat("Zoé"), host.Seat("Rex", "mine:Bot"))
    assert (game.version, game.wins, game.record) == (8, (2, 0), loaded("record-1-changes.json"))
    assert [view.winner for view in host.since(game, 0, 3)] == [0, None]
    assert [view.winner for view in host.since(game, 0, 4)] == [None]
    (_, players), *_ = host.log(game, 0, host.begin(truc.new_game(), game.seats))
    assert players == (record.Player("Zoé"), record.Player("Bo", bot=True))


@pytest.mark.parametrize(
    "name", ["state-1", "view-1", "turn-1", "record-1", "sheet-1", "save-1-table"]
)
def test_a_value_with_nothing_new_is_written_with_the_same_fields(name):
    data = json.loads((SAMPLES / f"{name}.json").read_bytes())
    assert list(truc.to_dict(truc.from_dict(data))) == list(data)


@pytest.mark.parametrize("version", [1, 2])
def test_strategy(version):
    """The sample has the questions of a small game's first card."""
    solution = strategy.load(SAMPLES / f"strategy-{version}.strategy")
    assert solution.win_probability(truc.Score(), dealer=0, team=0) == 0.523
    advice = solution.advice(truc.view(table(TWO, longs_to_win=1, smalls_per_long=2), 0))
    chances = [advice[action] for action in actions("0 9S, 0 KC, 0 7H")]
    assert chances == pytest.approx([0.1098, 0.2699, 0.6202], abs=1e-4)


def test_strategy_for_four_1():
    """The sample has the facts of one position, so their wording is held too."""
    solution = strategy.load(SAMPLES / "strategy-four-1.strategy")
    hands = "KC QD 10S / 8H QS AD / AS JD 9H / 7H 9S KD"
    state = table(hands, "0 KC, 2 truc, 1 give_up, 3 accept", smalls=(1, 0))
    advice = solution.advice(truc.view(state, 1))
    chances = [advice.get(action, 0) for action in actions("1 8H, 1 QS, 1 AD")]
    assert chances == pytest.approx([0, 0.945, 0.055], abs=1e-4)
