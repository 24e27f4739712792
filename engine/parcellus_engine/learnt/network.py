"""A small ReLU network on the standard library, and the file that holds it.

All the weights that leave one input are packed in one long integer, 32 bits to each. A layer is then a few hundred
multiplications of long integers, which Python does far faster than a loop over the weights, and the same everywhere.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import compress
from typing import NamedTuple

# An input is scaled to at most this, and a weight is at most 127, so 4,000 of them add up within 32 bits.
_LEVELS = 4096
_SHAPE = struct.Struct("<HH")

# For each input its weight to each output, and then each output's bias.
Weights = tuple[Sequence[Sequence[float]], Sequence[float]]


class Stored(NamedTuple):
    """A layer as its file has it. A weight is its byte less 128, times its output's scale."""

    rows: list[bytes]
    scales: tuple[float, ...]
    biases: tuple[float, ...]


class _Layer:
    def __init__(self, stored: Stored) -> None:
        self._scales, self._biases = stored.scales, stored.biases
        self._sums = struct.Struct(f"<{len(stored.biases)}i")
        ones = int.from_bytes(b"\1\0\0\0" * len(stored.biases), "little")
        self._signs = ones << 31
        self.rows, spread = [], bytearray(self._sums.size)
        for row in stored.rows:
            spread[::4] = row
            self.rows.append(int.from_bytes(spread, "little") - 128 * ones)

    def outputs(self, total: int, unit: float) -> list[float]:
        # Adding the sign bits keeps a negative sum from borrowing from its neighbour.
        sums = self._sums.unpack(((total + self._signs) ^ self._signs).to_bytes(self._sums.size, "little"))
        return [it * unit * scale + bias for it, scale, bias in zip(sums, self._scales, self._biases, strict=True)]


class Network:
    def __init__(self, packed: bytes) -> None:
        self._layers = [_Layer(stored) for stored in unpack(packed)]

    def __call__(self, flags: Sequence[int]) -> list[float]:
        first, *rest = self._layers
        if len(flags) != len(first.rows):
            raise ValueError(f"these weights were trained on {len(first.rows)} features, not {len(flags)}")
        values = first.outputs(sum(compress(first.rows, flags)), 1.0)
        for layer in rest:
            unit = max(values) / _LEVELS
            active = (row * round(value / unit) for row, value in zip(layer.rows, values, strict=True) if value > 0)
            values = layer.outputs(sum(active), unit)
        return values


def pack(layers: Iterable[Weights], steps: int = 127) -> bytes:
    """A byte for each weight, with a scale for each output. Fewer `steps` to the largest weight make a smaller file."""
    data = bytearray()
    for rows, biases in layers:
        scales = [max(map(abs, column)) / steps or 1.0 for column in zip(*rows, strict=True)]
        data += _SHAPE.pack(len(rows), len(biases)) + struct.pack(f"<{2 * len(biases)}f", *scales, *biases)
        for row in rows:
            data += bytes(128 + round(weight / scale) for weight, scale in zip(row, scales, strict=True))
    return zlib.compress(data, 9)


def unpack(packed: bytes) -> Iterator[Stored]:
    file = BytesIO(zlib.decompress(packed))
    while shape := file.read(_SHAPE.size):
        inputs, outputs = _SHAPE.unpack(shape)
        floats = struct.unpack(f"<{2 * outputs}f", file.read(8 * outputs))
        yield Stored([file.read(outputs) for _ in range(inputs)], floats[:outputs], floats[outputs:])
