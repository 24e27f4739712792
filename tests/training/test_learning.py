import numpy as np
import pytest
from click.testing import CliRunner

from parcellus_engine.learnt import weights
from parcellus_engine.learnt.network import Network
from training.__main__ import main
from training.experience import Experience, outcomes
from training.learner import Learner
from training.progress import wins_against_medium


def test_the_gradients_are_the_slopes_that_small_steps_show():
    chance = np.random.default_rng(0)
    learner, flags, slope = Learner.new((5, 4, 4, 3), chance), chance.integers(2, size=(6, 5)), chance.random((6, 3))
    for values in (*learner.weights, *learner.biases):
        values += chance.normal(0, 0.5, values.shape)
    before = (learner(flags) * slope).sum()
    for values, gradient in zip((*learner.weights, *learner.biases), learner.gradients(slope), strict=True):
        for place in np.ndindex(values.shape):
            values[place] += 1e-3
            assert ((learner(flags) * slope).sum() - before) / 1e-3 == pytest.approx(gradient[place], abs=0.02)
            values[place] -= 1e-3


def test_a_choice_is_credited_with_its_own_seats_next_view_or_with_the_result():
    seat, winner = np.array([[0], [1], [0], [1], [0]]), np.array([[-1], [-1], [-1], [0], [-1]])
    expected = np.array([[0.3], [0.4], [0.6], [0.2], [0.33]])
    came = outcomes(Experience(None, None, seat, winner, None, []), expected, np.full((5, 1), 0.5))
    np.testing.assert_allclose(came[:, 0], [0.8, 0.1, 1, 0, np.nan])


def test_the_engine_computes_the_shipped_networks_as_training_does():
    for name in (weights.PLAYER, *weights.JUDGES):
        learner = Learner.unpacked(weights.packed(name))
        flags = np.random.default_rng(0).integers(2, size=(5, len(learner.weights[0])))
        ours = [weights.network(name)(row) for row in flags.tolist()]
        np.testing.assert_allclose(ours, learner(flags), atol=abs(learner(flags)).max() / 500)


@pytest.mark.slow
def test_a_short_training_shows_its_progress_and_writes_a_master_that_has_learnt(tmp_path, monkeypatch):
    # With the real batches, so few games would make only a handful of steps.
    monkeypatch.setattr("training.player.BATCH", 1000)
    options = ["--games", "2500", "--judge-games", "1", "--tables", "256", "--to", tmp_path]
    result = CliRunner().invoke(main, options, catch_exceptions=False)
    assert "against two house:medium" in result.output
    assert "judge 3 of 3" in result.output
    assert {path.name for path in tmp_path.iterdir()} == {weights.PLAYER, *weights.JUDGES}
    packed = (tmp_path / weights.PLAYER).read_bytes()
    learner = Learner.unpacked(packed)
    assert len(Network(packed)([0] * len(learner.weights[0]))) == len(learner.biases[-1])
    # Random play wins 1 game in 100.
    assert wins_against_medium(learner, 300) > 0.06
