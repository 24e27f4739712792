import json

import pytest

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def posted(club, receiver, deliver, service):
    ann = club.join("ann", webhook_url=f"{receiver.url}/200", webhook_format=service, language="ru")
    ann.start("house:easy", "house:easy")
    deliver()
    return receiver.posts[0][2].decode()


@pytest.mark.parametrize("service", ["discord", "slack", "ntfy"])
def test_a_chat_line_is_in_its_players_language(club, receiver, deliver, service):
    body = posted(club, receiver, deliver, service)
    assert "ход" in body.lower() and "to move" not in body


def test_what_a_program_gets_has_no_language(club, receiver, deliver):
    assert json.dumps(json.loads(posted(club, receiver, deliver, "standard")), ensure_ascii=False).isascii()
