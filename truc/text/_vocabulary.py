"""The words for actions, which people type or say and records hold.

A text is understood only if the whole of it is one action. No word is ever skipped, so
"not the ace" or "I have the ace" cannot play a card.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from types import MappingProxyType
from typing import TypeAlias

from truc import (
    Accept,
    Action,
    Card,
    Deal,
    Declare,
    FormatError,
    GiveUp,
    Pass,
    Phase,
    Rank,
    Truc,
)
from truc._core.errors import Cause
from truc._core.spelling import RANKS, SUITS, simplified
from truc._languages import LANGUAGES, Phrases
from truc.text._sentences import PHRASES, Narrator

#: The ways to say each thing. For an action, the first is the one that a record is written with.
#: Those that are "told" are for records alone: at the table, "I played the ace" plays nothing.
WORDS = Phrases(
    en={
        "Deal": "deals|deal|deal the cards",
        "Play": "plays|play|lead|leads|lay|lay down|put down|throw|go with|choose|"
        "playing|I'm playing|lead with|leads with|open with|opens with",
        "Truc": "calls Truc|call Truc|Truc|knock|knocks",
        "Accept": "accepts|accept|accepted|accept it|accept the Truc|accepts the Truc|"
        "accept Truc|accept your Truc|call your Truc|call your bluff|take it|play|play it|"
        "play on|come|I'm in",
        "GiveUp": "gives up|give up|giveup|folds|fold|refuses|refuse|decline|concede|"
        "refused|refuse Truc|refuse the Truc|refuses the Truc|refuse your Truc|I'm out",
        "Pass": "passes|pass",
        "pair": "declares a pair|pair|a pair|one pair|two same and one false|"
        "2 same and 1 false|two of a kind",
        "brelan": "declares a brelan|brelan|a brelan|three of a kind|3 of a kind",
        "call": "calls|call|call it",
        "declare": "declare|announce",
        "wait": "wait|waits|waiting|I'm waiting|check|nothing",
        "yes": "yes|yeah|yep|yup",
        "no": "no|nope|nah|no way",
        "assent": "ok|okay|fine|alright|all right|sure",
        "told Deal": "dealt",
        "told Play": "played|led|led with|opened with|laid|lays|puts down|threw|throws|"
        "answers with|answered with|follows with|followed with",
        "told Truc": "called Truc|said Truc|knocked",
        "told Accept": "accepted it|accepted the Truc|accepts it",
        "told GiveUp": "gave up|given up|folded|declines|declined|refused the Truc|refuses it|"
        "refused it|concedes|conceded",
        "told Pass": "passed",
        "told pair": "declared a pair|announced a pair",
        "told brelan": "declared a brelan|announced a brelan",
        "told call": "called",
        "auxiliary": "has|have|had|both|then",
        "told abandon": "abandon|abandons|abandoned",
        "forfeit": "forfeits|forfeit|forfeited|resigns|resigned|gives up the game|gave up the game|"
        "concedes the game",
        "forfeit by": "forfeit by|forfeit of",
        "seat": "seat|player",
        "team": "team",
        "told article": "his|her|their",
        "mention": "dealer|acceptance|refusal|declaration|accepting|folding|giving up|for a long",
        "round": "round|deal",
        "trick": "trick",
        "nth 1": "first|1st",
        "nth 2": "second|2nd",
        "nth 3": "third|3rd",
        "next": "and|then|and then|but",
        "result": "result|results|final score|winner|winners|victory for",
        "wins": "wins|win|won",
        "game": "the game",
        "say": "say|says|declare|declares|announce|announces",
        "have": "have|has|hold|holds|got|have got|I've|I've got",
        "told have": "had|held",
        "subject": "I|I'll|I will|I want to|I'd like to|I'm going to|we|we'll|let's|let me",
        "reader": "you",
        "article": "the|my|an",
        "opening": "ok|okay|yes|yeah|sure|fine|alright|all right|well|so|then|now|um|uh|hmm|please",
        "closing": "please|thanks|thank you|then|now",
        "and": "and|then|and then|or",
        "not": "no|not|never|nope|cannot|can't|don't|won't|doesn't|do not|will not",
    },
    fr={
        "Deal": "donne|donner|donnez|donne les cartes|distribue|distribuer",
        "Play": "joue|jouer|jouez|pose|poser|mets|met|mettre|entame|j'entame|j'abats|"
        "entame avec|entame par|ouvre avec",
        "Truc": "trute|truter|trutez|trutons|truque|truquer|appelle Truc|j'appelle Truc|"
        "toque|toquer",
        "Accept": "va voir|vais voir|aller voir|allez voir|allons voir|voir|je vois|accepte|"
        "accepter|acceptons|j'accepte|accepte le Truc|j'accepte le Truc|j'y vais|je suis|"
        "j'accepte ton Truc|on y va|je tiens|je prends|je joue|on joue|jouons|jouez|viens|venez|"
        "suit|suivre|te suis|vous suis|suivons|vas-y|allez-y|banco",
        "GiveUp": "se couche|se coucher|me couche|me coucher|vous couchez|nous couchons|couché|"
        "refuse|refuser|refuse le Truc|refuse ton Truc|abandonne|abandonner|j'abandonne|"
        "sans moi|sans nous|je ne suis pas|suis pas|on ne suit pas|on suit pas|"
        "te suis pas|ne te suis pas",
        "Pass": "passe|passer|passez|passons",
        "pair": "annonce une paire|paire|une paire|deux pareilles et une fausse|"
        "deux pareilles une fausse|deux pareils et une fausse|2 pareilles et 1 fausse|"
        "2 pareilles 1 fausse|2 pareilles et une fausse|deux pareilles|2 pareilles|deux pareils",
        "brelan": "annonce un brelan|un brelan|trois pareilles|3 pareilles",
        "call": "appelle|j'appelle",
        "declare": "annonce|annoncer|j'annonce|déclare",
        "wait": "attend|attends|attendre|j'attends|parole|rien|rien à dire",
        "yes": "oui|ouais|ouaip",
        "no": "non|nan",
        "assent": "d'accord|d'ac|d'acc|ça marche|entendu",
        "told Deal": "donnent",
        "told Play": "mis|abat|abattu|entame du|entame de|répond|répondu|répond avec|répond par|"
        "répondu avec|répondu par|joua|jouait",
        "told Truc": "trutent|toquent|truta",
        "told Accept": "acceptez|acceptent|vont voir|allé voir|allés voir|allée voir|"
        "allées voir|voit|suivent|suivi|tient|tenu|accepta",
        "told GiveUp": "se couchent|couchée|couchés|couchées|refusent|abandonnent|ne suit pas|"
        "ne suivent pas|n'a pas suivi|n'ont pas suivi|se coucha|refusa",
        "told Pass": "passent",
        "told pair": "annoncé une paire",
        "told brelan": "annoncé un brelan",
        "told call": "appelé",
        "auxiliary": "a|ont|avait|avaient|est|sont|s'est|se sont|s'était",
        "told abandon": "abandonne",
        "forfeit": "forfait|déclare forfait|déclarent forfait|abandonne la partie|"
        "abandonnent la partie",
        "forfeit by": "forfait de|forfait d'|forfait du|forfait pour|abandon de|abandon d'",
        "seat": "joueur|joueuse",
        "team": "équipe",
        "told article": "son|sa|leur",
        "mention": "donneur|donneuse|acceptation|refus|couche|pour un long",
        "round": "manche|donne",
        "trick": "pli",
        "nth 1": "premier|1er",
        "nth 2": "deuxième|2e|2ème",
        "nth 3": "troisième|3e|3ème",
        "next": "et|puis|et puis|mais",
        "result": "résultat|résultats|score final|vainqueur|vainqueurs|gagnant|gagnante|gagnants|"
        "victoire de|victoire d'|victoire pour",
        "wins": "gagne|gagnent|remporte|remportent|l'emporte",
        "game": "la partie",
        "say": "dit|dis|annonce|annoncer|annoncez|j'annonce|déclare",
        "have": "a|j'ai",
        "told have": "avait",
        "subject": "je|j'|je vais|je veux|on|on va|nous",
        "reader": "vous",
        "article": "le|la|l'|un|une|mon|ma",
        "opening": "oui|ouais|d'accord|bon|ben|bah|eh bien|alors|allez|donc|euh|moi|tant pis",
        "closing": "s'il te plaît|s'il vous plaît|stp|svp|merci|alors",
        "and": "et|puis|et puis|ou",
        "not": "ne|n'|pas|pas de|non|jamais|sans",
    },
)

#: What some words do: a card, a rank of any suit, or a key of ``WORDS`` such as "Truc" or "yes".
Deed: TypeAlias = Card | Rank | str

#: The record format's languages. They are fixed apart from ``LANGUAGES``: another language's words
#: would change what a stored record means.
RECORD_LANGUAGES = ("en", "fr")
LONGEST = 200
#: Punctuation and emoji. Those that ask or deny stay, since they make words no action.
_MARKS = re.compile("[.,;:!'\"‘’ʼ`“”«»()*☺⚡✅✊✌✨❗⭐]|(?![👎🙅🚫🛑🤔🤷])[\U0001f300-\U0001faff]")
ACTIONS: Mapping[str, Callable[[int], Action]] = MappingProxyType(
    {kind.__name__: kind for kind in (Deal, Truc, Accept, GiveUp, Pass)}
    | {name: partial(Declare, combination=name) for name in ("pair", "brelan")}
)
_DEEDS = (*ACTIONS, "Play", "call", "declare", "abandon", "forfeit")
#: The keys of ``WORDS`` for all that a record may say of a player.
_DEED_KEYS = (*_DEEDS, *(f"told {key}" for key in _DEEDS))
#: Words whose meaning depends on the phase. Under None is what they mean in any other.
BY_PHASE: Mapping[Deed, Mapping[Phase | None, str]] = MappingProxyType(
    {
        "call": {Phase.ANSWER: "Accept", None: "Truc"},
        "abandon": {None: "GiveUp"},
        "Pass": {Phase.ANSWER: "GiveUp", None: "Pass"},
        "yes": {Phase.ANSWER: "Accept", Phase.FORTIAL: "Truc"},
        "no": {Phase.ANSWER: "GiveUp", Phase.FORTIAL: "Pass"},
    }
)
#: Spellings of a card that are also a word, an initial or a smiley, as in "ah", "ok k" or ":D".
ALSO_A_WORD = re.compile("[adjkt]|[adk] [a-z]|ah|as|at|ad|vs|las")
#: In lower case a heart is also a time of day, as in "ok 8h".
_HOUR = re.compile(r"[0-9] ?h\b")
#: What spells a card only by accident: "a heart", "kings", "tenth".
_LOOKS_LIKE_A_CARD = re.compile(
    f"a (?:club|diamond|heart|spade)|(?:{'|'.join(rank for rank in RANKS if len(rank) > 1)})"
    "(?<=[a-z])[sht]"
)
_SUIT_BY_ACCIDENT = re.compile("[a-z]{1,2}|club")
_ACCENTED = re.compile("[À-ž]")
_BEDTIME = re.compile(r"\b(?:vais|va|veux) [ms]e coucher")


def because(key: str, /, **fields: object) -> Cause:
    """The message of an error, from its phrase in ``CAUSES``."""
    return Cause(Narrator(PHRASES["en"]).cause(Cause("", key, **fields)), key, **fields)


def misread(key: str, line: int | None = None, /, **fields: object) -> FormatError:
    return FormatError(because(key, **fields), line)


def plain(text: str) -> str:
    """The words alone, and the game under one of its two names."""
    return re.sub(r"trut\b", "truc", " ".join(_MARKS.sub(" ", simplified(text)).split()))


@cache
def any_of(*keys: str, languages: tuple[str, ...] = RECORD_LANGUAGES) -> str:
    """A pattern for any way that a record may say these, with or without apostrophes."""
    tables = [WORDS[lang].table for lang in languages]
    ways = "|".join(table[key] for table in tables for key in keys if key in table).split("|")
    spelled = (simplified(way).rstrip("'").replace("'", " ?") for way in ways)
    return f"(?:{'|'.join(sorted(spelled, key=len, reverse=True))})"


#: The same for what is said at the table, which may be in any language that the library speaks.
any_spoken = partial(any_of, languages=LANGUAGES)


@cache
def _grammar(*, told: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns for a card and for any other deed, as said at the table or told in a record."""
    words: Callable[..., str] = any_of if told else any_spoken

    def ways(key: str) -> str:
        return words(key, f"told {key}") if told else words(key)

    def whole(pattern: str) -> re.Pattern[str]:
        opening, closing = words("opening"), words("closing")
        return re.compile(f"(?:{opening} ){{0,3}}(?:{pattern})(?: {closing}){{0,2}}")

    subject = f"(?:{words('subject')} |j)?"
    if told:
        subject = f"(?:{words('subject', 'reader', 'auxiliary')} )?"
    # "A" is the ace, except before a rank that is not a letter: "a king", "a 7".
    a = f"a(?= (?:{'|'.join(rank for rank in RANKS if len(rank) > 2 or rank.isdigit())})\\b)"
    card = whole(
        f"(?P<verb>{subject}{ways('Play')} )?"
        f"(?:(?P<article>{ways('article')} |{a} |l(?=as\\b)))?(?P<card>.+?)"
    )
    keys = (*(("abandon", "forfeit") if told else ()), *ACTIONS, "call", "declare", "wait")
    deeds = "|".join(f"(?P<{key}>{ways(key)})" for key in keys)
    deed = whole(
        f"(?:{words('no')} (?={words('subject')} ))?"
        f"{subject}(?:{words('say')} ?(?:a |une? |{words('subject')} )?"
        f"|{words('have')} (?={words('pair', 'brelan')}))?(?:{deeds})"
        f"|(?P<yes>{words('yes')})|(?P<no>{words('no')}(?: {words('no')})?)"
    )
    return card, deed


