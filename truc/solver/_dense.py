"""A solved strategy for two as one array, and the packing of it into the blocks of its file."""

import zlib
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np
from attrs import frozen

from truc._core.rules import Rules
from truc._core.score import Score
from truc._model.solution_file import File, damaged
from truc.solver._arrays import Array

#: About how many rows and changes go in a block. A larger one packs better, and opens slower.
_BLOCK = 6000


@frozen(eq=False)
class DenseStrategy:
    """The contents of a ``solution_file.File``, unpacked."""

    rules: Rules
    #: The level that stands for a chance of 1.
    scale: int
    #: The more alike neighbours in this list are played, the smaller the file.
    scores: list[Score]
    #: By score, the dealer's chance of the game.
    values: list[float]
    #: The rows of each question, one for each hand.
    questions: dict[str, range]
    #: By score and row, the chance of a yes, out of ``scale``.
    levels: Array
    #: The solver's tolerance, or None for a compact strategy.
    tolerance: float | None = None


def spans(sizes: dict[str, int]) -> dict[str, range]:
    """The rows of questions of these sizes, laid end to end."""
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return {name: range(end - size, end) for (name, size), end in ends}


def pack(strategy: DenseStrategy) -> bytes:
    """The whole of the strategy's file."""
    blocks = {min(questions): _packed(strategy, questions) for questions in _blocks(strategy)}
    return File(
        rules=strategy.rules,
        scale=strategy.scale,
        places={score: place for place, score in enumerate(strategy.scores)},
        values=tuple(strategy.values),
        firsts=tuple(blocks),
        packed=tuple(blocks.values()),
        tolerance=strategy.tolerance,
    ).to_bytes()


def _blocks(strategy: DenseStrategy) -> Iterator[dict[str, range]]:
    """The questions of each block. Those that are always answered no are left out."""
    changes = sum(now != before for before, now in pairwise([0, *strategy.levels]))
    changes_before = [0, *np.cumsum(changes).tolist()]
    block: dict[str, range] = {}
    size = 0
    for name, rows in sorted(strategy.questions.items()):
        if count := changes_before[rows.stop] - changes_before[rows.start]:
            block[name] = rows
            size += len(rows) + count
        if size >= _BLOCK:
            yield block
            block, size = {}, 0
    if block:
        yield block


def _packed(strategy: DenseStrategy, questions: dict[str, range]) -> bytes:
    levels = strategy.levels[:, [row for rows in questions.values() for row in rows]].T
    changed = np.diff(levels, prepend=0) != 0
    row, place = np.nonzero(changed)
    gaps = np.where(np.diff(row, prepend=-1), place, np.diff(place, prepend=0))
    parts = [f"{' '.join(questions)}\n".encode(), bytes(map(len, questions.values()))]
    for numbers in changed.sum(axis=1), gaps, levels[changed]:
        parts += [plane.astype(np.uint8).tobytes() for plane in (numbers & 255, numbers >> 8)]
    # Ending a deflate block after each part gives each one a Huffman code of its own.
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    packed = [packer.compress(part) + packer.flush(zlib.Z_BLOCK) for part in parts]
    return b"".join([*packed, packer.flush()])


def unpack(file: File) -> DenseStrategy:
    """Every row of a file, at every score."""
    sizes: dict[str, int] = {}
    for number in range(len(file.firsts)):
        block = file.block(number)
        sizes.update(zip(block.questions, block.sizes, strict=True))
    levels = np.zeros((len(file.places), sum(sizes.values())), np.uint16)
    first_row = 0
    for number in range(len(file.firsts)):
        block = file.block(number)
        counts, gaps, new = (np.array(each, np.intp) for each in block[2:])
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
    values, questions = list(file.values), spans(sizes)
    return DenseStrategy(file.rules, file.scale, scores, values, questions, levels, file.tolerance)
