from dataclasses import astuple, replace

from parcellus_engine.rules.options import PRESETS, Rules
from parcellus_service.wording.guide import guide
from tests.engine.rules.situations import EVERY_RULES


def test_the_presets():
    assert {name: astuple(rules) for name, rules in PRESETS.items()} == {
        "standard": ("any_higher", "most_cards", "leaves", "left", "at_once", 30),
        "shields": ("next_higher", "most_parcels", "passes", "left", "end_of_deal", 30),
    }


def test_every_option_changes_the_guide():
    games = [*EVERY_RULES, replace(Rules(), target=12)]
    assert len(set(map(guide, games))) == len(games) == 49
