import subprocess

import pytest

from tests.support.live import Server


def read_to(process, text):
    """The output up to a line that starts with `text`."""
    output = ""
    while not output.rpartition("\n")[2].startswith(text):
        letter = process.stdout.read(1)
        assert letter, output
        output += letter
    return output


@pytest.fixture
def at_table():
    processes = []

    def sit(person, *words):
        processes.append(person.spawn(*words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1))
        return processes[-1]

    yield sit
    for process in processes:
        process.kill()
        process.communicate()


def test_a_whole_game_is_played_by_typing_what_the_prompt_suggests(newcomer, fresh_name, at_table):
    process = at_table(newcomer, "solo", "--short", "--name", fresh_name())
    for line in process.stdout:
        if line.startswith("Type"):
            process.stdin.write(line.split("`")[1] + "\n")
    assert process.wait() == 0
    game = newcomer.json("show")
    assert game["status"] == "finished"
    assert f"with {game['seats'][game['winner']]['score']} points!" in line


def test_mistakes_and_questions_leave_the_turn_open(ann):
    ann.sorted_game()
    result = ann(
        "table", typing="\nhelp\nrules\nTC\npass\n9C 10C\n9c 10c jc\nseen\nplay AS\nKing of clubs.\nquit\npass\n"
    )
    for told in ("leave the table", "Winning", "Seen: 9S", "You played KC.", "The game is saved."):
        assert told in result.stdout
    for why in ("could be the ten", "cannot pass now", "do not hold AS"):
        assert why in result.stderr
    assert ann.json("show")["deal"]["parcel"] == ["9S", "KC"]


def test_the_table_waits_for_other_people(ann, sign_up, at_table):
    bob = sign_up("bob")
    ann.sorted_game([bob.name, "house:easy"])
    process = at_table(ann, "table")
    read_to(process, "Their moves")
    bob("accept")
    shown = read_to(process, "> ")
    assert shown.count(f"{bob.name} accepted") == 1
    assert f"give 3 cards to {bob.name}, on your left" in shown


@pytest.mark.parametrize("late_move", ["AC", "QC"])
def test_a_move_typed_for_a_turn_that_has_ended_is_not_applied_to_the_next(ann, at_table, late_move):
    game = ann.game_in_play()
    process = at_table(ann, "table")
    read_to(process, "> ")
    game = ann.client.act(game.id, game.turn.play("QC"))
    process.stdin.write(f"{late_move}\n")
    assert "Parcel   9S QC" in read_to(process, "> ")
    assert ann.client.game(game.id).seq == game.seq


def test_solo_asks_again_for_a_name_that_is_taken(newcomer, ann, fresh_name, monkeypatch):
    monkeypatch.setenv("LOGNAME", ann.name)
    name = fresh_name()
    result = newcomer("solo", typing=f"\n<no>\n{name}\n")
    assert f"[{ann.name}]" in result.stdout
    assert result.stdout.count("What shall we call you?") == 3
    assert "race to 30 points" in result.stdout
    assert newcomer.json("me")["name"] == name


def test_solo_resumes_its_game_unless_another_kind_is_asked_for(ann):
    for words, targets in [((), [30]), ((), [30]), (("--short",), [12, 30]), (("--short",), [12, 30])]:
        ann("solo", *words)
        assert sorted(game.rules["target"] for game in ann.client.games()) == targets
    ann("solo", "--new")
    assert len(ann.client.games()) == 3


def test_solo_signs_up_again_when_the_saved_token_is_dead(newcomer, fresh_name):
    newcomer("signup", fresh_name())
    newcomer("tokens", "revoke", newcomer.json("tokens")["tokens"][0]["id"], "--force")
    name = fresh_name()
    assert f"Welcome, {name}." in newcomer("solo", typing=f"{name}\n").stdout


def test_solo_with_no_answer_signs_nobody_up(newcomer):
    newcomer("solo", typing="")
    assert "not logged in" in newcomer("me", status=1).stderr


def test_solo_and_signup_ask_for_the_hosts_code(visitor, tmp_path, at_terminal):
    with Server(tmp_path / "data", PARCELLUS_SIGNUP_CODE="sesame") as closed:
        jo = visitor(closed.url)
        shown = jo("solo", typing="Jo\nguess\nsesame\n").stdout
        assert "--signup-code CODE" in jo("signup", "gus", status=1).stderr
        at_terminal()
        assert "--signup-code CODE" in jo("signup", "gus", typing="\n", status=1).stderr
        assert "You are gus" in jo("signup", "gus", typing="guess\nsesame\n").stdout
    assert shown.count("Sign-up code:") == 2
    assert "Welcome, Jo." in shown


def test_fill_is_read_as_people_type_it(ann, sign_up, monkeypatch, at_terminal):
    bob = sign_up("bob")
    game = ann.client.create_game(["open", "open"])
    lines = ["decline", f"fill {bob.name} seat 2", "`fill link --seat=1`", "fill --seat 2 easy --yes"]

    def typed_while_waiting(run, game, obey):
        if not lines:
            raise EOFError
        return obey(game, lines.pop(0)) or game, game.seq

    monkeypatch.setattr("parcellus_client.cli.interactive.table.wait", typed_while_waiting)
    at_terminal()
    result = ann("table")
    assert result.stderr == "No invitation waits for you at this table. `call-off` ends the game that you started.\n"
    assert f"--seat 2` replaces {bob.name}" in result.stdout
    assert [(it.by_link, it.name) for it in ann.client.game(game.id).seats[1:]] == [(True, None), (False, "house:easy")]


def test_a_rematch_is_declined_and_accepted_at_the_table_before_it(ann, sign_up, monkeypatch):
    bob = sign_up("bob")
    game = ann.client.create_game([bob.name, "house:easy"], on_decline="reopen")
    bob("accept")
    for person in (ann, bob):
        person.client.resign(game.id)
    new = ann.client.rematch(game.id)
    monkeypatch.setattr("parcellus_client.cli.interactive.table._may_play_again", lambda game: True)
    result = bob("table", game.id, typing="decline\naccept\naccept\n")
    assert "you: declined" in result.stdout and f"Game {new.id}, deal 1" in result.stdout
    assert result.stderr == "No invitation waits for you at this table.\n"


def test_a_seat_is_declined_taken_back_and_given_up_at_the_prompt(ann, sign_up, monkeypatch):
    bob = sign_up("bob")
    game = ann.client.create_game([bob.name, "invite:link"], on_decline="reopen")
    result = bob("table", typing="decline\ndecline\n\n")
    assert "`accept` takes it" in result.stdout and "said no already" in result.stderr

    def replaced_meanwhile(run, game, obey):
        bob.client.stand(game.id)
        ann.client.fill(game.id, seat=1)
        return run.client.game(game.id)

    monkeypatch.setattr("parcellus_client.cli.interactive.table.wait", replaced_meanwhile)
    result = bob("table", game.id, typing="accept\n", status=1)
    assert "You joined" in result.stdout and "no longer have a seat" in result.stderr
