"""A whole strategy as one array, and its file (see ``truc.strategy._file``)."""

import json
import zlib
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
from attrs import frozen

import truc
from truc._files import replace_file
from truc.solver._arrays import Array
from truc.strategy._file import FORMAT, MAGIC, File, Numbers, damaged

#: About how many rows and changes go in a block. A larger one packs better, and opens slower.
_BLOCK = 6000


@frozen(eq=False)
class Table:
    rules: truc.Rules
    scale: int
    #: Seen from the leader. The more alike neighbours are played, the smaller the file.
    scores: list[truc.Score]
    #: By score, the leader's chance of the game.
    values: list[float]
    #: The rows of each question.
    questions: dict[str, range]
    #: By score and row, the chance of a yes, out of ``scale``.
    levels: Array


def spans(sizes: dict[str, int]) -> dict[str, range]:
    """The rows of questions of these sizes, laid end to end."""
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return {name: range(end - size, end) for (name, size), end in ends}


def write(table: Table, path: Path) -> None:
    blocks = dict(_blocks(table))
    header = {
        "format": FORMAT,
        "rules": truc.to_dict(table.rules),
        "scale": table.scale,
        "scores": [[*score.longs, *score.smalls] for score in table.scores],
        "values": table.values,
        "firsts": list(blocks),
        "sizes": [len(block) for block in blocks.values()],
    }
    line = json.dumps(header, separators=(",", ":")).encode()
    replace_file(path, b"".join([MAGIC, line, b"\n", *blocks.values()]))


def _blocks(table: Table) -> Iterator[tuple[str, bytes]]:
    waiting: dict[str, tuple[Array, Array, Array]] = {}
    size = 0
    for name, rows in sorted(table.questions.items()):
        levels = table.levels[:, rows.start : rows.stop].T
        changed = np.diff(levels, prepend=0) != 0
        if not changed.any():
            continue
        row, place = np.nonzero(changed)
        gaps = np.where(np.diff(row, prepend=-1), place, np.diff(place, prepend=0))
        waiting[name] = changed.sum(axis=1), gaps, levels[changed]
        size += len(rows) + len(gaps)
        if size >= _BLOCK:
            yield next(iter(waiting)), _packed(waiting)
            waiting, size = {}, 0
    if waiting:
        yield next(iter(waiting)), _packed(waiting)


def _packed(questions: dict[str, tuple[Array, Array, Array]]) -> bytes:
    parts = [f"{' '.join(questions)}\n".encode(), bytes(len(q[0]) for q in questions.values())]
    for numbers in map(np.concatenate, zip(*questions.values(), strict=True)):
        parts += [plane.astype(np.uint8).tobytes() for plane in (numbers & 255, numbers >> 8)]
    # Ending a deflate block after each part gives each one a code of its own.
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    packed = [packer.compress(part) + packer.flush(zlib.Z_BLOCK) for part in parts]
    return b"".join([*packed, packer.flush()])


def read(file: File) -> Table:
    sizes: dict[str, int] = {}
    for number in range(len(file.firsts)):
        block = file.block(number)
        sizes.update(zip(block.questions, block.sizes, strict=True))
    levels = np.zeros((len(file.places), sum(sizes.values())), np.uint16)
    first_row = 0
    for number in range(len(file.firsts)):
        block = file.block(number)
        counts, gaps, new = _array(block.counts), _array(block.gaps), _array(block.levels)
        try:
            row = np.repeat(np.arange(len(counts)), counts)
            passed = np.concatenate([[0], np.cumsum(gaps)])
            place = passed[1:] - passed[np.cumsum(counts) - counts][row]
            # At each score, the number of the row's latest change, from 1; or 0 before its first.
            latest = np.zeros((len(levels), len(counts)), np.intp)
            latest[place, row] = np.arange(1, len(new) + 1)
            filled = np.concatenate([[0], new])[np.maximum.accumulate(latest)]
            levels[:, first_row : first_row + len(counts)] = filled
        except (IndexError, ValueError):
            raise damaged() from None
        first_row += len(counts)
    scores = sorted(file.places, key=file.places.__getitem__)
    return Table(file.rules, file.scale, scores, list(file.values), spans(sizes), levels)


def _array(numbers: Numbers) -> Array:
    low, high = (np.frombuffer(plane, np.uint8).astype(np.intp) for plane in numbers)
    return low + 256 * high
