"""The format itself: the fields of each type, and how a tagged object is read into them.

Documents outlive releases, so a field is never renamed or removed. One that is added gets a
default, which is what older documents meant, and an entry in ``schema.json``.
"""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, get_args

import attrs

from truc._core import events
from truc._core.actions import Action, Combination, Declare, Play
from truc._core.arguments import quote
from truc._core.cards import Card, Rank, Suit
from truc._core.errors import FormatError, Reason
from truc._core.round import Ending, Phase
from truc._core.rules import Rules
from truc._core.score import Score, Token
from truc._core.table import MOST_SEATS
from truc._json import games, positions, primitives
from truc._json.primitives import Fields, Reader, card, list_of, located, nullable, number, word

FORMAT = 1


class Shape(NamedTuple):
    """One type of the format."""

    #: The reader of each field, in the order written.
    readers: Mapping[str, Reader]
    #: From the fields read, and the object's path, to its value.
    build: Callable[[Fields, str], Any]
    #: Whether it carries ``"format"``.
    versioned: bool = False
    #: The fields that a document may leave out, and what it then means.
    defaults: Fields = MappingProxyType({})
    #: Whether those fields are left out where they have their defaults.
    sparse: bool = True


def tagged(*names: str) -> Reader:
    """The reader of an object whose ``"type"`` is one of these.

    No type holds itself, so the shapes bound the depth of the recursion.
    """

    def read(data: object, path: str) -> Any:
        if not isinstance(data, Mapping):
            raise primitives.unexpected("an object", data, path)
        name = primitives.string(_field(data, "type", path), f"{path}.type")
        if name not in names:
            wanted = "a type of this library" if names == DOCUMENTS else " or ".join(names)
            raise FormatError(f"expected {wanted}, not {quote(name)}", path=f"{path}.type")
        return SHAPES[name].build(_fields(data, SHAPES[name], path), path)

    return read


def _fields(data: Mapping[Any, object], shape: Shape, path: str) -> Fields:
    # The version comes first: a newer document is likely to have unknown fields too.
    if shape.versioned:
        _check_format(_field(data, "format", path), f"{path}.format")
    envelope = ("type", "format") if shape.versioned else ("type",)
    for name in data:
        if name not in shape.readers and name not in envelope:
            raise FormatError(
                f"{data['type']} has no such field", path=primitives.child(path, name)
            )
    return {
        name: shape.defaults[name]
        if name in shape.defaults and name not in data
        else reader(_field(data, name, path), f"{path}.{name}")
        for name, reader in shape.readers.items()
    }


def _field(data: Mapping[Any, object], name: str, path: str) -> object:
    if name not in data:
        raise FormatError("this field is missing", path=f"{path}.{name}")
    return data[name]


def _check_format(data: object, path: str) -> None:
    if (version := number(1)(data, path)) > FORMAT:
        cause = f"format {version} is newer than this release, which reads {FORMAT}"
        raise FormatError(f"{cause}: upgrade truc-rules", path=path)


def _simple(kind: type, **readers: Reader) -> Shape:
    """The shape of a class that is made from its fields."""

    def build(fields: Fields, path: str) -> Any:
        with located(path):
            return kind(**fields)

    return Shape(readers, build)


def _house_rule(option: "attrs.Attribute[Any]") -> Reader:
    plain = {bool: primitives.boolean, int: number(), str: primitives.string}[type(option.default)]

    def read(data: object, path: str) -> object:
        value = plain(data, path)
        with located(path):
            return getattr(Rules(**{option.name: value}), option.name)

    return read


def _one_of(union: object) -> Reader:
    return tagged(*[kind.__name__ for kind in get_args(union)])


_SEAT, _TEAM, _COUNT = number(0, MOST_SEATS - 1), number(0, 1), number(0)
# An action is a request: whether its seat exists is for the engine to say.
_ACTOR = number()
_RULES, _SCORE, _RESULT = tagged("Rules"), tagged("Score"), tagged("RoundResult")
_ACTIONS = list_of(_one_of(Action))
_PLAYS, _TRICKS = list_of(tagged("Play")), list_of(tagged("Trick"))
_PLAYER = tagged("Player")
_CARDS_OR_GAPS = list_of(list_of(nullable(card)))
_POSITION = {
    "rules": _RULES,
    "draw": _CARDS_OR_GAPS,
    "step": _COUNT,
    "round_number": number(1),
    "dealer": _SEAT,
    "score": _SCORE,
    "history": _ACTIONS,
    "last_round": nullable(_RESULT),
    "forfeited": nullable(_TEAM),
}
#: What a saved game may leave out. ``games.build_table`` knows what each then means.
_SAVED_OPTIONS = {
    "names": list_of(primitives.string),
    "skill": primitives.fraction,
    "skills": list_of(primitives.fraction),
    "asked": _SEAT,
    "version": _COUNT,
    "restarted": _COUNT,
    "start": tagged("View"),
    "previous": tagged("PreviousGame"),
}

