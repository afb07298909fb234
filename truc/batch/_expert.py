"""The expert as a policy on arrays: the solution for two, and the network for four."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from truc._core.arguments import instance
from truc._core.round import Phase
from truc._core.rules import Rules
from truc._core.score import TEAMS, Score
from truc._core.table import HAND_SIZE
from truc._model import policies, solution_file
from truc._model.arrays import (
    ACTIONS,
    HANDS,
    MOVES,
    Floats,
    Ints,
    network_table,
    only_action,
)
from truc._model.graph import turned
from truc._model.observation import WAIT
from truc._model.solution import Reading, solved_score
from truc.batch._reader import Reader, Rounds, refuse_rows
from truc.batch._tables import LazyTable, tables

#: Rows are answered so many at a time, which bounds the memory that a call takes.
_CHUNK = 4096


def expert(rules: Rules) -> Callable[[ArrayLike, ArrayLike], NDArray[np.float64]]:
    """The library's strategy as a policy for arrays: an opponent to train or measure against.

    It gives the probabilities of :func:`truc.strategy.hint`, but for the hint's last step, which
    replaces a choice that is certainly worse than another. It never declares. The first call for
    some rules builds their tables.

    Args:
        rules: Any house rules, for two or four.

    Returns:
        A function from observations and masks in :mod:`truc.encoding.v2`, one row for each
        decision, to probabilities in the shape of the masks. A seat that has nothing to do waits.
        It raises a :class:`~truc.TrucError` for rows of another shape or of other rules, and for a
        mask that forbids the expert's choice.

    >>> import truc
    >>> from truc import batch
    >>> games, policy = batch.new_games(truc.Rules(), 1000), batch.expert(truc.Rules())
    >>> policy(batch.observe(games), batch.legal_actions(games)).shape
    (1000, 16)
    """
    _parts(instance(rules, Rules, "rules"))
    # Unlike the tables, this is light to pickle and send to another process.
    return partial(_probabilities, rules)


def _probabilities(rules: Rules, observations: ArrayLike, masks: ArrayLike) -> NDArray[np.float64]:
    reader, strategy = _parts(rules)
    seen, allowed = reader.checked(observations, masks)
    actions, free = only_action(allowed)
    chances = np.zeros(allowed.shape)
    chances[np.arange(len(actions)), actions] = 1
    for start in range(0, len(free), _CHUNK):
        rounds = reader.read(seen, free[start : start + _CHUNK])
        chances[rounds.rows] = found = strategy(rounds)
        forbidden = (found > 0) > allowed.take(rounds.rows, axis=0)
        refuse_rows(forbidden, rounds.rows, "its mask forbids what its observation allows")
    return chances


class _Network:
    """The strategy for four."""

    def __init__(self, rules: Rules) -> None:
        self._network, scores = network_table(rules), tables(rules).scores
        self._stakes = LazyTable(
            lambda score, team: self._network.small_stakes(scores.score(score), team),
            (scores.count, len(TEAMS)),
            (np.float32, 2),
        )

    def __call__(self, rounds: Rounds) -> Floats:
        memory = self._stakes(rounds.score, rounds.seat & 1) @ self._network.by_stake
        for node, action in rounds.steps:
            memory[: len(node)] += self._network.memory(node, action, rounds.seat[: len(node)])
        return self._network.chances(rounds.node, rounds.hand, memory)


class _Solution:
    """The strategy for two. ``solution_file`` tells what its questions and rows are."""

    def __init__(self, rules: Rules, file: solution_file.File) -> None:
        self._rules, self._table, self._file = rules, tables(rules), file
        self._rows = _rows(file)
        self._place = LazyTable(self._place_of, (self._table.scores.count, 2), np.int32)
        # The questions of a round depend on its score only through who is in fortial.
        short = Score((rules.longs_to_win - 1, 0), (rules.smalls_per_long - 1, 0))
        self._openings = {
            self._table.rounds.first(score, rules): Reading.at(file, score, rules)
            for score in (Score(), short, turned(short))
        }
        self._questions = lru_cache(maxsize=2**16)(self._questions_at)
        self._reading = lru_cache(maxsize=2**12)(self._reading_at)
        # By hand: its row in a question, and its strengths in the order that they are asked about.
        orders = [solution_file.card_order(hand or (1,)) for hand in HANDS]
        self._row = np.array([solution_file.ROWS[hand] for hand in HANDS])
        self._ranks = np.array([len(order) for order in orders])
        self._cards = np.array([(order * HAND_SIZE)[:HAND_SIZE] for order in orders]).T - 1

    def __call__(self, rounds: Rounds) -> Floats:
        # Rounds that went alike get the same *history*: the number of their first node, followed
        # by a digit for each step.
        history = rounds.first.astype(np.int64)
        for node, action in rounds.steps:
            digit = self._table.rounds.seat.take(node) * ACTIONS + action
            kept = history[: len(node)]
            kept[:] = np.where(action == WAIT, kept, kept * 2 * ACTIONS + digit)
        histories, which = np.unique(history * 2 + rounds.seat, return_inverse=True)
        packed = b"".join(map(self._questions, histories.tolist()))
        by_history = np.frombuffer(packed, np.int32).reshape(len(histories), -1)
        swapped, *questions = by_history.T.take(which, axis=1)

        row, place = self._row.take(rounds.hand), self._place(rounds.score, swapped)
        yes = self._rows.chances(questions[0] + row, place)
        # Each card but a hand's last has a question, which is put if those before got a no.
        plays = self._table.rounds.allows[rounds.node, 0]
        ranks = self._ranks.take(rounds.hand) * plays
        shares, left = np.ones((HAND_SIZE, len(row))), np.ones(len(row))
        for turn, question in enumerate(questions[1:]):
            asked = np.flatnonzero(ranks > turn + 1)
            shares[turn, asked] = self._rows.chances(question[asked] + row[asked], place[asked])
        for share in shares:
            share *= left
            left -= share
        cards = self._cards.take(rounds.hand, axis=1)
        return self._table.rounds.by_action(rounds.node, yes, cards, shares)

    def _place_of(self, number: int, swapped: int) -> int:
        score = self._table.scores.score(number)
        score = solved_score(turned(score) if swapped else score, self._rules, self._file.rules)
        return self._file.places[score]

    def _reading_at(self, history: int) -> tuple[Reading, int]:
        """The strategy's place in a round, and the node that it has come to."""
        if history in self._openings:
            return self._openings[history], history
        table, (before, digit) = self._table.rounds, divmod(history, 2 * ACTIONS)
        (reading, node), (seat, action) = self._reading(before), divmod(digit, ACTIONS)
        node = table.asking[node, seat]
        return reading.after(table.nodes[node], MOVES[action]), table.following[node, action]

    def _questions_at(self, history_and_seat: int) -> bytes:
        """Whether the seats are swapped, then the first row of each question to the viewer.

        The numbers are packed, since bytes are much quicker than tuples to join into an array.
        """
        history, seat = divmod(history_and_seat, 2)
        reading, node = self._reading(history)
        answering = self._table.rounds.nodes[node].position.phase is Phase.ANSWER
        yes = solution_file.ACCEPT if answering else solution_file.CALL[seat ^ reading.swapped]
        names = [reading.name(seat) + question for question in (yes, *solution_file.WHICH_CARD)]
        return np.array([reading.swapped, *map(self._rows.first, names)], np.int32).tobytes()


