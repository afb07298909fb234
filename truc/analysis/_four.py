"""For four: each choice played out by the network, on deals drawn to fit the round so far.

How a seat has acted depends on its own hand alone. So each of its 120 hands has a likelihood, and
by Bayes' rule a deal's chance is the product of three likelihoods and of the number of ways to
deal it. That is worked out exactly, so play is as well covered when it was unlikely.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import factorial, perm, sqrt
from typing import NamedTuple

from attrs import evolve

from truc._core.cards import Suit
from truc._core.table import HAND_SIZE, team_of
from truc._extras import needs
from truc._model.graph import STRENGTHS, Move
from truc._model.hands import HANDS, Hand
from truc._model.policies import Trained
from truc._model.solution import Range
from truc._model.stakes import Stakes
from truc.analysis._outlook import Ends, Known

with needs("batch"):
    import numpy as np

    from truc._model import arrays
    from truc._model.arrays import Floats, Ints

#: How many deals each choice is played out on.
DEALS = 1000
#: How often another seat is taken to have chosen at random, so that no play is impossible.
SLIP = 0.02

_WHOLE = HANDS[HAND_SIZE]
_COUNTS = np.array([[hand.count(card) for card in STRENGTHS] for hand in _WHOLE])


class _Rounds(NamedTuple):
    """One position, with the cards of every deal that was drawn."""

    node: int
    #: By deal and seat.
    hands: Ints
    #: By seat, what the network remembers of the round.
    memory: Floats


class PlayOuts:
    """An ``Outlook`` for four. With ``cards_alone``, it reads nothing into the others' play."""

    def __init__(self, known: Known, policy: Trained, *, cards_alone: bool = False) -> None:
        # What was declared is in ``known.possible``, and nobody declares in a play-out.
        self._rules = rules = evolve(known.rules, declarations="off")
        self._known, self._seats = known, np.arange(rules.players)
        self._table = arrays.round_table(rules)
        self._network = arrays.network_table(rules, policy.network)
        #: By other seat and by the hand that it was dealt, the hand that is left.
        self._left = dict.fromkeys(known.possible, _numbers(_WHOLE))
        node, memory, likelihoods = self._so_far(cards_alone)
        self._deals = _Deals(likelihoods, known.dealt)
        # The seed is what the seat knows, so that the same view always gets the same answer.
        seen = [arrays.MOVES.index(step.move) for step in known.steps]
        rng = np.random.default_rng([*known.score.longs, *known.score.smalls, *known.hand, *seen])
        hands = np.full((DEALS, rules.players), arrays.hand_table().number[known.hand])
        for (seat, left), drawn in zip(self._left.items(), self._deals.draw(rng), strict=True):
            hands[:, seat] = left[drawn]
        self._now = _Rounds(node, hands, memory)
        self._dice = rng.random((DEALS, arrays.LONGEST_ROUND))
        self._played: dict[tuple[Move | None, ...], Ints] = {}

    def ends(self, moves: Sequence[Move | None], aim: Stakes) -> Ends:
        return Ends(*(np.bincount(self._ends([moves])[0], minlength=len(aim)) / DEALS).tolist())

    def margin(self, options: Sequence[Sequence[Move | None]], worths: Stakes) -> float:
        results = list(np.take(worths, self._ends(options)))
        # Every choice meets the same deals and dice, so much of the luck cancels in a difference.
        differences = [one - other for one, other in combinations(results, 2)] or results
        return round(2 * max(float(each.std(ddof=1)) for each in differences) / sqrt(DEALS), 12)

    def ranges(self) -> dict[int, Range]:
        ranges: dict[int, Range] = {seat: defaultdict(float) for seat in self._left}
        for (seat, left), chances in zip(self._left.items(), self._deals.by_seat(), strict=True):
            for number, chance in zip(left.tolist(), chances.tolist(), strict=True):
                ranges[seat][arrays.HANDS[number]] += chance
        return ranges

    def _so_far(self, cards_alone: bool) -> tuple[int, Floats, list[Floats]]:
        """Follow the round to its present node and memory, and weigh each other seat's hands."""
        known = self._known
        node = self._table.first(known.score, self._rules)
        memory = np.array([self._network.stakes(known.score, s) for s in self._seats.tolist()])
        weights = {
            seat: np.isin(_numbers(_WHOLE), _numbers(hands)).astype(float)
            for seat, hands in known.possible.items()
        }
        seats, acts = [], []
        for (_, _, seat), move in known.steps:
            action = arrays.MOVES.index(move)
            if seat != known.seat:
                left = self._left[seat]
                if not cards_alone:
                    seats.append(seat)
                    acts.append((node, left, memory[seat], action))
                elif move and move.card:
                    weights[seat] *= arrays.hand_table().counts[left, action]
                following = arrays.hand_table().following[left, action]
                self._left[seat] = np.where(following == arrays.ILLEGAL, left, following)
            node, memory = self._after(node, memory, action)
        if acts:
            likelihoods = self._likelihoods(*map(np.array, zip(*acts, strict=True)))
            for seat, likelihood in zip(seats, likelihoods, strict=True):
                weights[seat] *= likelihood
        return node, memory, list(weights.values())

    def _after(self, node: int, memory: Floats, action: int) -> tuple[int, Floats]:
        seen = self._network.memory(node, action, self._seats)
        return int(self._table.following[node, action]), memory + seen

    def _likelihoods(self, nodes: Ints, hands: Ints, memory: Floats, actions: Ints) -> Floats:
        """By action so far and by hand, the chance that the seat which was asked made it."""
        nodes, actions = nodes.repeat(len(_WHOLE)), actions.repeat(len(_WHOLE))
        memory = memory.repeat(len(_WHOLE), axis=0)
        allowed, made = self._table.masks(nodes, hands.ravel()), (np.arange(len(nodes)), actions)
        meant = self._network.chances(nodes, hands.ravel(), memory)[made]
        chances: Floats = (1 - SLIP) * meant + SLIP * allowed[made] / allowed.sum(axis=1)
        return chances.reshape(hands.shape)

    def _ends(self, options: Sequence[Sequence[Move | None]]) -> list[Ints]:
        """By option and deal, how the round ends, as a place in the team's ``Stakes``."""
        if new := [moves for moves in map(tuple, options) if moves not in self._played]:
            starts, hands, memory = map(np.array, zip(*map(self._rounds_after, new), strict=True))
            ends = self._network.play_out(starts, hands, memory, self._dice)
            ends = arrays.ENDS - 1 - ends if team_of(self._known.seat) else ends
            self._played.update(zip(new, ends, strict=True))
        return [self._played[tuple(moves)] for moves in options]

    def _rounds_after(self, moves: Sequence[Move | None]) -> _Rounds:
        node, hands, memory = self._now
        hands, seat = hands.copy(), self._known.seat
        for action in map(arrays.MOVES.index, moves):
            hands[:, seat] = arrays.hand_table().following[hands[0, seat], action]
            node, memory = self._after(node, memory, action)
        return _Rounds(node, hands, memory)