#: Each type's shape, by its name: the classes outside the core are not loaded until they are met.
SHAPES: Mapping[str, Shape] = MappingProxyType(
    {
        **{
            kind.__name__: _simple(kind, value=word(kind))
            for kind in (Rank, Suit, Token, Combination, Phase, Ending, Reason)
        },
        "Card": _simple(Card, rank=word(Rank), suit=word(Suit)),
        "Rules": _simple(
            Rules, **{option.name: _house_rule(option) for option in attrs.fields(Rules)}
        )._replace(
            defaults={option.name: option.default for option in attrs.fields(Rules)}, sparse=False
        ),
        "Score": _simple(Score, longs=list_of(_COUNT, 2), smalls=list_of(_COUNT, 2)),
        **{kind.__name__: _simple(kind, seat=_ACTOR) for kind in get_args(Action)},
        "Play": _simple(Play, seat=_ACTOR, card=card),
        "Declare": _simple(Declare, seat=_ACTOR, combination=word(Combination)),
        "Trick": Shape(
            {
                "plays": _PLAYS,
                "winning_seat": nullable(_SEAT),
                "winning_team": nullable(_TEAM),
                "next_leader": _SEAT,
            },
            positions.build_trick,
        ),
        "RoundResult": _simple(
            events.RoundResult,
            winning_team=nullable(_TEAM),
            token=nullable(word(Token)),
            ending=word(Ending),
            dealer=_SEAT,
            tricks=_TRICKS,
            history=_ACTIONS,
            score_before=_SCORE,
        ),
        "Acted": _simple(events.Acted, action=_one_of(Action)),
        "Dealt": _simple(events.Dealt, dealer=_SEAT),
        "TrickEnded": _simple(events.TrickEnded, trick=tagged("Trick")),
        "RoundEnded": _simple(events.RoundEnded, result=_RESULT),
        "SmallsExchanged": _simple(events.SmallsExchanged, team=_TEAM),
        "FortialReached": _simple(events.FortialReached, team=_TEAM),
        "GameEnded": _simple(
            events.GameEnded, winner=_TEAM, by_forfeit=primitives.boolean
        )._replace(defaults={"by_forfeit": False}),
        "State": Shape(
            {**_POSITION, "key": primitives.key, "dealt_hands": nullable(list_of(list_of(card)))},
            positions.build_state,
            versioned=True,
        ),
        "View": Shape(
            {
                **_POSITION,
                "seat": nullable(_SEAT),
                "phase": word(Phase),
                "hand": nullable(list_of(card)),
                "to_act": nullable(_SEAT),
                "is_over": primitives.boolean,
                "winner": nullable(_TEAM),
                "leader": nullable(_SEAT),
                "current_trick": _PLAYS,
                "tricks": _TRICKS,
                "caller": nullable(_SEAT),
                "stake": nullable(word(Token)),
                "declarations": list_of(nullable(word(Combination))),
                "hand_sizes": list_of(_COUNT),
                "actions": _ACTIONS,
                "events": list_of(_one_of(events.Event)),
            },
            positions.build_view,
            versioned=True,
        ),
        "Turn": Shape(
            {"state": tagged("State"), "seat": nullable(_SEAT)}, games.build_turn, versioned=True
        ),
        "Round": Shape({"hands": _CARDS_OR_GAPS, "actions": _ACTIONS}, games.build_round),
        "Player": Shape(
            {"name": nullable(primitives.string), "bot": primitives.boolean}, games.build_player
        ),
        "Change": Shape(
            {"step": _COUNT, "seat": _SEAT, "left": _PLAYER, "came": _PLAYER}, games.build_change
        ),
        "Record": Shape(
            {
                "headers": primitives.texts_by_name,
                "rules": _RULES,
                "dealer": _SEAT,
                "draw": _CARDS_OR_GAPS,
                "score": _SCORE,
                "rounds": list_of(tagged("Round"), limited=False),
                "forfeited": nullable(_TEAM),
                "changes": list_of(tagged("Change"), limited=False),
            },
            games.build_record,
            versioned=True,
            defaults={"changes": ()},
        ),
        "Sheet": Shape(
            {
                "rules": _RULES,
                "score": _SCORE,
                "dealer": _SEAT,
                "winner": nullable(_TEAM),
                "rounds": list_of(_RESULT, limited=False),
            },
            games.build_sheet,
            versioned=True,
        ),
        "PreviousGame": Shape(
            {
                "view": tagged("View"),
                "version": _COUNT,
                "players": list_of(_PLAYER),
                "wins": list_of(_COUNT, 2),
            },
            games.check_previous_game,
        ),
        "SavedGame": Shape(
            {
                "seats": list_of(primitives.string),
                "strategy": nullable(primitives.string),
                "state": tagged("State"),
                "record": nullable(primitives.string),
                **_SAVED_OPTIONS,
            },
            games.build_table,
            versioned=True,
            defaults=dict.fromkeys(_SAVED_OPTIONS),
        ),
    }
)

#: The types that mean nothing without their record or their table.
_PARTS = "Round", "Player", "Change", "PreviousGame"
#: The types that are stored on their own.
DOCUMENTS = tuple(name for name in SHAPES if name not in _PARTS)
