"""Which free text is only a title: it holds no move, and hides no rule."""

import re

from truc import TrucError
from truc._core.spelling import simplified
from truc.record import _notation
from truc.record._notation import Names
from truc.record._settings_in_words import (
    has_doubtful_number,
    names_a_setting,
    without_harmless_numbers,
)
from truc.text._vocabulary import (
    LONGEST,
    any_of,
    card_named,
    has_game_word,
    misread,
    names_a_card,
    names_a_player,
    plain,
)

_COMMENT = re.compile("#(?![0-9]).*")
_AN_END = re.compile(
    rf"\b(?:{any_of('forfeit', 'forfeit by')}|{any_of('team', 'seat')} [0-3] {any_of('wins')})\b"
    rf"|^{any_of('result')} ?:"
)
#: A card as records spell it. AS is left out, since many a club is so named, and so is "8h".
_SPELLED_CARD = re.compile(r"\b(?:10|[789JQK])[CDHS]\b|\b(?:10|[789])[cds]\b|\w ?[♣♦♥♠]|\?\?")
_CLAUSES = re.compile(rf"[,;.!()\[\]]| {_notation.AND}")
_OPENS_AS_PLAY = re.compile(r"(?:round|manche|seat|place) [0-9]++\w? ?:")
#: A seat's number at the head of a clause, or a verb of playing after whoever opens the line.
_SOMEONE_ACTS = re.compile(
    rf"(?:^|, )[0-3](?![0-9]|e|st|nd|rd)"
    rf"|^\S++ (?:{any_of('auxiliary')} )?{any_of('Play', 'told Play')} (?!(?:le |on )?\.\.\.)"
)


def reads_as_play(text: str, names: Names) -> bool:
    """Whether a line is a deal, an action, a change of player or a result, even a faulty one."""
    if _notation.read_numbered_moves(text) or _notation.opens_a_change(text):
        return True
    text = _COMMENT.sub("", text[:LONGEST])
    if "/" in text and len(_SPELLED_CARD.findall(text)) > 1:
        return True
    clauses = _CLAUSES.split(re.sub(r"\b[0-3](?=[^\W\d])", r"\g<0> ", text))
    try:
        return bool(
            any(is_move(clause.strip(), names) for clause in (*clauses, text))
            or _notation.read_result(text, names)
            or _AN_END.search(simplified(text))
            or _notation.holds_hand(text)
        )
    except TrucError:
        return True  # Reading the line will name the fault.


def is_move(text: str, names: Names) -> bool:
    """Whether a text is one action, whoever does it."""
    who, rest = _notation.read_who(_notation.without_trick_label(text), names)
    if who:
        return bool(_notation.deed_of(rest))
    # The player may be left out, or be a pronoun or a name that is not known. But the game's
    # name and a card's end many a title: "Soirée Truc", "Club As de Pique".
    return any(
        _SPELLED_CARD.fullmatch(words)
        if plain(words) == "truc" or card_named(words)
        else _notation.deed_of(words) not in (None, "Deal", "yes", "no")
        for words in (rest, rest.partition(" ")[2])
    )


def may_be_a_move(text: str, names: Names, *, apart: bool) -> bool:
    """Whether a line below an unfinished game is its play, however it is worded or mistyped.

    It is if it names a player or a card. With no blank line above, any word of the game is enough.
    """
    text = _COMMENT.sub("", text)
    words = without_harmless_numbers(text)
    if names_a_player(text, names.values()) or _SOMEONE_ACTS.search(words):
        return True
    if _OPENS_AS_PLAY.match(simplified(text[:LONGEST])):
        return True
    if not apart:
        return has_game_word(text, ())
    # The card of "House rule: 8 high" is the next game's fault.
    return names_a_card(words, said=text) and not names_a_setting(text)


def require_harmless(number: int, title: str, names: Names) -> None:
    """Refuse a title that may set the game up, since it is not kept."""
    text = _COMMENT.sub("", title)
    if names_a_setting(text):
        raise misread("setting in words", number, said=title)
    if has_doubtful_number(text, names.values()):
        raise misread("number in title", number, said=title)
