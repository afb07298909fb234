"""The lines of play as people type them: deals, moves and the result.

Their words are those of :func:`truc.text.parse`. Nothing here knows the state of the game.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from truc import Card, FormatError, Rank, Score, team_of
from truc._core.arguments import team_number
from truc._core.spelling import simplified
from truc._core.table import HAND_SIZE
from truc._languages import Language
from truc.record._characters import QUOTED, quoted, unescaped
from truc.record._players import Change, Player
from truc.text._vocabulary import (
    LONGEST,
    Deed,
    any_of,
    card_named,
    has_game_word,
    misread,
    read_deed,
    take,
)

_ENGLISH = {
    "format": "Format",
    "rules": "Rules",
    "draw": "Draw",
    "dealer": "Dealer",
    "score": "Score",
    "tokens": "longs {longs}, smalls {smalls}",
    "deal": "Round {number}: {hands}",
    "now": "Now {score}.",
    "forfeit": "Team {team} forfeits",
    "result": "Result: team {team} wins, {score}",
    "change": "Seat {seat}: {came} replaces {left}",
    "bot": "bot {name}",
}
_FRENCH = {
    "format": "Format",
    "rules": "Règles",
    "draw": "Tirage",
    "dealer": "Donneur",
    "score": "Score",
    "tokens": "longs {longs}, petits {smalls}",
    "deal": "Manche {number}\xa0: {hands}",
    "now": "Score\xa0: {score}.",
    "forfeit": "Équipe {team} abandonne",
    "result": "Résultat\xa0: l'équipe {team} gagne, {score}",
    "change": "Place {seat}\xa0: {came} remplace {left}",
    "bot": "robot {name}",
}
#: The words that a record is written with, in the format's own languages. None is ever added.
WRITTEN = MappingProxyType({"en": Language("en", _ENGLISH), "fr": Language("fr", _FRENCH)})

#: The name of each seat that has one.
Names: TypeAlias = Mapping[int, str]
#: None is a card that is not known.
Cards: TypeAlias = list[Card | Rank | None]

_UNKNOWN = ("??", "?", "xx", "x", "××")
_MOST_MOVES = 100

_NUMBER_SIGN = r"\s*+(?:(?:[\#№]|n[°º]|no\.?)\s*+(?=[0-9]++\b))?"
_COLON = r"\s*+(?:[:：=\u2010-\u2015−→]|-++>?)"
AND = rf"(?:{any_of('next')}\b|&) ?"
PLAYER = rf"{any_of('seat')}{_NUMBER_SIGN}"
_REMARK = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_CLAUSE = re.compile(rf"((?:{_REMARK.pattern}|[^,;.!#])*+)")
_BETWEEN_HANDS = re.compile(rf"(?:[,;]| [-–—]| {AND}) *")
_DASHES = re.compile(rf"^{_COLON}|[-–—]")
_PRONOUN = re.compile(rf"{any_of('subject', 'reader', 'opening')}\b")
_BETWEEN_MOVES = re.compile(rf"[\s,;.!/|\"”»]*+(?P<and>{AND})?")
#: A digit from 7 up is a card.
_SEAT = re.compile(rf"(?:{PLAYER})?([0-6])(?:{_COLON}|\s|(?=[,.!]|$))")
_NUMBERED_MOVE = re.compile(r"([0-3]) ([\w ♣♦♥♠]++)")
_TEAM = re.compile(rf"(?:the |l )?{any_of('team')}{_NUMBER_SIGN}([0-9])\b(?:{_COLON})?")
_DEAL = re.compile(
    rf"{any_of('round')}{_NUMBER_SIGN}([0-9]{{0,9}}) ?(?:{_COLON}|[.),]|$|(?=\#)|(?<=[0-9] ))"
)
_ORDINALS = "|".join(f"(?P<trick{n}>{any_of(f'nth {n}')})" for n in (1, 2, 3))
_TRICK = re.compile(
    rf"(?:{any_of('trick')}{_NUMBER_SIGN}(?P<n>[0-9])|(?:{_ORDINALS}) {any_of('trick')})\b"
    rf"(?:{_COLON}|\))?"
)
_FORFEIT_BY = re.compile(rf"{any_of('forfeit by')}\b ?")
_RESULT = re.compile(rf"{any_of('result')}\b(?:{_COLON})? ?")
_WINS = re.compile(rf" ?(?:{any_of('auxiliary')} )?{any_of('wins')}\b(?: {any_of('game')})?")
_OCCUPANT = rf"(bot|robot)?\s*+(?:{QUOTED}|[“«]([^”»]*+)[”»]|\?)"
_REPLACES = re.compile(r"\b(?:replaces|remplace)\b", re.IGNORECASE)
_AT_A_SEAT = rf"(?:seat|place)\s*+([0-9]){_COLON}\s*+"
_OPENS_A_CHANGE = re.compile(rf'{_AT_A_SEAT}(?:bot|robot)?\s*+["“«?]', re.IGNORECASE)
_CHANGE = re.compile(
    rf"{_AT_A_SEAT}{_OCCUPANT}\s*+{_REPLACES.pattern}\s*+{_OCCUPANT}"
    r"[\s.]*+(?:\#.*)?",
    re.IGNORECASE,
)
_PAIR = r"([0-9]{1,2}) ([0-9]{1,2})"
_SCORE = re.compile(rf"(longs? )?{_PAIR}(?: (?:smalls?|petits?) {_PAIR})?")


def _without_remarks(text: str, names: Names) -> str:
    """A remark is not kept, so one with a word of the game is refused: it could be a move."""
    for remark in dict.fromkeys(_REMARK.findall(text)):
        if has_game_word(remark, names.values()):
            raise misread("remark", said=remark)
    return _REMARK.sub(" ", text).strip()


def _unbracketed(text: str, is_meant: Callable[[str], object]) -> str:
    return _REMARK.sub(
        lambda found: f" {found[0][1:-1]} " if is_meant(found[0][1:-1]) else found[0], text
    )


# Who, and what they do


class Who(NamedTuple):
    seats: tuple[int, ...]
    #: Whether they were called a team, as in "team 1".
    as_team: bool = False


class TypedMove(NamedTuple):
    said: str
    who: Who
    #: A number stands for a label such as "Trick 2:".
    deed: Deed | int


def read_seat(text: str, names: Names) -> tuple[int | None, str]:
    """The seat whose number or name opens the text, and the rest.

    A bare number is never a name, but "Player 1" may be the name of seat 0.
    """
    number, after_number = take(_SEAT, text)
    if number and number.start(1) == 0:
        return int(number[1]), after_number
    for name in sorted(names.values(), key=len, reverse=True):
        start, rest = text[: len(name)], text[len(name) :]
        if simplified(start) == simplified(name) and re.match(rf"{_COLON}|[\s,.!]|$", rest):
            [seat, *others] = [s for s in names if simplified(names[s]) == simplified(name)]
            if others:
                raise misread("shared name", said=name)
            return seat, re.sub(f"^{_COLON}", "", rest).lstrip()
    return (int(number[1]), after_number) if number else (None, text)


def read_who(text: str, names: Names) -> tuple[Who | None, str]:
    """The player, the two partners or the team that open the text, and the rest."""
    found, rest = take(_TEAM, text)
    if found:
        team = team_number(int(found[1]))
        return Who((team, team + 2), as_team=True), rest
    seat, rest = read_seat(text, names)
    if seat is None:
        return None, text
    joined, second = take(_BETWEEN_MOVES, rest)
    if joined and joined["and"]:
        partner, after = read_seat(second, names)
        if partner == (seat + 2) % 4:
            return Who((seat, partner)), after
    return Who((seat,)), rest


@lru_cache(maxsize=1)  # Each line is looked at for its place, and then read.
def read_numbered_moves(text: str) -> tuple[TypedMove, ...]:
    """The moves of a line as plain as ``write`` gives, quickly. For any other line, none."""
    moves = []
    for said in text.split(", ", _MOST_MOVES - 2):
        if not (found := _NUMBERED_MOVE.fullmatch(said)) or not (deed := deed_of(found[2])):
            return ()
        moves.append(TypedMove(said, Who((int(found[1]),)), deed))
    return tuple(moves)


def read_moves(text: str, names: Names) -> Iterator[TypedMove]:
    """The moves of a line, up to any comment."""
    last = None
    for _ in range(_MOST_MOVES):
        joined, text = take(_BETWEEN_MOVES, text)
        if not text or text.startswith("#"):
            return
        trick, rest = take(_TRICK, text)
        if trick:
            yield TypedMove(trick[0], Who(()), int(trick["n"] or str(trick.lastgroup)[-1]))
            text = rest
            continue
        forfeit, rest = take(_FORFEIT_BY, text)
        who, rest = read_who(rest, names)
        if not (who or forfeit) and (remark := _REMARK.match(text)):
            text = _without_remarks(remark[0], names) + text[remark.end() :]
            continue
        if forfeit:
            rest = f"{forfeit[0].split()[0]} {rest}"  # "Abandon de Bo" is "Bo abandonne".
        _, clause, after = _CLAUSE.split(rest, maxsplit=1)
        said, words = text.removesuffix(after).strip(), _without_remarks(clause, names)
        # In "Ana calls Truc and plays the king", the second move is Ana's too.
        if not who and joined and joined["and"] and not take(_PRONOUN, words)[0]:
            who = last
        left = ""
        if who:
            deed, left = _first_deed(words, names, said)
            yield TypedMove(said.removesuffix(left).strip(), last := who, deed)
        elif words:
            raise misread(_fault_of(said, names), said=said)
        text = left + after
    raise misread("too many moves", count=_MOST_MOVES)


def _fault_of(said: str, names: Names) -> str:
    """The cause for words that nobody does. Only what may well be a remark is told to take a #."""
    if _REPLACES.search(said):
        return "not a change"
    is_play = said[0].isdigit() or "/" in said or has_game_word(said, names.values())
    return "not a move" if is_play else "free text"


