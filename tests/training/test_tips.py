import pytest

from parcellus_engine.learnt import weights
from parcellus_service.wording.advice import MEASURED, WINS_WITHOUT_HOLDING_BACK
from training.learner import Learner
from training.tips import TIPS, habits, wins_when_ignoring


@pytest.mark.slow
def test_the_figures_on_the_rules_page_are_those_of_the_shipped_master():
    master = Learner.unpacked(weights.packed(weights.PLAYER))
    found = habits(master, 300)
    assert {name: found[name] for name in MEASURED} == pytest.approx(MEASURED, abs=0.03)
    assert wins_when_ignoring(master, 400, TIPS["hold_back"]) == pytest.approx(WINS_WITHOUT_HOLDING_BACK, abs=0.05)
