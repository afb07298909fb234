"""What each end of a round is worth at a score, and which other score has the nearest stakes.

The worth is an estimate: one that takes the teams to be equally good, or one that is worked back
from a strategy's rounds. Both hold under any rules, since they ask the core where each token leads.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import comb, dist
from typing import NamedTuple

from truc._core.round import Outcome
from truc._core.rules import Rules
from truc._core.score import TEAMS, Score, Token, settle, teams_in_fortial
from truc._model.graph import ENDS, end_of, turned

#: The share of rounds that are taken to be played for each token.
_SHARES = ((Token.LONG, 0.35), (Token.SMALL, 0.65))


class Stakes(NamedTuple):
    """What each end of a round is worth to a team, from 0 for a long lost to 1 for a long won."""

    long_lost: float
    small_lost: float
    void: float
    small_won: float
    long_won: float

    def of(self, outcome: Outcome, team: int) -> float:
        """What an outcome is worth to the team whose stakes these are."""
        return self[~end_of(outcome) if team else end_of(outcome)]


class SmallStakes(NamedTuple):
    """What a small is worth to a team, where a long won is 1 and a long lost is -1."""

    won: float
    lost: float

    def turned(self) -> "SmallStakes":
        """The same stakes, for the other team."""
        return SmallStakes(-self.lost, -self.won)


class Reckoning(NamedTuple):
    """How the dealer's team stands at a score."""

    #: Its chance of the game.
    chance: float
    stakes: SmallStakes


def worked_back(
    rules: Rules, worth: Callable[[Score, SmallStakes], float]
) -> dict[Score, Reckoning]:
    """Every score, by backward induction.

    ``worth`` says what a round is worth to the dealer's team, on the scale of its stakes.
    """
    longs, smalls = range(rules.longs_to_win), range(rules.smalls_per_long)
    scores = [Score(held[:2], held[2:]) for held in product(longs, longs, smalls, smalls)]
    found: dict[Score, Reckoning] = {}
    for score in sorted(scores, key=lambda score: (-sum(score.longs), -sum(score.smalls))):
        ends = [settle(score, team, token, rules) for team, token in ENDS if token]
        left = [1 - found[turned(s)].chance if won is None else float(won == 0) for s, won in ends]
        middle, reach, stakes = scaled(*left)
        # No round is won for certain, whatever a barely trained network says.
        found[score] = Reckoning(middle + reach * _within(worth(score, stakes), 0.9), stakes)
    return found


def scaled(
    lost: float, small_lost: float, small_won: float, won: float
) -> tuple[float, float, SmallStakes]:
    """The middle and half the width of a round's chances, and where the smalls lie from -1 to 1."""
    middle, reach = (won + lost) / 2, max((won - lost) / 2, 1e-9)
    smalls = [_within((small - middle) / reach, 1) for small in (small_won, small_lost)]
    return middle, reach, SmallStakes(*smalls)


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


@lru_cache(maxsize=4096)
def stakes_of(score: Score, team: int, rules: Rules) -> Stakes:
    """The stakes of either team of a score."""
    # Use the chances of the team that is behind: as floats, those of a team far ahead are all 1.
    behind = score.longs.index(min(score.longs))
    ends = ENDS[::-1] if team else ENDS
    chances = [even_chance(settle(score, *end, rules)[0], behind, rules) for end in ends]
    return Stakes(*[(chance - chances[0]) / (chances[-1] - chances[0]) for chance in chances])


@lru_cache(maxsize=1024)
def nearest(score: Score, rules: Rules, candidates: tuple[Score, ...], their_rules: Rules) -> Score:
    """The candidate, a score under ``their_rules``, with the same fortial and nearest stakes."""
    ours, alone = stakes_of(score, 0, rules), _alone_in_fortial(score, rules)
    alike = [each for each in candidates if _alone_in_fortial(each, their_rules) == alone]

    def distance(other: Score) -> tuple[float, float]:
        # Many scores have the same stakes. Of those, take the one as far from the game's end.
        stakes = round(dist(ours, stakes_of(other, 0, their_rules)), 9)
        return stakes, dist(_longs_to_go(score, rules), _longs_to_go(other, their_rules))

    return min(alike, key=distance)


def _longs_to_go(score: Score, rules: Rules) -> list[int]:
    return [rules.longs_to_win - longs for longs in score.longs]


def _alone_in_fortial(score: Score, rules: Rules) -> tuple[int, ...]:
    short = teams_in_fortial(score, rules)
    return () if short == TEAMS else short


@lru_cache(maxsize=2048)
def even_chance(score: Score, team: int, rules: Rules) -> float:
    """A team's chance of the game if each round is a toss-up.

    Smalls are followed until somebody gains a long. From then on only longs are counted.
    """
    _, winner = settle(score, None, None, rules)
    if winner is not None:
        return float(winner == team)
    chance = 0.0
    for token, share in _SHARES:
        for taker in TEAMS:
            after, _ = settle(score, taker, token, rules)
            if after.longs == score.longs:
                chance += share / 2 * even_chance(after, team, rules)
            else:
                to_go = _longs_to_go(after, rules)
                chance += share / 2 * _race(to_go[team], to_go[1 - team])
    return chance


@lru_cache(maxsize=256)
def _race(ours: int, theirs: int) -> float:
    """The chance of ``ours`` heads before ``theirs`` tails, in tosses of a fair coin."""
    tosses = ours + theirs - 1
    return sum(comb(tosses, won) for won in range(ours, tosses + 1)) / (1 << tosses)