def _first_deed(words: str, names: Names, said: str) -> tuple[Deed, str]:
    """The deed that opens a clause, and the rest: nothing, or what goes on with another move."""
    if deed := deed_of(words):
        return deed, ""
    for gap in reversed([*re.finditer(" ", words[:LONGEST])]):
        rest = words[gap.end() :]
        goes_on = re.match(f"[/|]|{AND}", rest.lower()) or read_who(rest, names)[0]
        if goes_on and (deed := deed_of(words[: gap.start()])):
            return deed, rest
    unknown = words.lower().rpartition(" ")[2] in _UNKNOWN
    cause = "not a change" if _REPLACES.search(words) else "no deed"
    raise misread("unknown card played" if unknown else cause, said=said.strip())


def without_trick_label(text: str) -> str:
    return take(_TRICK, text)[1]


def deed_of(words: str) -> Deed | None:
    deed = read_deed(words, told=True) if len(words) <= LONGEST else None
    return None if deed in ("wait", "declare") else deed


# Deals


def opens_first_round(text: str) -> bool:
    found, _ = take(_DEAL, text)
    return bool(found and int(found[1] or 1) == 1)


def read_deal(text: str, names: Iterable[str]) -> tuple[int | None, str, str] | None:
    """If a line opens a round: its number if it has one, its hands, and the moves after them."""
    found, rest = take(_DEAL, text)
    if not found:
        return None
    # A remark before the colon is the round's, as in "Round 1 (Friday):", and beside no hand.
    label, colon, after = rest.partition(":")
    if colon and _REMARK.fullmatch(label.strip()) and not has_game_word(label, names):
        rest = after.strip()
    hands, moves = rest.partition("#")[0], ""
    if "/" not in hands and not holds_hand(hands):
        hands, moves = "", rest
    ends = re.finditer(r";|\. ", hands[: 2 * LONGEST])
    if end := next((end for end in ends if not holds_hand(hands[end.end() :])), None):
        hands, moves = rest[: end.start()], rest[end.end() :]
    return int(found[1]) if found[1] else None, hands, moves


