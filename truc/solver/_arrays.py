"""The types and the compiler that the solver's modules share."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
#: Called with the work done and the total.
Progress: TypeAlias = Callable[[int, int], object]

_F = TypeVar("_F", bound=Callable[..., Any])


def compiled(function: _F) -> _F:
    """Machine code that runs without the interpreter's lock, so threads fill every core."""
    jit: Any = numba.njit
    return cast(_F, jit(nogil=True, fastmath=True, error_model="numpy")(function))
