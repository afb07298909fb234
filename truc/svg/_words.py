"""The few words that pictures need beyond those of :mod:`truc.text`."""

from types import MappingProxyType
from typing import NamedTuple

from truc import text


class Words(NamedTuple):
    face_down: str
    no_card: str
    trick: str
    rotten: str
    dealer: str
    leads: str
    for_a_long: str
    holds: str


_WORDS = MappingProxyType(
    {
        "en": Words(
            "a card face down",
            "no card",
            "trick",
            "rotten",
            "dealer",
            "leads",
            "Played for a long.",
            "{name} holds: {cards}.",
        ),
        "fr": Words(
            "une carte face cachée",
            "aucune carte",
            "pli",
            "pourri",
            "donne",
            "entame",
            "On joue pour un long.",
            "{name} a en main\N{NO-BREAK SPACE}: {cards}.",
        ),
    }
)


def words_in(lang: str) -> Words:
    text.label(None, lang)  # Refuses an unknown language.
    return _WORDS[lang]
