"""Nothing that a seat is given depends on a card that it may not know."""

import pickle
import re
from collections import Counter
from functools import reduce
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import truc
from tests.core.lookalikes import lookalikes
from tests.core.test_dealing import chi_square
from tests.table import every_action, table
from truc import Play, testing, turns

SEATS = st.sampled_from([0, 1, 2, 3, None])


def at_table(state, seat):
    return None if seat is None else seat % state.rules.players


def response(state, action):
    try:
        return truc.view(truc.apply(state, action), None)
    except truc.IllegalActionError as error:
        return repr((error, vars(error)))


@given(testing.states(), SEATS, st.randoms(use_true_random=True))
def test_states_that_differ_in_secrets_look_alike(state, seat, rng):
    seat = at_table(state, seat)
    seen = truc.view(state, seat)
    other = truc.sample_state(seen, rng)
    assert truc.view(other, seat) == seen
    assert truc.to_dict(truc.view(other, seat)) == truc.to_dict(seen)
    assert repr(other) == repr(state)
    assert turns.offers(other) == turns.offers(state) == turns.offers(seen)
    # A sample is a real state: its history can be played from its hands.
    assert truc.from_dict(truc.to_dict(other)) == other
    for action in every_action(state.rules.players):
        if action.seat == seat and not isinstance(action, truc.Deal):
            assert response(other, action) == response(state, action)


def test_lookalikes_give_a_seat_the_same_view_and_the_same_refusals():
    def given_to(seat, state):
        seen = truc.view(state, seat)
        tried = [a for a in every_action(state.rules.players) if a.seat == seat]
        answers = [response(state, action) for action in tried]
        return (
            seen,
            turns.may_wait(seen),
            None if seat is None else truc.legal_actions(state, seat),
            answers,
        )

    for seat, first, second in lookalikes():
        assert given_to(seat, first) == given_to(seat, second)


def test_a_state_keeps_its_secrets_in_its_hands_alone():
    def shown(state):
        names = [name for name in dir(state) if name[0] != "_" and name != "hands"]
        return str(state), repr(state), [getattr(state, name) for name in names]

    for _, first, second in lookalikes():
        assert shown(first) == shown(second)
    # A debugger or a test's report prints a state's fields, and Jupyter looks for a hook.
    assert not re.search("key|held", repr(first._secret))
    assert not [name for name in dir(first) if name.startswith("_repr_")]


def test_a_refusal_carries_no_state_and_a_wrong_type_is_not_shown():
    state = table("7H KC 9S / 8C KD JH")
    with pytest.raises(truc.IllegalActionError) as caught:
        truc.apply(state, Play(0, "AS"))
    assert bytes.fromhex(truc.to_dict(state)["key"]) not in pickle.dumps(caught.value)
    with pytest.raises(TypeError, match=r"not tuple$"):
        truc.apply(state, truc.legal_actions(state))


def test_only_a_view_is_sampled_from():
    with pytest.raises(TypeError, match="must be a View"):
        truc.sample_state(table("7H KC 9S / 8C KD JH"), Random(0))


@given(testing.states(), SEATS)
def test_a_view_holds_no_hidden_card_and_no_key(state, seat):
    seen = truc.view(state, at_table(state, seat))
    rounds = (state, state.last_round or state)
    known = {a.card for each in rounds for a in each.history if isinstance(a, Play)}
    known |= {*(seen.hand or ()), *(card for attempt in state.draw for card in attempt)}
    shown = repr((truc.to_dict(seen), seen, state, state.events))
    assert set(re.findall(r"\b(?:10|[789JQKA])[CDHS]\b", shown)) <= set(map(str, known))
    assert bytes.fromhex(truc.to_dict(state)["key"]) not in pickle.dumps(seen)
    assert not hasattr(seen, "hands")


def test_the_opponents_of_a_fortial_look_only_after_its_truc():
    hands = "KH 7C 9S / QD 8C 10S / KS AC JD / JH AD 10C"
    for history, looking in [("", [0, 2]), ("0 pass", [0, 2]), ("0 pass, 2 truc", [0, 1, 2, 3])]:
        state = table(hands, history, longs=(6, 0), smalls=(2, 0))
        assert [seat for seat in range(4) if truc.view(state, seat).hand is not None] == looking


def test_a_spectator_has_no_hand_and_no_action():
    seen = truc.view(table("7H KC 9S / 8C KD JH"), None)
    assert (seen.seat, seen.hand, seen.actions) == (None, None, ())


def sampled(state, seat, count):
    rng, seen = Random(1), truc.view(state, seat)
    return [truc.sample_state(seen, rng) for _ in range(count)]


def test_samples_do_not_favour_the_true_cards():
    samples = sampled(table("7H KC 9S / 8C KD JH", "0 7H, 1 JH"), 0, 8000)
    assert abs(chi_square(Counter(state.hands[1] for state in samples), 28 * 27 // 2)) < 3.5
    assert len({truc.to_dict(state)["key"] for state in samples[:50]}) == 50


def test_a_blind_seat_s_own_hand_is_sampled_too():
    samples = sampled(table("7H KC 9S / 8C KD JH", longs=(6, 0), smalls=(2, 0)), 1, 3000)
    assert chi_square(Counter(card for state in samples for card in state.hands[1]), 32) < 3


def test_samples_are_even_among_the_hands_that_fit_a_declaration():
    state = table("7H 7C 9S / 8C 8D JH", "1 pair, 0 7H, 1 JH")
    jack = truc.Card.parse("JH")
    unseen = [card for card in truc.DECK if str(card) not in ("7H", "7C", "9S", "JH")]
    fitting = {two for two in combinations(unseen, 2) if truc.combination([*two, jack]) == "pair"}
    counts = Counter(sample.hands[1] for sample in sampled(state, 0, 5000))
    assert set(counts) == fitting
    assert abs(chi_square(counts, len(fitting))) < 3.5


def test_four_brelans_are_sampled():
    state = table("7H 7C 7S / 8C 8D 8H / 9C 9D 9H / KC KD KH")
    state = reduce(truc.apply, [truc.Declare(seat, "brelan") for seat in range(4)], state)
    for sample in sampled(state, None, 20):
        assert {truc.combination(hand) for hand in sample.hands} == {"brelan"}


@given(testing.games())
def test_a_seat_is_offered_the_word_just_when_a_pair_in_its_hand_would_let_it_speak(game):
    for state in game:
        for seat in range(state.rules.players) if state.phase == "play" else ():
            # A false declaration is the one refusal here that depends on the cards held.
            answers = [response(state, a) for a in (truc.Truc(seat), truc.Declare(seat, "pair"))]
            might = any(isinstance(a, truc.View) or "false_declaration" in a for a in answers)
            assert (seat in turns.offers(state)) is (might or seat == state.to_act)
