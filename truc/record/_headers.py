"""Headers: people's own, which stay text, and the five settings that set the game up."""

import re
from types import MappingProxyType
from typing import Any, TypeAlias

from attrs import fields

from truc import Rules
from truc._core.spelling import simplified
from truc.record._characters import QUOTED, tidy, unescaped, visible
from truc.record._notation import PLAYER, WRITTEN, Names
from truc.record._record import header_text, names_in
from truc.record._settings_in_words import has_doubtful_number, names_a_rule, names_a_setting
from truc.text._vocabulary import misread

#: Which of the five settings it is, or None for somebody's own; then its name and its value.
Header: TypeAlias = tuple[str | None, str, str]

FORMAT = 1
#: Each setting, by its name in either language.
_SETTINGS = MappingProxyType(
    {
        simplified(say(setting)): setting
        for say in WRITTEN.values()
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

_QUOTES = "\"'“”„«»‘’‹›"
#: The two forms that the library writes. Their meaning never changes.
_EXACT = re.compile(rf"\[(?:{QUOTED}|(\w++)) {QUOTED}\]")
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


def is_header(text: str) -> bool:
    """Whether a line is meant as a header, even one that cannot be read."""
    if not text.startswith("["):
        return text.startswith('"[') or (text.endswith('"]') and "#" not in text)
    return not _TITLE_IN_BRACKETS.match(text) or bool(_TYPED.fullmatch(text))


def split_off_header(line: str) -> list[str]:
    """A line; or two, if a record was added to one that was cut short in the middle of a line."""
    found = _LAST_HEADER.search(line, 1) if line.endswith('"]') else None
    if not found or _EXACT.fullmatch(line) or _TYPED.fullmatch(visible(line)):
        return [line]
    start = line[: found.start()]
    is_comment = "#" in re.sub(f"{QUOTED}?", "", start) and not start.startswith("[")
    return [line] if is_comment else [start.rstrip(), found[0]]


def parse_header(line: str) -> Header | None:
    """What a line holds, if it has the form of a header. A name in quotes is never a setting."""
    if found := _EXACT.fullmatch(line):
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


def read_header(line: str) -> Header:
    if not (header := parse_header(line)):
        if line.startswith('"') or re.search(r'""[^"]++""', line):
            raise misread("spreadsheet", said=line)
        raise misread("not a header" if is_header(line) else "setting in words", said=line)
    setting, name, value = header
    if setting == "format" and (version := _read_number(value, name)) != FORMAT:
        raise misread("newer format" if version > FORMAT else "no such format", number=version)
    return setting, header_text(name), header_text(value)


def require_only_text(line: str, names: Names, players: int, *, stored: bool) -> None:
    """Refuse a header of one's own that looks meant to set the game up, unless its name is quoted.

    A record is ``stored`` if it states its format, as all that are written do. There, whatever the
    library could have written must still be read.
    """
    _, name, value = read_header(line)
    if re.match(r'\[\s*+"', line):
        return
    if stored and _EXACT.fullmatch(line):
        if _is_reserved(name, value):
            raise misread("near miss", said=line)
    elif named := names_in({name: value}):
        [seat] = named
        if seat >= players:
            raise misread(f"no seat among {players}", said=value, number=seat)
        if tidy(value) != names[seat]:
            raise misread("header twice", said=name)
    else:
        # With no quotes, a name may have been meant to go on: [House rules: eight is high].
        meant = name if '"' in line else f"{name} {value.partition(':')[0]}"
        has_number = has_doubtful_number(f"{name}: {value}", names.values())
        if looks_like_a_setting(meant, value) or (has_number and not _is_result(name)):
            raise misread("near miss", said=line)


def _is_reserved(name: str, value: str) -> bool:
    # [Players "Ana, Bo"] is natural, and a wrong number of players shows at the first deal.
    rule, equals, _ = value.lower().partition("=")
    return name.lower() in _RESERVED - {"players"} or bool(equals and rule.strip() in _RESERVED)


def _is_result(name: str) -> bool:
    return simplified(name).startswith("result")


def looks_like_a_setting(name: str, value: str) -> bool:
    """Whether the words of a header of one's own name a setting or a rule."""
    if _is_reserved(name, value) or names_a_setting(name):
        return True
    return not _is_result(name) and names_a_rule(f"{name}: {value}")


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
