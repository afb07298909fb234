"""The game in words, in English and French, so that a front-end needs no wording of its own.

Every result is plain text, with names put in as they are given: escape it as you would any
text before writing it into a page or a terminal. The wording may improve between releases.
"""

from collections.abc import Sequence

from attrs import fields

import truc
from truc import _languages
from truc._core.arguments import instance, items, seat_at, team_number
from truc.text._choosing import choose
from truc.text._sentences import PHRASES, Narrator
from truc.text._summary import Option, departures, form, paragraphs

__all__ = [
    "LANGUAGES",
    "Option",
    "describe",
    "house_rules",
    "label",
    "options",
    "parse",
    "seat_name",
    "summary",
    "team_name",
]

_TABLE_SIZES = fields(truc.Rules).players.metadata["choices"]

#: The values that ``lang`` takes, here and everywhere. A region may follow, as in ``"fr-CA"``.
LANGUAGES: tuple[str, ...] = _languages.LANGUAGES


def _narrator(lang: str, names: Sequence[str] | None = None, reader: int | None = None) -> Narrator:
    say = PHRASES[lang]
    if names is not None:
        names = tuple(instance(name, str, "each name") for name in items(names, "names"))
        if len(names) not in _TABLE_SIZES:
            raise truc.TrucError(f"give one name a seat: no table has {len(names)} seats (R1)")
    if reader is not None:
        reader = seat_at(reader, len(names) if names else max(_TABLE_SIZES), "reader")
    return Narrator(say, names, reader)


def describe(
    value: object,
    lang: str = "en",
    names: Sequence[str] | None = None,
    *,
    reader: int | None = None,
) -> str:
    """A sentence that tells a value; for a card or an enum's member, its name.

    For a state, a view or a turn it says who is awaited and for what, or who has won. It says what
    giving up or passing would cost. If the seat of the view or the turn may speak out of
    turn, it says that too, but only a ``reader`` at that seat is told of a pair to declare.

    For a round it also says if a rotten trick decided it, and how many smalls a long took from
    the losers. That a small completes a long is told by :class:`~truc.SmallsExchanged`.

    Args:
        value: A card, action, event, :class:`~truc.Trick`, :class:`~truc.RoundResult`,
            :class:`~truc.Score`, :class:`~truc.State`, :class:`~truc.View`,
            :class:`~truc.turns.Turn`, member of an enum, or :class:`~truc.TrucError`. An error
            that a player can cause is translated whole. The cause of a programmer's mistake,
            or of damaged JSON, stays in English.
        lang: One of :data:`LANGUAGES`.
        names: One name a seat. Without them, seats and teams go by number.
        reader: The seat that will read the sentence. It and its team are addressed as "you",
            and come first in a score.

    Returns:
        Plain text, on one line.

    Raises:
        TrucError: The language is unknown, or the names or the reader do not fit the table.
        FormatError: ``value`` is a text that names no card and no member of an enum.
        TypeError: ``value`` is of another kind.

    >>> import truc
    >>> from truc import text
    >>> text.describe(truc.Play(1, "QH"), names=["Ana", "Bo"])
    'Bo plays the queen of hearts.'
    >>> text.describe(truc.Play(1, "QH"), "fr", reader=1)
    'Vous jouez la dame de cœur.'
    """
    return _narrator(lang, names, reader).sentence(value)


def parse(said: str, view: truc.View) -> truc.Action | None:
    """The choice that a person means by what they type or say, in English or French.

    It reads every :func:`label`, the words of records, and short phrases such as "the ace",
    "je passe" or "I call", which is whichever of a Truc and an acceptance is on offer. "Yes" and
    "no" answer a Truc or a fortial that is being put to the seat. A rank alone is enough, but a
    suit that is named must be held. It never guesses.

    Args:
        said: One action, in at most 200 characters. Case, accents and punctuation are free.
        view: The view of the seat that speaks.

    Returns:
        One of ``view.actions``, or None for waiting, where the seat may speak out of turn.

    Raises:
        FormatError: It is empty, chatter, a question, a negation, several actions, or one that
            is not on offer; its ``fault`` tells which. :func:`describe` translates the error,
            which names no card but the one said.

    >>> import truc
    >>> from truc import text
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "QS", "9D"], ["AC", "KD", "JH"]])
    >>> text.parse("je joue la dame", truc.view(state, 0))
    Play(seat=0, card='QS')
    >>> text.parse("I call", truc.view(state, 1))
    Truc(seat=1)
    """
    return choose(instance(said, str, "said"), instance(view, truc.View, "view"))


