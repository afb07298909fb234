"""The game for two in sequence form, the layout of a game tree that suits CFR and linear programs.

A *decision* is one of the strategy file's yes-or-no questions, put to one hand. A seat's *sequence*
is the last answer that it gave, which implies all its earlier ones: 0 before any, then
``2 * d + 2`` for a no to decision ``d`` and ``2 * d + 3`` for a yes. A *leaf* is one way for a deal
to end, and is reached by one sequence of each seat.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from attrs import evolve, frozen

from truc._core.actions import Accept, Play, Truc
from truc._core.round import Outcome, Phase, Position, after, cards_left
from truc._core.rules import Rules
from truc._core.score import Score, game_winner, settle
from truc._core.table import HAND_SIZE
from truc._model import solution_file as names
from truc._model.dominance import dominated_cards
from truc._model.graph import (
    ENDS,
    STRENGTHS,
    Move,
    Node,
    choices,
    end_of,
    first_node,
    first_position_at,
    follow,
    to_play,
    turned,
)
from truc._model.hands import HANDS, Hand, ways, without
from truc._model.solution_file import ROWS, unfinished_scores
from truc._model.stakes import Stakes, stakes_of
from truc.solver._arrays import Array
from truc.solver._dense import spans

#: Marks a decision whose answer is left to the solver.
FREE = -1
#: Hands of every size, in one numbering.
_EVERY_HAND = [hand for hands in HANDS for hand in hands]
_HAND_NUMBERS = {hand: number for number, hand in enumerate(_EVERY_HAND)}
_ROWS = np.array([ROWS[hand] for hand in _EVERY_HAND])


class Side(NamedTuple):
    """One seat's part of a round. A tuple of arrays, so that numba can take it."""

    #: By decision, the sequence that leads to it. It always belongs to an earlier decision.
    parent: Array
    #: By decision, its row among all those of the round's questions.
    row: Array
    #: By decision, the chance of the deals in which it can arise.
    chance: Array
    #: Leaves ``start[s]`` to ``start[s + 1]`` are those that the opponent's sequence ``s`` ends in.
    start: Array
    #: By leaf: this side's sequence, the chance of the deal, and the place in ``ENDS``.
    sequence: Array
    weight: Array
    end: Array


@frozen(eq=False)
class SequenceForm:
    """One round."""

    #: Each question's name and number of rows, in the order of the rows.
    questions: dict[str, int]
    #: By seat: the dealer's, then the leader's.
    sides: tuple[Side, Side]

    @property
    def row_count(self) -> int:
        return sum(self.questions.values())


