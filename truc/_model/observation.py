"""Version 2 of the encoding: the number of each action, and where each fact lies in an observation.

``truc.encoding.v2`` is its public face. Batch play and the solver encode their tables from the
same places. Trained models depend on every number here, so none may change.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import prod
from types import MappingProxyType

from attrs import frozen

from truc._core.actions import Accept, Action, Combination, Deal, Declare, GiveUp, Pass, Play, Truc
from truc._core.cards import Rank
from truc._core.round import Kind, Phase
from truc._core.rules import Rules
from truc._core.score import Score
from truc._core.state import Seated, View
from truc._core.table import HAND_SIZE, strength_of, team_of

#: Action ``n`` plays a card of strength ``n + 1``, for each ``n`` below this.
STRENGTH_COUNT = 8
#: The next actions: what a seat can say during a round.
SPOKEN = ("truc", "accept", "give_up", "pass", "pair", "brelan")
ACTION_NAMES = (*(f"play_{n + 1}" for n in range(STRENGTH_COUNT)), *SPOKEN, "wait", "deal")
#: What the actions after the cards are: a kind, a combination to declare, or None for waiting.
_MEANINGS = (Truc, Accept, GiveUp, Pass, Combination.PAIR, Combination.BRELAN, None, Deal)
NUMBERS: Mapping[Kind | Combination | None, int] = MappingProxyType(
    {meaning: number for number, meaning in enumerate(_MEANINGS, STRENGTH_COUNT)}
)
WAIT = NUMBERS[None]


def number_of(action: Action | None, rules: Rules) -> int:
    """An action's place in ``ACTION_NAMES``. None is waiting."""
    if isinstance(action, Play):
        return strength_of(action.card.rank, rules) - 1
    if isinstance(action, Declare):
        return NUMBERS[action.combination]
    return WAIT if action is None else NUMBERS[type(action)]


def action_of(number: int, seat: int) -> Action | None:
    """What a number after the cards' means for a seat."""
    meaning = _MEANINGS[number - STRENGTH_COUNT]
    if isinstance(meaning, Combination):
        return Declare(seat, meaning)
    return None if meaning is None else meaning(seat)


@frozen
class Slice:
    """Where one named part of an observation lies: ``observation[start:stop]``."""

    start: int
    stop: int
    #: The shape of the part. Its last axis varies fastest, as in numpy.
    shape: tuple[int, ...]


def end_to_end(shapes: Mapping[str, tuple[int, ...]]) -> Mapping[str, Slice]:
    """The slices of these shapes, laid one after another."""
    slices, start = {}, 0
    for name, shape in shapes.items():
        slices[name] = Slice(start, start + prod(shape), shape)
        start += prod(shape)
    return MappingProxyType(slices)


@frozen(eq=False)
class Places:
    """For each fact, the indices of an observation that it sets to 1. Get one from ``places``.

    Seats and teams are counted clockwise from the viewer's, which is 0.
    """

    slices: Mapping[str, Slice]
    players: int
    #: An observation that has the house rules, and zeros for the rest.
    blank: bytes
    rules: Rules

    def at(self, name: str, column: int, row: int = 0) -> int:
        """The index of one cell of a slice. All its axes but the last count as rows."""
        part = self.slices[name]
        return part.start + row * part.shape[-1] + column

    def hand(self, strengths: Iterable[int]) -> list[int]:
        """The viewer holds cards of these strengths, from 1."""
        held = list(strengths)
        return [self.at("hand", held[:n].count(each), each - 1) for n, each in enumerate(held)]

    def tokens(self, team: int, longs: int, smalls: int) -> list[int]:
        """A team has this score."""
        return [self.at("longs", longs, team), self.at("smalls", smalls, team)]

    def table(self, dealer: int, asked: int | None, *, dealt: bool) -> list[int]:
        """Who deals, who is being asked to choose (C1), and whether the cards are out."""
        ones = [self.at("dealer", dealer)]
        if asked is not None:
            ones.append(self.at("word", asked))
        return [*ones, self.at("dealt", 0)] if dealt else ones

    def action(self, seat: int, number: int, cards: int, spoken: int) -> list[int]:
        """A seat took this action, after so many cards and so many spoken actions of the round."""
        if number < STRENGTH_COUNT:
            return [self.at("played", number, cards - cards % self.players + seat)]
        return [
            self.at("words", number - STRENGTH_COUNT, spoken),
            self.at("speakers", seat, spoken),
            self.at("moments", cards, spoken),
        ]


