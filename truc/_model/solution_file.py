"""The file of a solved strategy for two. ``docs/solver.md`` has the format.

Every decision is a question with a yes or a no, and the file gives the chance of a yes for each
score, question and hand. A question is named by the round so far, then what is asked: ``"73D>"``
reads "the cards of strength 7 and 3 were played and the dealer called Truc, which was accepted;
do you play your strongest card?". Declarations are left out.

A *row* is one question put to one hand. At each score it has a *level*: its chance of a yes, as an
integer out of ``scale``. Scores are listed so that neighbours are played alike, and only the
changes of level are stored. Rows are packed in small blocks, so a move opens only one.

The file gives scores and chances from the side of the seat that leads. They are swapped as it is
read or written, since the rest of the model gives them from the dealer's.
"""

import json
import sys
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, product
from typing import IO, NamedTuple

from attrs import frozen

import truc
from truc._model.graph import turned
from truc._model.hands import HANDS, Hand

#: Opens the name of a round in which exactly one team is in fortial.
FORTIAL = "F"
#: By seat, the dealer then the leader: a Truc that was called. A card is the digit of its strength.
CALLED = ("D", "L")
#: By seat: do you call Truc? If not, you wait, pass or go on to play a card.
CALL = ("d", "l")
#: Do you accept?
ACCEPT = "?"
#: Asked in turn while a seat has a choice of ranks: do you play your weakest card? If not, your
#: strongest? If not, the one left is played.
WHICH_CARD = ("<", ">")
#: Each hand's row in a question.
ROWS: Mapping[Hand, int] = {hand: row for hands in HANDS for row, hand in enumerate(hands)}

MAGIC = b"truc-rules strategy\n"
#: Format 2 is format 1 followed by a checksum.
FORMAT = 2
PLAYERS = 2
#: Solving and certifying hold every row at every score: about 0.85 MB a score.
MOST_SCORES = 2500
_HIGHEST_LEVEL = 2**16 - 1
_LARGEST_BLOCK = 2**22
_LONGEST_HEADER = 2**23


def card_order(hand: Hand) -> list[int]:
    """The hand's distinct strengths, in the order that ``WHICH_CARD`` asks about them."""
    weakest, *others = sorted(set(hand))
    return [weakest, *reversed(others)]


def unfinished_scores(rules: truc.Rules) -> list[truc.Score]:
    """Every score of a game under way, latest first: each comes after those it can lead to."""
    longs, smalls = range(rules.longs_to_win), range(rules.smalls_per_long)
    if (count := (len(longs) * len(smalls)) ** 2) > MOST_SCORES:
        raise truc.TrucError(f"these rules have {count} scores, and the limit is {MOST_SCORES}")
    scores = [truc.Score((a, b), (c, d)) for a, b, c, d in product(longs, longs, smalls, smalls)]
    return sorted(scores, key=lambda score: (-sum(score.longs), -sum(score.smalls)))


def damaged() -> truc.FormatError:
    return truc.FormatError("this strategy file is damaged or cut short")


class Block(NamedTuple):
    """Some questions and their rows, decompressed."""

    questions: list[str]
    #: By question, how many rows it has.
    sizes: bytes
    #: By row, how many changes it has.
    counts: Sequence[int]
    #: By change: how many scores it comes after the row's previous one, and the new level.
    gaps: Sequence[int]
    levels: Sequence[int]


class _Index(NamedTuple):
    """A block with its numbers summed, so that a row's level is found by bisection."""

    first_rows: dict[str, int]
    #: By row, and after the last: how many changes come before it.
    starts: Sequence[int]
    #: By change, and after the last: the sum of the gaps before it.
    passed: Sequence[int]
    levels: Sequence[int]


