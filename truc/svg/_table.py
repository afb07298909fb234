"""The table: the score as tokens, then a row for each seat with its hand and its played cards."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

import truc
from truc import Card, Declare, Phase, Play, RoundResult, Rules, Score, Trick, Truc, View, text
from truc._core.arguments import instance
from truc._core.round import is_call
from truc.svg import _cards
from truc.svg._shapes import (
    DARK_FELT,
    FELT,
    GOLD,
    PALE,
    PAPER,
    PHRASES,
    box,
    line_of_text,
    picture,
    placed,
)

_SCORE_WIDTH, _SCORE_HEIGHT = 360, 76
_MARGIN = 12
_TOKEN_PITCH = 12
_EMPTY = 'fill="none" stroke="#5d8f7b"'

_WIDTH = 540
_SCALE = 0.62
_PITCH, _ROW = 57, 82
_HAND_X, _TRICKS_X = 162, 356
_HEADINGS_Y = _SCORE_HEIGHT + 28
_ROWS_Y = _HEADINGS_Y + 6
_COLUMNS = 3
_CAPTION_LETTERS, _CAPTION_LINE = 62, 19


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
    body = _score_panel(score, rules, lang, names, _SCORE_WIDTH)
    return picture(
        _SCORE_WIDTH, _SCORE_HEIGHT, _spoken_score(score, rules, lang, names), lang, body
    )


def _spoken_score(score: Score, rules: Rules, lang: str, names: Sequence[str] | None) -> str:
    """The score as a screen reader says it."""
    fortial = [truc.FortialReached(team) for team in (0, 1) if truc.in_fortial(score, team, rules)]
    return " ".join(text.describe(fact, lang, names) for fact in (score, *fortial))


def _score_panel(
    score: Score, rules: Rules, lang: str, names: Sequence[str] | None, width: float
) -> str:
    """The shapes of a score, with the top left corner at the origin."""
    winner = truc.game_winner(score, rules)
    room = width / 2 - 2 * _MARGIN
    body = box(0, 0, width, _SCORE_HEIGHT, 12, f'fill="{DARK_FELT}"')
    body += box(width / 2, _MARGIN, 1, _SCORE_HEIGHT - 2 * _MARGIN, 0, 'fill="#2f6b54"')
    for team in (0, 1):
        name = text.team_name(team, lang, names)
        name = name.capitalize() if names is None else name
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
        body += placed(half, _MARGIN + team * width / 2, 0)
    return body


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


def view(view: View, *, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """All that a seat sees: the score, its hand, the tricks and who is awaited.

    The other hands are face down, and so is its own while it may not look. Between rounds
    the cards of the last round stay on show. It takes no :class:`~truc.State`, so it cannot
    draw a hidden card.

    Args:
        view: What a seat or a spectator may know.
        lang: One of :data:`truc.text.LANGUAGES`.
        names: The players' names, one a seat.

    Returns:
        One ``<svg>`` element, 540 wide.

    Raises:
        TrucError: The language is unknown, or the names do not fit the table.

    >>> import truc
    >>> from truc import svg
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "QS", "9D"], ["AC", "KD", "JH"]])
    >>> svg.view(truc.view(state, 0), names=["Ana", "Bo"])
    '<svg ...Ana is to play.</text></svg>'
    """
    instance(view, View, "view")
    caption = wrap(_caption(view, lang, names), _CAPTION_LETTERS)
    bottom = _ROWS_Y + view.rules.players * _ROW
    height = bottom + len(caption) * _CAPTION_LINE + 16
    body = box(0, 0, _WIDTH, height, 16, f'fill="{FELT}"')
    body += placed(_score_panel(view.score, view.rules, lang, names, _WIDTH - 16), 8, 8)
    body += _headings(view, lang)
    for seat in range(view.rules.players):
        body += placed(_row(view, seat, lang, names), 0, _ROWS_Y + seat * _ROW)
    for i, words in enumerate(caption, 1):
        y = bottom + i * _CAPTION_LINE
        body += line_of_text(words, _WIDTH / 2, y, size=14, room=_WIDTH - 24, anchor="middle")
    return picture(_WIDTH, height, " ".join(_spoken(view, lang, names)), lang, body)


def _round_on_show(view: View) -> View | RoundResult:
    return view if view.is_dealt or view.last_round is None else view.last_round


def _tricks(view: View) -> list[tuple[Sequence[Play], Trick | None]]:
    """The cards of each trick on show, with the trick itself once it is finished."""
    shown = _round_on_show(view)
    plays = [action for action in shown.history if isinstance(action, Play)]
    unfinished = plays[len(shown.tricks) * view.rules.players :]
    return [*((trick.plays, trick) for trick in shown.tricks), (unfinished, None)]


def _hand(view: View, seat: int) -> Sequence[Card | None]:
    if seat == view.seat and view.hand is not None:
        return view.hand
    return [None] * view.hand_sizes[seat]


def _headings(view: View, lang: str) -> str:
    say, body = PHRASES[lang], ""
    tricks = _round_on_show(view).tricks
    for i in range(_COLUMNS):
        rotten = i < len(tricks) and tricks[i].winning_team is None
        heading, colour = (say("rotten"), GOLD) if rotten else (say("trick", number=i + 1), PALE)
        x = _TRICKS_X + i * _PITCH + _cards.WIDTH * _SCALE / 2
        body += line_of_text(
            heading, x, _HEADINGS_Y, size=12, room=_PITCH - 4, colour=colour, anchor="middle"
        )
    return body


def _row(view: View, seat: int, lang: str, names: Sequence[str] | None) -> str:
    body = ""
    if seat == view.to_act:
        body += box(8, 0, _WIDTH - 16, _ROW - 1, 10, f'fill="{DARK_FELT}"')
        body += f'<path d="M14 18l8 6l-8 6z" fill="{GOLD}"/>'
    room = _HAND_X - 34
    body += line_of_text(text.seat_name(seat, lang, names), 27, 29, size=15, room=room, bold=True)
    say = PHRASES[lang]
    roles = [say("dealer")] * (seat == view.dealer) + [say("leads")] * (seat == view.leader)
    said = list(_said(view, seat, lang))
    notes = [
        (" · ".join(notes), colour) for notes, colour in ((roles, PALE), (said, GOLD)) if notes
    ]
    for i, (note, colour) in enumerate(notes):
        body += line_of_text(note, 27, 47 + 17 * i, size=12, room=room, colour=colour)

    for i, card in enumerate(_hand(view, seat)):
        body += placed(_cards.drawn(card, lang), _HAND_X + i * _PITCH, 6, _SCALE)
    places = [_cards.vacant("#3c7a61")] * _COLUMNS
    for i, (plays, trick) in enumerate(_tricks(view)):
        for play in plays:
            if play.seat == seat:
                won = trick is not None and trick.winning_seat == seat
                halo = box(-5, -5, _cards.WIDTH + 10, _cards.HEIGHT + 10, 11, f'fill="{GOLD}"')
                places[i] = (halo if won else "") + _cards.drawn(play.card, lang)
    for i, place in enumerate(places):
        body += placed(place, _TRICKS_X + i * _PITCH, 6, _SCALE)
    return body


def _said(view: View, seat: int, lang: str) -> Iterator[str]:
    """What a seat has said in the round on show, in words short enough to fit beside its hand."""
    for action in _round_on_show(view).history:
        if action.seat != seat or isinstance(action, Play):
            continue
        if isinstance(action, Declare):
            yield PHRASES[lang](action.combination)
        if is_call(type(action), view.rules):
            yield text.label(Truc(seat), lang)
        elif not isinstance(action, Declare):
            yield text.label(action, lang)


def _caption(view: View, lang: str, names: Sequence[str] | None) -> str:
    shown = _round_on_show(view)
    facts = [view] if shown is view else [shown, view]
    sentences = [text.describe(fact, lang, names) for fact in facts]
    if view.stake is truc.Token.LONG:
        sentences.insert(0, PHRASES[lang]("for a long"))
    return " ".join(sentences)


def _spoken(view: View, lang: str, names: Sequence[str] | None) -> Iterator[str]:
    """Everything that the picture shows, as sentences."""
    yield _spoken_score(view.score, view.rules, lang, names)
    shown = _round_on_show(view)
    endings = {trick.plays[-1]: trick for trick in shown.tricks}
    for action in shown.history:
        yield text.describe(action, lang, names)
        if isinstance(action, Play) and action in endings:
            yield text.describe(endings[action], lang, names)
        if isinstance(action, Declare) and is_call(Declare, view.rules):
            yield text.describe(Truc(action.seat), lang, names)
    if view.seat is not None and (cards := _hand(view, view.seat)):
        name = text.seat_name(view.seat, lang, names)
        yield PHRASES[lang]("holds", name=name, cards=_cards.spoken(cards, lang))
    yield _caption(view, lang, names)
