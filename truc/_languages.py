"""The two languages, and the one way in which any part of the library speaks them.

A part that has something to say keeps a :class:`Phrases` at the top level of one of its
modules. A test finds them all, and holds the languages' keys and fields equal.
"""

import re
from collections.abc import Mapping

from attrs import frozen

from truc._core.arguments import instance, quote
from truc._core.errors import TrucError

LANGUAGES = ("en", "fr")
_TAG = re.compile("([a-z]+)(?:[-_][a-z0-9]+)*")


def language_of(tag: str) -> str:
    """The one of ``LANGUAGES`` that a tag names. Its region, as in ``"fr-CA"``, is passed over."""
    found = _TAG.fullmatch(instance(tag, str, "lang").lower())
    if not found or found[1] not in LANGUAGES:
        raise TrucError(f"lang must be {' or '.join(map(repr, LANGUAGES))}, not {quote(tag)}")
    return found[1]


@frozen
class Language:
    """One language's table of phrases. Call it with a key and the phrase's fields."""

    lang: str
    table: Mapping[str, str]

    def __call__(self, key: str, /, **fields: object) -> str:
        return self.table[key].format(**fields)


class Phrases:
    """A table of phrases for each language, with their fields in braces.

    In French, ``~`` stands for the space before ``!``, ``?``, ``:`` and ``;``, at which a
    line must not break.

    >>> from truc._languages import Phrases
    >>> phrases = Phrases(en={"won": "{team} won!"}, fr={"won": "Bravo, {team}~!"})
    >>> say = phrases["fr"]
    >>> say("won", team="Ana")
    'Bravo, Ana\\xa0!'
    """

    def __init__(self, *, en: Mapping[str, str], fr: Mapping[str, str]) -> None:
        spaced = {key: phrase.replace("~", "\N{NO-BREAK SPACE}") for key, phrase in fr.items()}
        self._languages = {"en": Language("en", en), "fr": Language("fr", spaced)}

    def __getitem__(self, lang: str) -> Language:
        return self._languages[language_of(lang)]
