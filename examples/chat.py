"""A game by text messages, one a line: ``python -m examples.chat [SAVE] [--lang fr]``.

With several people, as in ``--seats Ana Bo``, start each line with its sender: ``Ana: Truc``.
Besides a move, a person may say undo, resign, away (a bot plays for them), back, or again.
"""

import argparse
import json
import os
import re
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import truc
from truc import bots, host, text
from truc.record import Change
from truc.turns import Turn

ALONE = ("Player 0", "expert")
#: What a person may say besides a move, in English and in French.
COMMANDS = {
    "undo": "annuler",
    "resign": "forfait",
    "away": "absent",
    "back": "retour",
    "again": "encore",
}
PHRASES = {
    "en": {
        "commands": "Besides your moves, you can say: {commands}.",
        "agree": '{name} would like to take a move back. To agree, say "undo": {others}.',
        "undone": "The game goes back.",
        "wins": "Games won: {teams[0]} {wins[0]}, {teams[1]} {wins[1]}.",
        "over": 'Say "again" for another game.',
    },
    "fr": {
        "commands": "En plus de vos coups, vous pouvez dire : {commands}.",
        "agree": "{name} veut reprendre un coup. Pour l'accorder, dites « annuler » : {others}.",
        "undone": "La partie revient en arrière.",
        "wins": "Parties gagnées : {teams[0]} {wins[0]}, {teams[1]} {wins[1]}.",
        "over": "Dites « encore » pour rejouer.",
    },
}


class Line(NamedTuple):
    text: str
    #: The one person who may read it, in a private message; or None for the conversation.
    to: str | None = None


def start(save: Path, names: Sequence[str], lang: str) -> list[Line]:
    """Begin a game in a new file. Each of two or four names is a person's, or a kind of bot."""
    if os.path.lexists(save):
        raise ValueError("it has its own seats: leave out --seats, or name a new file")
    table = host.begin(truc.new_game(truc.Rules(players=len(names))), seated(names))
    commands = ", ".join(COMMANDS.values() if language(lang) == "fr" else COMMANDS)
    welcome = [
        Line(text.summary(table.state.rules, lang)),
        say("commands", lang, commands=commands),
    ]
    return [*welcome, *go_on(save, table, table, lang)]


def reply(save: Path, message: str | None, lang: str, sender: str | None = None) -> list[Line]:
    """The answer to a message, or with None a greeting. Only the file remembers the game.

    Chatter gets no answer, and nor does somebody who has no seat. A person who plays alone
    needs no ``sender``.
    """
    if not os.path.lexists(save):
        return start(save, ALONE, lang)
    table = load(save)
    if message is None:
        return go_on(save, table, table, lang)
    seat = alone(table) if sender is None else people(table).get(sender.casefold())
    if seat is None:
        return []
    command = command_in(message)
    if table.state.is_over and command is None:
        return []
    try:
        if command == "undo":
            return take_back(save, table, seat, lang)
        after = obeyed(table, seat, command) if command else moved(table, seat, message)
    except truc.TrucError as error:
        if isinstance(error, truc.FormatError) and error.fault == "unknown":
            return []
        # In private, since a refusal can tell that a card is not held. If the message could
        # mean two moves, as "ok" does after a Truc, this asks which.
        refusal = text.describe(error, lang, [each.name for each in table.seats], reader=seat)
        return [Line(refusal, private(table, seat))]
    return [] if after == table else go_on(save, table, after, lang)


def command_in(message: str) -> str | None:
    """The command that a message is, less its mentions and signs, as in ``@bot /undo!``."""
    words = " ".join(re.findall(r"\w+", re.sub(r"@\w+", "", message.casefold())))
    return next(
        (command for command, french in COMMANDS.items() if words in (command, french)), None
    )


def moved(table: host.Table, seat: int, message: str) -> host.Table:
    choice = text.parse(message, truc.view(table.state, seat))
    return host.act(minded(table, seat, None), seat, choice, table.version)


def obeyed(table: host.Table, seat: int, command: str) -> host.Table:
    if command == "away":
        return minded(table, seat, "expert")
    table = minded(table, seat, None)
    if command == "resign":
        return host.resign(table, seat)
    return rematch(table) if command == "again" and table.state.is_over else table


def minded(table: host.Table, seat: int, bot: str | None) -> host.Table:
    """The table with a bot in this person's place, or with None the person."""
    return host.reseat(table, seat, host.Seat(table.seats[seat].name, bot))


def rematch(table: host.Table) -> host.Table:
    """Whoever is away keeps their seat: the game begins with them, and then the bot takes over."""
    away = [seat for seat in people(table).values() if table.seats[seat].bot]
    for seat in away:
        table = minded(table, seat, None)
    table = host.again(table)
    for seat in away:
        table = minded(table, seat, "expert")
    return table


def take_back(save: Path, table: host.Table, seat: int, lang: str) -> list[Line]:
    """Undo the move of the first to ask, once every person has asked, with no move in between."""
    asked: list[int] = []
    with suppress(FileNotFoundError, ValueError):
        version, *seats = map(int, requests(save).read_bytes().split())
        asked = seats if version == table.version else []
    asked = [*dict.fromkeys([*asked, seat])]
    undone = host.undo(table, asked[0], agreed=True)  # Nobody is asked if there is no such move.
    if others := [table.seats[n].name for n in people(table).values() if n not in asked]:
        requests(save).write_text(" ".join(map(str, [table.version, *asked])), "ascii")
        return [say("agree", lang, name=table.seats[asked[0]].name, others=", ".join(others))]
    return [say("undone", lang), *go_on(save, table, undone, lang)]


