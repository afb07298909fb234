"""The bot that plays a user's policy. Needs the extra ``batch``."""

from random import Random

import numpy as np

from truc import Action, View
from truc._model.asking import PolicyFunction, ask
from truc.encoding import v2


class PolicyPlayer:
    def __init__(self, rng: Random, policy: PolicyFunction) -> None:
        self._rng, self._policy = rng, policy

    def __call__(self, view: View) -> Action | None:
        mask = v2.action_mask(view)
        if sum(mask) < 2:
            # A policy need not have met a position with nothing to choose, such as the deal.
            return view.actions[0] if view.actions else None
        rows = np.array([v2.encode_view(view)], np.int8), np.array([mask], np.bool_)
        [chances] = ask(self._policy, *rows).tolist()
        [number] = self._rng.choices(range(len(mask)), chances)
        return v2.decode_action(number, view)