def read_hands(text: str, players: int, names: Names) -> list[tuple[int, Cards]]:
    """Each hand of a text, with its seat: the one named beside it, or else that of its place."""
    parts = re.split("[/|]", text.strip(". "), maxsplit=players)
    for gap in reversed([] if parts[1:] else [*_BETWEEN_HANDS.finditer(parts[0][: 2 * LONGEST])]):
        left, right = parts[0][: gap.start()], parts[0][gap.end() :]
        if left.endswith(")") or read_seat(right, names)[0] is not None:
            parts[:1] = left, right
    hands = [_read_hand(part.strip(), names) for part in parts if text.strip()]
    if len(named := [(seat, cards) for seat, cards in hands if seat is not None]) == len(hands):
        return named
    if len(hands) != players or any(seat not in (None, n) for n, (seat, _) in enumerate(hands)):
        raise misread("hands", count=players)
    return [(seat, cards) for seat, (_, cards) in enumerate(hands)]


def _read_hand(text: str, names: Names) -> tuple[int | None, Cards]:
    for remark in _REMARK.finditer(text):
        seat, rest = read_seat(remark[0][1:-1].strip(), names)
        if seat is not None and not rest:
            return seat, _hand(text.replace(remark[0], " ", 1), names)
    # The cards are tried first, since a player may be called "As" or "7H".
    try:
        return None, _hand(text, names)
    except FormatError:
        cards, _, last_word = text.rpartition(" ")
        seat, rest = read_seat(text, names)
        if seat is None:
            seat, rest = read_seat(f"{last_word} {cards}", names)
        if seat is None:
            raise
    with suppress(FormatError):
        return seat, _hand(re.sub(f"^{any_of('have', 'told have')} ", "", rest), names)
    return seat, _hand(rest, names)


