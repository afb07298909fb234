import copy
import pickle

import attrs
import numpy as np
import pytest
from hypothesis import given

import truc
from tests.table import table
from truc import Card, Rules, testing


def test_the_deck():
    ranks = ["7", "8", "9", "10", "J", "Q", "K", "A"]
    assert [str(card) for card in truc.DECK] == [rank + suit for suit in "CDHS" for rank in ranks]
    assert [Card.parse(str(card).lower()) for card in truc.DECK] == list(truc.DECK)


def test_cards_have_no_order():
    with pytest.raises(TypeError):
        sorted(truc.DECK)


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("10S", ["ts", "10 ♠", "♠10", "dix de pique", "10p", " Ten of Spades ", "10♠️"]),
        ("QH", ["D♥", "dame de cœur", "Dame coeur", "dh", "q♡"]),
        ("QD", ["DD", "D carreau", "dca"]),
        ("KC", ["roi de trèfle", "RT", "kc", "R♣"]),
        ("JD", ["V♦", "valet de carreau"]),
        ("AS", ["as", "as de pique", "AP"]),
    ],
)
def test_cards_as_people_type_them(card, spellings):
    assert {str(Card.parse(text)) for text in spellings} == {card}


@pytest.mark.parametrize("text", ["RC", "1H", "7K", "dame c"])
def test_an_ambiguous_card_says_why(text):
    with pytest.raises(truc.FormatError, match=r"is ambiguous: .+; write"):
        Card.parse(text)


@pytest.mark.parametrize("text", ["", "7", "6H", "7X", "7H 8C", "\x1b[2J", "7H" * 10_000])
def test_what_is_no_card(text):
    with pytest.raises(truc.FormatError, match="is not a card") as caught:
        Card.parse(text)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize(
    ("field", "value", "rule"),
    [
        ("players", 3, "R1"),
        ("longs_to_win", 0, "R12"),
        ("longs_to_win", 100, "R12"),
        ("smalls_per_long", 1, "R11"),
        ("smalls_per_long", 10, "R11"),
        ("top_rank", "A", "R2"),
        ("timing", "never", "R8"),
        ("lead_after_rotten", "dealer", "R6"),
        ("declarations", "on", "R17"),
    ],
)
def test_a_bad_house_rule(field, value, rule):
    with pytest.raises(truc.TrucError, match=rf"{field} must be .*{value}.*\({rule}\)"):
        Rules(**{field: value})


@pytest.mark.parametrize("rules", [{"players": "2"}, {"fortial": 1}, {"longs_to_win": True}])
def test_a_house_rule_of_the_wrong_type(rules):
    with pytest.raises(TypeError, match=next(iter(rules))):
        Rules(**rules)


def test_a_seat_may_be_a_numpy_integer_but_not_a_bool():
    assert type(truc.Truc(np.int64(1)).seat) is int
    assert truc.view(table("7H KC 9S / 8C KD JH"), np.int8(1)).seat == 1
    with pytest.raises(TypeError, match="bool"):
        truc.Truc(True)


def test_enums_print_as_their_words():
    assert f"{truc.Phase.DEAL} {truc.Ending.GIVEN_UP} {truc.Token.LONG!s}" == "deal given_up long"


@given(testing.states())
def test_values_are_frozen_slotted_hashable_and_picklable(state):
    seen = truc.view(state, 0)
    values = [state, seen, state.rules, state.score, *state.events, *state.tricks, *seen.actions]
    for value in values:
        twin = pickle.loads(pickle.dumps(value))
        assert (twin, hash(twin), type(twin)) == (value, hash(value), type(value))
        assert copy.deepcopy(value) == value
        assert not hasattr(value, "__dict__")
        assert len(repr(value)) < 300
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, attrs.fields(type(value))[0].name, None)


def test_errors_cross_processes():
    with pytest.raises(truc.IllegalActionError) as caught:
        truc.apply(truc.new_game(dealer=0), truc.Deal(1))
    for error in (caught.value, truc.FormatError("bad", line=3)):
        twin = pickle.loads(pickle.dumps(error))
        assert (str(twin), vars(twin)) == (str(error), vars(error))
        assert isinstance(twin, ValueError)


def test_reprs():
    state = table("7H KC 9S / 8C KD JH", "0 7H", longs=(1, 2), smalls=(0, 1))
    summary = "step=2 round=1 phase=play to_act=1 longs=1-2 smalls=0-1"
    assert repr(state) == f"<State {summary}>"
    assert repr(truc.view(state, 0)) == f"<View seat=0 hand=[KC 9S] {summary}>"
    assert "phase=over winner=1 " in repr(truc.forfeit(state, 0))
