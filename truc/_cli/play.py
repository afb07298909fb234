"""``truc play``."""

import argparse
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from attrs import evolve

import truc
from truc import TrucError, bots, record, strategy, turns
from truc._cli import options, saves
from truc._cli.narration import Narrator
from truc._cli.person import Person
from truc._cli.saves import HUMAN, SavedGame
from truc._cli.words import words_in
from truc._files import replace_file

HELP = "play a game against the computer, or watch computers play"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--opponent",
        choices=bots.NAMES,
        help="the computers' level (default: expert where the game is solved, otherwise search)",
    )
    add("--watch", action="store_true", help="let computers play every seat")
    add("--quick", action="store_true", help="do not ask whether you speak out of turn")
    add("--seed", help="fix the deals and the computers' luck")
    add("--save", type=Path, metavar="FILE", help="save to this new file after every action")
    add("--resume", type=Path, metavar="FILE", help="go on with a saved game or a record")
    add("--record", type=Path, metavar="FILE", help="write the finished game to this new file")
    add("--strategy", type=Path, metavar="FILE", help="a solution for the expert and for hints")
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    game, solved = _seated(args)
    path = _checked_files(args, game)
    seat = 0 if HUMAN in game.seats else None
    narrator = Narrator(args.lang, _names(len(game.seats), args.lang))
    players: list[turns.Player] = []
    for number, name in enumerate(game.seats):
        seed = args.seed and f"{args.seed}/{number}"
        extra = {"solution": solved} if name == "expert" else {}
        is_human = name == HUMAN
        players.append(
            Person(narrator, solved, args.quick) if is_human else bots.make(name, seed, **extra)
        )
    if game.record is not None and not game.record.headers:
        headers = {f"Player{n}": f"{narrator.names[n]} ({who})" for n, who in enumerate(game.seats)}
        game = evolve(game, record=evolve(game.record, headers=headers))
    if path is not None:
        saves.save(game, path)
    with _interrupted_once():
        try:
            if seat is not None:
                print(narrator.words.welcome.format(name=narrator.names[seat]))
            narrator.opening(truc.view(game.state, seat))
            for state in turns.play(game.state, players):
                so_far = game.record and record.extend(game.record, state)
                game = evolve(game, state=state, record=so_far)
                if path is not None:
                    saves.save(game, path)
                narrator.step(truc.view(state, seat))
        except (EOFError, KeyboardInterrupt, OSError) as stop:
            # Computers alone, whose output was cut by `head`, have no game that anybody misses.
            if seat is not None or not isinstance(stop, BrokenPipeError):
                _put_aside(game, path, args)
            if not isinstance(stop, EOFError):
                raise
            return 0
    if args.record is not None and game.record is not None:
        replace_file(args.record, record.write(game.record).encode())
    return 0


def _seated(args: argparse.Namespace) -> tuple[SavedGame, strategy.Strategy | None]:
    """The game with a player in each seat, and the solution of its rules if there is one."""
    given = options.rules_given(args)
    game = None if args.resume is None else saves.load(args.resume)
    file = None if game is None else game.strategy
    file = str(args.strategy.resolve()) if args.strategy else file
    solution = strategy.load(file)
    if game is None:
        rules = evolve(solution.rules if file else truc.Rules(), **given)
        game = saves.as_game(truc.new_game(rules, seed=args.seed))
    elif args.seed is not None:
        game = evolve(game, state=truc.reseed(game.state, args.seed))
    rules = game.state.rules
    if evolve(rules, **given) != rules:
        raise TrucError(f"a game cannot change its house rules: {args.resume} has {rules}")
    solved = solution if solution.rules == rules else None
    usual = game.seats[-1] if game.seats else "expert" if solved else "search"
    level = args.opponent or usual
    if solved is None and (level == "expert" or file):
        raise TrucError(
            f"the expert's strategy is for {solution.rules}, not {rules}: choose another "
            "--opponent or, for two players, make a --strategy with `truc solve`"
        )
    watch = args.watch or (game.seats and HUMAN not in game.seats)
    seats = (level if watch else HUMAN, *[level] * (rules.players - 1))
    return evolve(game, seats=seats, strategy=file), solved


def _checked_files(args: argparse.Namespace, game: SavedGame) -> Path | None:
    """Where to save as the game goes, once it is sure that no file will be lost."""
    # A record is never replaced by a save.
    resumed = args.resume if args.resume and saves.is_json(args.resume.read_bytes()) else None
    path: Path | None = args.save or resumed
    if path is not None and path.exists() and not (resumed and path.samefile(resumed)):
        raise TrucError(f"{path} exists: go on with --resume, or name a new file")
    if args.record is not None:
        if args.record.exists() or (path and args.record.resolve() == path.resolve()):
            raise TrucError(f"{args.record} is taken: name a new file for the record")
        if not args.record.parent.is_dir():
            raise TrucError(f"there is no folder {args.record.parent} for the record")
        if game.record is None:
            raise TrucError(f"{args.resume} holds no earlier rounds, so no record can be made")
    return path


def _names(players: int, lang: str) -> tuple[str, ...]:
    compass = words_in(lang).compass
    return compass[:: len(compass) // players]


@contextmanager
def _interrupted_once() -> Iterator[None]:
    """A closed terminal or a polite kill counts as Ctrl-C. A second one cannot stop the save."""
    numbers = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]

    def interrupt(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _put_aside(game: SavedGame, path: Path | None, args: argparse.Namespace) -> None:
    """Save to the game's own file, or else to a new one here or in the home folder."""
    places = [path] if path else []
    for folder in (Path(), Path.home()):
        names = (folder / f"truc-game-{number}.json" for number in count(1))
        places.append(next(name for name in names if not name.exists()))
    for place in places:
        try:
            saves.save(game, place)
            break
        except OSError:
            if place is places[-1]:
                raise
    command = ["truc", "play", "--resume", str(place)]
    command += ["--record", str(args.record)] if args.record else []
    command += ["--quick"] * args.quick + ["--lang", args.lang] * (args.lang != "en")
    with suppress(OSError):  # The terminal may be gone.
        print("\n" + words_in(args.lang).saved.format(command=shlex.join(command)))
        sys.stdout.flush()
