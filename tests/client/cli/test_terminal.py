import contextlib
import os
import signal
import subprocess

import pytest

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")

NASTY = "x\x1b]0;title\x07\x9b2J\r\u202e\ud800y"


@contextlib.contextmanager
def on_terminal(person, *words, **env):
    """Yields the process, a function that reads its screen up to some text or the end, and one that types."""
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm", "PYTHONIOENCODING": "utf-8", **env}
    process = person.spawn(*words, env=env, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)

    def read(until=None):
        screen = b""
        with contextlib.suppress(OSError):
            while (until is None or until.encode() not in screen) and (more := os.read(ours, 4096)):
                screen += more
        return screen.decode()

    try:
        yield process, read, lambda keys: os.write(ours, keys.encode())
    finally:
        process.kill()
        process.wait()
        os.close(ours)


@pytest.mark.parametrize(
    ("env", "card", "colour"),
    [({}, "K♣", True), ({"NO_COLOR": "1"}, "KC", False), ({"PYTHONIOENCODING": "ascii"}, "KC", True)],
)
def test_a_terminal_gets_the_colours_and_symbols_that_it_can_take(ann, env, card, colour):
    ann.game_in_play()
    with on_terminal(ann, "show", **env) as (_, read, _):
        screen = read()
    assert card in screen
    assert ("\x1b[" in screen) == colour


def test_a_pipe_gets_plain_text(ann):
    ann.game_in_play()
    shown = ann("show").stdout
    assert shown.isascii()
    assert "\x1b" not in shown


def test_ctrl_c_while_waiting_leaves_the_table_cleanly(ann, sign_up):
    game = ann.sorted_game([sign_up("bob").name, "house:easy"])
    with on_terminal(ann, "table") as (process, read, _):
        read("Ctrl-C")
        process.send_signal(signal.SIGINT)
        assert f"parcellus table {game.id}" in read()
        assert process.wait() == 0


def test_what_was_typed_while_waiting_answers_no_turn(ann, sign_up):
    bob = sign_up("bob")
    ann.sorted_game([bob.name, "house:easy"])
    with on_terminal(ann, "table") as (process, read, press):
        read("Ctrl-C")
        press("9c 10c jc\n")
        read("jc")
        bob("accept")
        read("> ")
        press("quit\n")
        assert "The game is saved." in read("saved.")
        assert process.wait() == 0
    assert ann.json("show")["you"]["gave"] == []


def test_text_from_the_server_cannot_steer_the_terminal(ann, visitor, scripted):
    game = ann.game_in_play().raw
    game["id"] = game["seats"][1]["name"] = game["you"]["hand"][0] = NASTY
    story = {"lines": [{"seq": 1, "deal": 1, "type": "passed", "text": NASTY}], "next": None}
    book = {"rules": {}, "sections": [{"title": NASTY, "paragraphs": [NASTY]}]}
    problem = {"status": 422, "code": "invalid", "detail": NASTY, "errors": {NASTY: [NASTY + "!"]}}
    scripted.answers += [(200, game, {}), (200, story, {}), (200, game, {}), (200, book, {}), (422, problem, {})]
    person = visitor(scripted.url)
    results = [person("show", "g"), person("show", "g", "--json"), person("rules"), person("me", status=1)]
    for result in results:
        assert "title" in result.output
        assert result.output.replace("\n", "").isprintable()


def test_a_locale_without_the_letters_of_a_name_still_works(sign_up):
    person = sign_up("Łucja")
    person.game_in_play()
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    process = person.spawn("table", env=ascii_only, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    shown = process.communicate(b"\xff\xfe\nkc\n", timeout=30)[0]
    assert process.returncode == 0
    assert b"\\u0141ucja" in shown
    assert b"You played KC." in shown


@pytest.mark.parametrize(("words", "status"), [(("play", "KC"), 0), (("table",), 0), (("play", "AS", "--json"), 1)])
def test_a_closed_pipe_is_silent_and_keeps_the_exit_status(ann, words, status):
    ann.game_in_play()
    reading, writing = os.pipe()
    os.close(reading)
    process = ann.spawn(*words, stdin=subprocess.DEVNULL, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert process.communicate(timeout=30)[1] == b""
    assert process.returncode == status


@pytest.mark.parametrize("command", ["resign", "leave"])
@pytest.mark.parametrize(("answer", "status"), [("\n", 1), ("y\n", 0)])
def test_what_cannot_be_undone_is_asked_about_first(ann, friends, command, answer, status):
    game, bob, _ = friends()
    with on_terminal(ann, command) as (process, read, press):
        read("[y/N]")
        press(answer)
        read()
        assert process.wait() == status
    assert bob.client.game(game.id).seats[0].resigned == (status == 0)


def test_an_order_can_be_cancelled_while_waiting_at_the_table(ann, friends):
    game, _, _ = friends()
    with on_terminal(ann, "table") as (_, read, press):
        read("> ")
        press("qc then kc\n")
        assert "Your standing order" in read("Ctrl-C")
        press("cancel\n")
        read("is cancelled")
    assert ann.client.game(game.id).you.order is None


def test_a_finished_table_offers_a_rematch(ann):
    game = ann.client.create_game(["house:easy"] * 2, rules={"target": 5})
    while not game.is_over:
        game = ann.client.act(game.id, game.turn.actions[0])
    with on_terminal(ann, "table") as (process, read, press):
        read("> ")
        press("again\n")
        read("> ")
        press("quit\n")
        assert f"parcellus table {ann.client.game(game.id).rematch}" in read()
        assert process.wait() == 0