class _Rows:
    """All the rows of a solved strategy, numbered, and still stored as their changes."""

    def __init__(self, file: solution_file.File) -> None:
        self._scale, self._scores = file.scale, len(file.places)
        self._first: dict[str, int] = {}
        self._count = 0
        keys, levels = [np.array([-1], np.int32)], [np.zeros(1, np.uint16)]
        for block in map(file.block, range(len(file.firsts))):
            counts, gaps = np.array(block.counts, int), np.asarray(block.gaps)
            rows = np.arange(self._count, self._count + len(counts))
            # A gap counts from the row's previous change, so the earlier rows' gaps come off.
            totals = np.append(0, gaps.cumsum(dtype=int))
            starts = rows * self._scores - totals[counts.cumsum() - counts]
            keys.append((starts.repeat(counts) + totals[1:]).astype(np.int32))
            levels.append(np.asarray(block.levels))
            for question, size in zip(block.questions, block.sizes, strict=True):
                self._first[question] = self._count
                self._count += size
        #: By change, in order: its row and its score's place as one number, and its new level.
        self._keys, self._levels = np.concatenate(keys), np.concatenate(levels)

    def first(self, question: str) -> int:
        """A question's first row. One that the file leaves out gets rows that never change."""
        return self._first.get(question, self._count)

    def chances(self, row: Ints, place: Ints) -> Floats:
        """The chance of a yes: the level at the row's last change up to this score, or else 0."""
        start = row * self._scores
        wanted, last = (start + place).astype(np.int32), np.empty(len(row), np.intp)
        # Searching in order misses the processor's cache far less.
        order = wanted.argsort()
        last[order] = self._keys.searchsorted(wanted.take(order), "right") - 1
        return np.where(self._keys.take(last) >= start, self._levels.take(last) / self._scale, 0)


_rows = lru_cache(maxsize=1)(_Rows)


@lru_cache(maxsize=8)
def _parts(rules: Rules) -> tuple[Reader, Callable[[Rounds], Floats]]:
    shipped = policies.shipped(rules.players)
    if isinstance(shipped, policies.Solved):
        return Reader(rules), _Solution(rules, shipped.file)
    return Reader(rules), _Network(rules)
