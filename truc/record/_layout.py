"""The lines of a file that say something, each marked as a header or as text."""

import re
from collections import deque
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from truc import FormatError
from truc.record import _headers, _notation, _titles
from truc.record._characters import MARGIN, tidy
from truc.record._lines import lines
from truc.record._record import MOST_HEADERS
from truc.record._settings_in_words import names_a_setting
from truc.text._vocabulary import misread

#: The ``key`` of the header with which the library starts each record.
FORMAT = "format", ""
_OPENERS = frozenset({FORMAT, ("dealer", ""), ("draw", "")})
#: The headers of two games may meet, and are looked at together.
_MOST_IN_A_ROW = 3 * MOST_HEADERS
#: Nothing, or a rule such as =====.
_BLANK = re.compile(r"(?:[^\w?\[#\0-\x08\ufffd]|_)*+")
#: Also the line that ``truc arena`` prints above a bot's failed game, whatever the bot's error.
_COMMENT = re.compile(r"#|truc: \S++ failed in seat [0-3]: ")
_ONLY_WORDS = re.compile(r"\[\w++ [^\W\d][\w '’♣♦♥♠]*+\]")


class Line(NamedTuple):
    number: int
    text: str
    #: Whether a blank line stands above it.
    apart: bool
    #: Whether it is meant as a header, even one that cannot be read.
    is_header: bool = False
    #: For a header that can be read: a setting and "", or None and a name.
    key: tuple[str | None, str] | None = None
    #: Whether it starts a record that was added to one cut short in a header.
    follows_a_cut: bool = False
    #: Why the file could not give this line.
    error: FormatError | None = None

    @property
    def opens_a_game(self) -> bool:
        """Whether it makes a game of the headers around it, though no round follows."""
        return self.key in _OPENERS or self.is_cut

    @property
    def is_cut(self) -> bool:
        return self.key is None and self.text.startswith("[") and not self.text.endswith("]")


class Lines:
    """Lines to look at and then to take. None is read before it is needed: it may never end."""

    def __init__(self, file: IO[Any]) -> None:
        self._unread = _within_limits(_marked(file))
        self._waiting: deque[Line] = deque()

    def peek(self, place: int = 0) -> Line | None:
        while len(self._waiting) <= place and (line := next(self._unread, None)):
            self._waiting.append(line)
        return self._waiting[place] if place < len(self._waiting) else None

    def ahead(self, start: int = 0) -> Iterator[Line]:
        while line := self.peek(start):
            yield line
            start += 1

    def take(self, count: int) -> list[Line]:
        """So many lines, of those that have been looked at."""
        return [self._waiting.popleft() for _ in range(count)]


def _within_limits(lines: Iterator[Line]) -> Iterator[Line]:
    """After a header that goes over a limit, the rest are dropped, or they would make a game."""
    count, is_spoilt = 0, False
    for line in lines:
        if is_spoilt and line.is_header and line.key != FORMAT:
            continue
        count = count + 1 if line.is_header and line.key != FORMAT else 0
        error = line.error
        if count > _MOST_IN_A_ROW:
            error = misread("too many headers", line.number, count=MOST_HEADERS)
        is_spoilt = line.is_header and error is not None
        yield line._replace(text="[", key=None, error=error) if error else line


def _marked(file: IO[Any]) -> Iterator[Line]:
    above, apart = Line(0, "", apart=True), True
    for number, whole in lines(file):
        if isinstance(whole, FormatError):
            # Unless it touches a game's play, it is taken for a header that is cut short.
            yield (above := Line(number, "[", apart, apart or above.is_header, error=whole))
            apart = False
            continue
        for part in _headers.split_off_header(MARGIN.sub("", whole).rstrip()):
            if _BLANK.fullmatch(text := tidy(part)):
                apart = True
            elif not _COMMENT.match(text):
                yield (above := _line(number, part, above, apart=apart))
                apart = False


def _line(number: int, typed: str, above: Line, *, apart: bool) -> Line:
    text = typed if _notation.is_change(typed) else tidy(typed)
    if not _headers.is_header(text):
        # "Dealer: Bo", straight below a header, is meant as another.
        is_meant = above.is_header and not apart and names_a_setting(text)
        return Line(number, text, apart, is_meant and not _titles.reads_as_play(text, {}))
    found = _headers.parse_header(typed)
    if found and not found[0] and _ONLY_WORDS.fullmatch(text) and _titles.is_move(text[1:-1], {}):
        return Line(number, text, apart)  # "[Bo gives up]" is no header named Bo.
    key = found and (found[0], "" if found[0] else found[1])
    follows_a_cut = above.is_cut and (key == FORMAT or number == above.number)
    return Line(number, typed, apart, is_header=True, key=key, follows_a_cut=follows_a_cut)
