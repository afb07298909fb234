"""What a state and its views tell of a round, beyond what the conformance vectors hold."""

import re

import pytest

import truc
from tests.cases import FOUR, PAIRS, TIED, TWO, VOID
from tests.table import actions, table


@pytest.mark.parametrize(
    ("seat", "expected"), [(0, "0 7H, 0 7S, 0 9S, 0 truc, 0 pair"), (1, "1 truc, 1 brelan")]
)
def test_a_seat_is_shown_its_own_actions(seat, expected):
    state = table(PAIRS)
    seen = truc.view(state, seat)
    assert seen.actions == truc.legal_actions(state, seat) == actions(expected)
    assert (seen.seat, seen.hand, seen.to_act) == (seat, state.hands[seat], 0)


def test_a_spectator_follows_the_trick():
    played = "0 KH, 1 QD, 2 KS"
    seen = truc.view(table(FOUR, played), None)
    assert (seen.current_trick, seen.hand, seen.actions) == (actions(played), None, ())


def test_the_first_of_two_equal_partners_takes_the_trick():
    played = "0 KH, 1 QD, 2 KS, 3 JH"
    [trick] = table(FOUR, played).tricks
    assert (trick.plays, trick.winning_seat) == (actions(played), 0)


def test_the_draw_and_the_count_of_steps_outlast_a_round():
    state = first = truc.new_game(seed=7)
    dealer, other = first.dealer, 1 - first.dealer
    for action in truc.Deal(dealer), truc.Truc(dealer), truc.GiveUp(other):
        state = truc.apply(state, action)
    assert (state.step, state.draw, state.last_round.dealer) == (3, first.draw, dealer)


def test_a_void_round_has_no_token():
    result = table(TIED, VOID).last_round
    assert (result.winning_team, result.token) == (None, None)


@pytest.mark.parametrize("dealer", range(4))
@pytest.mark.parametrize(
    ("cards", "top_rank", "place"),
    [
        ("", "7", None),
        ("9H", "7", 0),
        ("KH QH", "7", 0),
        ("KH AH", "7", 1),
        ("KH KD", "7", None),
        ("KH QH KS", "7", 0),
        ("KH KD AH", "7", 2),
        ("QH KD KS", "7", None),
        ("7H 8H", "7", 0),
        ("7H 8H", "8", 1),
        ("KH QH 9H JH", "7", None),
    ],
)
def test_who_holds_the_trick_under_way(cards, top_rank, place, dealer):
    seats = [(dealer + 1 + each) % 4 for each in range(4)]
    played = dict(zip(seats, cards.split(), strict=False))
    spare = (str(card) for card in truc.DECK if str(card) not in played.values())
    hands = [f"{played.get(seat) or next(spare)} {next(spare)} {next(spare)}" for seat in range(4)]
    history = ",".join(f"{seat} {card}" for seat, card in played.items())
    state = table("/".join(hands), history, dealer=dealer, top_rank=top_rank)
    holder = None if place is None else seats[place]
    assert state.trick_holder == truc.view(state, None).trick_holder == holder


def test_a_truc_leaves_the_trick_with_its_holder_until_the_round_ends():
    assert table(TWO, "0 7H, 1 truc").trick_holder == 0
    assert table(TWO, "0 7H, 1 truc, 0 give_up").trick_holder is None


def test_cards_are_dealt_during_a_round_only():
    fortial = table(TWO, longs=(6, 0), smalls=(2, 0))
    during = [table(TWO), table(TWO, "0 truc"), fortial, truc.view(fortial, 1)]
    outside = [truc.new_game(), table(TWO, "0 truc, 1 give_up"), truc.forfeit(table(TWO), 0)]
    assert all(each.is_dealt for each in during)
    assert not any(each.is_dealt for each in outside)


@pytest.mark.parametrize("kind", [truc.State, truc.View])
def test_the_example_that_each_attribute_links_to_shows_it(kind):
    shown = re.findall(rf"\b{kind.__name__.lower()}\.(\w+)", kind.__doc__)
    assert {name for name in dir(kind) if name[0] != "_"} <= set(shown)
