"""From what a person says to one of a view's choices, or to the reason that it is none."""

import re

from truc import Action, Card, FormatError, Phase, Play, Rank, Reason, View
from truc._core.errors import Cause, Fault
from truc._core.round import objection
from truc.text._vocabulary import (
    ACTIONS,
    ALSO_A_WORD,
    LONGEST,
    Deed,
    any_spoken,
    because,
    in_phase,
    plain,
    read_deed,
)
from truc.turns import may_wait

#: How a chat addresses a program: "@bot 7", "<@123> 7", "/truc" or "/play@bot AH".
_ADDRESS = re.compile(r"^(?:<?@\S+ )?/?(?=[^/])|@\w+(?= |$)")
_ASSENT = re.compile(
    "(?:{} )?{}(?: {})?".format(*map(any_spoken, ("opening", "assent", "closing")))
)


def choose(said: str, view: View) -> Action | None:
    """The one of the view's choices that a person means."""
    said, seat = " ".join(said.split()), view.seat or 0
    if not 0 < len(said) <= LONGEST:
        raise FormatError(because("unknown" if said else "empty", said=said), fault="unknown")
    words = _ADDRESS.sub("", said).strip()
    # A line of a record, or a sentence of ``describe``, opens with the seat. "0 - 7" is a score.
    unsigned = re.sub(rf"(?i)^(?:seat |player |joueur )?{seat}(?: ?: ?| )(?=[^-].)", "", words)
    try:
        deed = read_deed(unsigned) or read_deed(words)
    except FormatError as error:
        raise FormatError(error.cause, fault="ambiguous") from None
    # "OK" may take the bet, or let the round go.
    if view.phase is Phase.ANSWER and view.seat == view.to_act and _ASSENT.fullmatch(plain(words)):
        raise FormatError(because("either answer", said=said), fault="ambiguous")
    if deed in ("yes", "no") and view.seat != view.to_act:
        deed = None
    if not (deed := deed and in_phase(deed, view.phase)):
        fault = _why_not(words)
        raise FormatError(because(fault, said=said), fault=fault)
    meant = _choices(deed, seat)
    for choice in meant:
        if choice in view.actions or (choice is None and may_wait(view)):
            return choice
    raise FormatError(_not_on_offer(said, meant[0], view), fault="not_on_offer")


def _choices(deed: Deed, seat: int) -> list[Action | None]:
    """The choices that a deed can be. If several are on offer, any will do."""
    if isinstance(deed, Card):
        return [Play(seat, deed)]
    if isinstance(deed, Rank):
        # Spades come first, since "as" may be AS typed in lower case.
        return [Play(seat, deed + suit) for suit in "SHDC"]
    if deed == "declare":
        return [ACTIONS["pair"](seat), ACTIONS["brelan"](seat)]
    return [None if deed == "wait" else ACTIONS[deed](seat)]


def _not_on_offer(said: str, choice: Action | None, view: View) -> Cause:
    """Why not, and whose turn it is. Both follow from what the whole table knows."""
    if view.to_act is None:
        return because("not allowed", said=said, reason=Reason.GAME_OVER)
    awaited, reason = (view.phase, view.to_act), Reason.NOT_YOUR_TURN
    if choice is not None and view.seat is not None:
        seat, declared = view._from_dealer(view.seat), view._has_declared(view.seat)
        lacking = Reason.CARD_NOT_HELD if isinstance(choice, Play) else Reason.FALSE_DECLARATION
        reason = objection(view._position, seat, type(choice), declared) or lacking
    if reason in (Reason.NOT_YOUR_TURN, Reason.WRONG_PHASE):
        return because("not now", said=said, awaited=awaited)
    return because("not allowed now", said=said, reason=reason, awaited=awaited)


def _why_not(said: str) -> Fault:
    """The fault of words that name no choice. It is "unknown" unless they are about the game."""

    def is_move(words: str) -> bool:
        # Among other words, "ah" or "a" is a card only in capitals.
        if ALSO_A_WORD.fullmatch(words) and not re.search(rf"\b{words.upper()}\b", said):
            return False
        try:
            return read_deed(words) not in (None, "yes", "no")
        except FormatError:
            return False

    words = plain(said)
    affirmed = " ".join(re.sub(f"\\b{any_spoken('not')}\\b", " ", words).split())
    if affirmed != words and is_move(affirmed):
        return "negation"
    gaps = re.finditer(f" (?:{any_spoken('and')} )?", words)
    if any(is_move(words[: gap.start()]) and is_move(words[gap.end() :]) for gap in gaps):
        return "several"
    return "unknown"
