from functools import reduce

import pytest
from hypothesis import given

import truc
from tests.cases import FOUR, PAIRS, TWO
from tests.table import action, table
from truc import TrucError, testing
from truc.turns import Turn, may_wait, offers, play


def asked(state, *choices):
    """The seat that has the word at first, and after each choice."""
    turns = [Turn.first(state)]
    for choice in choices:
        turns.append(turns[-1].after(choice and action(choice)))
    return [turn.seat for turn in turns]


def test_waiting_seats_are_offered_the_word_clockwise_before_each_card():
    assert asked(table(FOUR), None, None, None, "0 KH", None) == [1, 2, 3, 0, 2, 3]


def test_a_seat_that_declares_is_asked_again():
    assert asked(table(PAIRS), "1 brelan", None, "0 pair", "0 7H") == [1, 1, 0, 0, 0]


def test_the_offers_start_over_after_an_accepted_truc():
    assert asked(table(FOUR), None, "2 truc", "1 accept", None) == [1, 2, 1, 1, 2]


def test_nobody_is_offered_what_the_table_knows_it_cannot_say():
    assert offers(table(TWO, timing="own_turn")) == (0,)
    assert offers(table(TWO, "0 truc, 1 accept, 0 7H")) == (1,)
    assert offers(table(TWO, "0 truc, 1 accept", declarations="off")) == (0,)


def test_a_seat_that_is_not_asked_has_no_wait_to_choose():
    def waiting(state):
        return [seat for seat in (None, 0, 1) if may_wait(truc.view(state, seat))]

    assert waiting(table(TWO)) == [1]
    assert waiting(table(TWO, timing="own_turn")) == waiting(truc.forfeit(table(TWO), 0)) == []


@given(testing.states())
def test_a_turn_and_its_view_agree_on_waiting(state):
    for seat in offers(state):
        assert Turn(state, seat).may_wait == may_wait(truc.view(state, seat))


def test_offers_never_give_a_pair_away():
    with_pair, without = (table(hands, "0 truc, 1 accept") for hands in (PAIRS, TWO))
    assert truc.legal_actions(with_pair, 1)
    assert not truc.legal_actions(without, 1)
    assert offers(with_pair) == offers(without) == (1, 0)
    assert may_wait(truc.view(with_pair, 1)) is may_wait(truc.view(without, 1)) is True


@given(testing.states())
def test_every_seat_that_can_act_gets_the_word(state):
    assert {action.seat for action in truc.legal_actions(state)} <= set(offers(state))


def test_a_player_can_neither_stall_nor_act_for_another():
    turn = Turn.first(table(TWO))
    with pytest.raises(TrucError, match="seat 0 cannot wait"):
        reduce(Turn.after, [None, None], turn)
    for card in ("7H", "AS"):
        with pytest.raises(TrucError, match="seat 1 has the word, not seat 0"):
            turn.after(truc.Play(0, card))


@pytest.mark.parametrize(
    ("state", "seat"),
    [
        (table(TWO), 3),
        (table(TWO), -1),
        (table(TWO), None),
        (table(TWO, timing="own_turn"), 1),
        (table(FOUR, "0 truc"), 3),
        (truc.forfeit(table(TWO), 0), 0),
    ],
)
def test_a_seat_that_cannot_have_the_word_is_refused(state, seat):
    with pytest.raises(TrucError, match=rf"seat {seat} cannot have the word.*\(C1\)"):
        Turn(state, seat)


def test_a_turn_is_of_a_state_and_a_number():
    for state, seat in (truc.view(table(TWO), 0), 0), (table(TWO), "0"), (table(TWO), True):
        with pytest.raises(TypeError):
            Turn(state, seat)


def test_speaking_without_the_word():
    turn = Turn.first(table(PAIRS)).after(None)
    assert turn.interrupt(action("1 brelan")).seat == 0
    assert turn.interrupt(action("1 truc")).state.phase == "answer"


def test_the_driver_lets_no_player_try_another_s_cards():
    def prying(view):
        return truc.Play(0, "7H")

    with pytest.raises(TrucError, match="seat 1 has the word, not seat 0"):
        next(play(table(TWO), [prying, prying]))


def test_the_driver_shows_each_player_its_own_view():
    def player(seat):
        def choose(view):
            assert view.seat == seat
            return view.actions[0] if view.to_act == seat else None

        return choose

    states = list(play(truc.new_game(truc.Rules(players=4), seed=1), list(map(player, range(4)))))
    assert [state.step for state in states] == list(range(1, len(states) + 1))
    assert states[-1].is_over
    with pytest.raises(TrucError, match="2 seats, not 1"):
        play(truc.new_game(), [player(0)])
