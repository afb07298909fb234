"""The face and the back of a card. All of it is paths, so it needs no font."""

from collections.abc import Iterable
from types import MappingProxyType

from truc import DECK, Card, Rank, Suit, TrucError, text
from truc._core.arguments import items
from truc._core.cards import to_card
from truc.svg._shapes import INK, PAPER, PHRASES, box, picture, placed

WIDTH, HEIGHT = 80, 112
_GAP = 6
_RED, _BLUE, _GILT = "#c0212e", "#27467f", "#e0a92e"
_BLANK = box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, 7, f'fill="{PAPER}" stroke="#7d838a"')

#: Each suit in a square of 20, around the origin.
_SUITS = MappingProxyType(
    {
        Suit.CLUBS: "M-1 1.5Q-1 7.5-4 10H4Q1 7.5 1 1.5A4.6 4.6 0 1 0 3.2-2"
        "A4.6 4.6 0 1 0-3.2-2A4.6 4.6 0 1 0-1 1.5Z",
        Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
        Suit.HEARTS: "M0 9.5C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 9.5Z",
        Suit.SPADES: "M0-10C3-6 9-2.5 9 2C9 7 3 7.5 1 4Q1.3 8 4 10H-4Q-1.3 8-1 4"
        "C-3 7.5-9 7-9 2C-9-2.5-3-6 0-10Z",
    }
)

#: Each rank's index, in English and in French, as strokes 19 high.
_INDICES = MappingProxyType(
    {
        "7": "M0 0H13L4 19",
        "8": "M6.5 9C-1 9-1 0 6.5 0S14 9 6.5 9C-2.5 9-2.5 19 6.5 19S15.5 9 6.5 9",
        "9": "M13 6A6.5 6 0 0 0 0 6A6.5 6 0 0 0 13 6V11Q13 19 6 19Q3 19 1 17.5",
        "10": "M0 3L4 0V19M11 6a6 6 0 0 1 12 0v7a6 6 0 0 1-12 0Z",
        "J": "M11 0V13.5a5.5 5.5 0 0 1-11 0",
        "Q": "M0 8a8 8 0 0 1 16 0v3a8 8 0 0 1-16 0ZM10 13l7 7",
        "K": "M0 0V19M13 0L0 12M5 8L14 19",
        "A": "M0 19L8 0L16 19M3 13H13",
        "V": "M0 0L8 19L16 0",
        "D": "M0 0H6a9.5 9.5 0 0 1 0 19H0Z",
        "R": "M0 19V0H8a5 5 0 0 1 0 10H0M7 10L14 19",
    }
)

_THREE_ROWS = tuple((x, y) for x in (-13, 13) for y in (-24, 0, 24))
_FOUR_ROWS = tuple((x, y) for x in (-13, 13) for y in (-24, -8, 8, 24))
#: Where the pips go, from the middle of the field.
_PIPS = MappingProxyType(
    {
        Rank.SEVEN: (*_THREE_ROWS, (0, -12)),
        Rank.EIGHT: (*_THREE_ROWS, (0, -12), (0, 12)),
        Rank.NINE: (*_FOUR_ROWS, (0, 0)),
        Rank.TEN: (*_FOUR_ROWS, (0, -16), (0, 16)),
    }
)
#: What tells the figures apart: their hair, drawn behind the face, and what they wear on it.
_FIGURES = MappingProxyType(
    {
        Rank.JACK: (
            '<path d="M-11-14H11L12-1H-12Z" fill="#7a4a26"/>',
            f'<path d="M4-20Q9-32 19-31Q16-22 4-20Z" fill="{_GILT}"/>'
            f'<path d="M-14-12Q-15-23 0-23Q14-23 12-14Z" fill="{_BLUE}"/>',
        ),
        Rank.QUEEN: (
            '<path d="M-9-17H9Q14-8 16 9H-16Q-14-8-9-17Z" fill="#a8552a"/>',
            f'<path d="M-9-14L-11-23Q-5-17 0-26Q5-17 11-23L9-14Z" fill="{_GILT}"/>'
            f'<circle cy="-27" r="2" fill="{_GILT}"/>',
        ),
        Rank.KING: (
            '<path d="M-11-15H11L12 0H-12Z" fill="#9aa0a6"/>',
            '<path d="M-9-5Q0 0 9-5Q9 8 0 12Q-9 8-9-5Z" fill="#b9bec3"/>'
            f'<path d="M-11-13L-14-29L-6-22L0-31L6-22L14-29L11-13Z" fill="{_GILT}"/>',
        ),
    }
)


