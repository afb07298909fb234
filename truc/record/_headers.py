"""Headers: people's own, which stay text, and the five settings that set the game up."""

import re
from difflib import get_close_matches
from functools import lru_cache
from types import MappingProxyType
from typing import Any, TypeAlias

from attrs import fields

from truc import Rules
from truc._core.spelling import simplified
from truc._languages import LANGUAGES
from truc.record._characters import QUOTED, tidy, unescaped, visible
from truc.record._notation import PHRASES, PLAYER
from truc.record._record import header_text
from truc.text._vocabulary import any_of, misread

#: Which of the five settings it is, or None for somebody's own; then its name and its value.
Header: TypeAlias = tuple[str | None, str, str]

FORMAT = 1
#: Each setting, by its name in either language.
_SETTINGS = MappingProxyType(
    {
        simplified(PHRASES[lang](setting)): setting
        for lang in LANGUAGES
        for setting in ("format", "rules", "draw", "dealer", "score")
    }
)
HOUSE_RULES = MappingProxyType({option.name: option for option in fields(Rules)})
#: Format 1 keeps these names from people's own headers. A later house rule must not join them,
#: since a stored record may use its name.
_RESERVED = frozenset(
    {"players", "longs_to_win", "smalls_per_long", "top_rank", "timing"}
    | {"lead_after_rotten", "truc_keeps_smalls", "fortial", "declarations"}
)
_TRUTHS = MappingProxyType(
    dict.fromkeys(("true", "yes", "oui"), True) | dict.fromkeys(("false", "no", "non"), False)
)
_LONGEST_NAME = 40

_QUOTES = "\"'“”„«»‘’‹›"
#: The two forms that the library writes. Their meaning never changes.
_WRITTEN = re.compile(rf"\[(?:{QUOTED}|(\w++)) {QUOTED}\]")
_LAST_HEADER = re.compile(rf"\[\w++ {QUOTED}\]$")
#: As people type one: with any quotes or none, a colon or a dash, and a remark after it.
_TYPED = re.compile(
    rf"""\[\s*+(?:{QUOTED}|{PLAYER}(?P<seat>[0-9])\b(?!\s*+\])|(?P<name>[\w-]++))
    \s*+(?:[:=—–]|-\s)?\s*+
    (?:{QUOTED}|[{_QUOTES}](?P<value>[^"\]]*)[{_QUOTES}]|(?P<bare>[^"“«\]]*+))\s*+\]
    [\s.,;]*+(?P<remark>\([^()]*+\))?\s*+(?:\#.*)?""",
    re.VERBOSE | re.IGNORECASE,
)
#: As in "[Niort] The final".
_TITLE_IN_BRACKETS = re.compile(r'\[[^"\]]*+\]\s*+[^#\[]')
_TOKEN = any_of("token")
#: A house rule or a score, in simplified text: "top rank=8", "sans fortial", "longs 3 2".
_SETS_UP = re.compile(
    rf"\b(?:{'|'.join(rule.replace('_', ' ?') for rule in HOUSE_RULES if '_' in rule)}"
    rf"|(?:{'|'.join(HOUSE_RULES)}) ?=|{any_of('house rule')}\b|{_TOKEN}s?\W++[0-9]++\W++[0-9])"
    rf"|[0-9] ?{_TOKEN}s?\b"
)
#: A "long evening" or a "petit tournoi" names no token.
_NAMES_A_SETTING = re.compile(
    rf"\b(?:(?:{'|'.join(_SETTINGS)}|regle)\b|{_TOKEN}(?:s\b|\W*+$)|{any_of('house word')}\b)"
)
_WORD = re.compile(r"[^\W\d_](?:(?![A-Z][a-z])[^\W\d_])*")


def is_header(text: str) -> bool:
    """Whether a line is meant as a header, even one that cannot be read."""
    if not text.startswith("["):
        return text.endswith('"]') and "#" not in text
    return not _TITLE_IN_BRACKETS.match(text) or bool(_TYPED.fullmatch(text))


def names_a_setting(text: str) -> bool:
    """Whether free text names a setting, a house rule or a token, and so is no mere title."""
    words = simplified(re.sub("#(?![0-9]).*", "", text))
    label, colon, _ = words.partition(":")
    return bool(
        _SETS_UP.search(words) or _NAMES_A_SETTING.search(words) or (colon and _resembled(label))
    )


