"""A record as text."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from truc import Action, Card, Declare, Play, RoundEnded, Score, SmallsExchanged, State, TrickEnded
from truc._core.arguments import instance
from truc._languages import Language, language_of
from truc.record._characters import quoted
from truc.record._headers import FORMAT, HOUSE_RULES, looks_like_a_setting
from truc.record._notation import WRITTEN, write_change, write_score
from truc.record._record import Record, Round, by_round
from truc.text import describe, label
from truc.text._vocabulary import WORDS

_PLAIN_NAME = re.compile("[A-Za-z][A-Za-z0-9_]*")
#: By step, the lines for the changes of player that are still to be written.
_Untold: TypeAlias = dict[int, list[str]]


def write(record: Record, lang: str = "en") -> str:
    """A record as text. Several can be written to one file, one after the other.

    A record remembers the text of its earlier rounds, and :func:`extend` hands that on. So
    writing a game at each step formats only the round in hand.

    Args:
        record: The game.
        lang: ``"en"`` or ``"fr"``. :func:`read` takes either.

    Returns:
        The headers, the rounds and, if the game is over, its result.

    Raises:
        TrucError: The language is unknown.

    >>> from truc import record
    >>> game = record.read('[Dealer "0"]\\nRound 1: 7S QH 9D / ?? ?? ??\\n1 AC, 0 truc')
    >>> print(record.write(game, "fr").splitlines()[-2])
      1 joue A♣, 0 trute
    """
    past = instance(record, Record, "record")._past
    say = WRITTEN.get(language_of(lang), WRITTEN["en"])
    earlier, told, state = past.texts.get(say.lang, ("", (), past.opening))
    if told != past.seating.before(state.step):
        earlier, told, state = "", (), past.opening
    untold: _Untold = {}
    for change in record.changes[len(told) :]:
        untold.setdefault(change.step, []).append(write_change(change, say))
    earlier += _rounds_text(past.rounds[state.round_number - 1 :], state, untold, say)
    past.texts[say.lang] = earlier, past.seating.before(past.state.step), past.state
    body = earlier + _rounds_text(record.rounds[-1:], past.state, untold, say)
    body += "".join(f"{line}\n" for line in _last_lines(record._last, untold, say))
    return "\n".join(_header_lines(record, say)) + "\n\n" + (body and body + "\n")


def _rounds_text(rounds: Sequence[Round], state: State, untold: _Untold, say: Language) -> str:
    lines = (line for each in by_round(rounds, state) for line in _round_lines(*each, untold, say))
    return "".join(f"{line}\n" for line in lines)


def _round_lines(
    round_: Round, states: list[State], untold: _Untold, say: Language
) -> Iterator[str]:
    """The deal, then a line a trick, then how the round ended, as a comment."""
    yield from untold.pop(states[0].step - 1, ())
    hands = (" ".join(_card(card, say.lang) for card in hand) for hand in round_.hands)
    yield say("deal", number=states[0].round_number, hands=" / ".join(hands))
    line: list[str] = []
    for action, state in zip(round_.actions, states[1:], strict=True):
        yield from (f"  {change}" for change in untold.pop(state.step - 1, ()))
        line.append(f"{action.seat} {write_action(action, say.lang)}")
        ends_trick = any(isinstance(event, TrickEnded) for event in state.events)
        if ends_trick or state is states[-1] or state.step in untold:
            yield f"  {', '.join(line)}"
            line = []
    if not (last := states[-1]).is_dealt:
        now = say("now", score=write_score(last.score, say))
        ends = (event for event in last.events if isinstance(event, RoundEnded | SmallsExchanged))
        yield f"  # {' '.join(describe(event, say.lang) for event in ends)} {now}"


def _last_lines(last: State, untold: _Untold, say: Language) -> Iterator[str]:
    if last.forfeited is not None:
        yield from untold.pop(last.step - 1, ())
        yield say("forfeit", team=last.forfeited)
    yield from untold.pop(last.step, ())
    if last.is_over:
        yield say("result", team=last.winner, score=write_score(last.score, say))


def _header_lines(record: Record, say: Language) -> Iterator[str]:
    yield f'[{say("format")} "{FORMAT}"]'
    for name, value in record.headers.items():
        plain = _PLAIN_NAME.fullmatch(name) and not looks_like_a_setting(name, value)
        yield f"[{name if plain else quoted(name)} {quoted(value)}]"
    chosen = {name: getattr(record.rules, name) for name in HOUSE_RULES}
    changed = [f"{n}={choice}" for n, choice in chosen.items() if choice != HOUSE_RULES[n].default]
    attempts = (" ".join(_card(card, say.lang, "-") for card in attempt) for attempt in record.draw)
    settings = {
        "rules": " ".join(changed).lower(),
        "draw": " / ".join(attempts),
        "dealer": str(record.dealer),
        "score": "" if record.score == Score() else write_score(record.score, say),
    }
    yield from (f'[{say(setting)} "{value}"]' for setting, value in settings.items() if value)


def write_action(action: Action, lang: str) -> str:
    """What a record says after the seat, such as ``plays 7H`` or ``se couche``."""
    key = action.combination if isinstance(action, Declare) else type(action).__name__
    words = WORDS[lang](key).partition("|")[0]
    return f"{words} {_card(action.card, lang)}" if isinstance(action, Play) else words


def _card(card: Card | None, lang: str, blank: str = "??") -> str:
    # To a French reader 7C would be cœur or carreau.
    return blank if card is None else str(card) if lang == "en" else label(card, lang)
