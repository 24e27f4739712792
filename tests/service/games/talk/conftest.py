import pytest


@pytest.fixture
def say():
    def say(member, game, text, key=None):
        return member.post(f"/v1/games/{game}/messages", {"text": text}, {"Idempotency-Key": key} if key else None)

    return say


@pytest.fixture
def heard():
    return lambda member, game: [it["text"] for it in member.get(f"/v1/games/{game}/messages").ok["messages"]]
