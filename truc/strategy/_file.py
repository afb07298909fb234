"""The strategy file, read with the standard library alone. ``docs/solver.md`` has the format.

A row (one question put to one hand) is stored as its *changes* along a list of the scores, in
which neighbours are played alike. Rows are packed in small blocks, so a move opens only one.
"""

import json
import zlib
from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate, product
from typing import NamedTuple

from attrs import frozen

import truc

MAGIC = b"truc-rules strategy\n"
FORMAT = 1
#: Solving and certifying hold every row at every score: about 0.85 MB a score.
MOST_SCORES = 2500
_LARGEST_BLOCK = 2**22
_LONGEST_HEADER = 2**23


def unfinished_scores(rules: truc.Rules) -> list[truc.Score]:
    """Every score of a game under way, each after all those that it can lead to."""
    longs, smalls = range(rules.longs_to_win), range(rules.smalls_per_long)
    if (count := (len(longs) * len(smalls)) ** 2) > MOST_SCORES:
        raise truc.TrucError(f"these rules have {count} scores, and the limit is {MOST_SCORES}")
    scores = [truc.Score((a, b), (c, d)) for a, b, c, d in product(longs, longs, smalls, smalls)]
    return sorted(scores, key=lambda score: (-sum(score.longs), -sum(score.smalls)))


def damaged() -> truc.FormatError:
    return truc.FormatError("this strategy file is damaged or cut short")


class Numbers(NamedTuple):
    """16-bit numbers, kept as two planes of bytes since these compress better."""

    low: bytes
    high: bytes

    def at(self, index: int) -> int:
        return self.low[index] + 256 * self.high[index]

    def sum_before(self, index: int) -> int:
        return sum(self.low[:index]) + 256 * sum(self.high[:index])


class Block(NamedTuple):
    questions: list[str]
    #: By question, how many rows it has.
    sizes: bytes
    #: By row, how many changes it has.
    counts: Numbers
    #: By change: how many scores it comes after the row's previous one, and the new level.
    gaps: Numbers
    levels: Numbers


@frozen(eq=False, repr=False)
class File:
    rules: truc.Rules
    #: The level that stands for a chance of 1.
    scale: int
    #: Each score, seen from the leader, and its place in the list.
    places: Mapping[truc.Score, int]
    #: By place, the leader's chance of the game.
    values: tuple[float, ...]
    #: By block, the first of its questions, which are sorted.
    firsts: tuple[str, ...]
    _offsets: tuple[int, ...]
    _data: bytes

    @staticmethod
    def parse(data: bytes) -> "File":
        if not data.startswith(MAGIC):
            raise truc.FormatError("this is not a strategy file: `truc solve` makes one")
        try:
            end = data.index(b"\n", len(MAGIC), _LONGEST_HEADER)
            header = json.loads(data[len(MAGIC) : end])
            if (version := int(header["format"])) == FORMAT:
                file = File(
                    truc.from_dict(header["rules"], truc.Rules),
                    int(header["scale"]),
                    {truc.Score(s[:2], s[2:]): i for i, s in enumerate(header["scores"])},
                    tuple(map(float, header["values"])),
                    tuple(map(str, header["firsts"])),
                    tuple(accumulate(map(int, header["sizes"]), initial=end + 1)),
                    data,
                )
        except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
            raise damaged() from None
        if version != FORMAT:
            raise truc.FormatError(
                f"this strategy has format {version}, and this release reads {FORMAT}: "
                "upgrade truc-rules"
            )
        if not file._is_whole():
            raise damaged()
        return file

    def _is_whole(self) -> bool:
        return (
            self._offsets[-1] == len(self._data)
            and len(self._offsets) == len(self.firsts) + 1
            and set(self.places) == set(unfinished_scores(self.rules))
            and sorted(self.places.values()) == list(range(len(self.values)))
            and self.scale > 0
        )

    def block(self, number: int) -> Block:
        unpacker = zlib.decompressobj()
        packed = self._data[self._offsets[number] : self._offsets[number + 1]]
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
        return Block(questions, sizes, *map(Numbers, planes[::2], planes[1::2]))

    def chance_of_yes(self, score: truc.Score, question: str, row: int) -> float:
        number = bisect_right(self.firsts, question) - 1
        if number < 0 or question not in (block := self.block(number)).questions:
            return 0.0  # A question that is never answered yes is left out.
        row += sum(block.sizes[: block.questions.index(question)])
        first, to_go, level = block.counts.sum_before(row), self.places[score], 0
        try:
            for change in range(first, first + block.counts.at(row)):
                if (to_go := to_go - block.gaps.at(change)) < 0:
                    break
                level = block.levels.at(change)
        except IndexError:
            raise damaged() from None
        return level / self.scale
