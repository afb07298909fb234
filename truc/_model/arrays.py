"""The model as numpy arrays, to follow thousands of rounds at once. Needs the extra ``batch``.

No rule is stated here: the model is asked about every hand and every node once, and its answers
are kept in tables. Hands and nodes are numbered, actions have their numbers of encoding 2, and
seats count from the dealer. Arguments that are arrays broadcast together.
"""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from itertools import chain, combinations
from math import comb, prod
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from truc._core.actions import Accept, Combination, Declare, GiveUp, Pass, Play, Truc
from truc._core.round import DEALER, Outcome, first_position, no_round
from truc._core.rules import Rules, within_a_round
from truc._core.score import Score
from truc._core.table import HAND_SIZE, team_of
from truc._model import facts, graph, policies
from truc._model.graph import STRENGTHS, Move, Node
from truc._model.hands import ALL_CARDS, DECLARED, Hand, without
from truc._model.hands import HANDS as HANDS_BY_SIZE
from truc._model.network import CARDS, NO, RAREST, YES, Network, stakes_at
from truc._model.observation import ACTION_NAMES, NUMBERS, WAIT
from truc._model.stakes import SmallStakes

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
_Key = TypeVar("_Key", bound=Hashable)

#: The move of each action. A pair and a brelan are the same move, and waiting is None.
MOVES = (
    *[Move(Play, card) for card in STRENGTHS],
    *[
        None if each is None else Move(Declare if isinstance(each, Combination) else each)
        for each in NUMBERS
    ],
)
ACTIONS = len(MOVES)
TRUC, ACCEPT, GIVE_UP, PASS = (NUMBERS[kind] for kind in (Truc, Accept, GiveUp, Pass))
#: In a table of what follows an action, the mark of one that is not allowed.
ILLEGAL = -1
#: The numbers below this one stand for ``graph.ENDS``, and those of the nodes follow.
ENDS = len(graph.ENDS)
#: No round takes more choices than this, waits included, if nobody declares.
LONGEST_ROUND = 64
#: Every hand, from the empty one up.
HANDS = tuple(chain(*HANDS_BY_SIZE))


class HandTable:
    """Every hand of ``HANDS``, and what it allows. Get it from ``hand_table``."""

    def __init__(self) -> None:
        self.number = {hand: number for number, hand in enumerate(HANDS)}
        #: By hand and strength, how many cards.
        self.counts = np.array([[h.count(s) for s in STRENGTHS] for h in HANDS], np.int8)
        #: By hand and action, the hand that is left, or ``ILLEGAL``.
        self.following = np.array(
            [[self._left(hand, action) for action in range(ACTIONS)] for hand in HANDS], np.int16
        )
        self.allows = self.following != ILLEGAL
        # For each way to take a hand from the deck: its cards, one bit each, and its number.
        ways = list(combinations(range(len(ALL_CARDS)), HAND_SIZE))
        self._cards = np.array([sum(1 << card for card in way) for way in ways], np.int64)
        self._dealt = np.array(
            [self.number[tuple(ALL_CARDS[card] for card in way)] for way in ways], np.int16
        )

    def _left(self, hand: Hand, action: int) -> int:
        move = MOVES[action]
        if move and move.kind is Play:
            return self.number[without(hand, move.card)] if move.card in hand else ILLEGAL
        if move == Move(Declare) and hand not in DECLARED[Combination(ACTION_NAMES[action])]:
            return ILLEGAL
        return self.number[hand]

    def deal(self, rng: np.random.Generator, size: int, players: int) -> NDArray[np.int16]:
        """By round and seat, a hand.

        This is rejection sampling: each seat draws from a deck of its own, and a deal in which two
        hold one card is thrown away. It is as fair as shuffling, and quicker.
        """
        ways = [comb(len(ALL_CARDS) - seat * HAND_SIZE, HAND_SIZE) for seat in range(players)]
        kept_share = prod(ways) / ways[0] ** players
        deals = np.empty((players, 0), np.intp)
        while (missing := size - deals.shape[1]) > 0:
            drawn = rng.integers(ways[0], size=(players, int(1.1 * (missing + 20) / kept_share)))
            cards = self._cards.take(drawn)
            apart = cards.sum(axis=0) == np.bitwise_or.reduce(cards)
            deals = np.hstack([deals, drawn.compress(apart, axis=1)])
        return self._dealt.take(deals[:, :size].T)