@frozen(eq=False, repr=False)
class File:
    """A strategy file in memory. Its blocks stay compressed until one is needed."""

    rules: truc.Rules
    #: The level that stands for a chance of 1.
    scale: int
    #: Each score, and its place in the list.
    places: Mapping[truc.Score, int]
    #: By place, the dealer's chance of the game.
    values: tuple[float, ...]
    #: By block, the first of its questions, which are sorted.
    firsts: tuple[str, ...]
    packed: tuple[bytes, ...]
    #: The solver's tolerance. None in a compact file, and in format 1.
    tolerance: float | None = None

    @staticmethod
    def read(stream: IO[bytes]) -> "File":
        """Read what follows ``MAGIC``. No more is read than the header accounts for."""
        try:
            header = json.loads(line := stream.readline(_LONGEST_HEADER))
            if (version := _whole(header["format"], sys.maxsize)) <= FORMAT:
                file = File(
                    truc.from_dict(header["rules"], truc.Rules),
                    _whole(header["scale"], _HIGHEST_LEVEL),
                    {turned(truc.Score(s[:2], s[2:])): i for i, s in enumerate(header["scores"])},
                    tuple(map(_other_side, header["values"])),
                    tuple(map(str, header["firsts"])),
                    tuple(_taken(stream, _whole(n, _LARGEST_BLOCK)) for n in header["sizes"]),
                    header.get("tolerance"),
                )
                ending = _checksum(MAGIC, line, *file.packed) if version > 1 else b""
                if stream.read(len(ending) + 1) != ending or not file._is_whole():
                    raise damaged()
                return file
        except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
            raise damaged() from None
        raise truc.FormatError(
            f"this strategy has format {version}, and this release reads up to {FORMAT}: "
            "upgrade truc-rules"
        )

    def to_bytes(self) -> bytes:
        scores = map(turned, sorted(self.places, key=self.places.__getitem__))
        header = {
            "format": FORMAT,
            "rules": truc.to_dict(self.rules),
            "tolerance": self.tolerance,
            "scale": self.scale,
            "scores": [[*score.longs, *score.smalls] for score in scores],
            "values": list(map(_other_side, self.values)),
            "firsts": self.firsts,
            "sizes": list(map(len, self.packed)),
        }
        parts = MAGIC, json.dumps(header, separators=(",", ":")).encode() + b"\n", *self.packed
        return b"".join(parts) + _checksum(*parts)

    def _is_whole(self) -> bool:
        # Opening every block would be slow. The first is enough to catch a scale that is too small.
        levels = self.block(0).levels if self.packed else ()
        return (
            self.rules.players == PLAYERS
            and len(self.packed) == len(self.firsts)
            and list(self.firsts) == sorted(self.firsts)
            and set(self.places) == set(unfinished_scores(self.rules))
            and sorted(self.places.values()) == list(range(len(self.values)))
            and all(0 <= value <= 1 for value in self.values)
            and max(levels, default=0) <= self.scale
        )

    def block(self, number: int) -> Block:
        unpacker, packed = zlib.decompressobj(), self.packed[number]
        try:
            names, _, rest = unpacker.decompress(packed, _LARGEST_BLOCK).partition(b"\n")
            questions = names.decode().split()
        except (zlib.error, ValueError):
            raise damaged() from None
        rows = sum(rest[: len(questions)])
        changes = (len(rest) - len(questions) - 2 * rows) // 4
        ends = list(accumulate([len(questions), rows, rows, *[changes] * 4], initial=0))
        if not unpacker.eof or changes < 0 or ends[-1] != len(rest):
            raise damaged()
        sizes, *planes = (rest[ends[i] : ends[i + 1]] for i in range(len(ends) - 1))
        return Block(questions, sizes, *map(_numbers, planes[::2], planes[1::2]))

    def chances_of_yes(self, place: int, question: str, rows: Iterable[int]) -> list[float]:
        """By row, the chance of a yes at the score that has this place."""
        number = bisect_right(self.firsts, question) - 1
        if number < 0 or question not in (index := _indexed(self, number)).first_rows:
            return [0.0 for _ in rows]  # A question that is never answered yes is left out.
        first, (_, starts, passed, levels) = index.first_rows[question], index
        chances = []
        try:
            for row in rows:
                start, end = starts[first + row], starts[first + row + 1]
                made = bisect_right(passed, passed[start] + place, start, end + 1) - 1
                chances.append(levels[made - 1] / self.scale if made > start else 0.0)
        except IndexError:
            raise damaged() from None
        if max(chances) > 1:
            raise damaged()
        return chances


@lru_cache(maxsize=512)  # A block takes about 40 kB.
def _indexed(file: File, number: int) -> _Index:
    questions, sizes, counts, gaps, levels = file.block(number)
    first_rows = dict(zip(questions, accumulate(sizes, initial=0), strict=False))
    starts, passed = [array("I", [*accumulate(each, initial=0)]) for each in (counts, gaps)]
    return _Index(first_rows, starts, passed, levels)


def _numbers(low: bytes, high: bytes) -> Sequence[int]:
    """16-bit numbers, from all their low bytes and all their high bytes, which compress better."""
    pairs = bytearray(2 * len(low))
    pairs[::2], pairs[1::2] = (low, high) if sys.byteorder == "little" else (high, low)
    return array("H", pairs)


def _other_side(chance: float) -> float:
    return round(1 - float(chance), 12)


def _checksum(*parts: bytes) -> bytes:
    return zlib.crc32(b"".join(parts)).to_bytes(4)


def _whole(value: object, most: int) -> int:
    if type(value) is not int or not 1 <= value <= most:
        raise damaged()
    return value


def _taken(stream: IO[bytes], size: int) -> bytes:
    if len(data := stream.read(size)) < size:
        raise damaged()
    return data