def _hand(text: str, names: Names) -> Cards:
    """Words beside the cards could say whose they are, so only a hand left out may have some."""
    text = _unbracketed(text, holds_hand)
    if (remark := _REMARK.search(text)) and _REMARK.sub("", text).strip(" :"):
        raise misread("unknown name", said=remark[0][1:-1])
    text = _DASHES.sub(" ", _without_remarks(text, names))
    cards = read_cards(text, HAND_SIZE, _UNKNOWN)
    if len(cards) not in (0, HAND_SIZE):
        raise misread("not a hand", said=text.strip(), count=len(cards))
    return cards


def holds_hand(text: str) -> bool:
    """Whether a hand's worth of cards end the text, or a part of it."""
    for part in re.split(r"[/|:;.()\[\]]", text[:LONGEST]):
        words = part.replace("-", " ").split()
        for start in range(len(words)):
            with suppress(FormatError):
                if len(read_cards(" ".join(words[start:]), HAND_SIZE, _UNKNOWN)) >= HAND_SIZE:
                    return True
    return False


def read_cards(text: str, count: int, blanks: tuple[str, ...]) -> Cards:
    """A list of cards, with None for each of ``blanks``."""
    words = [word for word in text.replace(",", " ").split() if word.lower() not in ("and", "et")]
    # "R D V" is three cards, although "R D" is the king of diamonds.
    names = words if len(words) == count else islice(_card_names(words), 2 * count + 1)
    # Where there is no card, ``parse`` raises with the reason.
    return [None if n.lower() in blanks else card_named(n) or Card.parse(n) for n in names]


def _card_names(words: list[str]) -> Iterator[str]:
    """The words in runs, each the longest that names a card, or else a single word."""
    while words:
        runs = (" ".join(words[:length]) for length in (4, 3, 2))
        name = next((run for run in runs if card_named(run) and run[0] != "-" != run[-1]), words[0])
        yield name
        words = words[name.count(" ") + 1 :]


# The score and the result


class TypedResult(NamedTuple):
    winner: int | None
    #: The longs of both teams, then perhaps their smalls; or nothing.
    counts: list[int]
    #: Whether they are called longs, and so are by team.
    by_team: bool


def write_score(score: Score, say: Language) -> str:
    return say("tokens", longs="{}-{}".format(*score.longs), smalls="{}-{}".format(*score.smalls))


def _tokens(text: str) -> re.Match[str] | None:
    return _SCORE.fullmatch(simplified(re.sub(r"[,;:=–—.!]|\s(?:to|à)\s", " ", text)))


def read_score(text: str) -> Score:
    if not (found := _tokens(text)) or not found[1]:
        raise misread("not a score", said=text)
    counts = [int(count) for count in found.groups("0")[1:]]
    return Score(counts[:2], counts[2:])


def read_result(text: str, names: Names) -> TypedResult | None:
    """The result that a line gives, as in "Result: 7-3" or "Ana wins", if it gives one."""
    label, rest = take(_RESULT, text)
    is_score = re.match(r"[0-9]++ ?(?:[-–]|to|à) ?[0-9]++(?:[\s,.(#]|$)", rest)
    who, rest = (None, rest) if is_score else read_who(rest, names)
    wins, rest = take(_WINS, rest)
    if not (label or (who and wins) or is_score):
        return None
    rest = _unbracketed(rest.partition("#")[0], _tokens)
    tokens = _tokens(rest := _without_remarks(rest, names).strip(" .!"))
    if not tokens and (rest or not who):
        return None
    counts = [int(count) for count in tokens.groups()[1:] if count] if tokens else []
    return TypedResult(team_of(who.seats[0]) if who else None, counts, bool(tokens and tokens[1]))


# Changes of player


def write_change(change: Change, say: Language) -> str:
    def occupant(player: Player) -> str:
        name = "?" if player.name is None else quoted(player.name)
        return say("bot", name=name) if player.bot else name

    return say("change", seat=change.seat, came=occupant(change.came), left=occupant(change.left))


def opens_a_change(text: str) -> bool:
    return bool(_OPENS_A_CHANGE.match(text))


def is_change(text: str) -> bool:
    return bool(_CHANGE.fullmatch(text))


def read_change(text: str, step: int) -> Change | None:
    """The change of player that a line gives at this step, if it gives one."""

    def occupant(bot: str | None, exact: str | None, typed: str | None) -> Player:
        name = unescaped(exact) if exact is not None else typed and typed.strip()
        return Player(name, bool(bot))

    if not (found := _CHANGE.fullmatch(text)):
        return None
    came, left = occupant(*found.group(2, 3, 4)), occupant(*found.group(5, 6, 7))
    return Change(step, int(found[1]), left, came)
