"""What the command says beyond the game itself, which :mod:`truc.text` tells."""

from types import MappingProxyType
from typing import NamedTuple


class Words(NamedTuple):
    #: By seat at a table of four. At a table of two, the first and third.
    compass: tuple[str, ...]
    welcome: str
    draw: str
    round: str
    game: str
    hand: str
    for_a_long: str
    enter: str
    quit: tuple[str, ...]
    hint: tuple[str, ...]
    hint_is: str
    no_hint: str
    typo: str
    saved: str
    valid: str


_ENGLISH = Words(
    compass=("South", "West", "North", "East"),
    welcome="You are {name}. Type a number, a card or a word; ? for a hint; quit to stop and save.",
    draw="Draw for dealer: {cards}",
    round="Round {number}.",
    game="game {number}",
    hand="Your hand: {cards}",
    for_a_long="for a long",
    enter="Enter",
    quit=("quit", "exit"),
    hint=("?", "hint"),
    hint_is="Best play: {chances}",
    no_hint="Hints need a solved game: two players, under the default rules or with --strategy.",
    typo="{typed} is not one of the choices.",
    saved="The game is saved. To go on: {command}",
    valid="{what} is valid.",
)
_FRENCH = Words(
    compass=("Sud", "Ouest", "Nord", "Est"),
    welcome="Vous êtes {name}. Tapez un numéro, une carte ou un mot ; ? pour un conseil ; "
    "quitter pour arrêter et enregistrer.",
    draw="Tirage du donneur : {cards}",
    round="Manche {number}.",
    game="partie {number}",
    hand="Votre main : {cards}",
    for_a_long="pour un long",
    enter="Entrée",
    quit=("quitter", "quit", "exit"),
    hint=("?", "conseil"),
    hint_is="Meilleur jeu : {chances}",
    no_hint="Les conseils demandent un jeu résolu : à deux, avec les règles par défaut "
    "ou avec --strategy.",
    typo="{typed} n'est pas un des choix.",
    saved="La partie est enregistrée. Pour la reprendre : {command}",
    valid="{what} : valide.",
)
_WORDS = MappingProxyType({"en": _ENGLISH, "fr": _FRENCH})


def words_in(lang: str) -> Words:
    return _WORDS[lang]
