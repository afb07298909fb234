"""A file of games: where each one starts and ends.

A game is its titles, its headers, then its play, which goes on until the next game starts. Free
text is a title only if a header follows it, or if it is below a finished game. After a fault,
reading goes on at the next game.
"""

import io
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import IO, Any

from truc import FormatError
from truc._core.arguments import wrong_type
from truc.record._game import Game
from truc.record._layout import FORMAT, Line, Lines
from truc.record._notation import Names, opens_first_round
from truc.record._record import Record
from truc.record._titles import may_be_a_move, reads_as_play, require_harmless
from truc.text._vocabulary import misread

_LONGEST_TITLE = 100


def read(text: str | bytes) -> Record:
    """Read one game, in English or French.

    Args:
        text: The record. Bytes may be UTF-8, UTF-16, UTF-32 or Windows-1252.

    Returns:
        The game, checked against the rules and against its result if it gives one.

    Raises:
        FormatError: With the ``line``, and the rule if one is broken. Also if there is no game,
            or more than one: :func:`read_all` reads several.

    >>> from truc import record
    >>> game = record.read('''
    ... [Player1 "Bo"]
    ... [Dealer "0"]
    ... Round 1: 7S QH 9D / AC 10H 10S
    ... Bo plays AC, 0 dit Truc
    ... ''')
    >>> game.rounds[0].actions
    (Play(seat=1, card='AC'), Truc(seat=0))
    """
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes", text)
    games = _games(io.StringIO(text, newline="") if isinstance(text, str) else io.BytesIO(text))
    _, first = next(games, (1, misread("no game", 1)))
    if isinstance(first, FormatError):
        raise first
    for line, second in games:
        if isinstance(second, FormatError):
            raise second
        raise misread("second game", line)
    return first


def read_all(
    file: IO[Any], on_error: Callable[[FormatError], object] | None = None
) -> Iterator[Record]:
    """Read each game of an open file, holding one at a time.

    Args:
        file: What :func:`open` gave, which is left open. In binary mode its encoding is found.
        on_error: Called with the error of each bad game, which is then passed over.

    Returns:
        An iterator over the games.

    Raises:
        FormatError: For a bad game, if there is no ``on_error``. Iterating again goes on with
            the next game.

    >>> import io
    >>> from truc import record
    >>> errors, text = [], '[Dealer "3"]\\nRound 1\\n[Dealer "1"]\\nRound 1\\n'
    >>> [game.dealer for game in record.read_all(io.StringIO(text), errors.append)]
    [1]
    >>> print(*errors)
    line 1: there is no seat 3: dealer must be from 0 to 1 (R1)
    """
    if not hasattr(file, "read"):
        raise wrong_type("file", "an open file, such as open(path, 'rb')", file)
    games = _games(file)

    def following() -> Record | None:
        for _, game in games:
            if isinstance(game, Record):
                return game
            if on_error is None:
                raise game
            on_error(game)
        return None

    # Not a generator, which would be finished by the first error that it raised.
    return iter(following, None)


def _games(file: IO[Any]) -> Iterator[tuple[int, Record | FormatError]]:
    """For each game, a line of it and either its record or its first error."""
    lines = Lines(file)
    while lines.peek():
        game = None
        try:
            game = _begin(lines)
            _play(lines, game)
            yield game.first_line, game.record()
        except FormatError as error:
            yield error.line or 1, error
            _skip(lines, game.names if game else {})


def _begin(lines: Lines) -> Game:
    """Take a game's titles and headers."""
    titles = lines.take(_count_titles(lines, {}, finished=True))
    if len(titles) > _LONGEST_TITLE:
        raise misread("long title", titles[-1].number, count=_LONGEST_TITLE)
    if not (line := lines.peek()):
        raise misread("no game", titles[0].number)
    if not line.is_header:
        lines.take(1)
        raise line.error or misread("no headers", line.number, said=line.text)
    headers = lines.take(len(_headers_at(lines, 0)))
    if error := headers[-1].error:
        raise error
    stored = any(header.key == FORMAT for header in headers)
    game = Game([(header.number, header.text) for header in headers], stored=stored)
    for title in titles:
        require_harmless(title.number, title.text, game.names)
    return game


def _play(lines: Lines, game: Game) -> None:
    """Give a game its lines, up to the next game or the end of the file."""
    while line := lines.peek():
        count, finished = 0, False
        # Most lines are plainly play, and need no look at the state or at what follows.
        if line.is_header or _is_first_round(line) or not reads_as_play(line.text, game.names):
            finished = game.state().is_over
            count = _count_titles(lines, game.names, finished=finished)
            if _starts_game(lines, count) or (finished and _is_first_round(lines.peek(count))):
                return
        for each in lines.take(count or 1):
            if each.error or each.is_header:
                raise each.error or misread("stray header", each.number, said=each.text)
            if finished and count:
                require_harmless(each.number, each.text, game.names)
            else:
                game.add(each.number, each.text)


def _skip(lines: Lines, names: Names) -> None:
    """Pass over what is left of a bad game. A blank line is taken to have finished it."""
    while line := lines.peek():
        if _starts_game(lines, count := _count_titles(lines, names, finished=line.apart)):
            return
        lines.take(count or len(_headers_below(lines, 0)) or 1)


def _count_titles(lines: Lines, names: Names, *, finished: bool) -> int:
    """How many of the next lines may be titles. Below an unfinished game, none may be a move."""
    count, apart = 0, False
    for line in islice(lines.ahead(), _LONGEST_TITLE + 1):
        apart = apart or line.apart
        if line.is_header or line.error or reads_as_play(line.text, names):
            break
        if not finished and may_be_a_move(line.text, names, apart=apart):
            break
        count += 1
    return count


def _headers_at(lines: Lines, start: int) -> list[Line]:
    """The headers of one game, if the line at ``start`` is one.

    A game may have no round. Then a header that is repeated shows that the next game has started,
    at the last gap since that header was first given.
    """
    headers: list[Line] = []
    places: dict[object, int] = {}
    gap = 0
    for place, line in enumerate(lines.ahead(start)):
        if not line.is_header or (headers and line.follows_a_cut):
            break
        if line.apart or line.key == FORMAT:
            gap = place
        if line.key and places.setdefault(line.key, place) < gap:
            return headers[:gap]
        headers.append(line)
        if line.error:
            break
    return headers


def _headers_below(lines: Lines, start: int) -> list[Line]:
    """The same below a game, where those that touch it are judged without those after a gap."""
    headers = _headers_at(lines, start)
    if headers and not (start or headers[0].apart):
        headers[1:] = takewhile(lambda header: not header.apart, headers[1:])
    return headers


def _starts_game(lines: Lines, start: int) -> bool:
    """Whether the line at ``start`` heads another game, and is no stray header of the one above."""
    headers = _headers_below(lines, start)
    if any(header.opens_a_game for header in headers):
        return True
    return bool(headers) and _is_first_round(lines.peek(start + len(headers)))


def _is_first_round(line: Line | None) -> bool:
    return line is not None and opens_first_round(line.text)
