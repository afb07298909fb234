"""Who plays: the names that the command gives, and finding a player by what somebody typed."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator

from attrs import evolve

from truc import TrucError, bots, text
from truc.host import Seat, Table
from truc.record import Change, Player, Record

#: As steps of a record: before any seat has changed hands, and after every one that did.
START, END = -1, sys.maxsize
_LABEL = re.compile(
    rf"(?P<place>.+) \((?:human|(?P<bot>{'|'.join(bots.NAMES)}|[^\W\d][\w.]*:[\w.]+)(?:,\S+)?)\)"
)


def label(place: str, seat: Seat) -> str:
    """A name such as "North (expert,skill=0.5)", so that a record says who played."""
    level = f",skill={seat.skill:g}" if seat.bot == "expert" and seat.skill < 1 else ""
    return f"{place} ({seat.bot or 'human'}{level})"


def relabelled(seat: Seat) -> Seat:
    """The seat, with a name that :func:`label` gave made true again. Any other name stays."""
    found = _LABEL.fullmatch(seat.name)
    return evolve(seat, name=label(found["place"], seat)) if found else seat


def is_labelled_a_bot(name: str | None) -> bool:
    found = _LABEL.fullmatch(name or "")
    return bool(found and found["bot"])


def people_at(table: Table) -> list[int]:
    """The seats that people play now."""
    return [number for number, seat in enumerate(table.seats) if seat.bot is None]


def everyone(game: Record) -> Iterator[tuple[int, Player]]:
    """Each player of a game with their seat, in the order in which they sat down."""
    yield from enumerate(game.players_at(START))
    yield from ((change.seat, change.came) for change in game.changes)


def called(game: Record, who: str) -> tuple[int, str | None] | None:
    """The seat and full name of a player, or None. A number means whoever sat there first.

    A name is tried as it is, then without its accents, and each way also without its brackets.
    """
    if who.isascii() and who.removeprefix("-").isdigit() and len(who) < 10:
        return int(who), None
    people_first = sorted(everyone(game), key=lambda pair: pair[1].bot)
    named = [(seat, player.name) for seat, player in people_first if player.name]
    for plain in _folded, _unaccented:
        for form in str, _short:
            found = [(seat, name) for seat, name in named if plain(form(name)) == plain(who)]
            if len(seats := sorted({seat for seat, _ in found})) > 1:
                raise TrucError(f"seats {seats[0]} and {seats[1]} are both {who}: give a number")
            if found:
                return found[0]
    return None


def nobody(who: str, games: Iterable[Record]) -> str:
    names = sorted({player.name for game in games for _, player in everyone(game) if player.name})
    known = f"the players are {', '.join(names[:20])}" if names else "give a seat's number"
    return f"nobody is called {who}: {known}"


def person_in(game: Record) -> tuple[int, str | None] | None:
    """The seat and name of the one player whom :func:`label` called human, or None."""
    named = {(seat, player.name or "") for seat, player in everyone(game)}
    found = [(seat, name) for seat, name in named if name.endswith(" (human)")]
    return found[0] if len(found) == 1 else None


def names_at(game: Record, step: int, lang: str) -> list[str]:
    """By seat, what to call whoever plays from this step: "North", if that is enough."""
    names = [
        _unmarked(player).describe(lang) if player.name else _numbered(seat, player, lang)
        for seat, player in enumerate(game.players_at(step))
    ]
    changed = {change.seat for change in game.changes}
    short = [name if seat in changed else _short(name) for seat, name in enumerate(names)]
    return short if len(set(short)) == len(short) else names


def told(change: Change, lang: str) -> str:
    return evolve(change, left=_unmarked(change.left), came=_unmarked(change.came)).describe(lang)


def _unmarked(player: Player) -> Player:
    """A name that already tells which bot it is needs no "(bot)" after it."""
    return Player(player.name) if is_labelled_a_bot(player.name) else player


def _numbered(seat: int, player: Player, lang: str) -> str:
    return evolve(player, name=text.seat_name(seat, lang)).describe(lang)


def _short(name: str) -> str:
    return name.partition(" (")[0]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKD", name).casefold().split())


def _unaccented(name: str) -> str:
    return "".join(letter for letter in _folded(name) if not unicodedata.combining(letter))
