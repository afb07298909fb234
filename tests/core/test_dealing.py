from collections import Counter
from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import truc
from tests.core.referee import strength
from tests.table import actions, random_game, table
from truc import Rules, testing
from truc._core.table import winner_of_draw


def taken(seed, purpose, number, count):
    """C2, word for word."""
    key = sha256(seed if isinstance(seed, bytes) else str(seed).encode()).digest()
    n = int.from_bytes(sha256(key + purpose + number.to_bytes(8, "big")).digest(), "big")
    cards, result = list(truc.DECK), []
    for _ in range(count):
        n, i = divmod(n, len(cards))
        result.append(cards.pop(i))
    return result


def first_hands(seed, **rules):
    return truc.apply(truc.new_game(Rules(**rules), seed=seed, dealer=0), truc.Deal(0)).hands


def chi_square(counts, cells):
    """How many standard deviations the counts are from even ones."""
    expected = sum(counts.values()) / cells
    total = sum((n - expected) ** 2 / expected for n in counts.values())
    total += (cells - len(counts)) * expected
    return (total - (cells - 1)) / (2 * (cells - 1)) ** 0.5


@given(st.integers() | st.text(st.characters(codec="utf-8")) | st.binary(), testing.rules())
def test_the_draw_follows_c2_and_r3(seed, rules):
    state, seats = truc.new_game(rules, seed=seed), list(range(rules.players))
    for number, attempt in enumerate(state.draw, 1):
        assert len(seats) > 1
        cards = dict(zip(seats, taken(seed, b"draw", number, len(seats)), strict=True))
        assert attempt == tuple(cards.get(seat) for seat in range(rules.players))
        best = max(strength(str(card), rules) for card in cards.values())
        seats = [seat for seat, card in cards.items() if strength(str(card), rules) == best]
    assert seats == [state.dealer] == [winner_of_draw(state.draw, rules)]


def test_a_tie_for_the_weakest_rank_leaves_out_the_seats_that_lost():
    draw = [["7C", "7D", "KC", "KD"], ["9C", "9D", None, None], ["9C", "10D", None, None]]
    cards = tuple(tuple(text and truc.Card.parse(text) for text in attempt) for attempt in draw)
    assert winner_of_draw(cards, Rules(players=4)) == 1


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        ("7C 8C / 7D 8D", "decided before attempt 2 .R3"),
        ("7C 7D", r"not decided: seats \[0, 1\].*R3"),
        ("7C 7D / 7C -", "attempt 2 of the draw must list 2 seats.*R3"),
        ("7C 8C -", "attempt 1 of the draw must list 2 seats"),
        ("7C 7C / 7C 8C", "repeated"),
    ],
)
def test_an_impossible_draw(draw, message):
    attempts = [attempt.split() for attempt in draw.split("/")]
    cards = tuple(tuple(None if t == "-" else truc.Card.parse(t) for t in a) for a in attempts)
    with pytest.raises(truc.TrucError, match=message):
        winner_of_draw(cards, Rules())


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("seed", range(5))
def test_every_deal_follows_c2(seed, players):
    for state in random_game(seed, players=players):
        if state.is_dealt and not state.history:
            cards = taken(seed, b"deal", state.round_number, 3 * players)
            hands = [sorted(cards[3 * s : 3 * s + 3], key=truc.DECK.index) for s in range(players)]
            assert list(map(list, state.hands)) == hands


def test_a_round_dealt_by_hand_counts():
    state = table("7H KC 9S / 8C KD JH", "0 truc, 1 give_up, 0 deal", seed=5)
    assert set(state.hands[0]) == set(taken(5, b"deal", 2, 3))


def test_a_seed_gives_the_same_cards_on_every_python():
    assert [" ".join(map(str, hand)) for hand in first_hands(7)] == ["JC QC KD", "10D QD 8H"]
    assert first_hands("7") == first_hands(b"7") == first_hands(np.int64(7)) == first_hands(7)


def test_without_a_seed_games_differ_and_get_128_bits(monkeypatch):
    assert truc.new_game(dealer=0) != truc.new_game(dealer=0)
    monkeypatch.setattr("os.urandom", bytes)
    assert truc.new_game() == truc.new_game(seed=bytes(16))


@pytest.mark.parametrize("seed", [1.5, True, (1,)])
def test_a_seed_of_the_wrong_type(seed):
    message = f"^seed must be an int, a str or bytes, not {type(seed).__name__}$"
    with pytest.raises(TypeError, match=message):
        truc.new_game(seed=seed)


def test_a_seed_that_is_no_text():
    with pytest.raises(truc.TrucError, match=r"UTF-8.*C2"):
        truc.new_game(seed="\ud800")


def test_deals_are_fair():
    deals = [first_hands(seed, players=4) for seed in range(6000)]
    for seat in range(4):
        assert chi_square(Counter(card for hands in deals for card in hands[seat]), 32) < 3
    pairs = Counter((a, b) for hands in deals for a in hands[0] for b in hands[3])
    assert abs(chi_square(pairs, 32 * 31)) < 4
    dealers = Counter(truc.new_game(Rules(players=4), seed=seed).dealer for seed in range(2000))
    assert chi_square(dealers, 4) < 3


def test_reseeding_changes_future_deals_only():
    state = table("7H KC 9S / 8C KD JH", "0 truc")
    other = truc.reseed(state, 9)
    assert other.hands == state.hands
    assert truc.view(other, 0) == truc.view(state, 0)
    for action in actions("1 give_up, 0 deal"):
        other = truc.apply(other, action)
    assert set(other.hands[0]) == set(taken(9, b"deal", 2, 3))
    assert truc.reseed(state) != truc.reseed(state)