@lru_cache(maxsize=64)
def places(rules: Rules) -> Places:
    """The places of an observation under these house rules."""
    seats = rules.players
    chosen = bytes(
        choice == getattr(rules, name)
        for name, choices in _rule_values(rules).items()
        for choice in choices
    )
    # The most spoken actions in a round. Each seat may declare once; and the Truc, its answers
    # and a partner's pass in fortial add up to no more than the number of seats.
    spoken = 2 * seats
    shapes = {
        "rules": (len(chosen),),
        "longs": (2, rules.longs_to_win + 1),
        "smalls": (2, rules.smalls_per_long),
        "forfeited": (2,),
        "dealer": (seats,),
        "dealt": (1,),
        "word": (seats,),
        "hand": (STRENGTH_COUNT, HAND_SIZE),
        "played": (HAND_SIZE, seats, STRENGTH_COUNT),
        "words": (spoken, len(SPOKEN)),
        "speakers": (spoken, seats),
        "moments": (spoken, HAND_SIZE * seats),
    }
    slices = end_to_end(shapes)
    return Places(slices, seats, chosen.ljust(slices["moments"].stop, b"\0"), rules)


def _rule_values(rules: Rules) -> dict[str, Sequence[object]]:
    """The values of each house rule. They are listed here so that a new one moves no number."""
    return {
        "players": (2, 4),
        # A number has places only up to its own value: 99 would be a third of the observation.
        "longs_to_win": range(1, rules.longs_to_win + 1),
        "smalls_per_long": range(1, rules.smalls_per_long + 1),
        "top_rank": ("7", "8"),
        "timing": ("any_time", "own_turn"),
        "lead_after_rotten": ("spoiler", "leader", "first_top", "last_top"),
        "truc_keeps_smalls": (False, True),
        "fortial": (True, False),
        "declarations": ("announce", "off", "truc"),
        "answer_order": ("dealer", "caller"),
    }


def encode(view: View, asked: int | None) -> bytearray:
    """The observation of a view, while the seat ``asked`` is choosing (C1)."""
    public, viewer = view._public, view.seat or 0
    opening, rules = public.opening, public.opening.rules
    where, cards = places(rules), 0
    numbers = bytearray(_scored(where, opening.score, opening.forfeited, viewer))
    ones = _table(where, public.table, asked, viewer)
    ones += _hand(where, *[card.rank for card in view.hand or ()])
    for done, action in enumerate(public.history):
        number = number_of(action, rules)
        ones += _action(where, (action.seat - viewer) % where.players, number, cards, done - cards)
        cards += number < STRENGTH_COUNT
    for one in ones:
        numbers[one] = 1
    return numbers


# There are too many views to cache, but each is made of a few parts that keep coming back.


@lru_cache(maxsize=4_000)
def _scored(where: Places, score: Score, forfeited: int | None, viewer: int) -> bytes:
    """An observation that has only the house rules and the score."""
    numbers = bytearray(where.blank)
    for side, team in enumerate((team_of(viewer), 1 - team_of(viewer))):
        for one in where.tokens(side, score.longs[team], score.smalls[team]):
            numbers[one] = 1
        numbers[where.at("forfeited", side)] = team == forfeited
    return bytes(numbers)


@lru_cache(maxsize=16_000)
def _table(where: Places, table: Seated, asked: int | None, viewer: int) -> tuple[int, ...]:
    asked = None if asked is None else (asked - viewer) % where.players
    dealt = table.position.phase not in (Phase.DEAL, Phase.OVER)
    return tuple(where.table((table.dealer - viewer) % where.players, asked, dealt=dealt))


@lru_cache(maxsize=2_000)
def _hand(where: Places, *ranks: Rank) -> tuple[int, ...]:
    return tuple(where.hand(strength_of(rank, where.rules) for rank in ranks))


@lru_cache(maxsize=4_000)
def _action(where: Places, seat: int, number: int, cards: int, spoken: int) -> tuple[int, ...]:
    return tuple(where.action(seat, number, cards, spoken))
