import pytest

from parcellus_service.games.store import audit


@pytest.fixture
def club(club):
    """However seats have changed hands, the cache must agree with the log, and a rebuild must change nothing."""
    yield club
    before = club.stored()
    for game_id in audit.game_ids(club.store):
        assert audit.verify(club.store, game_id) is None
        audit.rebuild(club.store, game_id)
    assert [club.stored()[table] for table in ("games", "seats")] == [before["games"], before["seats"]]
