import json
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import truc
from tests.cases import FOUR, TWO, WON
from tests.json.values import changed, through_text, values_in
from tests.table import random_game, recorded, table
from truc import FormatError, from_dict, host, scoresheet, testing, text, to_dict
from truc.turns import Turn


@given(testing.states())
def test_round_trip(state):
    for value in values_in(state):
        assert from_dict(through_text(value), type(value)) == value


@settings(max_examples=15)
@given(testing.games())
def test_a_game_can_be_saved_at_any_step(game):
    assert [from_dict(through_text(state)) for state in game] == list(game)


def test_a_saved_game_goes_on_identically_in_another_process():
    code = """
import json, sys, truc
state = truc.from_dict(json.load(sys.stdin))
for turn in range(200):
    if actions := truc.legal_actions(state):
        state = truc.apply(state, actions[turn % len(actions)])
print(json.dumps(truc.to_dict(state)))
"""
    state = table(FOUR, "0 KH, 2 truc, 1 give_up", seed=2**200)
    saved = json.dumps(to_dict(state))
    output = subprocess.check_output([sys.executable, "-c", code], input=saved, text=True)
    for turn in range(200):
        if actions := truc.legal_actions(state):
            state = truc.apply(state, actions[turn % len(actions)])
    assert from_dict(json.loads(output)) == state


SECOND_ROUND = truc.deal(table(TWO, WON), [hand.split() for hand in TWO.split("/")])
STATE = truc.apply(SECOND_ROUND, truc.Play(1, "8C"))


@pytest.mark.parametrize(
    ("path", "value", "place", "cause"),
    [
        (["format"], 2, "$.format", "newer"),
        (["colour"], "red", "$.colour", "no such field"),
        (["dealt_hands", 0], ["8C", "KC", "9S"], "$.dealt_hands", "repeated"),
        (["dealt_hands", 1], ["8C"], "$.dealt_hands[1]", "3 cards, not 1"),
        (["dealt_hands", 1, 0], "6C", "$.dealt_hands[1][0]", "not a card"),
        (["score", "smalls"], [3, 0], "$.score", "impossible"),
        (["score", "smalls"], [1, 0], "$.score", "last_round leaves"),
        (["history", 0, "seat"], 0, "$.history[0]", "another player's turn"),
        (["last_round", "winning_team"], 0, "$.last_round.winning_team", "does not follow"),
        (["rules", "players"], 3, "$.rules.players", "2 or 4"),
        (["step"], 3, "$.step", "number of steps"),
        (["dealer"], 1, "$.dealer", "R4"),
        (["key"], "abc", "$.key", "hexadecimal"),
        (["forfeited"], 0, "$.dealt_hands", "game is over"),
        (["history"], [{}] * 10**6, "$.history", "limited to 100"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_state(path, value, place, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        from_dict(changed(to_dict(STATE), path, value))
    assert caught.value.path == place


def test_a_view_that_no_cards_could_give_is_refused():
    data = to_dict(truc.view(table("7H 7C 9S / 8C 8D 8H", "1 brelan, 0 9S, 1 8C"), 0))
    with pytest.raises(FormatError):
        from_dict(changed(data, ["hand"], ["8D", "8H"]))


def test_a_loaded_round_is_told_as_the_original_is():
    state = table(TWO, "0 truc, 1 accept, " + WON, smalls=(2, 2))
    sheet = scoresheet.begin(state.rules, score=state.last_round.score_before)
    for value in state, truc.view(state, 1), scoresheet.add(sheet, "tricks", 0, truc=True):
        told = [text.describe(event) for event in value.events]
        assert [text.describe(event) for event in from_dict(through_text(value)).events] == told
        assert "2 smalls" in " ".join(told)


def test_whole_numbers_may_have_a_point():
    assert from_dict(json.loads(json.dumps(to_dict(STATE)), parse_int=float)) == STATE
    with pytest.raises(FormatError, match="not a decimal number"):
        from_dict({"type": "Truc", "seat": 0.5})


def test_expected_refuses_other_types():
    assert from_dict({"type": "Play", "seat": 0, "card": "7h"}, truc.Action) == truc.Play(0, "7H")
    with pytest.raises(FormatError, match=r"\$.type: expected Deal or .*not 'State'"):
        from_dict(to_dict(STATE), truc.Action)
    with pytest.raises(TypeError):
        from_dict({}, dict)
    with pytest.raises(TypeError):
        to_dict({})


def test_deep_and_circular_data_is_refused():
    data = {"type": "Acted"}
    data["action"] = data
    deep = []
    for _ in range(100_000):
        deep = [deep]
    for bad in (data, deep, changed(to_dict(STATE), ["draw"], deep)):
        with pytest.raises(FormatError):
            from_dict(bad)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["type", "seat", ""]), inner),
    max_leaves=5,
)


@given(JSON)
def test_any_json_is_refused_with_a_format_error(data):
    with pytest.raises(FormatError):
        from_dict(data)


def places(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key), data[key]
            yield from places(data[key], (*path, key))


def test_a_mutated_document_is_refused_or_is_a_sound_value():
    rng, outcomes = Random(0), set()
    states = random_game(1, players=4, longs_to_win=1) + random_game(2, longs_to_win=2)
    documents = [to_dict(value) for state in states for value in values_in(state)[:3]]
    documents += [to_dict(event) for state in states for event in state.events[1:]]
    sheet = scoresheet.add(scoresheet.begin(truc.Rules()), "tricks", 1, truc=True)
    kept = recorded(random_game(2, longs_to_win=1), {"Event": "Niort"})
    hosted = host.begin(states[-3], [host.Seat("Ana"), host.Seat("Bo", "expert", 0.5)])
    games = Turn.first(states[3]), kept, scoresheet.add(sheet, "void", None), hosted
    documents += [to_dict(game) for game in games] * 15
    odd = [None, True, -1, 0, 1, 2, 3, 10**30, 1.0, float("nan"), "", "7H", "\ud800", [], {}]
    for _ in range(3000):
        data = rng.choice(documents)
        found = list(places(data))
        path, old = rng.choice(found)
        alike = [value for _, value in found if type(value) is type(old)]
        try:
            value = from_dict(changed(data, path, rng.choice(rng.choice([odd, alike]))))
        except FormatError as error:
            outcomes.add(error.path[0])
            continue
        outcomes.add("read")
        assert from_dict(through_text(value)) == value
        if isinstance(value, truc.View):
            assert truc.view(truc.sample_state(value, rng), value.seat) == value
    assert outcomes == {"$", "read"}
