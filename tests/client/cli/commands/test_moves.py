import pytest

from parcellus_client import Refused
from parcellus_client.cli.commands.playing.moves import make_move


def test_a_move_tells_what_followed_and_draws_the_table(ann):
    ann.sorted_game()
    shown = ann("give", "9c,", "10", "c", "and", "jack", "of", "clubs").stdout
    assert "Parcel   9S" in shown
    assert "Your turn: play QC, KC or AC, or pass." in shown
    assert "Passing now does not take the parcel." in shown
    shown = ann("play", "K♣").stdout
    assert "You played KC." in shown
    assert "Passing now takes the parcel: 2 points for you." in shown


@pytest.mark.parametrize(("card", "status", "why"), [("AS", 1, "do not hold AS"), ("TC", 2, "ten"), ("7C", 2, "no 7C")])
def test_a_wrong_card_is_explained_and_changes_nothing(ann, card, status, why):
    game = ann.game_in_play()
    assert why in ann("play", card, status=status).stderr
    assert ann.client.game(game.id).seq == game.seq
    ann("play", "KC")


def test_an_invitation_is_answered_and_then_others_are_awaited(ann, sign_up):
    bob, cy = sign_up("bob"), sign_up("cy")
    ann("new", bob.name, cy.name)
    assert f"{ann.name} invites you" in bob("turns").stdout
    bob("accept")
    assert f"waiting for {cy.name}" in bob("pass", status=1).stderr
    assert "abandoned" in cy("decline").stdout
    assert ann.json("pass", status=1)["code"] == "game_over"


@pytest.mark.parametrize("looking", [("show",), ("turns",), ("show", "--json"), ("games", "--json"), ("table",)])
@pytest.mark.parametrize("late_move", [("play", "AC"), ("play", "QC")])
def test_a_move_for_a_turn_that_has_ended_is_not_applied_to_the_next(ann, looking, late_move):
    game = ann.game_in_play()
    ann(*looking)
    game = ann.client.act(game.id, game.turn.play("QC"))
    refused = ann(*late_move, status=1)
    assert "Parcel   9S QC" in refused.stdout
    assert "Nothing was played" in refused.stderr
    assert ann.client.game(game.id).seq == game.seq
    assert "You played AC." in ann("play", "AC").stdout


def test_a_late_move_is_a_problem_document_in_json(ann):
    game = ann.game_in_play()
    ann("show")
    ann.client.act(game.id, game.turn.play("QC"))
    assert ann.json("pass", status=1)["code"] == "turn_over"


def test_a_late_move_does_not_slip_into_another_game(ann, sign_up):
    waits_after_my_gift = ann.sorted_game([(bob := sign_up("bob")).name, "house:easy"])
    bob("accept")
    ann("show")
    game = ann.client.game(waits_after_my_gift.id)
    ann.client.act(game.id, game.turn.actions[0])
    other = ann.sorted_game()
    assert game.id in ann("give", "9C 10C JC", status=1).stdout
    assert ann.client.game(other.id).seq == other.seq


def test_players_on_one_machine_do_not_make_each_other_stale(ann, sign_up):
    bob = sign_up("bob")
    ann.sorted_game([bob.name, "house:easy"])
    bob("accept")
    ann("show")
    bob("show")
    ann("give", "9C 10C JC")
    assert bob.json("give", "9D 10D JD")["deal"]["phase"] == "playing"


def test_the_game_must_be_named_only_when_several_ask_for_such_a_move(ann):
    first, giving = ann.game_in_play(), ann.sorted_game()
    assert ann.json("play", "QC")["id"] == first.id
    second = ann.game_in_play()
    listed = ann("pass", status=2).stderr
    assert first.id in listed and second.id in listed and giving.id not in listed
    assert ann.json("--game", second.id, "play", "QC")["id"] == second.id
    assert ann.json("pass", "--game", first.id)["id"] == first.id


def test_a_late_move_is_called_late_even_if_the_stand_in_chose_the_same(ann):
    game = ann.client.create_game(["house:easy"] * 2, turn_seconds=1)
    gave = ann.client.game(game.id, after=game.seq, wait=10).you.gave
    with pytest.raises(Refused, match="stand-in made this very move"):
        make_move(ann.client, game, game.turn.give(gave))
