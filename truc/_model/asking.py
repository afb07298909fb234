"""Asking a user's policy over encoding 2. Needs the extra ``batch``."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from truc._core.arguments import wrong_type
from truc._core.errors import TrucError
from truc._model.observation import ACTION_NAMES

Array: TypeAlias = NDArray[Any]
PolicyFunction: TypeAlias = Callable[[Array, Array], ArrayLike]

#: How far from a distribution a row may be: half precision rounds by about this much.
_ROUNDING = 1e-2


def ask(policy: PolicyFunction, observations: Array, masks: Array) -> Array:
    """The policy's probabilities, checked against the masks and made to add up to exactly 1."""
    answer = policy(observations, masks.copy())
    if (chances := np.asarray(answer)).dtype.kind in "OSUc":
        raise wrong_type("the policy's answer", "an array of probabilities", answer)
    if chances.shape != masks.shape:
        raise TrucError(
            f"the policy's answer must have the shape of its masks, {masks.shape}, "
            f"not {chances.shape}"
        )
    chances = chances.astype(float)
    allowed = np.where(masks, chances, 0)
    totals = allowed.sum(axis=1, keepdims=True)
    if not (chances >= 0).all():
        raise TrucError("the policy must give probabilities, and one is negative or not a number")
    if (forbidden := np.where(masks, 0, chances)).max() > _ROUNDING:
        name = ACTION_NAMES[forbidden.max(axis=0).argmax()]
        raise TrucError(f"the policy gives a chance to {name} where its mask forbids it")
    if (errors := abs(totals - 1)).max() > _ROUNDING:
        total = totals.flat[errors.argmax()]
        raise TrucError(f"the probabilities of the actions allowed add up to {total:.3g}, not 1")
    return np.asarray(allowed / totals)
