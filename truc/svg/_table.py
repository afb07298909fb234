"""A view: the score, a row for each seat with its played cards, the hand, and a caption."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from types import EllipsisType, MappingProxyType

import truc
from truc import Action, Card, Declare, Play, RoundResult, Trick, Truc, View, text, turns
from truc._core.arguments import instance, wrong_type
from truc._core.round import is_call
from truc._core.table import HAND_SIZE, clockwise, left_of
from truc.svg import _cards, _score
from truc.svg._shapes import (
    DARK_FELT,
    FELT,
    GOLD,
    INK,
    PALE,
    PHRASES,
    box,
    line_of_text,
    picture,
    placed,
)

_WIDTH = _score.WIDTH
_HEADINGS_Y = _score.HEIGHT + 16
_ROW, _HAND_ROW = 75, 92
_TRICKS_X, _TRICK_PITCH, _TRICK_SCALE = 188, 56, 0.6
_HAND_PITCH, _HAND_SCALE = 64, 0.7
_CAPTION_LETTERS, _CAPTION_LINE = 44, 18
_MARK_COLOURS = MappingProxyType({"played": "#ffab91", "better": "#8fe3ff"})


def view(
    view: View,
    *,
    lang: str = "en",
    names: Sequence[str] | None = None,
    played: Action | EllipsisType | None = ...,
    better: Action | EllipsisType | None = ...,
) -> str:
    """All that a seat sees: the score, the tricks, its hand and who is awaited.

    The seat is addressed as "you", whatever its name, and its team comes first in the score.
    The other hands are face down, and so is its own while it may not look. Between rounds
    the cards of the last round stay on show. It takes no :class:`~truc.State`, so it cannot
    draw a hidden card.

    Args:
        view: What a seat or a spectator may know.
        lang: One of :data:`truc.text.LANGUAGES`.
        names: The players' names, one a seat.
        played: For a review, the choice to mark as made: an action, or None for waiting.
        better: Likewise, the choice to mark as better.

    Returns:
        One ``<svg>`` element, 360 wide.

    Raises:
        TrucError: The language is unknown, the names do not fit the table, or the view does
            not offer a choice to be marked.

    >>> import truc
    >>> from truc import svg
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "QS", "9D"], ["AC", "KD", "JH"]])
    >>> svg.view(truc.view(state, 0), played=truc.Play(0, "7H"), better=truc.Play(0, "9D"))
    '<svg ...Your turn to play.</text></svg>'
    """
    instance(view, View, "view")
    given = {"played": played, "better": better}
    marks = {key: _offered(view, each, key) for key, each in given.items() if each is not ...}
    description = " ".join(_spoken(view, marks, lang, names))

    body = _score.drawn(view.score, view.rules, lang, names, view.seat) + _headings(view, lang)
    y = _HEADINGS_Y + 5
    # The seat's own row is last, next to its hand.
    for seat in clockwise(0 if view.seat is None else left_of(view.seat, view.rules), view.rules):
        body += placed(_row(view, seat, lang, names), 0, y)
        y += _ROW
    if _hand(view):
        body += placed(_hand_row(view, marks, lang), 0, y)
        y += _HAND_ROW
    for words in wrap(_caption(view, lang, names), _CAPTION_LETTERS):
        y += _CAPTION_LINE
        body += line_of_text(words, _WIDTH / 2, y, size=14, room=_WIDTH - 16, anchor="middle")
    felt = box(0, 0, _WIDTH, y + 12, 12, f'fill="{FELT}"')
    return picture(_WIDTH, y + 12, description, lang, felt + body)


def _offered(view: View, choice: object, name: str) -> Action | None:
    if not isinstance(choice, Action | None):
        raise wrong_type(name, "an Action or None", choice)
    if not (turns.may_wait(view) if choice is None else choice in view.actions):
        raise truc.TrucError(f"{name} must be a choice that the view offers")
    return choice


def _round_on_show(view: View) -> View | RoundResult:
    return view if view.is_dealt or view.last_round is None else view.last_round


def _tricks(view: View) -> list[tuple[Sequence[Play], Trick | None]]:
    """The cards of each trick on show, with the trick itself once it is finished."""
    shown = _round_on_show(view)
    plays = [action for action in shown.history if isinstance(action, Play)]
    unfinished = plays[len(shown.tricks) * view.rules.players :]
    return [*((trick.plays, trick) for trick in shown.tricks), (unfinished, None)]


def _hand(view: View) -> Sequence[Card | None]:
    if view.seat is None:
        return ()
    return [None] * view.hand_sizes[view.seat] if view.hand is None else view.hand


def _halo(colour: str) -> str:
    return box(-5, -5, _cards.WIDTH + 10, _cards.HEIGHT + 10, 11, f'fill="{colour}"')


def _headings(view: View, lang: str) -> str:
    say, body = PHRASES[lang], ""
    tricks = _round_on_show(view).tricks
    for i in range(HAND_SIZE):
        rotten = i < len(tricks) and tricks[i].winning_team is None
        heading, colour = (say("rotten"), GOLD) if rotten else (say("trick", number=i + 1), PALE)
        x, room = _TRICKS_X + i * _TRICK_PITCH + _cards.WIDTH * _TRICK_SCALE / 2, _TRICK_PITCH - 4
        body += line_of_text(
            heading, x, _HEADINGS_Y, size=13, room=room, colour=colour, anchor="middle"
        )
    return body


def _row(view: View, seat: int, lang: str, names: Sequence[str] | None) -> str:
    say, body, room = PHRASES[lang], "", _TRICKS_X - 30
    if seat == view.to_act:
        body += box(4, 0, _WIDTH - 8, _ROW, 10, f'fill="{DARK_FELT}"')
        body += f'<path d="M9 13l8 6l-8 6z" fill="{GOLD}"/>'
    name = say("you") if seat == view.seat else text.seat_name(seat, lang, names)
    body += line_of_text(name, 22, 24, size=15, room=room, bold=True)
    roles = [say("dealer")] * (seat == view.dealer) + [say("leads")] * (seat == view.leader)
    body += line_of_text(" · ".join(roles), 22, 43, size=13, room=room - 46, colour=PALE)
    said = " · ".join(_said(view, seat, lang))
    body += line_of_text(said, 22, 66, size=14, room=room, colour=GOLD)
    for i in range(0 if seat == view.seat else view.hand_sizes[seat]):
        body += placed(_cards.drawn(None, lang), _TRICKS_X - 48 + 10 * i, 29, 0.2)

    places = [_cards.vacant("#3c7a61")] * HAND_SIZE
    for i, (plays, trick) in enumerate(_tricks(view)):
        for play in plays:
            if play.seat == seat:
                won = trick is not None and trick.winning_seat == seat
                places[i] = (_halo(GOLD) if won else "") + _cards.drawn(play.card, lang)
    for i, place in enumerate(places):
        body += placed(place, _TRICKS_X + i * _TRICK_PITCH, 4, _TRICK_SCALE)
    return body


def _hand_row(view: View, marks: Mapping[str, Action | None], lang: str) -> str:
    """The seat's cards. A marked card carries its word, and any other choice stands beside them."""
    say, cards, body = PHRASES[lang], _hand(view), ""
    shapes = [_cards.drawn(card, lang) for card in cards]
    beside = []
    for key, choice in marks.items():
        colour = _MARK_COLOURS[key]
        if isinstance(choice, Play):
            i = cards.index(choice.card)
            is_second = key == "better" and choice == marks.get("played")
            tag = placed(_tag(say(key), colour), 0, 62 if is_second else 88)
            shapes[i] = _halo(colour) + shapes[i] + tag
        else:
            label = line_of_text(text.label(choice, lang), 0, 33, size=14, room=144, colour=colour)
            beside.append(placed(_tag(say(key), colour), 0, 0, _HAND_SCALE) + label)
    left = 14 if beside else (_WIDTH - len(cards) * _HAND_PITCH + 8) / 2
    for i, each in enumerate(shapes):
        body += placed(each, left + i * _HAND_PITCH, 8, _HAND_SCALE)
    for i, each in enumerate(beside):
        body += placed(each, left + HAND_SIZE * _HAND_PITCH + 2, 8 + 42 * i)
    return body


