"""A team's chance of the game by the score alone, before a deal.

A solved game has it in its file. Any other is worked back from the end of the game: at each score
the chance lies between that of a long lost and that of a long won, and the strategy says where.
Scores are the model's, with the dealer's team first.
"""

from functools import lru_cache

from attrs import evolve

from truc._core.rules import DEFAULT_RULES, Rules
from truc._core.score import Score, game_winner, settle
from truc._core.state import StateOrView
from truc._core.table import team_of
from truc._model.graph import ENDS, from_dealer, turned
from truc._model.network import reckoned
from truc._model.policies import Policy, Solved
from truc._model.solution import solved_score
from truc._model.stakes import Reckoning, SmallStakes, Stakes, even_chance, scaled, worked_back

#: A team that needs more longs than this has too many scores ahead to work through. So far from
#: the end it hardly matters who deals, and each round is taken to be a toss-up.
_HORIZON = DEFAULT_RULES.longs_to_win


def chance_at(table: StateOrView, seat: int, policy: Policy) -> float:
    """The chance of a seat's team, as it stood before this round was dealt."""
    if table.winner is not None:
        return float(table.winner == team_of(seat))
    score, team = from_dealer(table.score, table.dealer), team_of(table._from_dealer(seat))
    return _of_team(_dealers(policy, score, table.rules, is_far=_is_far(score, table.rules)), team)


def worths(policy: Policy, score: Score, team: int, rules: Rules) -> Stakes:
    """A team's chance of the game after each end of a round."""
    # All five are reckoned in one way, since what matters is how they differ.
    is_far = _is_far(score, rules)
    left = [turned(settle(score, *end, rules)[0]) for end in (ENDS[::-1] if team else ENDS)]
    return Stakes(*[_of_team(_dealers(policy, s, rules, is_far=is_far), 1 - team) for s in left])


def unsure(chance: float) -> float:
    """A chance that nothing proves, kept off 0 and 1 so that no words take it for certain."""
    return min(max(chance, 1e-12), 1 - 1e-12)


def _of_team(dealers: float, team: int) -> float:
    return round(1 - dealers if team else dealers, 12)


def _is_far(score: Score, rules: Rules) -> bool:
    return rules.longs_to_win - min(score.longs) > _HORIZON


def _dealers(policy: Policy, score: Score, rules: Rules, *, is_far: bool) -> float:
    """The chance of the team that is about to deal."""
    if (winner := game_winner(score, rules)) is not None:
        return float(winner == 0)
    if policy.solves(rules):
        return unsure(round(policy.chance(score, rules), 4))  # As ``win_probability`` gives it.
    if is_far:
        return unsure(even_chance(score, 0, rules))
    spare = max(0, rules.longs_to_win - _HORIZON)
    ending = evolve(rules, longs_to_win=rules.longs_to_win - spare)
    if isinstance(policy, Solved):
        scores = _borrowed(policy, ending)
    else:
        scores = reckoned(policy.network, ending)
    return scores[Score([longs - spare for longs in score.longs], score.smalls)].chance


@lru_cache(maxsize=8)
def _borrowed(policy: Solved, rules: Rules) -> dict[Score, Reckoning]:
    """Every score, with each round worth what it is at the nearest solved score."""

    def worth(score: Score, stakes: SmallStakes) -> float:
        nearest = solved_score(score, rules, policy.rules)
        lost, small_lost, _, small_won, won = worths(policy, nearest, 0, policy.rules)
        middle, reach, solved = scaled(lost, small_lost, small_won, won)
        there = (_dealers(policy, nearest, policy.rules, is_far=False) - middle) / reach
        # The nearest stakes are not quite these, and about a third of rounds end in each small.
        return there + (sum(stakes) - sum(solved)) / 3

    return worked_back(rules, worth)