def requests(save: Path) -> Path:
    """While a takeback awaits agreement, this file has the table's version and who has asked."""
    return save.with_name(f".{save.name}.truc-undo")


def go_on(save: Path, before: host.Table, table: host.Table, lang: str) -> list[Line]:
    """Play on until a person is needed, save, and only then tell what has happened."""
    is_attended = any(seat.bot is None for seat in table.seats)
    while is_attended and host.pause(table) is not None and not has_a_say(table):
        table = host.advance(table)
    store(save, table)
    if table.version != before.version:
        requests(save).unlink(missing_ok=True)
    return [*happened(before, table, lang), *awaited(before, table, lang)]


def has_a_say(table: host.Table) -> bool:
    """Whether the game stops to let a person speak out of turn.

    It never does for several people, who speak when they like: to stop only for those who
    have something to declare would give their pairs away.
    """
    seat = alone(table)
    is_asked = seat is not None and seat == table.turn.seat and table.turn.may_wait
    return is_asked and bool(truc.legal_actions(table.state, seat))


def happened(before: host.Table, table: host.Table, lang: str) -> Iterator[Line]:
    """The log, in which a move is that of whoever made it."""
    seat = alone(table)
    for news, players in host.log(table, None, before):
        if isinstance(news, Change):
            yield Line(news.describe(lang))
            continue
        names = [player.describe(lang) for player in players]
        reader = None if seat is None or players[seat].bot else seat
        is_scored = any(isinstance(event, truc.RoundEnded) for event in news.events)
        for value in (*news.events, news.score) if is_scored else news.events:
            yield Line(text.describe(value, lang, names, reader=reader))


def awaited(before: host.Table, table: host.Table, lang: str) -> Iterator[Line]:
    """How the game stands: the hands that have changed, and who is to go on."""
    reader, names = alone(table), [seat.name for seat in table.seats]
    standing = Line(text.describe(truc.view(table.state, reader), lang, names, reader=reader))
    if table.state.is_over:
        if table.version == before.version:
            yield standing
        teams = [" & ".join(names[team::2]) for team in (0, 1)]
        yield from (say("wins", lang, teams=teams, wins=table.wins), say("over", lang))
        return
    for seat in people(table).values():
        hand, earlier = (truc.view(each.state, seat).hand for each in (table, before))
        is_news = hand != earlier or table is before or before.seats[seat].bot
        if hand and table.seats[seat].bot is None and (is_news or seat == table.turn.seat):
            cards = " ".join(text.label(card, lang) for card in hand)
            yield Line(f"[{cards}]", private(table, seat))
    yield standing


def language(tag: str) -> str:
    """A language without its region, such as fr for fr-CA."""
    return re.split("[-_]", tag.lower())[0]


def say(key: str, lang: str, **fields: object) -> Line:
    return Line(PHRASES[language(lang)][key].format(**fields))


def seated(names: Sequence[str]) -> list[host.Seat]:
    seats = [
        host.Seat(f"Bot {number}", name) if name in bots.NAMES else host.Seat(name.strip())
        for number, name in enumerate(names)
    ]
    if len({seat.name.casefold() for seat in seats} - {""}) < len(seats):
        raise ValueError("each seat needs a name of its own")
    if all(seat.bot for seat in seats):
        raise ValueError("a person has to take one of the seats")
    return seats


def people(table: host.Table) -> dict[str, int]:
    """Each person's seat, by name, even if a bot plays it for now."""
    left = {(each.seat, each.left.name) for each in table.record.changes if not each.left.bot}
    return {
        seat.name.casefold(): number
        for number, seat in enumerate(table.seats)
        if seat.bot is None or (number, seat.name) in left
    }


def alone(table: host.Table) -> int | None:
    """The seat of the person, if there is just one."""
    seats = [*people(table).values()]
    return seats[0] if len(seats) == 1 else None


def private(table: host.Table, seat: int) -> str | None:
    return table.seats[seat].name if alone(table) is None else None


def load(save: Path) -> host.Table:
    if not save.stat().st_mode & stat.S_IWUSR:
        raise PermissionError("it is read-only")
    game = truc.from_dict(json.loads(save.read_bytes()), host.Table | Turn)
    # A file may hold a bare turn, of a person in seat 0 against the expert.
    return host.begin(game, seated(ALONE)) if isinstance(game, Turn) else game


def store(save: Path, table: host.Table) -> None:
    """A crash leaves the old game or the new one, and at worst a draft, which goes next time."""
    target = save.resolve()
    draft = target.with_name(f".{target.name}.truc-draft")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            json.dump(truc.to_dict(table), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":  # There, the new file is on disk only once its folder is.
        handle = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def converse(save: Path, names: Sequence[str] | None, lang: str) -> Iterator[Line]:
    """The terminal, as a conversation."""
    yield from start(save, names, lang) if names else reply(save, None, lang)
    senders = people(load(save))
    for line in sys.stdin:
        sender, _, message = line.partition(":")
        if sender.strip().casefold() in senders:
            yield from reply(save, message, lang, sender.strip())
        else:
            yield from reply(save, line, lang)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("save", nargs="?", type=Path, default=Path("chat.json"))
    parser.add_argument("--lang", type=language, choices=text.LANGUAGES, default="en")
    seats = f"for a new game: two or four, each a person's name or one of {', '.join(bots.NAMES)}"
    parser.add_argument("--seats", nargs="+", metavar="NAME", help=seats)
    options = parser.parse_args()
    try:
        with suppress(KeyboardInterrupt):
            for said, to in converse(options.save, options.seats, options.lang):
                print(said if to is None else f"@{to} {said}", flush=True)
    except (OSError, ValueError, RecursionError) as error:
        sys.exit(f"Cannot go on with {options.save}: {error}")
