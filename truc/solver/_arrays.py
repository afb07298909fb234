"""The types that the solver's modules share, and their two ways of compiling with numba.

Compiled code runs without the interpreter's lock, so threads can fill every core.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
#: Called with the work done and the total.
Progress: TypeAlias = Callable[[int, int], object]

_F = TypeVar("_F", bound=Callable[..., Any])
_njit: Any = numba.njit


def compiled(function: _F) -> _F:
    """Compile for speed: sums may be reordered, so the last digits depend on the processor."""
    return cast(_F, _njit(nogil=True, error_model="numpy", fastmath=True)(function))


def compiled_in_order(function: _F) -> _F:
    """Compile with every sum in the order written, since training magnifies any rounding.

    The function cannot allocate an array. That spares it numba's reference counting, which would
    take most of the time of code that slices arrays as often as training does.
    """
    return cast(_F, _njit(nogil=True, error_model="numpy", _nrt=False, forceinline=True)(function))