def label(value: object, lang: str = "en", *, spoken: bool = False) -> str:
    """A few characters for a button or a caption.

    Args:
        value: A card, an action or a member of an enum; or None, for the choice to wait.
        lang: One of :data:`LANGUAGES`.
        spoken: Whether to give an action as its player says it, for a speech bubble.

    Returns:
        Plain text. For an action or None, :func:`parse` reads it back.

    Raises:
        TrucError: The language is unknown.
        FormatError: ``value`` is a text that names no card and no member of an enum.
        TypeError: ``value`` is of another kind.

    >>> import truc
    >>> from truc import text
    >>> text.label(truc.GiveUp(0)), text.label(truc.Play(0, "KS")), text.label("KS", "fr")
    ('Give up', 'K♠', 'R♠')
    >>> text.label(truc.GiveUp(0), "fr", spoken=True)
    'Je me couche'
    """
    return _narrator(lang).label(value, spoken=spoken)


def options(lang: str = "en") -> tuple[Option, ...]:
    """The house rules and their choices, worded for a settings form.

    Args:
        lang: One of :data:`LANGUAGES`.

    Returns:
        One :class:`Option` for each field of :class:`~truc.Rules`, in their order.

    Raises:
        TrucError: The language is unknown.

    >>> from truc import text
    >>> text.options("fr")[0]
    Option(name='players', title='Joueurs', choices={2: 'Deux', 4: 'Quatre, en deux équipes'})
    """
    return form(PHRASES[lang])


def house_rules(rules: truc.Rules, lang: str = "en") -> tuple[str, ...]:
    """How a table departs from the default rules, in the words of :func:`options`.

    Args:
        rules: The table's house rules.
        lang: One of :data:`LANGUAGES`.

    Returns:
        A short line of plain text for each rule that differs. None does in ``Rules()``.

    Raises:
        TrucError: The language is unknown.

    >>> import truc
    >>> from truc import text
    >>> text.house_rules(truc.Rules(longs_to_win=5, top_rank="8"))
    ('Longs to win the game: 5', 'Strongest card: The eight, then the seven')
    """
    return departures(instance(rules, truc.Rules, "rules"), PHRASES[lang])


def summary(rules: truc.Rules, lang: str = "en") -> str:
    """The rules as this table plays them, short enough for a help screen.

    It gives the order of the cards, how a round is won, what accepting and giving up cost,
    the tokens, fortial and declarations.

    Args:
        rules: The table's house rules.
        lang: One of :data:`LANGUAGES`.

    Returns:
        Plain text, with one short paragraph a line.

    Raises:
        TrucError: The language is unknown.

    >>> import truc
    >>> from truc import text
    >>> print(text.summary(truc.Rules(top_rank="8")).splitlines()[0])
    Cards, strongest first: 8 7 A K Q J 10 9. Suits never matter.
    """
    lines = paragraphs(instance(rules, truc.Rules, "rules"), _narrator(lang))
    return "\n".join(" ".join(sentences) for sentences in lines)


def seat_name(seat: int, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """What :func:`describe` calls a seat.

    Args:
        seat: The seat's number.
        lang: One of :data:`LANGUAGES`.
        names: One name a seat. Without them, a seat goes by its number.

    Returns:
        The name, as plain text.

    Raises:
        TrucError: There is no such seat or language, or no table has that many names.

    >>> from truc import text
    >>> text.seat_name(1, "fr"), text.seat_name(1, names=["Ana", "Bo"])
    ('Joueur 1', 'Bo')
    """
    truc.team_of(seat)  # Refuses what is not a seat.
    return _narrator(lang, names).seat(seat)


def team_name(team: int, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """What :func:`describe` calls a team, inside a sentence.

    Args:
        team: 0 or 1.
        lang: One of :data:`LANGUAGES`.
        names: One name a seat. Without them, a team goes by its number.

    Returns:
        The names of its players, as plain text.

    Raises:
        TrucError: There is no such team or language, or no table has that many names.

    >>> from truc import text
    >>> text.team_name(1, names=["Ana", "Bo", "Cy", "Di"])
    'Bo and Di'
    """
    return _narrator(lang, names).team(team_number(team))
