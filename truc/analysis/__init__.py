"""A coach for every table: what each choice is worth, what a mistake cost, and why.

A *chance* is a team's chance of winning the game, from what one seat knows. It assumes that the
others play like the bot ``expert``, but for rare slips. It is exact in a solved game for
two, and an estimate elsewhere. A game for four needs the extra ``batch``.

A *cost* is measured against :func:`truc.strategy.hint`, so following the hint never costs anything.
"""

from truc.analysis._chances import win_chances
from truc.analysis._explanation import Explanation, explain
from truc.analysis._report import Report, report
from truc.analysis._review import Choice, judge, review

__all__ = ["Choice", "Explanation", "Report", "explain", "judge", "report", "review", "win_chances"]
