import json
from dataclasses import replace

import pytest

from parcellus_client import Client
from tests.client.conftest import mailed_code


@pytest.fixture
def guest(newcomer, fresh_name):
    """Saved on this machine, with a game and no address."""
    newcomer("signup", name := fresh_name("guest"))
    newcomer.name, newcomer.game_id = name, newcomer.json("new", "invite:link", "invite:link")["id"]
    return newcomer


def test_a_guest_keeps_their_token_until_they_bring_their_games(
    ann, guest, confirmed, at_terminal, config_folder, visitor
):
    address, next_code = confirmed(ann)
    told = guest("login", address).stdout
    assert "answer the invitation" in told and f"parcellus set email {address}\n" in told
    assert f"login --as {guest.name}" in guest("login", next_code()).stderr
    assert not ann.client.games()
    assert f"login --as {guest.name}" in guest("login", guest.name, status=1).stderr
    told = guest("login", "bo", status=1).stderr
    assert "login ADDRESS" in told and "host" in told and "--as" not in told
    assert guest.json("login", "bo", status=1)["code"] == "invalid"
    assert f"login --as {guest.name}" in guest("logout").stdout
    assert f"login --as {guest.name}" in guest("me", status=1).stderr
    guest("login", "--as", guest.name)

    ann.client.join_by_link(guest.json("show")["invite_url"])
    assert "--code CODE --join" in guest("login", address, "--join").stdout
    code = next_code()
    for person in (guest, visitor(ann.client.url)):
        person.env["PARCELLUS_TOKEN"] = None if person is guest else "dead"
        told = person("confirm", code, status=1).stderr
        assert f"logs in as {ann.name}" in told and "login --code CODE" in told and code not in told
    assert "--no-join" in guest("login", "--code", code, "--join", status=1).stderr
    ann.client.stand(guest.game_id)

    at_terminal()
    result = guest("login", "--code", code, typing="y\n")
    assert f"Bring the games of {guest.name} along to {ann.name}?" in result.stderr
    assert "still saved" not in result.stderr
    assert ann.client.game(guest.game_id).you.seat == 0
    assert guest.name not in (config_folder / "config.json").read_text()
    assert guest.json("me")["name"] == ann.name


def test_a_player_who_takes_the_guests_name_is_saved_under_it(ann, guest, confirmed, config_folder, monkeypatch):
    address, next_code = confirmed(ann)
    log_in = Client.log_in

    def renamed(client, code, *, join):
        login = log_in(client, code, join=join)
        return replace(login, player=client.update_me(name=guest.name))

    monkeypatch.setattr(Client, "log_in", renamed)
    guest("login", "--token", ann.client.token)
    guest("login", "--as", guest.name)
    guest("login", address)
    result = guest("login", "--code", next_code(), "--join")
    assert result.output.count(guest.name) == 1 and "You keep that name" in result.stdout
    new, old = json.loads((config_folder / "config.json").read_text())["servers"][ann.client.url]
    assert (new["name"], old) == (guest.name, {"name": guest.name, "token": ann.client.token})
    assert guest.json("me")["email"] == address


def test_a_code_that_confirms_nothing_leads_to_logging_in(ann, guest, confirmed, visitor, server):
    address, next_code = confirmed(ann)
    assert f"log in instead: parcellus login {address}" in guest("set", "email", address).stdout
    code = next_code()
    assert "Add --join" in guest("confirm", code, status=1).stderr
    assert "only token" in guest("logout", status=2).stderr
    guest("logout", "--force")
    told = visitor(server.url)("confirm", code, status=1).stderr
    assert "Nothing was confirmed" in told and "login ADDRESS" in told and "signup" not in told


def test_no_code_is_asked_for_when_none_was_sent(visitor, scripted, at_terminal):
    scripted.answers.append((202, {"detail": "No code was sent.", "limited": True}, {}))
    at_terminal()
    told = visitor(scripted.url)("login", "ann@example.org").stdout
    assert "No code was sent." in told and "on its way" not in told and "Code: " not in told


def test_the_confirmed_address_outlasts_a_change_and_a_slip(ann, confirmed, server, at_terminal):
    address, _ = confirmed(ann)
    new = f"new.{ann.name[4:]}@example.org"
    assert "auto_pass" in ann("set", "notify_email", "on").stdout
    at_terminal()
    told = ann("set", "email", new).stdout
    assert told.split()[:4] == ["email", new, new, "is"] and f"{address} stays your address" in told
    assert ann("set", "auto_pass", "on").stdout.split() == ["auto_pass", "on"]
    assert f"Remove {address}?" in ann("set", "email", "none", typing="\n", status=1).stderr
    assert ann.client.me().confirmed_email == address
    assert ann("confirm", mailed_code(server, new)).stdout == f"{new} is confirmed.\n"
    ann("set", "email", "none", typing="y\n")
    assert "could not log in again" in ann("logout", typing="\n", status=1).stderr
    ann("me")
