import stat

import pytest

from tests.client.conftest import mailed_code


def test_signup_saves_the_server_and_the_token_privately(newcomer, server, fresh_name, config_folder):
    name = fresh_name()
    newcomer("signup", name, "--bot")
    assert stat.S_IMODE((config_folder / "config.json").stat().st_mode) == 0o600
    assert newcomer.json("me")["kind"] == "bot"
    assert f'"url": "{server.url}"' in (config_folder / "config.json").read_text()


def test_a_saved_token_goes_to_no_other_server(newcomer, fresh_name, scripted):
    newcomer("signup", fresh_name())
    scripted.answers.append((200, {"games": []}, {}))
    newcomer("lobby", "--url", scripted.url)
    assert "Authorization" not in scripted.requests[0].headers


def test_a_second_signup_keeps_the_first_token(newcomer, fresh_name):
    first, renamed = fresh_name(), fresh_name()
    newcomer("signup", first)
    newcomer("set", "name", renamed)
    assert renamed in newcomer("signup", fresh_name()).stderr
    newcomer("login", "--as", renamed.upper())
    assert newcomer.json("me")["name"] == renamed


def test_signups_at_the_same_time_keep_every_token(newcomer, fresh_name, config_folder):
    names = [fresh_name() for _ in range(3)]
    processes = [newcomer.spawn("signup", name) for name in names]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert all(name in (config_folder / "config.json").read_text() for name in names)


@pytest.mark.parametrize("content", [b"{", b"[]", b"\xff", b'{"url": 1, "servers": {}}'])
def test_a_damaged_config_is_named_and_left_alone(newcomer, ann, fresh_name, config_folder, content):
    config_folder.mkdir(parents=True)
    (config_folder / "config.json").write_bytes(content)
    assert "config.json is damaged" in newcomer("signup", fresh_name(), status=2).stderr
    assert (config_folder / "config.json").read_bytes() == content
    assert ann.json("me")["name"] == ann.name


def test_no_name_is_used_up_when_its_token_could_not_be_saved(newcomer, fresh_name, config_folder):
    name = fresh_name()
    config_folder.parent.write_text("a file where the folder should be")
    assert "Cannot write" in newcomer("signup", name, status=2).stderr
    config_folder.parent.unlink()
    newcomer("signup", name)


def test_a_token_from_the_environment_plays_with_no_writable_config(ann, config_folder):
    config_folder.parent.write_text("a file where the folder should be")
    ann.game_in_play()
    assert ann("pass").stderr.count("Cannot keep track") == 1


def test_an_address_is_confirmed_and_then_logs_in(newcomer, server, fresh_name, config_folder):
    name = fresh_name()
    address = f"{name}@example.org"
    assert "parcellus confirm CODE" in newcomer("signup", name, "--email", address).stdout
    assert newcomer.json("confirm", "wrong", status=1)["code"] == "wrong_code"
    newcomer("confirm", first := mailed_code(server, address))
    (config_folder / "config.json").unlink()
    assert "--code CODE" in newcomer("login", address).stdout
    newcomer("login", "--code", mailed_code(server, address, used=[first]))
    assert newcomer.json("me")["name"] == name


def test_settings_are_typed_in_words(ann):
    assert ann.json("set", "auto-pass", "on")["auto_pass"] is True
    player = ann.json("set", "auto_pass=off", "auto_accept=yes", "email=none")
    assert (player["auto_pass"], player["auto_accept"], player["email"]) == (False, True, None)
    assert "auto_pass" in ann("set", "auto_pass", "maybe", status=1).stderr
    assert "colour" in ann("set", "colour", "red", status=1).stderr
    ann("set", "auto_pass", status=2)


def test_a_token_is_made_used_elsewhere_and_revoked(ann, newcomer):
    newcomer("login", "--token", "-", typing=ann("tokens", "new", "laptop").stdout)
    assert newcomer.json("me")["name"] == ann.name
    laptop = next(line for line in ann("tokens").stdout.splitlines() if "laptop" in line)
    ann("tokens", "revoke", laptop.split()[0])
    assert "not valid" in newcomer("me", status=1).stderr


def test_the_only_way_in_is_not_revoked_by_accident(ann):
    assert "only token" in ann("tokens", "revoke", ann.client.tokens()[0].id, status=2).stderr
    ann("me")


@pytest.mark.parametrize(("variable", "value"), [("PARCELLUS_URL", "localhost:1"), ("PARCELLUS_TOKEN", "se\ncret")])
def test_a_bad_variable_is_named(visitor, dead_url, variable, value):
    person = visitor(dead_url)
    person.env[variable] = value
    message = person("me", status=2).stderr
    assert variable in message
    assert "cret" not in message


def test_leave_needs_a_yes_and_a_repeat_erases_no_other_player(newcomer, fresh_name, config_folder):
    stays = fresh_name()
    newcomer("signup", stays)
    token = newcomer.json("signup", fresh_name())["token"]
    assert "--yes" in newcomer("leave", status=2).stderr
    newcomer("leave", "--yes", "--game", "g", status=2)
    assert "has left" in newcomer("leave", "--yes").stdout
    assert token not in (config_folder / "config.json").read_text()
    assert "not logged in" in newcomer("leave", "--yes", status=1).stderr
    newcomer("login", "--as", stays)
    assert newcomer.json("me")["name"] == stays
