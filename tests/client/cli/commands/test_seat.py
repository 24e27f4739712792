import pytest

from tests.client.conftest import SORTED_DEAL


@pytest.fixture
def paused(ann):
    """A game that was shown to ann, in which she then missed two turns."""
    game = ann.client.create_game(["house:medium"] * 2, setup=SORTED_DEAL, turn_seconds=1)
    ann("show")
    for _ in range(10):
        if not game.paused:
            game = ann.client.game(game.id, after=game.seq, wait=5)
    assert game.paused and game.can_return
    return game


def test_after_missed_turns_a_move_is_late_and_back_takes_the_seat_again(ann, paused):
    late = ann("give", "9C JC AC", status=1)
    assert "turn" in late.stderr and "Nothing was played" in late.stderr
    for told in ("stand-in", "paused until a player comes back", "`parcellus back`"):
        assert told in late.stdout
    assert "parcellus back" in ann("pass", status=1).stderr
    ann.sorted_game()
    game = ann.json("back")
    assert (game["id"], game["paused"], game["seats"][0]["stand_in"]) == (paused.id, False, False)
    assert "No stand-in" in ann("return", status=1).stderr


def test_the_table_asks_rather_than_waits_when_the_stand_in_has_my_seat(ann, paused):
    result = ann("table", typing="pass\nback\nresign\n")
    assert "not your turn" in result.stderr
    for told in ("Type `back`", "You returned.", "You resigned.", "abandoned"):
        assert told in result.stdout


def test_resign_never_guesses_and_a_repeat_reaches_no_other_game(ann, friends):
    game, bob, _ = friends()
    other = ann.sorted_game()
    ann("resign", status=2)
    assert "You have resigned" in ann("resign", "--game", game.id).stdout
    ann("resign", status=2)
    assert not ann.client.game(other.id).my_seat.resigned
    assert ann.json("back", status=1)["code"] == "resigned"
    assert bob.json("resign")["seats"][1]["resigned"]


def test_everyone_who_asks_again_gets_the_same_game(ann, friends):
    game, bob, cy = friends()
    assert ann.json("again", "--game", game.id, status=1)["code"] == "game_not_over"
    for person in (ann, bob, cy):
        person("resign")
    games = [ann.json("again"), ann.json("again"), bob.json("rematch"), cy.json("again", "--game", game.id)]
    assert {rematch["id"] for rematch in games} == {ann.client.game(game.id).rematch}
    assert games[-1]["status"] == "playing"


def test_again_prefers_a_game_that_was_played(ann, friends, at_terminal):
    game, bob, cy = friends()
    left = ann.client.create_game([bob.name, "invite:link"])
    bob.client.act(left.id, bob.client.game(left.id).turn.accept())
    bob.client.stand(left.id)
    ann.client.call_off(left.id)
    bob.client.resign(game.id)
    told = bob("again", status=1).stderr
    assert f"Game {game.id}, which you resigned" in told and left.id not in told
    assert bob.json("again", status=1)["code"] == "no_rematch"

    def declined():
        asked = bob.client.create_game([cy.name, "house:easy"])
        return cy.client.act(asked.id, cy.client.game(asked.id).turn.decline())

    assert declined().id == bob.json("again")["rematch_of"]
    never = declined()
    for person in (ann, cy):
        person.client.resign(game.id)
    assert bob.json("again")["rematch_of"] == game.id
    at_terminal()
    cy.client.rematch(game.id), ann.client.rematch(game.id)
    assert (
        f"Game {never.id} (you, {cy.name} (declined), house:easy) never" in bob("again", typing="\n", status=1).stderr
    )


def test_a_rematch_is_shown_as_it_stands_and_one_that_is_off_is_not_renewed_unasked(ann, friends, at_terminal):
    game, bob, cy = friends()
    for person in (ann, bob, cy):
        person.client.resign(game.id)
    first = ann.client.rematch(game.id)
    shown = cy("show", game.id).stdout
    assert f"{ann.name}: proposed it" in shown and "you: asked" in shown and "again` joins it" in shown
    bob("decline")
    assert f"{bob.name}: declined" in cy("show", game.id).stdout
    assert "you have asked for a new one" in cy("again", "--game", game.id).stderr
    second = ann.client.rematch_state(game.id)
    assert second.id != first.id
    cy.client.fill(second.id, "invite:link", seat=1)
    assert "You have no seat in it" in ann("show", game.id).stdout
    cy.client.call_off(second.id)
    at_terminal()
    assert "is off" in bob("again", "--game", game.id, typing="\n", status=1).stderr
    assert bob.client.rematch_state(game.id).id == second.id