@cache
def hand_table() -> HandTable:
    return HandTable()


class RoundTable:
    """The graph of a round. Get it from ``round_table``.

    An end only allows a wait, which leads back to it, so finished rounds can stay among the rest.
    """

    def __init__(self, rules: Rules) -> None:
        openings = [first_position(rules, teams) for teams in graph.FORTIALS]
        edges = graph.reachable(graph.first_node(each, declaring=True) for each in openings)
        self.number = {node: number for number, node in enumerate(edges, ENDS)}
        self.nodes = (*[Node(no_round(rules, game_over=True), frozenset(), DEALER)] * ENDS, *edges)
        rows: list[dict[Move | None, int]] = [{None: end} for end in range(ENDS)]
        rows += [
            {
                move: graph.end_of(to) if isinstance(to, Outcome) else self.number[to]
                for move, to in row.items()
            }
            for row in edges.values()
        ]
        #: By node, the seat that is asked.
        self.seat = np.array([node.seat for node in self.nodes], np.int8)
        #: By node, the seat that the game waits for, which is asked last.
        self.to_act = np.array([node.position.to_act or 0 for node in self.nodes], np.int8)
        #: By node and action: the next node, an end, or ``ILLEGAL``.
        self.following = np.array([[row.get(m, ILLEGAL) for m in MOVES] for row in rows], np.int32)
        self.allows = self.following != ILLEGAL

        _, position = _distinct(node.position for node in self.nodes)
        plain = [number for node, number in self.number.items() if not node.declared]
        asking = np.full((len(self.nodes), rules.players), ILLEGAL, np.int32)
        asking[position[plain], self.seat[plain]] = plain
        #: By node and seat: the node of the same position in which that seat is asked and nobody
        #: has declared, or ``ILLEGAL`` if the seat has nothing to choose there.
        self.asking = asking[position]

        # By node, the action of a yes, and that of a no unless the seat then plays a card.
        self._yes = np.where(self.allows[:, ACCEPT], ACCEPT, TRUC)
        self._may_say_yes = self.allows[:, ACCEPT] | self.allows[:, TRUC]
        noes = [GIVE_UP, PASS, WAIT]
        self._no = np.select(list(self.allows.T[noes]), noes, ILLEGAL)

    def first(self, score: Score, rules: Rules) -> int:
        """The node at which a round is dealt. The dealer's team is first in the score."""
        return self.number[graph.first_node(graph.first_position_at(score, rules), declaring=True)]

    def masks(self, node: Ints, hand: Ints) -> NDArray[np.bool_]:
        """By row and action, whether the seat that is asked may choose it with this hand."""
        masks: NDArray[np.bool_] = self.allows.take(node, axis=0)
        masks &= hand_table().allows.take(hand, axis=0)
        return masks

    def by_action(self, node: Ints, yes: Floats, cards: Ints, shares: Floats) -> Floats:
        """By row and action, the probabilities of a strategy that decides in two steps.

        With the chance ``yes`` it calls or accepts, if it may. Otherwise it gives up, passes or
        waits; or, if it is to play, makes each action of ``cards`` with its chance in ``shares``.
        These two have one row for each card of a hand.
        """
        size = len(node) * ACTIONS
        starts, no = np.arange(0, size, ACTIONS), self._no.take(node)
        yes = yes * self._may_say_yes.take(node)
        places = starts + np.where(no == ILLEGAL, cards, no)
        weights = (shares * (1 - yes)).ravel()
        chances = cast(Floats, np.bincount(places.ravel(), weights, size))  # Typed as a count.
        chances[starts + self._yes.take(node)] += yes
        return chances.reshape(-1, ACTIONS)

    def pick(self, node: Ints, yes: Floats, cards: Ints, shares: Floats, dice: Floats) -> Ints:
        """What ``draw`` picks from ``by_action``, without the cost of a column for each action."""
        yes, no = yes * self._may_say_yes.take(node), self._no.take(node)
        plays, first = no == ILLEGAL, shares[0] * (1 - yes)
        later = np.where(dice < first + shares[1] * (1 - yes), cards[1], cards[2])
        otherwise = np.where(plays, np.where(dice < first, cards[0], later), no)
        # A card's number comes before that of a yes, and any other no's after it.
        return np.where(
            np.where(plays, dice >= 1 - yes, dice < yes), self._yes.take(node), otherwise
        )


