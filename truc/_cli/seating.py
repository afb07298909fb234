"""The table that ``truc play`` starts from: a new game or a file's, and who takes each seat."""

import argparse
import os
import random
from collections.abc import Sequence

from attrs import evolve

import truc
from truc import State, TrucError, host, record
from truc._cli import files, options, players, saves
from truc._cli.saves import SaveFile
from truc._entrants import maker
from truc._languages import Phrases
from truc.host import Seat, Table
from truc.record import Record
from truc.turns import Player, Turn

#: What ``--resume`` holds when it is given no file.
LATEST = object()

PHRASES = Phrases(
    # By seat at a table of four. At a table of two, the first and third.
    en={"compass": "South West North East"},
    fr={"compass": "Sud Ouest Nord Est"},
)


def compass(rules: truc.Rules, lang: str) -> list[str]:
    places = PHRASES[lang]("compass").split()
    return places[:: len(places) // rules.players]


def opened(args: argparse.Namespace) -> tuple[Table, SaveFile]:
    """The game, new or resumed, with the players that the flags ask for; and where it is saved."""
    file = None
    if args.resume is None:
        usual = files.load_strategy(args.strategy).rules if args.strategy else None
        table = _begun(truc.new_game(options.rules_from(args, usual), seed=args.seed), None, args)
    else:
        table, file = _resumed(args)
    if args.save and not file:
        if args.save.exists():
            raise TrucError(f"{args.save} exists: go on with --resume, or name a new file")
        files.require_new(args.save, "the save")
    if args.strategy:
        table = evolve(table, strategy=os.path.realpath(args.strategy))
    return table, file or SaveFile(args.save)


def _resumed(args: argparse.Namespace) -> tuple[Table, SaveFile | None]:
    """The table that goes on from a file, and that file if the game is to be saved in it."""
    path = saves.latest(args.lang, is_over=False) if args.resume is LATEST else args.resume
    game, content = files.read_game(path, args.lang)
    rules = game.state.rules if isinstance(game, Table) else game.rules
    if options.rules_from(args, rules) != rules:
        raise TrucError(f"a game cannot change its house rules: {path} has {rules}")
    # A state or a record is somebody's own work, and is never written to.
    if isinstance(game, Record):
        *_, state = record.replay(game, seed=args.seed)
        return _begun(state, game, args), None
    if isinstance(game, State):
        return _begun(game if args.seed is None else truc.reseed(game, args.seed), None, args), None
    # In the first saves, only the record has the names.
    present = zip(game.seats, game.record.players_at(players.END), strict=True)
    seats = [evolve(seat, name=player.name or seat.name) for seat, player in present]
    table = _reseated(game, seats, _as_flagged(seats, args))
    if args.watch and players.people_at(game):
        # The person's game is still to be played: even its own seed must not show its deals.
        return _reseeded(table, None if args.seed is None else f"watching {args.seed}"), None
    if args.seed is not None:
        table = _reseeded(table, args.seed)
    target = args.save or path
    is_in_place = target.is_file() and target.samefile(path)
    return table, SaveFile(target, content) if is_in_place else None


def _reseeded(table: Table, seed: str | None) -> Table:
    return evolve(table, turn=Turn(truc.reseed(table.state, seed), table.turn.seat))


def _begun(state: State, past: Record | None, args: argparse.Namespace) -> Table:
    """A person at seat 0 among computers. They take over from the players that a record names."""
    places = compass(state.rules, args.lang)
    usual = [Seat(place, "expert" if number else None) for number, place in enumerate(places)]
    after = _as_flagged([evolve(s, name=players.label(s.name, s)) for s in usual], args)
    before = [*after]
    for number, player in enumerate(past.players_at(players.END) if past else ()):
        if player.name:
            was_a_bot = player.bot or players.is_labelled_a_bot(player.name)
            before[number] = Seat(player.name, "expert" if was_a_bot else None)
            after[number] = players.relabelled(evolve(after[number], name=player.name))
    return _reseated(host.begin(state, before, record=past), before, after)


def _reseated(table: Table, before: Sequence[Seat], after: Sequence[Seat]) -> Table:
    for number, (old, new) in enumerate(zip(before, after, strict=True)):
        if new != old:
            table = host.reseat(table, number, new)
    return table


def _as_flagged(saved: Sequence[Seat], args: argparse.Namespace) -> list[Seat]:
    """The players that the flags ask for. A flag comes before what was saved."""
    if args.skill is not None and args.opponent not in (None, "expert"):
        raise TrucError(f"--skill is for the expert, not for {args.opponent}")
    if args.partner_skill is not None and len(saved) == 2:
        raise TrucError("--partner-skill is only for --players 4")
    people = [number for number, seat in enumerate(saved) if seat.bot is None]
    if len(people) > 1:
        raise TrucError(f"this game seats {len(people)} people, and `truc play` seats only one")
    person, seats = people[0] if people else None, [*saved]
    for number, seat in enumerate(seats):
        is_opponent = args.watch or person is None or truc.team_of(number) != truc.team_of(person)
        if seat.bot and is_opponent and (args.opponent or args.skill is not None):
            skill = seat.skill if args.skill is None else args.skill
            seats[number] = Seat(seat.name, args.opponent or "expert", skill)
    if args.partner_skill is not None:
        partner = ((person or 0) + 2) % 4
        seats[partner] = Seat(seats[partner].name, "expert", args.partner_skill)
    if args.watch and person is not None:
        seats[person] = evolve(seats[person - 1], name=seats[person].name)
    return [
        new if new == old else players.relabelled(new)
        for old, new in zip(saved, seats, strict=True)
    ]


def own_bots(table: Table, args: argparse.Namespace) -> dict[int, Player]:
    """By seat, the user's own bots. Only ``--opponent`` is imported, never what a save names."""
    labels = {n: seat.bot for n, seat in enumerate(table.seats) if seat.bot and ":" in seat.bot}
    for label in labels.values():
        if label != args.opponent:
            raise TrucError(
                f"{label} plays in this game, and a save never imports code. If that bot is "
                f"yours, name it again with --opponent {label}; or else choose another opponent"
            )
    if not labels:
        return {}
    options.import_from_here()
    make, rng = maker(args.opponent), random.Random(args.seed)
    try:
        return {number: make(rng.getrandbits(32)) for number in labels}
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise TrucError(f"the bot {args.opponent} cannot be made: {cause}") from error
