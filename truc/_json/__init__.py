"""Every public value as JSON-ready data, and back. ``truc/schema.json`` describes the format."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, get_args, overload

from truc._core.arguments import wrong_type
from truc._core.cards import Card
from truc._core.state import State
from truc._json.games import table_fields
from truc._json.positions import check_alone, secrets
from truc._json.shapes import DOCUMENTS, FORMAT, SHAPES, tagged

if TYPE_CHECKING:
    # Type checkers carry their own copy of this module, so it need not be installed.
    from typing_extensions import TypeForm

_T = TypeVar("_T")
#: The host's classes are stored under other names than their own.
_HOSTED = {"Table": "SavedGame", "_PreviousGame": "PreviousGame"}


def to_dict(value: object) -> dict[str, Any]:
    """Turn a value into data for :func:`json.dumps`.

    **The dict of a state, a turn or a table holds every hand and the key to every future
    deal**, and a record's every card dealt: keep them on the host. A view's dict holds only
    what its seat may know, and is what a player is sent.

    Args:
        value: Any value of ``truc``, or a :class:`~truc.turns.Turn`, a
            :class:`~truc.host.Table`, a :class:`~truc.record.Record` or a
            :class:`~truc.scoresheet.Sheet`.

    Returns:
        Its fields, with its class's name as ``"type"``. A table's is ``"SavedGame"``.

    Raises:
        TypeError: The value is of another class.

    >>> import truc
    >>> truc.to_dict(truc.Play(0, "7H"))
    {'type': 'Play', 'seat': 0, 'card': '7H'}
    """
    if _name(type(value)) not in DOCUMENTS:
        raise wrong_type("value", "one of the library's values, such as a State", value)
    return _object(value)


@overload
def from_dict(data: object, expected: None = None) -> Any: ...
@overload
def from_dict(data: object, expected: type[_T]) -> _T: ...
@overload
def from_dict(data: object, expected: "TypeForm[_T]") -> _T: ...
@overload
def from_dict(data: object, expected: object) -> Any: ...
def from_dict(data: object, expected: object = None) -> Any:
    """Turn what :func:`to_dict` gave back into its value.

    Whatever holds play is replayed, and refused unless a game can give it.

    Args:
        data: What :func:`json.loads` gave. It may come from a stranger.
        expected: A class, or a union such as :data:`Action`. Any other type is refused.

    Returns:
        The value. A type checker takes it to be an ``expected``.

    Raises:
        FormatError: The data is anything else. Its ``path`` says where the fault is.

    >>> import truc
    >>> truc.from_dict({"type": "Truc", "seat": 1}, truc.Action)
    Truc(seat=1)
    """
    names = DOCUMENTS
    if expected is not None:
        names = tuple(map(_name, get_args(expected) or (expected,)))
        if not set(names) <= set(DOCUMENTS):
            wanted = "one of the library's classes, or a union of them"
            raise wrong_type("expected", wanted, expected)
    value = tagged(*names)(data, "$")
    check_alone(value, "$")
    return value


def _name(kind: object) -> str:
    """The ``"type"`` of one of the library's classes, or an empty text for anything else."""
    if not isinstance(kind, type) or not kind.__module__.startswith("truc."):
        return ""
    return _HOSTED.get(kind.__name__, "") if kind.__module__ == "truc.host" else kind.__name__


def _object(value: Any) -> dict[str, Any]:
    kind = _name(type(value))
    shape = SHAPES[kind]
    data: dict[str, Any] = {"type": kind, "format": FORMAT} if shape.versioned else {"type": kind}
    special = table_fields(value) if kind == "SavedGame" else {}
    special = secrets(value) if isinstance(value, State) else special
    for name in shape.readers:
        stored = special[name] if name in special else getattr(value, name)
        if not (shape.sparse and name in shape.defaults and stored == shape.defaults[name]):
            data[name] = _plain(stored)
    return data


def _plain(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str | Card):
        return str(value)
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, Mapping) else _object(value)
