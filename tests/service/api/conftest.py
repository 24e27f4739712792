import pytest

from tests.support.live import Server


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """One real server for the tests that need only players of their own."""
    with Server(tmp_path_factory.mktemp("api") / "data", PARCELLUS_RATE_LIMITS="off") as running:
        yield running
    assert running.faults == []