def take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """What a pattern of these words finds at the start of a typed text, and the rest as typed."""
    found = pattern.match(_folded(text[:LONGEST]))
    return found, text[found.end() :].lstrip() if found else text


@lru_cache(maxsize=64)
def _folded(text: str) -> str:
    """Lower case, with no accent or apostrophe, and with each letter still in its place."""
    unaccented = _ACCENTED.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)
    return unaccented.replace("'", " ").replace("’", " ").lower()


def _words(text: str) -> str:
    return " ".join(re.findall(r"[♣♦♥♠]|\b[0-3](?![0-9])|[^\W_]+", plain(text)))


def names_a_player(text: str, names: Iterable[str]) -> bool:
    """Whether a text holds a player's name, or calls a seat or a team by its number."""
    words = _words(text)
    return bool(re.search(rf"\b{any_of('seat', 'team')} ?[0-9]", words)) or any(
        f" {_words(name)} " in f" {words} " if _words(name) else name in text for name in names
    )


def names_a_card(text: str, said: str) -> bool:
    """Whether a text holds a card, a rank or a suit. "As" counts only if ``said`` in capitals."""
    said = re.sub(r"^AS? (?=\w{3})", "", said)  # "A good game", "AS Niort".
    return any(
        (card_named(word) or (word in SUITS and not _SUIT_BY_ACCIDENT.fullmatch(word)))
        and (not ALSO_A_WORD.fullmatch(word) or re.search(rf"\b{word.upper()}\b(?!['’])", said))
        for word in set(_words(text).split())  # Once each, or a long line would take minutes.
    )


