"""What a round is worth at a given score, in chances of winning the game.

The estimate takes the teams to be equal. It holds for any rules, since it asks
:func:`truc.award` where each token leads.
"""

from functools import lru_cache
from math import comb

from attrs import frozen

import truc
from truc import Rules, Score, Token

#: The share of rounds that are taken to be played for a long.
_LONG_ROUNDS = 0.35


@frozen
class Stakes:
    """A team's chance of the game after each way in which the round can end."""

    long_won: float
    small_won: float
    void: float
    small_lost: float
    long_lost: float

    @property
    def odds_to_play(self) -> float:
        """The odds at which playing for a long is as good as conceding a small."""
        return _share(self.small_lost - self.long_lost, self.long_won - self.small_lost)

    @property
    def odds_to_raise(self) -> float:
        """The odds at which playing for a long is as good as playing for a small."""
        return _share(self.small_lost - self.long_lost, self.long_won - self.small_won)


def _share(risk: float, gain: float) -> float:
    return risk / (risk + gain) if risk > 0 and gain >= 0 else float(risk > 0)


@lru_cache(maxsize=1024)
def stakes_of(score: Score, team: int, rules: Rules) -> Stakes:
    def after(taker: int, token: Token) -> float:
        return _chance(truc.award(score, taker, token, rules), team, rules)

    return Stakes(
        long_won=after(team, Token.LONG),
        small_won=after(team, Token.SMALL),
        void=_chance(score, team, rules),
        small_lost=after(1 - team, Token.SMALL),
        long_lost=after(1 - team, Token.LONG),
    )


@lru_cache(maxsize=1024)
def _chance(score: Score, team: int, rules: Rules) -> float:
    """Follows the smalls up to the next long, and counts longs alone from there."""
    if truc.game_winner(score, rules) is not None:
        return _race(score, team, rules)
    chance = 0.0
    for token, share in (Token.LONG, _LONG_ROUNDS), (Token.SMALL, 1 - _LONG_ROUNDS):
        for taker in 0, 1:
            after = truc.award(score, taker, token, rules)
            estimate = _chance if after.longs == score.longs else _race
            chance += share / 2 * estimate(after, team, rules)
    return chance


def _race(score: Score, team: int, rules: Rules) -> float:
    """The chance of the game if each long were tossed for."""
    ours, theirs = (rules.longs_to_win - score.longs[side] for side in (team, 1 - team))
    tosses = ours + theirs - 1
    return sum(comb(tosses, won) for won in range(ours, tosses + 1)) / (1 << tosses)
