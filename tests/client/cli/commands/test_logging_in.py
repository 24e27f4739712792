import pytest

from tests.client.conftest import mailed_code


@pytest.fixture
def guest(newcomer, fresh_name):
    """Saved on this machine, with a game and no address."""
    newcomer("signup", name := fresh_name("guest"))
    newcomer.name, newcomer.game_id = name, newcomer.json("new", "invite:link", "invite:link")["id"]
    return newcomer


def test_a_guest_keeps_their_token_until_they_bring_their_games(ann, guest, confirmed, at_terminal, config_folder):
    address, next_code = confirmed(ann)
    guest("login", address)
    assert f"login --as {guest.name}" in guest("login", "--code", next_code()).stderr
    assert not ann.client.games()
    guest("login", "--as", guest.name)

    ann.client.join_by_link(guest.json("show")["invite_url"])
    assert "--code CODE --join" in guest("login", address, "--join").stdout
    code = next_code()
    assert "--no-join" in guest("login", "--code", code, "--join", status=1).stderr
    ann.client.stand(guest.game_id)

    at_terminal()
    result = guest("login", "--code", code, typing="y\n")
    assert f"Bring the games of {guest.name} along to {ann.name}?" in result.stderr
    assert "still saved" not in result.stderr
    assert ann.client.game(guest.game_id).you.seat == 0
    assert guest.name not in (config_folder / "config.json").read_text()
    assert guest.json("me")["name"] == ann.name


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
    assert f"{address} stays your address" in ann("set", "email", new).stdout
    at_terminal()
    assert f"Remove {address}?" in ann("set", "email", "none", typing="\n", status=1).stderr
    assert ann.client.me().confirmed_email == address
    assert ann("confirm", mailed_code(server, new)).stdout == f"{new} is confirmed.\n"
    ann("set", "email", "none", typing="y\n")
    assert "could not log in again" in ann("logout", typing="\n", status=1).stderr
    ann("me")
