"""Cards to put in place of hidden ones.

``sample_state`` draws them at random, among all that a view leaves possible. ``stand_ins`` is for
replaying a round in which some cards are unknown. It always gives the same cards, and accepts a
round that nobody has checked against the rules yet.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations_with_replacement
from types import MappingProxyType
from typing import TYPE_CHECKING, TypeAlias

from truc._core.actions import Action, Combination, Declare, Play
from truc._core.arguments import instance, wrong_type
from truc._core.cards import DECK, Card, Rank
from truc._core.engine import every_play
from truc._core.round import combination_of
from truc._core.state import Secret, State, View
from truc._core.table import HAND_SIZE

if TYPE_CHECKING:
    from random import Random

#: By seat, its cards.
_CardsBySeat: TypeAlias = list[list[Card]]

_KEY_BYTES = 32
_BY_RANK = MappingProxyType({rank: tuple(c for c in DECK if c.rank is rank) for rank in Rank})


def sample_state(view: View, rng: "Random") -> State:
    """Guess the hidden cards, evenly among all that the view leaves possible.

    Declarations are respected, but nothing is read into a Truc: it could be a bluff.

    Args:
        view: What a seat or a spectator knows.
        rng: A :class:`random.Random`, which also decides the state's future deals.

    Returns:
        A state that gives this view.

    Raises:
        TypeError: It is given a state in place of a view.

    >>> import random, truc
    >>> seen = truc.view(truc.apply(truc.new_game(dealer=0), truc.Deal(0)), 1)
    >>> truc.view(truc.sample_state(seen, random.Random()), 1) == seen
    True
    """
    instance(view, View, "view")
    if not hasattr(rng, "randbytes"):
        raise wrong_type("rng", "a random.Random", rng)
    missing = list(view.hand_sizes)
    held: list[list[int]] = [[] for _ in missing]
    played: list[list[int]] = [[] for _ in missing]
    if view.seat is not None and view.hand is not None:
        held[view.seat], missing[view.seat] = [card._place for card in view.hand], 0
    for action in view.history:
        if type(action) is Play:
            played[action.seat].append(action.card._place)
    known = [mine + shown for mine, shown in zip(held, played, strict=True)]
    said = view.declarations
    for seat, cards in enumerate(hidden_cards(known, missing, said, rng)):
        held[seat] += cards

    hands = tuple(tuple(every_play()[s][p] for p in sorted(hand)) for s, hand in enumerate(held))
    combinations = tuple(
        _combination(hand) if len(hand) == HAND_SIZE and not said[seat] else None
        for seat, hand in enumerate(held)
    )
    key = rng.randbytes(_KEY_BYTES)
    return State(view._public, Secret(key, hands, combinations) if view.is_dealt else Secret(key))


def hidden_cards(
    known: list[list[int]], missing: list[int], said: Sequence[Combination | None], rng: "Random"
) -> list[list[int]]:
    """By seat, as many cards as it is missing, at random. Cards are places in ``DECK``."""
    unseen = set(range(len(DECK))).difference(*known)
    declared = {seat: found for seat, found in enumerate(said) if found and missing[seat]}
    drawn = _declared_cards(declared, known, missing, sorted(unseen), rng)
    unseen.difference_update(*drawn.values())
    rest = rng.sample(sorted(unseen), sum(missing) - sum(map(len, drawn.values())))
    return [drawn.get(s) or [rest.pop() for _ in range(count)] for s, count in enumerate(missing)]


def _combination(places: list[int]) -> Combination | None:
    return combination_of(*[DECK[place].rank for place in places])


def _declared_cards(
    declared: dict[int, Combination],
    known: list[list[int]],
    missing: list[int],
    unseen: list[int],
    rng: "Random",
) -> dict[int, list[int]]:
    """Hidden cards for the seats that declared, drawn evenly by rejection sampling.

    Each seat draws from every unseen card, and a clash starts them all again. Serving them one
    after the other would be uneven, and redealing the whole table until four brelans came up
    would take hours. The loops end because the true cards fit.
    """
    while True:
        drawn = {}
        for seat, said in declared.items():
            cards = rng.sample(unseen, missing[seat])
            while _combination(known[seat] + cards) is not said:
                cards = rng.sample(unseen, missing[seat])
            drawn[seat] = cards
        together = [place for cards in drawn.values() for place in cards]
        if len(set(together)) == len(together):
            return drawn


def played_by(seat: int, history: Iterable[Action]) -> list[Card]:
    return [action.card for action in history if type(action) is Play and action.seat == seat]


def stand_ins(known: Sequence[Iterable[Card | None]], history: Sequence[Action]) -> _CardsBySeat:
    """Whole hands that hold the ``known`` cards and fit as much of the history as any can.

    So when no cards fit, the engine refuses the first action that none could explain, and
    names the rule. The known cards must be distinct, and at most a hand's worth a seat.
    """
    hands = [[card for card in hand if card is not None] for hand in known]
    if any(len(hand) < HAND_SIZE for hand in hands):
        for length in range(len(history), -1, -1):
            if fitted := fit(hands, history[:length]):
                return fitted
    return hands


def fit(known: Sequence[Iterable[Card | None]], history: Sequence[Action]) -> _CardsBySeat | None:
    """Whole hands that hold the known cards and fit every play and declaration, or None."""
    hands = [
        [card for card in dict.fromkeys([*hand, *played_by(seat, history)]) if card is not None]
        for seat, hand in enumerate(known)
    ]
    taken = {card for hand in hands for card in hand}
    if len(taken) < sum(map(len, hands)) or max(map(len, hands)) > HAND_SIZE:
        return None
    # A second declaration is the engine's to refuse: the first one is kept.
    declared = {a.seat: a.combination for a in reversed(history) if type(a) is Declare}
    # The fullest hands have the fewest ways to fit. Going first, they keep the search short.
    seats = sorted(range(len(hands)), key=lambda seat: (seat not in declared, -len(hands[seat])))
    return _complete(hands, seats, declared, taken)


def _complete(
    hands: _CardsBySeat, seats: list[int], declared: Mapping[int, Combination], taken: set[Card]
) -> _CardsBySeat | None:
    """Fill these seats' hands by backtracking over ranks alone: suits never matter (R2)."""
    if not seats:
        return hands
    seat, *others = seats
    missing = HAND_SIZE - len(hands[seat])
    for ranks in combinations_with_replacement(_BY_RANK, missing):
        added = [
            card
            for rank in dict.fromkeys(ranks)
            for card in [free for free in _BY_RANK[rank] if free not in taken][: ranks.count(rank)]
        ]
        hand = hands[seat] + added
        if len(added) < missing:
            continue
        if seat in declared and combination_of(*[c.rank for c in hand]) is not declared[seat]:
            continue
        filled = [*hands[:seat], hand, *hands[seat + 1 :]]
        if found := _complete(filled, others, declared, taken.union(added)):
            return found
    return None
