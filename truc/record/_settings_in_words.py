"""Free text that may set a rule or a score, as "Game to 5" does, and so must not be passed over.

There is no end to the ways of saying it, but nearly all have a small number. So the list here is
of the places where a number is harmless, and any other is a doubt. The patterns are for the
format's two languages, in the form that ``_simple`` gives.
"""

import re
from collections.abc import Iterable

from attrs import fields

from truc import Rules
from truc._core.spelling import simplified

_RULES = [option.name for option in fields(Rules)]
_RULE = re.compile(
    "|".join(rule.replace("_", "[ –]?") for rule in _RULES if "_" in rule)
    + rf"|\b(?:{'|'.join(_RULES)}) ?="
    r"|\b(?:fortial|declarations|annonces|sans annonce|rotten|pourris?|timing|first to|eights"
    r"|strongest|plus forte?)\b"
    r"|[0-9] ?(?:longs|smalls|petits|points?|pts)\b|\b(?:longs|smalls|petits)\W++[0-9]"
    r"|\b(?:1|one|a|un) (?:long|small|petit|point)(?:\W*+$| (?:each|ahead|chacun|partout|d avance))"
)
_SETTING = re.compile(
    r"\b(?:(?:format|rule|regle|draw|tirage|dealer|donneur|score)s?|longs|smalls|petits)\b"
)

#: Up to 99, but not the "2" of "2nd", "2A" or "B2", nor the "deux" of "Deux-Sèvres".
_NUMBER = re.compile(
    r"(?<!\w)[0-9]{1,2}(?![0-9]|(?:st|nde?|rd|th|[ie]*e?me|e|er|e?re|a)\b)"
    r"|\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty"
    r"|deux(?!.sevres)|trois|quatre|cinq|sept|huit|neuf|dix|onze|douze|quinze|vingt)\b"
)
_DAY = "(?:[0-9]{1,2}(?:er|st|nd|rd|th)?)"
_MONTH = (
    r"(?:jan(?:uary|vier|v)?|feb(?:ruary)?|fev(?:rier|r)?|mar(?:ch|s)?|apr(?:il)?|avr(?:il)?|may"
    r"|mai|june?|juin|july?|juil(?:let)?|aug(?:ust)?|aout|sep(?:temb(?:er|re))?|(?<=[0-9] )sept"
    r"|sept(?=\.? [0-9]{4})|oct(?:ober|obre)?|nov(?:ember|embre)?|dec(?:ember|embre)?)\b"
)
_WEEKDAY = (
    "(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche)"
)
_CLAUSE_END = r" ?(?:$|[,;:.!()\[\]|]|[–—/](?! ?[0-9]))"
_INDEX = r"[0-9]{1,2}(?:\.[0-9]{1,2})?"
_DATES = (
    r"[0-9]{1,4}(?P<joint>[–/.])[0-9]{1,2}(?P=joint)[0-9]{1,4}",
    r"[0-9]{1,2}/(?:[0-9]{2}|[0-9]{4})|[0-9]{4}[–/.][0-9]{2}",
    rf"(?:date:?|le|du|on|{_WEEKDAY}) [0-9]{{1,2}}/[0-9]",
    rf"(?:{_DAY}(?: ?– ?| (?:et|au|and|to) ))?{_DAY}(?: of |[ –])?{_MONTH}(?:[ –][0-9]{{2}}\b)?",
    rf"(?:{_MONTH}\.?|{_WEEKDAY},?) (?:the )?{_DAY}(?!–[0-9])",
)
_TIMES = (
    r"[0-9]{1,2}(?::[0-9]{2})++",
    r"[0-9]{1,2}(?:\.[0-9]{2})? ?(?:h(?: ?[0-9]{2})?|heures?|[ap]\.?m|o clock)",
)
#: The place of a game in an event, the games that an e-mail brings, and what signs it.
_ODDS_AND_ENDS = (
    rf"(?:table|game|partie|match|round|manche|n°|no\.?) ?#? ?{_INDEX}(?: (?:of|sur) {_INDEX})?"
    rf"(?={_CLAUSE_END}| (?:of|du|de) )",
    r"1/[248](?= (?:de )?final)|(?<=\()[0-9]{2}(?=\))",
    r"(?:[0-9]{1,2}|two|three|deux|trois) (?:games|parties|years|ans|minutes|min)",
    r"(?:you|vous|tous les|toutes les) (?:two|deux)",
    r"[0-9]{1,4}(?:[ .][0-9]{1,4}){3,6}+(?<=[0-9]{2})",
)
_HARMLESS = re.compile(
    rf"\b(?:{'|'.join((*_DATES, *_TIMES, *_ODDS_AND_ENDS))})(?!\w)|(?<!\S)[^\s@/]*+(?:@|//)\S++"
)
#: A clause of two words, such as "Poule 3" or "Salle : 2".
_LABEL = re.compile(
    rf"(?:^|(?<=[,;:.!()\[\]|–—/])) ?(?P<word>[^\W\d]++) ?[:(]? ?#?{_INDEX}(?={_CLAUSE_END})"
)
#: Before a number, these words make it a rule or a score.
_NO_LABEL = re.compile(
    "a|en|le|in|to|the|points?|pts|longs?|smalls?|petits?|rounds|manches|target|goal|max|objectif"
    "|but|limite?|jusque|mene|top|high|maitre|us|them|nous|eux|moi|lui|elle"
)


def _simple(text: str) -> str:
    """Simplified, with "–" for a hyphen and a space for an apostrophe."""
    return simplified(re.sub("['’]", " ", text).replace("-", "–"))


def without_harmless_numbers(text: str) -> str:
    """The text in lower case, less its dates, its times and the like."""
    return _HARMLESS.sub("...", _simple(text))


def names_a_rule(text: str) -> bool:
    """Whether a text names a house rule, or counts tokens."""
    return bool(_RULE.search(_simple(text)))


def names_a_setting(text: str) -> bool:
    """Whether a text names a rule, a token or one of the five settings, as ``FirstDealer`` does."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text)
    return names_a_rule(text) or bool(_SETTING.search(_simple(f"{text} {spaced}")))


def has_doubtful_number(text: str, names: Iterable[str]) -> bool:
    """Whether a text has a small number that could be a rule or a score."""
    players = {_simple(name) for name in names}

    def unless_a_label(found: re.Match[str]) -> str:
        return found[0] if found["word"] in players or _NO_LABEL.fullmatch(found["word"]) else " "

    return bool(_NUMBER.search(_LABEL.sub(unless_a_label, without_harmless_numbers(text))))