def split_off_header(line: str) -> list[str]:
    """A line; or two, if a record was added to one that was cut short in the middle of a line."""
    found = _LAST_HEADER.search(line, 1) if line.endswith('"]') else None
    if not found or _WRITTEN.fullmatch(line) or _TYPED.fullmatch(visible(line)):
        return [line]
    start = line[: found.start()]
    is_comment = "#" in re.sub(f"{QUOTED}?", "", start) and not start.startswith("[")
    return [line] if is_comment else [start.rstrip(), found[0]]


def parse_header(line: str) -> Header | None:
    """What a line holds, if it has the form of a header. A name in quotes is never a setting."""
    if found := _WRITTEN.fullmatch(line):
        own, name, value = found[1], found[2], unescaped(found[3])
    elif (found := _TYPED.fullmatch(visible(line))) and not names_a_setting(found["remark"] or ""):
        own, name = found[1], found["name"] or f"Player{found['seat']}"
        value = unescaped(found[4]) if found[4] else (found["value"] or found["bare"] or "").strip()
    else:
        return None
    if own is not None:
        return None, unescaped(own), value
    setting = _SETTINGS.get(simplified(name))
    return setting, name, tidy(value) if setting else value


def read_header(line: str, *, stored: bool) -> Header:
    """One header. A record is ``stored`` if it states its format, as all that are written do."""
    if not (header := parse_header(line)):
        raise misread("not a header" if is_header(line) else "setting in words", said=line)
    setting, name, value = header
    if setting == "format" and (version := _read_number(value, name)) != FORMAT:
        raise misread("newer format" if version > FORMAT else "no such format", number=version)
    is_doubtful = _is_reserved if stored and _WRITTEN.fullmatch(line) else is_near_miss
    # With no quotes, a name may have been meant to go on: [House rules: eight is high].
    meant = name if '"' in line else f"{name} {value.partition(':')[0]}"
    if not setting and not re.match(r'\[\s*+"', line) and is_doubtful(meant, value):
        raise misread("near miss", said=meant)
    return setting, header_text(name), header_text(value)


def _is_reserved(name: str, value: str) -> bool:
    # [Players "Ana, Bo"] is natural, and a wrong number of players shows at the first deal.
    rule, equals, _ = value.lower().partition("=")
    return name.lower() in _RESERVED - {"players"} or bool(equals and rule.strip() in _RESERVED)


def is_near_miss(name: str, value: str) -> bool:
    """Whether a header of one's own looks meant to set the game up."""
    if (
        _resembled(name)
        or _is_reserved(name, value)
        or _NAMES_A_SETTING.fullmatch(simplified(name))
    ):
        return True
    return not simplified(name).startswith("result") and bool(
        _SETS_UP.search(simplified(f"{name} {value}"))
    )


def _resembled(name: str) -> bool:
    """Whether a name may stand for a setting, as ``Delaer``, ``Scores`` and ``HouseRules`` do."""
    return len(name) <= _LONGEST_NAME and any(map(_is_slip, _WORD.findall(name)))


@lru_cache(maxsize=256)
def _is_slip(word: str) -> bool:
    word = simplified(word)
    # With a letter more it is another word, such as "Scorer", unless that makes a plural.
    as_long = [setting for setting in _SETTINGS if len(setting) >= len(word.removesuffix("s"))]
    return bool(get_close_matches(word, as_long, cutoff=0.8)) or word.endswith(tuple(_SETTINGS))


def _read_number(value: str, name: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", value):
        raise misread("not a number", name=name, said=value)
    return int(value)


def read_rules(value: str) -> Rules:
    options: dict[str, Any] = {}
    text = re.sub(" ?= ?", "=", " ".join(re.sub("[,;]", " ", value.lower()).split()))
    for pair in text.replace("-", "_").split():
        name, _, choice = pair.partition("=")
        if name not in HOUSE_RULES or not choice:
            raise misread("not a house rule", said=pair, names=tuple(HOUSE_RULES))
        if name in options:
            raise misread("header twice", said=name)
        options[name] = choice
        if isinstance(default := HOUSE_RULES[name].default, bool):
            if choice not in _TRUTHS:
                raise misread("no such choice", name=name, said=choice, choices=("true", "false"))
            options[name] = _TRUTHS[choice]
        elif isinstance(default, int):
            options[name] = _read_number(choice, name)
    return Rules(**options)
