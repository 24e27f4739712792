import pytest

from tests.support.seasons import League


@pytest.fixture
def database():
    return {}


@pytest.fixture
def league(club):
    return League(club, ["ann", "bo", "cy", "dee"])
