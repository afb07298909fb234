"""The bot ``expert``: it draws each choice from the solved game."""

import os
from random import Random

from truc import Action, View, strategy


class Expert:
    def __init__(
        self, rng: Random, solution: str | os.PathLike[str] | strategy.Strategy | None = None
    ) -> None:
        self._rng = rng
        if not isinstance(solution, strategy.Strategy):
            solution = strategy.load(solution)
        self._strategy = solution

    def __call__(self, view: View) -> Action | None:
        advice = self._strategy.advice(view)
        return self._rng.choices(list(advice), list(advice.values()))[0]
