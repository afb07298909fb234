"""From a seed to cards (C2), and the draw for the first dealer (R3).

Stored seeds must give the same cards for ever, so nothing here may change its results.
"""

from hashlib import sha256
from typing import SupportsIndex, TypeAlias

from truc._engine.rounds import Draw
from truc._scoring.hands import strength
from truc._values.arguments import integer, wrong_type
from truc._values.cards import DECK, HAND_SIZE, Card
from truc._values.errors import TrucError
from truc._values.rules import Rules

Seed: TypeAlias = SupportsIndex | str | bytes

_FRESH_SEED_BYTES = 16
_ALL_PLACES = bytes(range(len(DECK)))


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
    n = int.from_bytes(sha256(key + purpose + number.to_bytes(8)).digest())
    deck = bytearray(_ALL_PLACES)
    taken = []
    for size in range(len(DECK), len(DECK) - how_many, -1):
        n, i = divmod(n, size)
        taken.append(deck.pop(i))
    return taken


def shuffled_hands(key: bytes, round_number: int, players: int) -> tuple[bytes, ...]:
    """R4: three cards each, from a deck shuffled afresh for this round."""
    taken = _take(key, b"deal", round_number, HAND_SIZE * players)
    return tuple([bytes(sorted(taken[i : i + HAND_SIZE])) for i in range(0, len(taken), HAND_SIZE)])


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
