"""Turns, records, scoresheets and tables from their fields.

Each imports its own module, so that ``import truc`` does not pay for any of them.
"""

from bisect import bisect_left
from typing import TYPE_CHECKING, Any

from attrs import evolve

from truc._core.arguments import seat_at
from truc._core.engine import view
from truc._core.errors import FormatError, TrucError
from truc._core.score import Token
from truc._json.primitives import Fields, located, require_equal, require_fields

if TYPE_CHECKING:
    from truc.host import Seat, Table
    from truc.record import Record

#: In a saved game's ``seats``, in place of a bot's name.
_HUMAN = "human"


def build_turn(fields: Fields, path: str) -> object:
    from truc.turns import Turn

    with located(f"{path}.seat"):
        return Turn(**fields)


def build_round(fields: Fields, path: str) -> object:
    from truc.record import Round

    with located(f"{path}.hands"):
        return Round(**fields)


def build_player(fields: Fields, path: str) -> object:
    from truc.record import Player

    with located(f"{path}.name"):
        return Player(**fields)


def build_change(fields: Fields, path: str) -> object:
    from truc.record import Change

    with located(path):
        return Change(**fields)


def build_record(fields: Fields, path: str) -> object:
    game = _without_changes({**fields, "changes": ()}, path)
    with located(f"{path}.changes"):
        return evolve(game, changes=fields["changes"])


def _without_changes(fields: Fields, path: str) -> "Record":
    from truc.record import Record

    def first(count: int) -> Record:
        return Record(**{**fields, "rounds": fields["rounds"][:count], "forfeited": None})

    def is_refused(count: int) -> bool:
        try:
            first(count)
        except TrucError:
            return True
        return False

    try:
        return Record(**fields)
    except TrucError:
        # A record checks itself whole, so the fault is where its beginning starts to be refused.
        count = bisect_left(range(len(fields["rounds"]) + 1), True, key=is_refused)
        with located(f"{path}.rounds[{count - 1}]" if count else path):
            first(count)
        with located(f"{path}.forfeited"):
            raise


def build_sheet(fields: Fields, path: str) -> object:
    from truc.scoresheet import add, begin

    rules, rounds = fields["rules"], fields["rounds"]
    dealer, score, start, name = fields["dealer"], fields["score"], path, "score"
    if rounds:
        dealer, score = rounds[0].dealer, rounds[0].score_before
        start, name = f"{path}.rounds[0]", "score_before"
    with located(f"{start}.dealer"):
        seat_at(dealer, rules.players, "dealer")
    with located(f"{start}.{name}"):
        sheet = begin(rules, dealer=dealer, score=score)
    for index, stored in enumerate(rounds):
        place = f"{path}.rounds[{index}]"
        # A void round does not say whether a Truc was accepted, and one always may have been.
        accepted = stored.token is not Token.SMALL
        # The earlier rounds are left off, or each would be copied again for every later one.
        with located(place):
            sheet = add(evolve(sheet, rounds=()), stored.ending, stored.winning_team, truc=accepted)
        require_equal(sheet.rounds[-1], stored, place)
    sheet = evolve(sheet, rounds=rounds)
    require_fields(sheet, fields, path)
    return sheet


def table_fields(table: "Table") -> Fields:
    """A table as a saved game. An optional field is None unless it says something."""
    from truc.record import write

    seats = table.seats
    skill = min((seat.skill for seat in seats if seat.bot), default=1.0)
    one_skill = all(seat.skill == (skill if seat.bot else 1) for seat in seats)
    return {
        "seats": [seat.bot or _HUMAN for seat in seats],
        "strategy": table.strategy,
        "state": table.state,
        "record": write(table.record),
        "names": [seat.name for seat in seats],
        "skill": skill if one_skill and skill < 1 else None,
        "skills": None if one_skill else [seat.skill for seat in seats],
        "asked": table.turn.seat,
        "version": table.version,
        "restarted": table._restarted or None,
        "start": table._start if table._start.step else None,
        "previous": table._previous,
    }


def check_previous_game(fields: Fields, path: str) -> Fields:
    last = fields["view"]
    if last.seat is not None or not last.is_over:
        raise FormatError("expected a spectator's view of a finished game", path=f"{path}.view")
    _require_one_a_seat(fields, "players", last.rules.players, path)
    if not fields["wins"][last.winner]:
        raise FormatError("this leaves out the previous game", path=f"{path}.wins")
    return fields


def build_table(fields: Fields, path: str) -> object:
    from truc import host, record
    from truc.turns import Turn

    state, seats, start = fields["state"], _seats(fields, path), fields["start"]
    with located(f"{path}.asked"):
        turn = Turn.first(state) if fields["asked"] is None else Turn(state, fields["asked"])
    version = state.step if fields["version"] is None else fields["version"]
    if (restarted := fields["restarted"] or 0) > version:
        raise FormatError("this is later than the table's version", path=f"{path}.restarted")
    if start is not None and (start.seat is not None or start.is_dealt):
        raise FormatError("expected a spectator's view between rounds", path=f"{path}.start")
    if (previous := fields["previous"]) and previous["view"].rules != state.rules:
        raise FormatError("these are not the table's rules", path=f"{path}.previous.view.rules")
    if previous and previous["version"] >= restarted:
        raise FormatError("this is not before restarted", path=f"{path}.previous.version")
    kept: dict[str, Any] = {
        "version": version,
        "strategy": fields["strategy"],
        "_restarted": restarted,
        "_previous": previous,
    }
    if fields["record"] is None:
        if start is not None:
            raise FormatError("there is no record to start here", path=f"{path}.start")
        with located(f"{path}.names"):
            return evolve(host.begin(turn, seats), **kept)
    with located(f"{path}.record"):
        game = record.read(fields["record"])
        start = start or view(next(record.replay(game)), None)
        return host.Table(turn=turn, seats=seats, record=game, _start=start, **kept)


def _seats(fields: Fields, path: str) -> tuple["Seat", ...]:
    from truc import host, text

    players = fields["state"].rules.players
    for name in "seats", "names", "skills":
        _require_one_a_seat(fields, name, players, path)
    bots = [None if who == _HUMAN else who for who in fields["seats"]]
    names = fields["names"] or map(text.seat_name, range(players))
    skill = 1.0 if fields["skill"] is None else fields["skill"]
    skills = fields["skills"] or [1.0 if bot is None else skill for bot in bots]
    with located(f"{path}.seats"):
        return tuple(map(host.Seat, names, bots, skills))


def _require_one_a_seat(fields: Fields, name: str, players: int, path: str) -> None:
    if fields[name] is not None and len(fields[name]) != players:
        cause = f"expected {players} items, one a seat, not {len(fields[name])}"
        raise FormatError(cause, path=f"{path}.{name}")