class _Deals:
    """The chance of every deal of three hands, each with its likelihoods, from the unseen cards.

    The ways to deal them are the ways to take their nine cards from the deck in order, over the
    orders of the equal cards within each hand.
    """

    def __init__(self, likelihoods: list[Floats], gone: tuple[int, ...]) -> None:
        self._sixes, self._ways = _unions()[0], _in_order(tuple(sorted(gone)))
        orders = np.take([factorial(n) for n in range(HAND_SIZE + 1)], _COUNTS).prod(axis=1)
        first, second, self._third = [each / orders for each in likelihoods]
        self._pairs = np.outer(first, second)
        # ``einsum`` leaves BLAS and its threads out of it.
        self._joint = self._pairs * np.einsum("sh,h", self._ways, self._third).take(self._sixes)

    def draw(self, rng: np.random.Generator) -> tuple[Ints, Ints, Ints]:
        """By seat and deal, a hand's place in ``_WHOLE``."""
        totals = self._joint.cumsum()
        pairs = totals.searchsorted(rng.random(DEALS) * totals[-1], side="right")
        first, second = np.divmod(pairs, len(_WHOLE))
        third = arrays.draw(self._ways[self._sixes[first, second]] * self._third, rng.random(DEALS))
        return first, second, third

    def by_seat(self) -> tuple[Floats, Floats, Floats]:
        """By seat and hand, a weight in proportion to its chance."""
        sixes = np.bincount(self._sixes.ravel(), self._pairs.ravel())
        third = np.einsum("s,sh", sixes, self._ways) * self._third
        return self._joint.sum(axis=1), self._joint.sum(axis=0), third


@lru_cache(maxsize=4)
def _in_order(gone: Hand) -> Floats:
    """By the six cards of two hands and by a third hand, the ways to take all nine in order."""
    _, nines, counts = _unions()
    ways = np.ones(len(counts))
    for card, taken in zip(STRENGTHS, counts.T, strict=True):
        unseen = len(Suit) - gone.count(card)
        ways *= np.take([perm(unseen, n) for n in range(taken.max() + 1)], taken)
    return ways.take(nines)


@cache
def _unions() -> tuple[Ints, Ints, Ints]:
    """Numbers for the sets of strengths that two hands make together, and that three do.

    They are: by two hands, their six cards; by six cards and a hand, their nine; and by nine cards
    and strength, how many.
    """
    # With one decimal digit for each strength, putting cards together is adding.
    digits = 10 ** np.arange(len(STRENGTHS))
    threes = _COUNTS @ digits
    sixes, of_two = np.unique(np.add.outer(threes, threes), return_inverse=True)
    nines, of_three = np.unique(np.add.outer(sixes, threes), return_inverse=True)
    shape = -1, len(_WHOLE)
    return of_two.reshape(shape), of_three.reshape(shape), nines[:, None] // digits % 10


@lru_cache(maxsize=4)
def _numbers(hands: tuple[Hand, ...]) -> Ints:
    return np.array([arrays.hand_table().number[hand] for hand in hands])
