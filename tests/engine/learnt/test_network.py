import random

import pytest

from parcellus_engine.learnt import weights
from parcellus_engine.learnt.network import Network, pack


def plainly(layers, values):
    for place, (rows, biases) in enumerate(layers):
        values = [max(value, 0) for value in values] if place else values
        values = [
            bias + sum(value * row[output] for value, row in zip(values, rows, strict=True))
            for output, bias in enumerate(biases)
        ]
    return values


@pytest.mark.parametrize("seed", range(5))
def test_long_integers_give_what_plain_arithmetic_does(seed):
    chance = random.Random(seed)

    def numbers(count):
        return [chance.uniform(-1, 1) for _ in range(count)]

    layers = [([numbers(outputs) for _ in range(inputs)], numbers(outputs)) for inputs, outputs in ((9, 7), (7, 4))]
    flags = [chance.randrange(2) for _ in range(9)]
    assert Network(pack(layers))(flags) == pytest.approx(plainly(layers, flags), abs=0.03)


@pytest.mark.parametrize("weight", [-1, 0, 1])
def test_the_largest_sums_and_a_layer_that_is_all_dark_come_out_right(weight):
    layers = [([[weight] * 500], [0] * 500), ([[1, -1, 1]] * 500, [0.5] * 3)]
    assert Network(pack(layers))([1]) == pytest.approx(plainly(layers, [1]))


def test_weights_for_other_features_are_refused():
    with pytest.raises(ValueError, match="trained on 1 features, not 2"):
        Network(pack([([[1]], [0])]))([1, 0])


def test_all_the_weights_together_are_under_500_kb():
    assert sum(len(weights.packed(name)) for name in (weights.PLAYER, *weights.JUDGES)) < 500_000
