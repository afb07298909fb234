"""From a full solution to a small strategy that is nearly as good.

How a round is played depends on the score only through what a small is worth beside a long, and
many scores agree on that. So the scores are clustered, and each cluster shares the strategy of one
member, its medoid. The chances are then rounded, the more coarsely the rarer their decision. Where
the previous cluster's chance is near enough it is kept, since the file stores only changes.
"""

from collections.abc import Mapping

import numpy as np

from truc._core.score import Score
from truc._model.graph import ENDS
from truc.solver._arrays import Array, Progress
from truc.solver._cfr import expected_value, plan_of
from truc.solver._dense import DenseStrategy
from truc.solver._sequence_form import SequenceForm, WholeGame, next_scores, payoffs_at

_SCALE = 2**15
_FINEST_STEP = 2**-10
#: A new cluster must cut the weighted distance from the scores to their medoids by this much. It
#: and the next figure trade size for strength.
_PRICE_OF_A_CLUSTER = 2.5e-4
#: The rounding error allowed in a chance is this, divided by how much the decision matters: the
#: weight of its scores, times how often it arises in their rounds.
_PRICE_OF_A_ROW = 2e-8
#: Every score is taken to come up at least this often in a game, since a game can start at any.
_FEWEST_VISITS = 0.003
#: A decision arises as often as players come to it who slip this often, as people do.
_HUMAN_SLIP = 0.02
#: However rare the decision, an answer that is this close to sure stays so: the other one may be
#: plainly wrong, such as giving up a round that is won.
_SURE = 0.02


def compact(full: DenseStrategy, progress: Progress) -> DenseStrategy:
    game, values = WholeGame(full.rules), dict(zip(full.scores, full.values, strict=True))
    strategies = _by_score(full, game)
    visits = _visits(game, strategies, full.scale)
    payoffs = {score: payoffs_at(score, game.rules, values) for score in reversed(game.scores)}
    # A score matters as much as it comes up, times what its round can change.
    weights = {s: (visits[s] + _FEWEST_VISITS) * np.ptp(payoffs[s]) for s in payoffs}

    scores: list[Score] = []
    levels = np.zeros((len(payoffs), game.row_count), np.uint16)
    for form, rows in game.rows.items():
        points = {s: (c - c.min()) / np.ptp(c) for s, c in payoffs.items() if game.forms[s] is form}
        clusters, yes = _clusters(points, weights), None
        for medoid in _nearest_neighbour_path({medoid: points[medoid] for medoid in clusters}):
            progress(len(scores), len(payoffs))
            weight = sum(weights[score] for score in clusters[medoid])
            yes = _rounded(form, strategies[medoid][rows] / full.scale, yes, weight)
            levels[len(scores) :, rows] = np.rint(yes * _SCALE)
            scores += clusters[medoid]
    progress(len(scores), len(payoffs))
    chances = [values[score] for score in scores]
    return DenseStrategy(game.rules, _SCALE, scores, chances, game.questions, levels)


def _by_score(full: DenseStrategy, game: WholeGame) -> dict[Score, Array]:
    """The solution's levels, in the rows of the game's sequence forms."""
    levels = np.zeros((len(full.scores), game.row_count), np.uint16)
    for name, rows in full.questions.items():
        ours = game.questions[name]
        levels[:, ours.start : ours.stop] = full.levels[:, rows.start : rows.stop]
    return dict(zip(full.scores, levels, strict=True))


def _visits(game: WholeGame, strategies: Mapping[Score, Array], scale: int) -> dict[Score, float]:
    """How many rounds of a game are dealt at each score, on average. Void ones are left out."""
    counts = dict.fromkeys(game.scores, 0.0) | {Score(): 1.0}
    for score in reversed(game.scores):
        form = game.forms[score]
        yes = strategies[score][game.rows[form]] / scale
        plans = [plan_of(side, yes[side.row]) for side in form.sides]
        for end, later in zip(ENDS, next_scores(score, game.rules), strict=True):
            if later in counts and end != (None, None):
                only_that_end = np.array([each == end for each in ENDS], float)
                counts[later] += counts[score] * expected_value(form, only_that_end, *plans)
    return counts


def _distances(points: Mapping[Score, Array]) -> Array:
    places = np.array(list(points.values()))
    return np.asarray(np.linalg.norm(places[:, None] - places, axis=2))


def _clusters(
    points: Mapping[Score, Array], weights: Mapping[Score, float]
) -> dict[Score, list[Score]]:
    """The members of each cluster, by its medoid: k-medoids, from a greedy start."""
    scores, distance = list(points), _distances(points)
    cost = distance * np.array([weights[score] for score in scores])
    medoids = [int(cost.sum(axis=1).argmin())]
    while True:
        savings = np.maximum(cost[medoids].min(axis=0) - cost, 0).sum(axis=1)
        if savings.max() < _PRICE_OF_A_CLUSTER:
            break
        medoids.append(int(savings.argmax()))
    for _ in range(5):
        nearest = distance[medoids].argmin(axis=0)
        members = [np.flatnonzero(nearest == number) for number in range(len(medoids))]
        medoids = [each[cost[np.ix_(each, each)].sum(axis=1).argmin()] for each in members]
    return {scores[m]: [scores[i] for i in each] for m, each in zip(medoids, members, strict=True)}


def _nearest_neighbour_path(points: Mapping[Score, Array]) -> list[Score]:
    """A path through these points that always goes on to the nearest."""
    scores, distance = list(points), _distances(points)
    path, left = [0], list(range(1, len(scores)))
    while left:
        path.append(left.pop(int(distance[path[-1], left].argmin())))
    return [scores[index] for index in path]


def _rounded(form: SequenceForm, yes: Array, previous: Array | None, weight: float) -> Array:
    """Round the chances of a yes, keeping the ``previous`` cluster's where near enough."""
    arising = np.zeros(len(yes))
    for side in form.sides:
        arising[side.row] = side.chance * plan_of(side, yes[side.row], _HUMAN_SLIP)[side.parent]
    allowed = _PRICE_OF_A_ROW / np.maximum(weight * arising, _PRICE_OF_A_ROW / 2)
    step = np.clip(2 ** np.floor(np.log2(allowed)), _FINEST_STEP, 1)
    rounded = np.rint(yes / step) * step
    if previous is None:
        return np.asarray(rounded)
    miss = abs(previous - yes)
    is_sure = np.minimum(yes, 1 - yes) < _SURE
    return np.where((miss <= 0.7 * allowed) & ~(is_sure & (miss > _SURE)), previous, rounded)