def round_table(rules: Rules) -> RoundTable:
    return _round_table(within_a_round(rules))


_round_table = lru_cache(maxsize=8)(RoundTable)


class NetworkTable:
    """The network for four, for many seats at once. Get it from ``network_table``.

    Its first layer adds up a vector for each fact that the seat knows. The part of that sum that
    comes from the score and from the actions so far is the seat's *memory*.
    """

    def __init__(self, rules: Rules, network: Network) -> None:
        self._rules, self._network, self._rounds = rules, network, round_table(rules)
        self._inputs = {fact: np.array(row, np.float32) for fact, row in network.inputs.items()}
        self._layers = [
            np.array(each, np.float32).T.copy() for each in (network.hidden, network.outputs)
        ]
        #: For a small won and a small lost, what a stake of 1 adds to the memory.
        self.by_stake = self._sums([fact] for fact in facts.STAKES)
        # Declarations change nothing for the network, so many nodes share one *spot*: a position
        # and a seat. Each kind of fact then gets its vectors, and by node the place of its own.
        nodes = self._rounds.nodes[ENDS:]
        spots, spot = _distinct((node.position, node.seat) for node in nodes)
        spot = np.pad(spot, (ENDS, 0))

        known, number = _distinct(facts.of_position(*each) for each in spots)
        self._position, self._positions = number[spot], self._sums(known)

        tops, number = _distinct(facts.top_of(*each) for each in spots)
        self._top = number[spot] * len(HANDS)
        self._hands = self._sums(facts.of_hand(hand, top) for top in tops for hand in HANDS)

        # A spot allows the most where nobody has declared.
        plain = [self._rounds.number[Node(position, frozenset(), seat)] for position, seat in spots]
        allowed = self._rounds.allows[plain]
        nothing = [None] * rules.players
        heard, number = _distinct(
            tuple(facts.of_move(*each, *move) if move and is_allowed else nothing)
            for each, row in zip(spots, allowed.tolist(), strict=True)
            for move, is_allowed in zip(MOVES, row, strict=True)
        )
        self._move = number.reshape(-1, ACTIONS)[spot]
        self._moves = self._sums([fact] for by_viewer in heard for fact in by_viewer)

        # By node, whether a choice is still to come, for which a seat would need its memory.
        self._has_choices = np.pad([not graph.is_forced(n.position) for n in nodes], (ENDS, 0))

        # By place in a hand and by hand: the card's action, and -inf if it repeats a rank.
        padded = [(*hand, *[max(hand, default=1)] * HAND_SIZE)[:HAND_SIZE] for hand in HANDS]
        self._cards = np.transpose(padded) - 1
        self._repeats = np.where(np.diff(self._cards, axis=0, prepend=-1), 0, -np.inf)

    def _sums(self, rows: Iterable[Iterable[str | None]]) -> NDArray[np.float32]:
        """The vector of each set of facts. One that training never met counts for nothing."""
        zero = np.zeros_like(self._inputs[facts.STAKES[0]])
        return np.array([sum((self._inputs.get(f or "", zero) for f in row), zero) for row in rows])

    def small_stakes(self, score: Score, viewer: int) -> SmallStakes:
        """What a small is worth to a seat. The dealer's team is first in the score."""
        stakes = stakes_at(self._network, score, self._rules)
        return stakes if team_of(viewer) == team_of(DEALER) else stakes.turned()

    def stakes(self, score: Score, viewer: int) -> NDArray[np.float32]:
        """A seat's memory at the deal."""
        return np.array(self.small_stakes(score, viewer), np.float32) @ self.by_stake

    def memory(self, node: Ints | int, action: Ints | int, viewer: Ints | int) -> Floats:
        """What an action at a node adds to the memory of the seat ``viewer``."""
        move = self._move.take(np.asarray(node) * ACTIONS + action)
        added: Floats = self._moves.take(move * self._rules.players + viewer, axis=0)
        return added

    def chances(self, nodes: Ints, hands: Ints, memory: Floats) -> Floats:
        """By row and action, how likely the seat that is asked is to choose it."""
        return self._rounds.by_action(nodes, *self._answers(nodes, hands, memory))

    def _answers(self, nodes: Ints, hands: Ints, memory: Floats) -> tuple[Floats, Ints, Floats]:
        """The network's choice in two steps, as ``RoundTable.by_action`` takes it."""
        units = self._positions.take(self._position.take(nodes), axis=0)
        units += self._hands.take(self._top.take(nodes) + hands, axis=0)
        units += memory
        for layer in self._layers:
            units = _product(units.clip(0, np.inf, out=units), layer[:-1]) + layer[-1]
        units = units.T.copy()
        yes = _softmax(units[[NO, YES]].astype(float))[1]
        shares = _softmax(units[CARDS : CARDS + HAND_SIZE] + self._repeats.take(hands, axis=1))
        return yes, self._lowest(nodes, hands), shares

    def _lowest(self, node: Ints, hand: Ints) -> Ints:
        """By place in the hand, the lowest card held that does the same to the trick."""
        cards: Ints = self._cards.take(hand, axis=1)
        results = self._rounds.following.take(node * ACTIONS + cards)
        for lower, higher in combinations(range(HAND_SIZE), 2):
            np.copyto(cards[higher], cards[lower], where=results[lower] == results[higher])
        return cards

    def play_out(self, starts: Ints, hands: Ints, memory: Floats, dice: Floats) -> Ints:
        """By start and deal, the end of the round when the network plays every seat from there.

        ``starts`` are nodes. ``hands`` is by start, deal and seat, and ``memory`` by start and
        seat. ``dice`` has ``LONGEST_ROUND`` numbers from 0 to 1 for each deal, one for each choice.
        """
        deals, seats = len(dice), np.arange(self._rules.players)
        nodes, hands = starts.repeat(deals), hands.reshape(-1, len(seats)).copy()
        # Rounds that have gone alike share a *history*, and so a row of the memory. Those in which
        # the seat asked has the same hand too share the network's answer.
        history, used, turn = np.arange(len(starts)).repeat(deals), len(starts), 0
        # Room for a history at each card, call and answer. Only what is used is ever touched.
        room = used + len(nodes) * (HAND_SIZE + 1) * len(seats)
        at_starts, memory = memory, np.empty((room, *memory.shape[1:]), memory.dtype)
        memory[:used] = at_starts
        while len(rows := np.flatnonzero(nodes >= ENDS)):
            here, past = nodes.take(rows), history.take(rows)
            seat = self._rounds.seat.take(here)
            hand = hands[rows, seat]
            actions, free = only_action(self._rounds.masks(here, hand))
            if len(free):
                one, alike = _groups(past.take(free) * len(HANDS) + hand.take(free))
                one = free.take(one)
                known = memory[past[one], seat[one]]
                yes, cards, shares = self._answers(here[one], hand[one], known)
                answers = yes.take(alike), cards.take(alike, axis=1), shares.take(alike, axis=1)
                thrown = dice[rows[free] % deals, turn]
                actions[free] = self._rounds.pick(here[free], *answers, thrown)
            nodes[rows] = following = self._rounds.following[here, actions]
            hands[rows, seat] = hand_table().following[hand, actions]
            seen = np.flatnonzero((actions != WAIT) & self._has_choices.take(following))
            one, alike = _groups(past.take(seen) * ACTIONS + actions.take(seen))
            one, history[rows[seen]] = seen.take(one), used + alike
            heard = self.memory(here[one, None], actions[one, None], seats)
            np.add(memory.take(past.take(one), axis=0), heard, out=memory[used : used + len(one)])
            used += len(one)
            turn += 1
        return nodes.reshape(len(starts), deals)


