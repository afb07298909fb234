"""What every picture is made of: colours, words, shapes and the outer element."""

import re
from html import escape
from unicodedata import combining, east_asian_width

from truc._languages import Phrases, language_of

FELT = "#17553f"
DARK_FELT = "#0f3d2d"
PAPER = "#fffdf7"
PALE = "#b9d8c9"
GOLD = "#f4c95d"
INK = "#1d2329"

#: The few words that pictures need beyond those of :mod:`truc.text`.
PHRASES = Phrases(
    en={
        "face down": "a card face down",
        "no card": "no card",
        "trick": "trick {number}",
        "rotten": "rotten",
        "dealer": "dealer",
        "leads": "leads",
        "pair": "pair",
        "brelan": "brelan",
        "for a long": "Played for a long.",
        "you": "You",
        "you and": "You and {partner}",
        "holds": "You hold: {cards}.",
        "played": "played",
        "better": "better",
        "marked played": "You chose: {choice}.",
        "marked better": "Better: {choice}.",
        "chart": "Your chance of the game, by round",
        "cost": "lost by a choice",
        "percent": "{number}%",
    },
    fr={
        "face down": "une carte face cachée",
        "no card": "aucune carte",
        "trick": "pli {number}",
        "rotten": "pourri",
        "dealer": "donne",
        "leads": "entame",
        "pair": "paire",
        "brelan": "brelan",
        "for a long": "On joue pour un long.",
        "you": "Vous",
        "you and": "Vous et {partner}",
        "holds": "Vous avez en main~: {cards}.",
        "played": "joué",
        "better": "mieux",
        "marked played": "Votre choix~: {choice}.",
        "marked better": "Mieux~: {choice}.",
        "chart": "Vos chances de gagner, par manche",
        "cost": "coût d'un choix",
        "percent": "{number}~%",
    },
)

#: What XML cannot hold, with the controls that would turn the text around them backwards.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
#: A line is narrowed down to this share of its width before it is cut.
_TIGHTEST = 0.75


class _Picture(str):
    """The text of a picture, which Jupyter shows as the picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def picture(width: float, height: float, description: str, lang: str, body: str) -> str:
    said = _markup(description)
    return _Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" height="{height:g}" role="img" lang="{language_of(lang)}" '
        f'aria-label="{said}" font-family="system-ui,Helvetica,Arial,sans-serif">'
        f"<title>{said}</title>{body}</svg>"
    )


def placed(body: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{body}</g>'


def box(x: float, y: float, width: float, height: float, radius: float, paint: str) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" {paint}/>'
    )


def line_of_text(
    words: str,
    x: float,
    y: float,
    *,
    size: float,
    room: float,
    colour: str = PAPER,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    """Text on one line, narrowed and then cut so that it stays within ``room``."""
    if not words:
        return ""
    widths = [size * _ems(letter) * (1.1 if bold else 1) for letter in words]
    if sum(widths) * _TIGHTEST > room:
        kept, used = 0, size
        while (used := used + widths[kept]) * _TIGHTEST <= room:
            kept += 1
        words = words[:kept] + "…"
    fit = f' textLength="{room:g}" lengthAdjust="spacingAndGlyphs"' if sum(widths) > room else ""
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" font-weight="{700 if bold else 400}" '
        f'fill="{colour}" text-anchor="{anchor}"{fit}>{_markup(words)}</text>'
    )


def _ems(letter: str) -> float:
    """About how wide a letter is. The reader's font is unknown, so this errs on the wide side."""
    if combining(letter):
        return 0
    if letter in "MWmw@" or east_asian_width(letter) in "WF":
        return 1
    if letter in " .,:;'·!fijlrtI":
        return 0.36
    return 0.72 if letter.isupper() else 0.62


def _markup(words: str) -> str:
    return escape(_UNFIT.sub("\ufffd", words))
