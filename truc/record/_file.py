"""A file of games: where each one starts and ends, and which free text is only a title.

A line's place decides. Above a game's headers it is a title, unless it reads as play or names a
setting. Among the lines of an unfinished game it is play, and is read or refused. One game's
fault never costs another.
"""

import io
import re
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from truc import FormatError, TrucError
from truc._core.arguments import wrong_type
from truc.record import _headers, _notation
from truc.record._characters import MARGIN, tidy
from truc.record._game import Game
from truc.record._lines import lines
from truc.record._record import MOST_HEADERS, Record
from truc.text._vocabulary import has_game_word, misread

_LONGEST_TITLE = 100
#: Nothing, or a rule such as =====.
_BLANK = re.compile(r"(?:[^\w?\[#\0-\x08\ufffd]|_)*+")
_FORMAT = "format", ""
#: The headers that make a game of those around them, though no round follows.
_OPENERS = frozenset({_FORMAT, ("dealer", ""), ("draw", "")})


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
    reader = _Reader()
    for number, line in lines(file):
        reader.add(number, line)
        while reader.done:
            yield reader.done.pop(0)
    reader.finish()
    yield from reader.done


class _Line(NamedTuple):
    number: int
    text: str
    #: Whether a blank line sets it off from the last header or line of play.
    apart: bool
    #: For a header that can be read: a setting and "", or None and a name.
    key: tuple[str | None, str] | None = None

    @property
    def is_cut(self) -> bool:
        return self.key is None and self.text.startswith("[") and not self.text.endswith("]")


def _settings_among(titles: list[_Line]) -> list[_Line]:
    return [each for each in titles if _headers.names_a_setting(each.text)]


class _Reader:
    """The game in hand, and the headers or titles below it, whose game is not yet known."""

    def __init__(self) -> None:
        self.done: list[tuple[int, Record | FormatError]] = []
        self._game: Game | None = None
        self._names: _notation.Names = {}
        #: Whether the game in hand has given its error, and whether the headers below it have.
        self._failed = self._headers_failed = False
        self._headers: list[_Line] = []
        self._titles: list[_Line] = []
        self._apart = True

    def add(self, number: int, line: str | FormatError) -> None:
        if isinstance(line, FormatError):
            self._add_unreadable(number, line)
            return
        for part in _headers.split_off_header(MARGIN.sub("", line).rstrip()):
            text = part if _notation.is_change(part) else tidy(part)
            if _BLANK.fullmatch(text):
                self._apart = True
            elif _headers.is_header(text):
                self._add_header(number, part)
            elif not text.startswith("#"):
                self._add_text(_Line(number, text, self._apart))

    def finish(self) -> None:
        if self._titles and not (self._headers or self._game or self._failed):
            self._fail(misread("no game", 1))
        self._add_play()
        self._end_game()

    def _add_unreadable(self, number: int, error: FormatError) -> None:
        """The error is given at once, since the line may never end. It may be of the next game."""
        if not (self._headers or self._apart):
            self._fail(error)
        elif not self._headers_failed:
            self._end_game()
            self.done.append((number, error))
            self._headers.append(_Line(number, "[", self._apart))
            self._headers_failed = True

    def _add_header(self, number: int, text: str) -> None:
        found = _headers.parse_header(text)
        key = found and (found[0], "" if found[0] else found[1])
        new = _Line(number, text, self._apart, key)
        # A title that names a setting joins the headers, and is refused with their game.
        settings = _settings_among(self._titles)
        if (place := self._start_of_next(new, titled=self._titles != settings)) is not None:
            self._headers, later = self._headers[:place], self._headers[place:]
            self._start_game()
            self._end_game()
            self._headers = later
        self._titles, self._apart = [], False
        if len(self._headers) > 2 * MOST_HEADERS:
            self._add_unreadable(number, misread("too many headers", number, count=MOST_HEADERS))
        else:
            self._headers += [*settings, new]

    def _start_of_next(self, new: _Line, *, titled: bool) -> int | None:
        """Where another game starts among headers with no round, if ``new`` shows that one does."""
        if not (headers := self._headers):
            return None
        after_a_cut = headers[-1].is_cut and (
            new.key == _FORMAT or new.number == headers[-1].number
        )
        if titled or after_a_cut or (new.apart and not headers[0].apart and self._are_stray()):
            return len(headers)
        keys, every = [each.key for each in headers], [*headers, new]
        repeated = keys.index(new.key) if new.key and new.key in keys else len(headers)
        places = range(len(headers), repeated, -1)
        return next((at for at in places if every[at].apart or every[at].key == _FORMAT), None)

    def _add_text(self, line: _Line) -> None:
        if not self._may_be_title(line):
            self._add_play(line)
            self._apart = False
        elif len(self._titles) < _LONGEST_TITLE:
            self._titles.append(line)
        else:
            self._add_unreadable(
                line.number, misread("long title", line.number, count=_LONGEST_TITLE)
            )

    def _may_be_title(self, line: _Line) -> bool:
        """Whether a line is a title, provided that headers follow it or its game is over."""
        text, names, game = line.text, self._names, None if self._headers else self._game
        try:
            if _notation.reads_as_play(text, names):
                return False
            state = game.state() if game else None
            if state.is_over if state else not (self._failed or self._headers):
                return True
            # Where a move is awaited, a player's line may be a mistyped one.
            awaited = not line.apart or (state and state.is_dealt)
            if awaited and _notation.is_mistyped_move(text, names):
                return False
        except TrucError:
            return False  # Reading the line will name the fault.
        return line.apart or not has_game_word(text, names.values())

    def _add_play(self, *new: _Line) -> None:
        """Read these lines. No header followed the titles above them, so those are play too."""
        titles, self._titles = self._titles, []
        deal = _notation.read_deal(new[0].text) if new else None
        is_first_round = deal is not None and deal[0] in (None, 1)
        if self._headers:
            self._start_game(is_first_round=is_first_round)
        try:
            if self._game and (titles or is_first_round) and self._game.state().is_over:
                titles = _settings_among(titles)
                if is_first_round:
                    self._end_game()
            for number, text, *_ in (*titles, *new):
                if self._game is None:
                    raise misread("no headers", number, said=text)
                self._game.add(number, text)
        except FormatError as error:
            self._fail(error)

    def _are_stray(self) -> bool:
        """Whether the headers are below a game, with nothing to make them another."""
        opens = any(each.key in _OPENERS or each.is_cut for each in self._headers)
        return bool(self._game or self._failed) and not opens

    def _start_game(self, *, is_first_round: bool = False) -> None:
        is_stray, headers, self._headers = self._are_stray(), self._headers, []
        if is_stray and not is_first_round:
            self._fail(misread("stray header", headers[0].number, said=headers[0].text))
            return
        self._end_game()
        self._failed, self._headers_failed = self._headers_failed, False
        if not self._failed:
            stored = any(each.key == _FORMAT for each in headers)
            try:
                self._game = Game([each[:2] for each in headers], stored=stored)
                self._names = self._game.names
            except FormatError as error:
                self._fail(error)

    def _end_game(self) -> None:
        if self._game is not None:
            try:
                self.done.append((self._game.first_line, self._game.record()))
            except FormatError as error:
                self._fail(error)
        self._game, self._names, self._failed = None, {}, False

    def _fail(self, error: FormatError) -> None:
        if not self._failed:
            self.done.append((error.line or 1, error))
        self._game, self._failed = None, True