@lru_cache(maxsize=8)
def network_table(rules: Rules, network: Network | None = None) -> NetworkTable:
    """The tables of a network, by default the library's own."""
    if network is None:
        shipped = policies.shipped(rules.players)
        assert isinstance(shipped, policies.Trained)
        network = shipped.network
    return NetworkTable(rules, network)


def only_action(masks: NDArray[np.bool_]) -> tuple[Ints, Ints]:
    """For a seat that never declares: each row's only action, and the rows that have several.

    A row whose mask allows nothing waits.
    """
    first, free = _only_actions()
    bits = np.packbits(masks.ravel(), bitorder="little").view("<u2")
    return first.take(bits), np.flatnonzero(free.take(bits))


@cache
def _only_actions() -> tuple[Ints, NDArray[np.bool_]]:
    """For every mask, read as a binary number: its first action, and whether it has a second."""
    masks = (np.arange(2**ACTIONS)[:, None] & 2 ** np.arange(ACTIONS)).astype(np.bool_)
    masks &= [move != Move(Declare) for move in MOVES]
    count = masks.sum(axis=1)
    return np.where(count, masks.argmax(axis=1), WAIT).astype(np.int8), count > 1


def draw(chances: Floats, dice: Floats) -> Ints:
    """By row, the action that a number from 0 to 1 picks. One with no chance is never picked."""
    totals = chances.cumsum(axis=1)
    picked: Ints = (totals > dice[:, None] * totals[:, -1:]).argmax(axis=1)
    return picked


