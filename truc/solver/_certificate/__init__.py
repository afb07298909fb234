"""The exact best response to a stored strategy, over the whole game.

This package shares nothing with the solving code but the file and the names of its questions,
so that a mistake there is not repeated here.
"""

from functools import partial

import numpy as np

import truc
from truc import Score
from truc.solver._arrays import Progress
from truc.solver._certificate.replying import Reply
from truc.solver._certificate.walking import Outcome, Walker
from truc.solver._table import Table
from truc.strategy._file import unfinished_scores
from truc.strategy._questions import DEALER, LEADER, turned

#: Void rounds tie a score to its mirror, so the two are worked out in turn until a pass changes
#: them by less than this. Fewer than 1 round in 100 can be void: the error left is below 1e-8.
_SETTLED = 1e-6


def best_response(table: Table, progress: Progress) -> dict[tuple[Score, int], float]:
    """The responder's chance of the game, by score (seen from the leader) and by its role."""
    rules, scores = table.rules, unfinished_scores(table.rules)
    levels = dict(zip(table.scores, table.levels, strict=True))
    walker = Walker(rules, table.questions)
    chances: dict[tuple[Score, int], float] = {}

    def worth(score: Score, role: int, outcome: Outcome) -> float:
        team, token = outcome
        after = score if team is None or token is None else truc.award(score, team, token, rules)
        winner = truc.game_winner(after, rules)
        return chances[turned(after), 1 - role] if winner is None else float(winner == role)

    def reply(score: Score, role: int) -> float:
        yes = np.append(levels[score] / table.scale, 0.0)
        return Reply(role, yes, partial(worth, score, role)).value(walker.root(score))

    for done, score in enumerate(scores):
        progress(done, len(scores))
        for role in (LEADER, DEALER):
            here, mirror = (score, role), (turned(score), 1 - role)
            if here in chances:
                continue
            before, chances[mirror] = -1.0, 0.5
            while abs(chances[mirror] - before) > _SETTLED:
                before = chances[mirror]
                chances[here] = reply(*here)
                chances[mirror] = reply(*mirror)
    progress(len(scores), len(scores))
    return chances
