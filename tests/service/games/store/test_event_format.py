import pytest

from parcellus_engine.rules.events import CardPlayed, Passed
from parcellus_service.games.store.event_format import UPGRADES, decode, encode


@pytest.fixture
def passes_at_version_3(monkeypatch):
    """As if `seat` had once been `who`, and before that counted from 1."""
    steps = (lambda old: {**old, "who": old["who"] - 1}, lambda old: {"seat": old["who"], "next": old["next"]})
    monkeypatch.setitem(UPGRADES, "passed", steps)


def test_each_type_has_its_own_version(passes_at_version_3):
    assert [encode(event)["version"] for event in (Passed(0, 1), CardPlayed(0, "KC", 1))] == [3, 1]


def test_an_old_row_is_upgraded_from_the_version_that_it_has(passes_at_version_3):
    rows = {1: '{"who": 2, "next": 2}', 2: '{"who": 1, "next": 2}', 3: '{"seat": 1, "next": 2}'}
    assert [decode("passed", version, data) for version, data in rows.items()] == [Passed(1, 2)] * 3


@pytest.mark.parametrize(("kind", "version"), [("passed", 2), ("passed", 0), ("sneezed", 1)])
def test_a_row_from_a_newer_release_is_refused(kind, version):
    with pytest.raises(ValueError, match=f"cannot read the event '{kind}', version {version}"):
        decode(kind, version, '{"seat": 1, "next": 2}')
