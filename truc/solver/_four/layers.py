"""The network for four in compiled code: its forward pass, and backpropagation.

Few facts hold at once and most rectified units are zero, so each layer is kept sparse: a list of
its active units and their values. The next layer is then a weighted sum of a few rows of weights.
"""

from typing import NamedTuple

import numpy as np

from truc._model.network import NARROW, OUTPUTS, WIDE, Network
from truc.solver._arrays import Array, compiled_in_order


class Layers(NamedTuple):
    """Weights, or their gradient. Each layer has a row for each of its inputs.

    ``hidden`` and ``outputs`` have one more row, of biases.
    """

    inputs: Array
    hidden: Array
    outputs: Array


def weight_count(facts: int) -> int:
    return facts * WIDE + (WIDE + 1) * NARROW + (NARROW + 1) * OUTPUTS


def layers_of(flat: Array) -> Layers:
    """The layers as views of one flat array, which the optimiser updates as a whole."""
    parts = np.split(flat, [-weight_count(0), -(NARROW + 1) * OUTPUTS])
    return Layers(*map(np.reshape, parts, [(-1, WIDE), (-1, NARROW), (-1, OUTPUTS)]))


def network_of(flat: Array, facts: list[str]) -> Network:
    """The same weights, as the library plays and stores them."""
    inputs, hidden, outputs = layers_of(flat)
    by_fact = dict(zip(facts, inputs.tolist(), strict=True))
    return Network(by_fact, hidden.T.tolist(), outputs.T.tolist())


def transpose(net: Layers) -> tuple[Array, Array]:
    """The hidden and output weights, without biases, in the order that ``backward`` reads them."""
    return net.hidden[:-1].T.copy(), net.outputs[:-1].T.copy()


class Activations(NamedTuple):
    """Room for forward passes, a row each, which are kept for backpropagation."""

    #: By row and sparse layer (the facts, the wide layer, the narrow one): the units that are
    #: active, their values, and how many there are.
    active: Array
    values: Array
    counts: Array
    #: By row: every unit of a layer, before it is rectified.
    wide: Array
    narrow: Array
    outputs: Array
    #: 0, 1, 2 and so on: the list of active units for a layer that is dense.
    every_unit: Array


def new_activations(rows: int) -> Activations:
    shape = rows, len(Layers._fields), WIDE + 1
    return Activations(
        active=np.zeros(shape, np.uint32),
        values=np.ones(shape, np.float32),
        counts=np.zeros(shape[:2], np.int64),
        wide=np.zeros((rows, WIDE), np.float32),
        narrow=np.zeros((rows, NARROW), np.float32),
        outputs=np.zeros((rows, OUTPUTS), np.float32),
        every_unit=np.arange(WIDE, dtype=np.uint32),
    )


@compiled_in_order
def forward(net: Layers, units: Activations, row: int) -> None:
    """Work out a row's layers and outputs, from the facts listed in it."""
    active, values, count = units.active[row], units.values[row], units.counts[row]
    _sum_rows(net.inputs, active[0], values[0], count[0], units.wide[row])
    count[1] = _rectify(units.wide[row], active[1], values[1])
    _sum_rows(net.hidden, active[1], values[1], count[1], units.narrow[row])
    count[2] = _rectify(units.narrow[row], active[2], values[2])
    _sum_rows(net.outputs, active[2], values[2], count[2], units.outputs[row])


@compiled_in_order
def backward(
    transposed: tuple[Array, Array], units: Activations, row: int, gradient: Layers
) -> None:
    """Add a row's part to ``gradient``, once its outputs are replaced by their own gradient.

    Each layer of the row is overwritten in turn by the gradient at that layer.
    """
    active, values, count = units.active[row], units.values[row], units.counts[row]
    wide, narrow, outputs = units.wide[row], units.narrow[row], units.outputs[row]
    _add_to_rows(gradient.outputs, active[2], values[2], count[2], outputs)
    _back_through(transposed[1], units.every_unit, outputs, values[2], narrow)
    _add_to_rows(gradient.hidden, active[1], values[1], count[1], narrow)
    _back_through(transposed[0], units.every_unit, narrow, values[1], wide)
    _add_to_rows(gradient.inputs, active[0], values[0], count[0], wide)


@compiled_in_order
def _rectify(layer: Array, active: Array, values: Array) -> int:
    """List the units above zero and then the bias, and count them."""
    count = np.uint64(0)
    for unit in range(len(layer)):
        # Written every time and kept or not, since a branch here would be mispredicted often.
        value = layer[unit]
        active[count], values[count] = unit, value
        count += np.uint64(value > 0)
    active[count], values[count] = len(layer), 1
    return int(count) + 1


@compiled_in_order
def _back_through(
    weights: Array, every_unit: Array, later: Array, spare: Array, layer: Array
) -> None:
    """Replace a rectified layer by its gradient, given that of the layer after it."""
    _sum_rows(weights, every_unit, later, len(later), spare)
    for unit in range(len(layer)):
        layer[unit] = spare[unit] * np.float32(layer[unit] > 0)


@compiled_in_order
def _sum_rows(matrix: Array, rows: Array, values: Array, count: int, total: Array) -> None:
    """``total[:width] = values[:count] @ matrix[rows[:count]]``"""
    width = matrix.shape[1]
    for column in range(width):
        total[column] = 0
    # Four rows at a time, since most of the cost is in reading and writing the total.
    for index in range(0, count - 3, 4):
        a, b, c, d = rows[index], rows[index + 1], rows[index + 2], rows[index + 3]
        p, q, r, s = values[index], values[index + 1], values[index + 2], values[index + 3]
        for i in range(width):
            total[i] += p * matrix[a, i] + q * matrix[b, i] + r * matrix[c, i] + s * matrix[d, i]
    for index in range(count - count % 4, count):
        row, value = matrix[rows[index]], values[index]
        for column in range(width):
            total[column] += value * row[column]


@compiled_in_order
def _add_to_rows(matrix: Array, rows: Array, values: Array, count: int, vector: Array) -> None:
    """``matrix[rows[:count]] += outer(values[:count], vector)``"""
    for index in range(count):
        row, value = matrix[rows[index]], values[index]
        for column in range(len(row)):
            row[column] += value * vector[column]