def _product(rows: Floats, weights: Floats) -> Floats:
    """``rows @ weights``, in pieces that are too small for OpenBLAS to share among its threads.

    Those gain nothing at this size, and on a busy machine they spend far longer waiting for each
    other than working. Limiting them instead would change a setting of the caller's whole process.
    """
    result, step = np.empty((len(rows), weights.shape[1]), rows.dtype), 2**18 // weights.size
    for start in range(0, len(rows), step):
        np.matmul(rows[start : start + step], weights, out=result[start : start + step])
    return result


def _groups(keys: Ints) -> tuple[Ints, Ints]:
    """One place of each distinct key, and by place the number of its key among those."""
    # Through a table by key, which is twice as quick as sorting them.
    places, by_key = np.arange(len(keys)), np.empty(keys.max(initial=0) + 1, np.int32)
    by_key[keys] = places
    ones = np.flatnonzero(by_key.take(keys) == places)
    by_key[keys.take(ones)] = places[: len(ones)]
    return ones, by_key.take(keys)


def _softmax(scores: Floats) -> Floats:
    """Down each column, the softmax, less its rarest choices."""
    odds: Floats = np.exp(scores - scores.max(axis=0))
    odds *= odds >= RAREST
    odds /= odds.sum(axis=0)
    return odds


def _distinct(values: Iterable[_Key]) -> tuple[list[_Key], Ints]:
    """The values without repeats, and the place of each one among those."""
    places: dict[_Key, int] = {}
    numbers = [places.setdefault(value, len(places)) for value in values]
    return list(places), np.array(numbers)