def card(card: Card | str | None, *, lang: str = "en") -> str:
    """One card.

    Args:
        card: A card or its text; or None, for a card face down.
        lang: One of :data:`truc.text.LANGUAGES`. French cards are marked V, D and R.

    Returns:
        One ``<svg>`` element, 80 by 112.

    Raises:
        FormatError: The text is not a card.
        TrucError: The language is unknown.

    >>> from truc import svg
    >>> svg.card("QH", lang="fr")
    '<svg ...<title>dame de cœur</title>...</svg>'
    """
    return hand([card], lang=lang)


def hand(cards: Iterable[Card | str | None], *, lang: str = "en") -> str:
    """Cards side by side, in the order given.

    Args:
        cards: Each is a card or its text; or None, for a card face down.
        lang: One of :data:`truc.text.LANGUAGES`.

    Returns:
        One ``<svg>`` element, 112 high. With no card, it shows an empty place.

    Raises:
        FormatError: A text is not a card.
        TrucError: There are more than the 32 cards of a deck, or the language is unknown.

    >>> from truc import svg
    >>> svg.hand(["7H", None])
    '<svg ...<title>seven of hearts, a card face down</title>...</svg>'
    """
    shown = [_card_or_none(each) for each in items(cards, "cards")]
    if len(shown) > len(DECK):
        raise TrucError(f"a picture holds at most {len(DECK)} cards")
    description = spoken(shown, lang)
    body = "".join(placed(drawn(each, lang), i * (WIDTH + _GAP), 0) for i, each in enumerate(shown))
    width = max(len(shown) * (WIDTH + _GAP) - _GAP, WIDTH)
    return picture(width, HEIGHT, description, lang, body or vacant("#7d838a"))


def spoken(cards: Iterable[Card | None], lang: str) -> str:
    """The cards as a screen reader says them."""
    say = PHRASES[lang]
    names = [say("face down") if each is None else text.describe(each, lang) for each in cards]
    return ", ".join(names) or say("no card")


def vacant(colour: str) -> str:
    """The outline of a place where no card lies."""
    paint = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="5 5"'
    return box(1, 1, WIDTH - 2, HEIGHT - 2, 7, paint)


def drawn(card: Card | None, lang: str) -> str:
    """The shapes of one card, with its top left corner at the origin."""
    if card is None:
        return _back()
    colour = _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else INK
    index = (
        f'<path d="{_INDICES[text.label(card.rank, lang)]}" fill="none" stroke="{colour}" '
        'stroke-width="3.8" stroke-linecap="round" stroke-linejoin="round"/>'
    )
    return (
        f'{_BLANK}{placed(index, 10, 8, 1.1)}<g fill="{colour}">{_pip(card.suit, 62, 18, 1.15)}'
        f"{placed(_field(card), WIDTH / 2, 71)}</g>"
    )


def _card_or_none(value: Card | str | None) -> Card | None:
    return None if value is None else to_card(value)


def _pip(suit: Suit, x: float, y: float, scale: float) -> str:
    return placed(f'<path d="{_SUITS[suit]}"/>', x, y, scale)


def _field(card: Card) -> str:
    if card.rank is Rank.ACE:
        return _pip(card.suit, 0, -2, 2.3)
    if card.rank in _PIPS:
        return "".join(_pip(card.suit, x * 1.3, y, 0.68) for x, y in _PIPS[card.rank])
    hair, headwear = _FIGURES[card.rank]
    return (
        box(-31, -36, 62, 69, 4, 'fill="#f5ecd4"')
        + f'{hair}<path d="M-24 33Q-24 8-6 6H6Q24 8 24 33Z"/>'
        '<ellipse cy="-6" rx="9" ry="11" fill="#f3cfa6"/>'
        f'<path d="M-3.5-8v.1M3.5-8v.1" stroke="{INK}" stroke-width="2.2" '
        f'stroke-linecap="round"/>{headwear}<g fill="{PAPER}">{_pip(card.suit, 0, 22, 0.7)}</g>'
    )


def _back() -> str:
    lozenges = "".join(
        f"M{x} {y - 8}l6 8l-6 8l-6-8z" for x in range(19, 62, 14) for y in range(20, 93, 18)
    )
    return (
        _BLANK
        + box(5, 5, WIDTH - 10, HEIGHT - 10, 4, f'fill="{_BLUE}"')
        + f'<path d="{lozenges}" fill="#4a6cab"/>'
    )
