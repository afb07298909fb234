"""``truc replay`` and ``truc check``: telling the games of a file, and whether they are valid."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator

from attrs import fields

import truc
from truc import FormatError, Phase, State, TrucError, View, record, text
from truc._cli import files, options, players
from truc._cli.dialogue import Commentary
from truc._cli.terminal import printable, styled
from truc._languages import Phrases
from truc.host import Table
from truc.record import Record

PHRASES = Phrases(
    en={
        "holds": "{name}: {cards}",
        "game": "game {number}",
        "save": "SavedGame",
        "valid": "{what} is valid.",
        "house rules": "House rules: {rules}.",
        "none": "none",
    },
    fr={
        "holds": "{name}~: {cards}",
        "game": "partie {number}",
        "save": "partie enregistrée",
        "valid": "{what} valide.",
        "house rules": "Variantes~: {rules}.",
        "none": "aucune",
    },
)


def _house_rules(rules: truc.Rules, lang: str) -> str:
    """A sentence with the rules that are not the default, as a record's header gives them."""
    say = PHRASES[lang]
    changed = [
        f"{option.name}={str(value).lower()}"
        for option in fields(truc.Rules)
        if (value := getattr(rules, option.name)) != option.default
    ]
    return say("house rules", rules=", ".join(changed) or say("none"))


def _replay_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="records or a save; - is standard input")
    options.add_game(parser)
    add("--seat", help="show only the cards that this player saw: a seat's number, or a name")
    add("--as-record", action="store_true", help="print a clean record, not sentences")


def _replay(args: argparse.Namespace) -> int:
    failed = False
    for number, value in files.numbered(args.file, args.game):
        try:
            game = _as_seen(value, args.seat)
        except TrucError as error:
            files.complain_of(args.file, number, error, args.lang)
            failed = True
        else:
            if args.as_record:
                sys.stdout.buffer.write(record.write(game, args.lang).encode())
            else:
                _tell(game, args.lang)
    return int(failed)


def _as_seen(value: object, who: str | None) -> Record:
    game = files.record_of(value)
    if who is not None:
        if (found := players.called(game, who)) is None:
            raise TrucError(players.nobody(who, [game]))
        return record.redact(game, found[0])
    if isinstance(value, Table) and not value.state.is_over:  # Looking back must not spoil it.
        people = players.people_at(value)
        if people or any(not change.left.bot for change in game.changes):  # They may come back.
            return record.redact(game, people[0] if len(people) == 1 else None)
    return game


def _tell(game: Record, lang: str) -> None:
    for name, value in game.headers.items():
        print(printable(f"{name}: {value}"))
    if game.rules != truc.Rules():
        print(_house_rules(game.rules, lang))
    changes = defaultdict(list)
    for change in game.changes:
        changes[change.step].append(change)
    commentary = Commentary(lang, players.names_at(game, players.START, lang))
    for state in record.replay(game):
        view = truc.view(state, None)
        (commentary.step if view.step else commentary.opening)(view)
        if view.phase in (Phase.PLAY, Phase.FORTIAL) and not view.history:
            # From the record, since the state has stand-ins for the unknown cards.
            hands = game.rounds[view.round_number - 1].hands
            for name, hand in zip(commentary.names, hands, strict=True):
                print(f"  {PHRASES[lang]('holds', name=name, cards=commentary.cards(hand))}")
        if view.step in changes:
            for change in changes[view.step]:
                print(styled(printable(players.told(change, lang)), "bold"))
            commentary = Commentary(lang, players.names_at(game, view.step, lang))
    if not view.is_over:
        print(commentary.describe(view))
    print()


def _check_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    parser.add_argument("-q", "--quiet", action="store_true", help="show only what is wrong")


def _check(args: argparse.Namespace) -> int:
    problems = 0
    for name in args.files:
        for is_valid, verdict in _verdicts(name, args.lang):
            if not is_valid:
                problems += 1
                print(styled(printable(f"{name}: {verdict}"), "red"))
            elif not args.quiet:
                print(printable(f"{name}: {verdict}"))
    return int(problems > 0)


def _verdicts(name: str, lang: str) -> Iterator[tuple[bool, str | None]]:
    """For each value in a file, whether it is valid, and what to say of it."""
    try:
        for number, value in enumerate(files.contents(name), 1):
            try:
                yield True, _checked(value, number, lang)
            except TrucError as error:
                yield False, files.fault(error, lang)
    except OSError as error:
        yield False, error.strerror


def _checked(value: object, number: int, lang: str) -> str:
    say, what, names = PHRASES[lang], type(value).__name__, None
    match value:
        case FormatError():
            raise value
        case Table():
            files.solution_of(value)  # Without it, the game cannot go on.
            what, names = say("save"), players.names_at(value.record, players.END, lang)
            value = value.state
        case Record():
            what, names = say("game", number=number), players.names_at(value, players.END, lang)
            *_, value = record.replay(value)
    sentences = [say("valid", what=what)]
    if isinstance(value, State | View):
        sentences += [text.describe(each, lang, names) for each in (value, value.score)]
        sentences.append(_house_rules(value.rules, lang))
    return " ".join(sentences)


REPLAY = options.Command(
    "tell the games of a record, or a saved game so far", _replay_arguments, _replay
)
CHECK = options.Command(
    "check records, saved games and JSON values against the rules", _check_arguments, _check
)