class WholeGame:
    """The round at every score. Three forms serve: the ordinary one, and each seat's fortial."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.scores = unfinished_scores(rules)
        firsts = {score: first_position_at(score, rules) for score in self.scores}
        built = {each: build(each, HANDS[HAND_SIZE]) for each in dict.fromkeys(firsts.values())}
        self.forms = {score: built[position] for score, position in firsts.items()}
        forms = built.values()
        self.questions = spans({name: n for form in forms for name, n in form.questions.items()})
        #: By form, where its rows lie among those of all the questions.
        self.rows: dict[SequenceForm, slice] = {}
        for form in forms:
            first = self.questions[next(iter(form.questions))].start
            self.rows[form] = slice(first, first + form.row_count)
        self.row_count = sum(form.row_count for form in forms)

    def fixed_answers(self, score: Score, seat: int) -> Array:
        """By decision of a seat, the answer that avoids a certainly worse card, or ``FREE``."""
        form, stakes = self.forms[score], stakes_of(score, seat, self.rules)
        first, small_is_long = first_position_at(score, self.rules), stakes[-2] == stakes[-1]
        return np.asarray(_fixed_answers(form, first, small_is_long)[form.sides[seat].row])


@lru_cache(maxsize=6)
def _fixed_answers(form: SequenceForm, first: Position, small_is_long: bool) -> Array:
    """By row. Only the cards before a call are fixed.

    Left free, the solver may throw such a round away as its way of giving up. The expert would play
    the better card instead, and would then accept calls too often to keep its guarantee.
    """
    stakes = Stakes(0, 0.25, 0.5, 1 if small_is_long else 0.75, 1)  # Only their order matters.
    fixed, rows = np.full(form.row_count, FREE, np.int8), spans(form.questions)
    for past in [name[:-1] for name in rows if re.fullmatch(rf"\d*{names.WHICH_CARD[0]}", name)]:
        played, position = tuple(map(int, past)), first
        for card in played:
            following = after(position, to_play(position), Play, card)
            assert isinstance(following, Position)
            position = following
        for hand in HANDS[cards_left(position, to_play(position))]:
            if ways(hand, gone=played):
                dominated = dominated_cards(position, played, hand, stakes)
                kept = [card not in dominated for card in names.card_order(hand)]
                for turn, question in enumerate(names.WHICH_CARD[: len(kept) - 1]):
                    if kept[turn] != any(kept[turn + 1 :]):
                        fixed[rows[past + question][ROWS[hand]]] = kept[turn]
    return fixed


def next_scores(score: Score, rules: Rules) -> list[Score]:
    """By end of a round, the score of the next one, which the other seat deals."""
    return [turned(settle(score, *end, rules)[0]) for end in ENDS]


def payoffs_at(score: Score, rules: Rules, values: Mapping[Score, float]) -> Array:
    """By end of a round, its dealer's chance of the game, given the dealer's at later scores."""
    payoffs = []
    for later in next_scores(score, rules):
        winner = game_winner(later, rules)
        payoffs.append(1 - (values[later] if winner is None else float(winner == 0)))
    return np.array(payoffs)


@lru_cache(maxsize=3)  # A game's forms, which compacting needs again after solving.
def build(first: Position, hands: tuple[Hand, ...]) -> SequenceForm:
    """The round that is dealt in this position, when each seat gets one of these hands."""
    counts = {(a, b): ways(a) * ways(b, gone=a) for a, b in product(hands, repeat=2)}
    pairs = [pair for pair, count in counts.items() if count]
    chances = np.array([counts[pair] for pair in pairs]) / sum(counts.values())
    numbers = np.array([[_HAND_NUMBERS[hand] for hand in pair] for pair in pairs], np.int32)
    deals = _DealsAtNode(numbers, np.zeros_like(numbers), np.zeros(len(pairs), np.int32), chances)
    builder = _Builder()
    builder.walk(first_node(first), deals, names.FORTIAL if first.phase is Phase.FORTIAL else "")
    return SequenceForm(builder.questions, (builder.side(0), builder.side(1)))


@frozen(eq=False)
class _DealsAtNode:
    """The deals that reach a node by the same calls and answers. Arrays have a row for each."""

    #: By seat, the number of the hand still held.
    hands: Array
    #: By seat, its sequence so far.
    sequences: Array
    #: The strengths played so far, as the digits of a number.
    played: Array
    chance: Array

    def where(self, kept: Array) -> "_DealsAtNode":
        return _DealsAtNode(
            self.hands[kept], self.sequences[kept], self.played[kept], self.chance[kept]
        )


class _Builder:
    """Takes all the deals down the graph together, and notes their decisions and leaves."""

    def __init__(self) -> None:
        self.questions: dict[str, int] = {}
        self._first_rows: dict[str, int] = {}
        self._rows = 0
        self._counts = [0, 0]
        self._decisions: list[list[tuple[Array, Array, Array]]] = [[], []]
        self._leaves: list[tuple[Array, Array, Array]] = []
        # By hand and then by the place of a card in ``card_order``: its strength, or 0, and the
        # hand that it leaves.
        self._cards = np.zeros((len(_EVERY_HAND), len(HANDS), 2), np.int32)
        for number, hand in enumerate(_EVERY_HAND[1:], 1):
            for place, card in enumerate(names.card_order(hand)):
                self._cards[number, place] = card, _HAND_NUMBERS[without(hand, card)]

    def walk(self, node: Node | Outcome, deals: _DealsAtNode, past: str) -> None:
        """``past`` is the name of the round so far, with ``{}`` for each card."""
        if not len(deals.chance):
            return
        if isinstance(node, Outcome):
            ends = np.full(len(deals.chance), end_of(node), np.uint8)
            self._leaves.append((deals.sequences, deals.chance, ends))
            return
        seat, moves = node.seat, choices(node)
        if Move(Truc) in moves:
            deals, called = self._ask(seat, deals, past + names.CALL[seat])
            self.walk(follow(node, Move(Truc)), called, past + names.CALLED[seat])
        if Move(Accept) in moves:
            deals, accepted = self._ask(seat, deals, past + names.ACCEPT)
            self.walk(follow(node, Move(Accept)), accepted, past)
        if Move(Play, STRENGTHS[0]) in moves:
            self._walk_cards(node, self._play(seat, deals, past), past + "{}")
        else:
            [otherwise] = set(moves) - {Move(Truc), Move(Accept)}
            self.walk(follow(node, otherwise), deals, past)

    def _walk_cards(self, node: Node, deals: _DealsAtNode, past: str) -> None:
        """Go on with the deals in which the node's seat has just played a card."""
        if not node.position.trick:
            # Which card was led matters only once the other is played. Until then the deals stay
            # together, since a few large arrays are quicker than many small ones.
            self.walk(follow(node, Move(Play, STRENGTHS[0])), deals, past)
            return
        tricks = defaultdict(list)
        for led, card in product(STRENGTHS, repeat=2):
            facing = node._replace(position=evolve(node.position, trick=(led,)))
            tricks[follow(facing, Move(Play, card))].append(10 * led + card)
        last_two = deals.played % 100
        for following, cards in tricks.items():
            self.walk(following, deals.where(np.isin(last_two, cards)), past)

    def _play(self, seat: int, deals: _DealsAtNode, past: str) -> _DealsAtNode:
        """Each deal once for every rank that the seat can play in it."""
        parts = []
        for place in range(len(names.WHICH_CARD) + 1):
            has_choice = self._cards[deals.hands[:, seat], place + 1, 0] > 0
            chosen, deals = [deals.where(~has_choice)], deals.where(has_choice)
            if len(deals.chance):
                deals, said_yes = self._ask(seat, deals, past + names.WHICH_CARD[place])
                chosen.append(said_yes)
            for part in chosen:
                card, rest = self._cards[part.hands[:, seat], place].T
                hands = part.hands.copy()
                hands[:, seat] = rest
                parts.append((hands, part.sequences, part.played * 10 + card, part.chance))
        return _DealsAtNode(*map(np.concatenate, zip(*parts, strict=True)))

    def _ask(
        self, seat: int, deals: _DealsAtNode, question: str
    ) -> tuple[_DealsAtNode, _DealsAtNode]:
        """Add the decisions that these deals meet, and give the deals after a no and a yes."""
        size = len(HANDS[len(_EVERY_HAND[deals.hands[0, seat]])])
        histories, history = np.unique(deals.played, return_inverse=True)
        first_rows = np.array([self._first_row(question.format(*str(h)), size) for h in histories])
        rows = first_rows[history] + _ROWS[deals.hands[:, seat]]
        rows, example, decision = np.unique(rows, return_index=True, return_inverse=True)
        chance = np.bincount(decision, deals.chance)
        self._decisions[seat].append((deals.sequences[example, seat], rows, chance))
        no, yes = deals.sequences.copy(), deals.sequences.copy()
        no[:, seat] = 2 * (self._counts[seat] + decision) + 2
        yes[:, seat] = no[:, seat] + 1
        self._counts[seat] += len(rows)
        return evolve(deals, sequences=no), evolve(deals, sequences=yes)

    def _first_row(self, name: str, size: int) -> int:
        if name not in self.questions:
            self.questions[name], self._first_rows[name] = size, self._rows
            self._rows += size
        return self._first_rows[name]

    def side(self, seat: int) -> Side:
        parent, row, chance = map(np.concatenate, zip(*self._decisions[seat], strict=True))
        sequences, weight, end = map(np.concatenate, zip(*self._leaves, strict=True))
        # The leaves are reached with a total chance of 1, so a constant can be taken off every
        # payoff. Taking off that of the first end makes its leaves, a third of all, worth 0.
        kept = np.flatnonzero(end)
        kept = kept[np.lexsort((sequences[kept, seat], sequences[kept, 1 - seat]))]
        start = np.searchsorted(
            sequences[kept, 1 - seat], np.arange(2 * self._counts[1 - seat] + 3)
        )
        return Side(
            parent.astype(np.uint32),
            row,
            chance.astype(np.float32),
            start.astype(np.uint32),
            sequences[kept, seat].astype(np.uint32),
            weight[kept].astype(np.float32),
            end[kept],
        )