def has_game_word(text: str, names: Iterable[str]) -> bool:
    """Whether a text holds a card, a player's name, or a word for an action, a deal or a result."""
    known = any_of(*_DEED_KEYS, "forfeit by", "round", "trick", "mention", "wins", "result")
    # "No" is an answer by itself, but not in "no luck".
    found = re.search(rf"\b{known}e?s?\b|^{any_of('yes', 'no')}$", _words(text))
    return bool(found) or names_a_player(text, names) or names_a_card(text, text)


def _card_or_rank(name: str, said: str) -> Card | Rank:
    """What a plain name stands for. "As" is any ace, and ``AS`` in capitals that of spades."""
    if name in RANKS and not (name == "as" and re.search(r"(?<!['’])\bAS\b", said)):
        return Rank(RANKS[name])
    return Card.parse(name)


@lru_cache(maxsize=512)
def card_named(said: str) -> Card | Rank | None:
    """The card or the rank that these words name, with or without an article, if any."""
    with suppress(FormatError):
        return _card_or_rank(re.sub(f"^{any_of('article')} ", "", plain(said[:LONGEST])), said)
    return None


@lru_cache(maxsize=512)
def read_deed(said: str, *, told: bool = False) -> Deed | None:
    """What some words do, or None. If they could be several cards, FormatError says which."""
    words, (card, deed) = plain(said), _grammar(told=told)
    if found := deed.fullmatch(words):
        hedges = found["no"] and re.search(f"\\b{any_spoken('yes')}\\b", words)
        return None if hedges or _BEDTIME.search(words) else found.lastgroup
    found = card.fullmatch(words)
    if not found or "à" in unicodedata.normalize("NFC", said.lower()):
        return None
    name = found["card"]
    # In a record a seat stands before the card, so it is no chatter.
    introduced = told or found["verb"] or (found["article"] and name not in ("a", "ah"))
    alone = said.lower() == name and said != "Ah"
    is_a_word = ALSO_A_WORD.fullmatch(name) or _HOUR.search(said)
    if _LOOKS_LIKE_A_CARD.fullmatch(name) or (is_a_word and not (introduced or alone)):
        return None
    try:
        return _card_or_rank(name, "" if found["article"] else said)
    except FormatError as error:
        if isinstance(error.cause, Cause) and error.cause.key != "no card":
            raise FormatError(because(error.cause.key, said=said)) from None
    return None


def in_phase(deed: Deed, phase: Phase) -> Deed | None:
    """What a deed means in this phase. Yes and no mean nothing unless a question is put."""
    meanings = BY_PHASE.get(deed)
    return meanings.get(phase, meanings.get(None)) if meanings else deed
