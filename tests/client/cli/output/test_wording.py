"""No player's name reads as the viewer or as a seat."""

from dataclasses import replace

import pytest

from parcellus_client.cli.output import drawing, wording

MISLEADING = ["You", "you", "YOU.", "Seat 2", "open seat 1", "seat_2", "Y\u043eu", "Ｙｏｕ"]


@pytest.fixture
def lost_to(ann):
    """A game that ann has lost to a player of that name."""
    game = ann.sorted_game()

    def lost(name):
        seats = (game.seats[0], replace(game.seats[1], name=name, score=30), game.seats[2])
        return replace(game, seats=seats, status="finished", winner=1, you=replace(game.you, turn=None))

    return lost


@pytest.mark.parametrize("name", MISLEADING)
def test_the_loser_is_not_told_that_they_won(lost_to, capsys, name):
    game, shown = lost_to(name), f'Player "{name}"'
    drawing.draw_table(game)
    table = capsys.readouterr().out
    assert f"\n{shown} wins with 30 points!" in table
    assert f"\n  {shown} " in table
    assert wording.summary(game).endswith(f"you 0, {shown} 30, house:medium 0  ({shown} won)")
    assert shown in wording.offer(game)


def test_the_quotes_are_curly_where_there_are_symbols(lost_to, monkeypatch):
    monkeypatch.setattr(wording, "has_symbols", lambda: True)
    assert wording.standing(lost_to("You")) == "Player “You” won"


def test_other_names_are_left_alone(lost_to):
    assert wording.standing(lost_to("Young")) == "Young won"


def test_such_a_name_is_allowed_and_is_marked_for_its_owner_too(newcomer, fresh_name):
    name = fresh_name("you")
    assert f'You are Player "{name}" at' in newcomer("signup", name).stdout
    assert f'Player "{name}" (you)' in newcomer("new", "house:easy", "house:easy").stdout
    assert newcomer.json("me")["name"] == name
