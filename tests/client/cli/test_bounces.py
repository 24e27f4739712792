from dataclasses import replace

from parcellus_client import Client


def test_a_person_hears_of_a_bounce_each_time_and_else_the_account_is_read_once(ann, at_terminal, monkeypatch):
    well = ann.client.me()
    bounced = replace(well, email="ann@example.org", email_bounced=True)
    answers = [bounced, bounced, well, bounced]
    monkeypatch.setattr(Client, "me", lambda _: answers.pop(0))
    assert not ann("games").stderr
    at_terminal()
    assert ["has bounced" in ann(word).stderr for word in ("games", "turns") * 2] == [True, True, False, False]
    assert len(answers) == 1
