"""From a seed to cards (C2), and the draw for the first dealer (R3).

Stored seeds must give the same cards for ever, so nothing here may change its results.
"""

from hashlib import sha256
from math import prod
from typing import SupportsIndex, TypeAlias

from truc._engine.rounds import Draw
from truc._scoring.hands import strength
from truc._scoring.tricks import MOST_SEATS
from truc._values.arguments import integer, wrong_type
from truc._values.cards import DECK, HAND_SIZE, Card
from truc._values.errors import TrucError
from truc._values.rules import Rules

Seed: TypeAlias = SupportsIndex | str | bytes

_FRESH_SEED_BYTES = 16
_ALL_PLACES = tuple(range(len(DECK)))
_from_bytes = int.from_bytes

# By how many cards are taken: the deck's size before each, and the orders they can come in.
# Only the remainder by that count decides the cards, and it is much quicker to divide.
_DECK_SIZES = tuple(tuple(range(len(DECK), len(DECK) - n, -1)) for n in range(len(DECK)))
_ORDERINGS = tuple(prod(sizes) for sizes in _DECK_SIZES)
#: By players: which of the cards taken go to each seat.
_SHARES = tuple(
    tuple(slice(seat * HAND_SIZE, (seat + 1) * HAND_SIZE) for seat in range(players))
    for players in range(MOST_SEATS + 1)
)


def key_from(seed: Seed | None) -> bytes:
    """C2: the key is the SHA-256 of the seed."""
    if seed is None:
        import secrets  # Slow to import, and a seeded game never needs it.

        seed = secrets.token_bytes(_FRESH_SEED_BYTES)
    if isinstance(seed, bytes | bytearray):
        return sha256(seed).digest()
    try:
        text = seed if isinstance(seed, str) else str(integer(seed, "seed"))
        return sha256(text.encode()).digest()
    except TypeError:
        raise wrong_type("seed", "an int, a str or bytes", seed) from None
    except ValueError:
        raise TrucError("the seed cannot be written as UTF-8 text: give it as bytes (C2)") from None


def _take(key: bytes, purpose: bytes, number: int, how_many: int) -> list[int]:
    """C2: the places in ``DECK`` of the first cards of one shuffle."""
    n = _from_bytes(sha256(key + purpose + number.to_bytes(8)).digest()) % _ORDERINGS[how_many]
    deck = list(_ALL_PLACES)
    taken = []
    for size in _DECK_SIZES[how_many]:
        taken.append(deck.pop(n % size))
        n //= size
    return taken


def shuffled_hands(key: bytes, round_number: int, players: int) -> tuple[bytes, ...]:
    """R4: three cards each, from a deck shuffled afresh for this round."""
    taken = _take(key, b"deal", round_number, HAND_SIZE * players)
    hands: tuple[bytes, ...] = ()
    for share in _SHARES[players]:
        hand = taken[share]
        hand.sort()
        hands += (bytes(hand),)
    return hands


def strongest_seats(attempt: tuple[Card | None, ...], rules: Rules) -> list[int]:
    """R3: the seats that drew the strongest rank in one attempt."""
    strengths = [0 if card is None else strength(card, rules) for card in attempt]
    return [seat for seat, value in enumerate(strengths) if value == max(strengths)]


def draw_for_dealer(key: bytes, rules: Rules) -> tuple[Draw, int]:
    """R3: the strongest card deals, and those tied for it draw again."""
    draw: Draw = ()
    seats = list(range(rules.players))
    while len(seats) > 1:
        drawn = dict(zip(seats, _take(key, b"draw", len(draw) + 1, len(seats)), strict=True))
        attempt = tuple(DECK[drawn[s]] if s in drawn else None for s in range(rules.players))
        draw += (attempt,)
        seats = strongest_seats(attempt, rules)
    return draw, seats[0]
