"""What a host does, and how its mistakes and the players' are refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import truc
from tests.table import action, table
from truc import IllegalActionError, Rules, Score, TrucError, testing

HANDS = "7H 7S 9S / 8C KD JH"
NEW = truc.new_game(seed=0, dealer=1)


def test_a_new_game():
    assert (NEW.step, NEW.round_number, NEW.phase, NEW.to_act) == (0, 1, "deal", 1)
    assert NEW.score.longs == NEW.score.smalls == (0, 0)
    assert (NEW.rules, NEW.score, NEW.draw, NEW.last_round) == (Rules(), Score(), (), None)


@given(testing.states(), st.integers(0, 1))
def test_a_forfeit(state, team):
    if state.is_over:
        with pytest.raises(IllegalActionError, match="the game is over") as caught:
            truc.forfeit(state, team)
        assert (caught.value.reason, caught.value.rule) == ("game_over", "R12")
        return
    ended = truc.forfeit(state, team)
    assert (ended.is_over, ended.winner, ended.forfeited) == (True, 1 - team, team)
    assert (ended.step, ended.events) == (
        state.step + 1,
        (truc.GameEnded(1 - team, by_forfeit=True),),
    )
    for name in ("score", "last_round", "round_number", "dealer", "draw"):
        assert getattr(ended, name) == getattr(state, name)
    assert ended.history == truc.legal_actions(ended) == ()
    assert not any(ended.hands)
    assert truc.to_dict(ended)["key"] == truc.to_dict(state)["key"]


@pytest.mark.parametrize(
    ("state", "reason", "rule"),
    [(table(HANDS), "wrong_phase", "R4"), (truc.forfeit(NEW, 0), "game_over", "R12")],
)
def test_dealing_at_the_wrong_time(state, reason, rule):
    with pytest.raises(IllegalActionError, match=r"Deal\(seat=1\)") as caught:
        truc.deal(state, [hand.split() for hand in HANDS.split("/")])
    assert (caught.value.reason, caught.value.rule) == (reason, rule)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: truc.new_game(dealer=2), "no seat 2: dealer must be from 0 to 1 .R1"),
        (lambda: truc.new_game(score=Score((7, 0))), "game is over.*R12"),
        (lambda: truc.new_game(score=Score(smalls=(3, 0))), "impossible.*R11"),
        (lambda: truc.deal(NEW, [["7H", "8H", "9H"]]), "2 hands, not 1 .R4"),
        (lambda: truc.deal(NEW, [["7H", "8H", "9H"], ["7S"]]), "3 cards, not 1 .R4"),
        (lambda: truc.deal(NEW, [["7H", "8H", "9H"], ["7S", "8S", "9H"]]), "^a card is rep.*R2"),
        (lambda: truc.forfeit(NEW, 2), "no team 2"),
        (lambda: truc.view(NEW, 2), "no seat 2"),
        (lambda: truc.legal_actions(NEW, -1), "no seat -1"),
    ],
)
def test_bad_values(call, message):
    with pytest.raises(TrucError, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda seen: truc.apply(seen, truc.Deal(1)),
        lambda seen: truc.legal_actions(seen),
        lambda seen: truc.view(seen, 0),
        lambda seen: truc.deal(seen, []),
        lambda seen: truc.forfeit(seen, 0),
        lambda seen: truc.reseed(seen),
    ],
)
def test_a_view_is_not_a_state(call):
    with pytest.raises(TypeError, match=r"^state must be a State, not View$"):
        call(truc.view(NEW, 0))


def test_other_wrong_types():
    with pytest.raises(TypeError, match=r"^action must be an Action.*not str$"):
        truc.apply(NEW, "deal")
    with pytest.raises(TypeError, match=r"^hands must be a sequence, not str$"):
        truc.deal(NEW, HANDS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "1 8C",
            "Play(seat=1, card='8C') is refused: it is another player's turn; "
            "the game waits for seat 0 in phase play (R5)",
        ),
        (
            "0 accept",
            "Accept(seat=0) is refused: that cannot be done at this point of the round; "
            "the game waits for seat 0 in phase play (R9)",
        ),
        ("0 8C", "Play(seat=0, card='8C') is refused: that card is not in the player's hand (R5)"),
        ("0 brelan", "Declare(seat=0) is refused: a declaration must be true (R17)"),
    ],
)
def test_a_refusal_names_the_cause_and_the_rule(text, message):
    with pytest.raises(IllegalActionError) as caught:
        truc.apply(table(HANDS), action(text))
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("state", "text", "reason"),
    [
        (truc.forfeit(NEW, 0), "9 truc", "game_over"),
        (NEW, "9 truc", "no_such_seat"),
        (NEW, "0 truc", "wrong_phase"),
        (table(HANDS, "0 truc, 1 accept", timing="own_turn"), "1 truc", "not_your_turn"),
        (
            table(HANDS, "0 truc, 1 accept, 0 7H, 1 JH, 0 9S, 1 KD, 1 8C"),
            "1 truc",
            "already_called",
        ),
        (table(HANDS, "0 9S", declarations="off"), "0 brelan", "declarations_off"),
        (table(HANDS, "0 pair, 0 9S"), "0 brelan", "already_declared"),
        (table(HANDS, "0 9S"), "0 brelan", "too_late_to_declare"),
    ],
)
def test_the_first_reason_that_applies_is_given(state, text, reason):
    with pytest.raises(IllegalActionError) as caught:
        truc.apply(state, action(text))
    assert caught.value.reason == reason
