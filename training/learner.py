"""A ReLU network in numpy. Its hidden weights learn by Muon, and the rest by Adam."""

from itertools import pairwise

import numpy as np

from parcellus_engine.learnt.network import pack, unpack

from .tables import Array

_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.995
_MUON_SHARE, _DECAY = 0.4, 0.03


class Learner:
    def __init__(self, weights: list[Array], biases: list[Array]) -> None:
        self.weights, self.biases = [it.astype(np.float32) for it in weights], [it.astype(np.float32) for it in biases]
        self._moments = [(np.zeros_like(it), np.zeros_like(it)) for it in (*self.weights, *self.biases)]
        self._inputs: list[Array] = []
        self._steps = 0

    @classmethod
    def new(cls, widths: tuple[int, ...], chance: np.random.Generator) -> "Learner":
        weights = [chance.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)) for inputs, outputs in pairwise(widths)]
        # It starts with no preference.
        weights[-1] *= 0.01
        return cls(weights, [np.zeros(width) for width in widths[1:]])

    @classmethod
    def unpacked(cls, packed: bytes) -> "Learner":
        layers = list(unpack(packed))
        weights = [(np.array([list(row) for row in layer.rows]) - 128) * np.array(layer.scales) for layer in layers]
        return cls(weights, [np.array(layer.biases) for layer in layers])

    def __call__(self, flags: Array) -> Array:
        self._inputs = [flags.astype(np.float32)]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            values = self._inputs[-1] @ weights
            values += biases
            self._inputs.append(np.maximum(values, 0, out=values))
        outputs: Array = self._inputs[-1] @ self.weights[-1] + self.biases[-1]
        return outputs

    def gradients(self, slope: Array) -> list[Array]:
        """For the weights and then the biases, from the slope of the loss at the outputs of the last call."""
        of_weights, of_biases, slope = [], [], slope.astype(np.float32)
        for layer, inputs in reversed(list(enumerate(self._inputs))):
            of_weights.append(inputs.T @ slope)
            of_biases.append(slope.sum(0))
            if layer:
                slope = slope @ self.weights[layer].T
                slope *= inputs > 0
        return of_weights[::-1] + of_biases[::-1]

    def learn(self, slope: Array, rate: float) -> None:
        self._steps += 1
        unbiased = (1 - _SQUARES_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        parts = zip((*self.weights, *self.biases), self.gradients(slope), self._moments, strict=True)
        for place, (values, gradient, (mean, square)) in enumerate(parts):
            # The small terms keep a dead unit's moments from decaying into subnormal numbers, which are very slow.
            mean += (1 - _MOMENTUM) * (gradient - mean + 1e-20)
            if place < len(self.weights) - 1:
                values -= rate * (_MUON_SHARE * len(values) ** 0.5 * _evened(mean) + _DECAY * values)
            else:
                square += (1 - _SQUARES_MOMENTUM) * (gradient * gradient - square + 1e-16)
                values -= rate * unbiased * mean / np.sqrt(square)

    def packed(self, steps: int = 127) -> bytes:
        layers = zip(self.weights, self.biases, strict=True)
        return pack(((rows.tolist(), biases.tolist()) for rows, biases in layers), steps)


def sigmoid(odds: Array) -> Array:
    chance: Array = 0.5 + 0.5 * np.tanh(odds / 2)
    return chance


def _evened(step: Array) -> Array:
    """The same directions, all about as long, so that rare patterns are learnt as fast as common ones."""
    even: Array = step / (np.linalg.norm(step) + 1e-12)
    for _ in range(5):
        gram = even.T @ even
        even = 3.4445 * even + even @ (2.0315 * gram @ gram - 4.775 * gram)
    return even