def _tag(word: str, colour: str) -> str:
    """A word on a band as wide as a card."""
    width = _cards.WIDTH
    return box(0, 0, width, 25, 6, f'fill="{colour}"') + line_of_text(
        word, width / 2, 18, size=19, room=width - 4, colour=INK, anchor="middle", bold=True
    )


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
    exchanged = [event for event in view.events if isinstance(event, truc.SmallsExchanged)]
    facts = [view] if shown is view else [shown, *exchanged, view]
    sentences = [text.describe(fact, lang, names, reader=view.seat) for fact in facts]
    if view.stake is truc.Token.LONG:
        sentences.insert(0, PHRASES[lang]("for a long"))
    return " ".join(sentences)


def _spoken(
    view: View, marks: Mapping[str, Action | None], lang: str, names: Sequence[str] | None
) -> Iterator[str]:
    """Everything that the picture shows, as sentences."""

    def told(fact: object) -> str:
        return text.describe(fact, lang, names, reader=view.seat)

    say, shown, caption = PHRASES[lang], _round_on_show(view), _caption(view, lang, names)
    yield _score.spoken(view.score, view.rules, lang, names, view.seat)
    endings = {trick.plays[-1]: trick for trick in shown.tricks}
    for action in shown.history:
        yield told(action)
        if isinstance(action, Play) and action in endings:
            yield told(endings[action])
        if isinstance(action, Declare) and is_call(Declare, view.rules):
            yield told(Truc(action.seat))
    if cards := _hand(view):
        yield say("holds", cards=_cards.spoken(cards, lang))
    yield caption
    for key, choice in marks.items():
        words = told(choice.card) if isinstance(choice, Play) else text.label(choice, lang)
        yield say(f"marked {key}", choice=words.rstrip("!\xa0"))
