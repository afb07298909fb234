"""The score, as tokens."""

from collections.abc import Sequence

import truc
from truc import Phase, Rules, Score, text
from truc.svg._shapes import DARK_FELT, GOLD, PAPER, PHRASES, box, line_of_text, picture, placed

WIDTH, HEIGHT = 360, 76
_MARGIN = 12
_TOKEN_PITCH = 12
_EMPTY = 'fill="none" stroke="#5d8f7b"'


def score(
    score: Score, rules: Rules, *, lang: str = "en", names: Sequence[str] | None = None
) -> str:
    """Each team's tokens, with an outline for each one still to win and a mark for fortial.

    Args:
        score: The tokens held.
        rules: The house rules, which say how many tokens there are to win.
        lang: One of :data:`truc.text.LANGUAGES`.
        names: The players' names, one a seat.

    Returns:
        One ``<svg>`` element, 360 by 76.

    Raises:
        TrucError: No game under these rules has such a score, the language is unknown, or no
            table has that many names.

    >>> import truc
    >>> from truc import svg
    >>> svg.score(truc.Score(longs=(2, 0)), truc.Rules(), names=["Ana", "Bo"])
    '<svg ...<title>Score: 2 longs for Ana; no token for Bo.</title>...</svg>'
    """
    body = drawn(score, rules, lang, names)
    return picture(WIDTH, HEIGHT, spoken(score, rules, lang, names), lang, body)


def spoken(
    score: Score, rules: Rules, lang: str, names: Sequence[str] | None, reader: int | None = None
) -> str:
    """The score as a screen reader says it."""
    fortial = [truc.FortialReached(team) for team in (0, 1) if truc.in_fortial(score, team, rules)]
    return " ".join(text.describe(fact, lang, names, reader=reader) for fact in (score, *fortial))


def drawn(
    score: Score, rules: Rules, lang: str, names: Sequence[str] | None, reader: int | None = None
) -> str:
    """The shapes of a score, with the top left corner at the origin. The reader's team is first."""
    winner, first = truc.game_winner(score, rules), truc.team_of(reader or 0)
    room = WIDTH / 2 - 2 * _MARGIN
    body = box(0, 0, WIDTH, HEIGHT, 12, f'fill="{DARK_FELT}"')
    body += box(WIDTH / 2, _MARGIN, 1, HEIGHT - 2 * _MARGIN, 0, 'fill="#2f6b54"')
    for place, team in enumerate((first, 1 - first)):
        name = _team_name(team, rules, lang, names, reader)
        mark = text.label(Phase.FORTIAL, lang) if truc.in_fortial(score, team, rules) else ""
        colour = GOLD if mark or team == winner else PAPER
        half = line_of_text(name, 0, 24, size=14, room=room - (52 if mark else 0), bold=True)
        if mark:
            half += line_of_text(mark, room, 24, size=13, room=48, colour=GOLD, anchor="end")
        longs = str(score.longs[team])
        size = 28 if len(longs) == 1 else 19
        half += line_of_text(
            longs, 0, 50 + size * 0.36, size=size, room=26, colour=colour, bold=True
        )
        half += placed(_tokens(score.longs[team], score.smalls[team], rules, room - 30), 30, 34)
        body += placed(half, _MARGIN + place * WIDTH / 2, 0)
    return body


def _team_name(
    team: int, rules: Rules, lang: str, names: Sequence[str] | None, reader: int | None
) -> str:
    seats = [seat for seat in range(rules.players) if truc.team_of(seat) == team]
    if reader not in seats:
        name = text.team_name(team, lang, names)
        return name.capitalize() if names is None else name
    partners = [text.seat_name(seat, lang, names) for seat in seats if seat != reader]
    return PHRASES[lang]("you and", partner=partners[0]) if partners else PHRASES[lang]("you")


def _tokens(longs: int, smalls: int, rules: Rules, room: float) -> str:
    """Longs are sticks and smalls are counters. In a long game they close ranks to fit."""
    # The last small is never held: it makes a long.
    places = rules.smalls_per_long - 1
    stacked = places > 2
    columns = (places + 1) // 2 if stacked else places
    pitch = min(_TOKEN_PITCH, (room - 4 - 16 * columns) / rules.longs_to_win)
    shapes = []
    for i in range(rules.longs_to_win):
        paint = (
            f'fill="{GOLD}"' if i < longs else f'{_EMPTY} stroke-width="{pitch / _TOKEN_PITCH:.2f}"'
        )
        shapes.append(box(i * pitch, 0, pitch * 0.6, 32, pitch / 4, paint))
    for i in range(places):
        x = rules.longs_to_win * pitch + 4 + 16 * (i % columns)
        y = 2 + 16 * (i // columns) if stacked else 10
        shapes.append(box(x, y, 13, 13, 6.5, f'fill="{PAPER}"' if i < smalls else _EMPTY))
    return "".join(shapes)
