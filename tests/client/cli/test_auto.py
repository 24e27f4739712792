"""Orders that take. On 9S, ann is to move with QC KC AC and the hearts 9H 10H JH."""

import pytest

from parcellus_client import Action, moves
from parcellus_client.kit.asking import ask
from parcellus_engine.rules.actions import Play
from parcellus_engine.rules.cards import DECK
from parcellus_service.games.play.auto_moves import auto_order

AFTER_QC = ["9H", "10H", "JH", "KC", "AC"]
AFTER_PASS = ["9H", "10H", "JH", "QC", "KC", "AC"]


@pytest.mark.parametrize("text", ["KC auto", "play kc, AUTO.", "king of clubs and then auto!", "KC then auto"])
def test_auto_is_read_as_take_and_waits_for_the_hand(text):
    move = moves.read_move(text)
    assert move == Action(type="play", card="KC", take=True)
    assert move.with_auto(["KC", "AC", "10D", "9S"]).then == ("9S", "10D", "AC")


@pytest.mark.parametrize("text", ["auto", "auto KC", "KC then 9C auto", "pass all auto", "yes auto", "KC auto auto"])
def test_auto_anywhere_else_is_not_guessed_at(text):
    with pytest.raises(moves.MisplacedAuto):
        moves.read_move(text)


def test_the_client_and_the_server_mean_the_same_by_auto():
    assert Action(type="play", card="kc").with_auto(DECK[::-1]).then == auto_order(DECK[::-1], Play("KC"))


@pytest.mark.parametrize(
    ("words", "order"),
    [
        (("play", "QC", "auto"), AFTER_QC),
        (("play", "QC", "--auto"), AFTER_QC),
        (("pass", "auto"), AFTER_PASS),
        (("pass", "--auto"), AFTER_PASS),
        (("play", "QC", "--then", "AC", "--take"), ["AC"]),
    ],
)
def test_the_command_leaves_an_order_that_takes(ann, friends, words, order):
    friends()
    you = ann.json(*words)["you"]
    assert (you["order"], you["order_takes"]) == (order, True)


@pytest.mark.parametrize("options", [("--take",), ("--auto", "--then", "AC")])
def test_half_an_order_or_two_play_nothing(ann, friends, options):
    game, _, _ = friends()
    assert "auto" in ann("play", "QC", *options, status=2).stderr
    assert ann.client.game(game.id).seq == game.seq


def test_auto_at_the_prompt_is_offered_described_and_takes(ann, sign_up):
    game = ann.game_in_play()
    shown = ann("table", typing="help\nKC --auto\nquit\n").stdout
    assert "the quick way, not the strong one" in shown
    assert "You took the parcel" in shown
    assert ann.client.game(game.id).you.last_move == game.seq + 1


def test_the_order_is_described_as_it_is(ann, friends):
    friends()
    said = "take the parcel when a pass would, else play the first of 9H 10H JH KC AC that fits, else pass."
    assert said in ann("play", "QC", "auto").stdout


def test_a_late_auto_is_told_what_was_played_in_its_place(ann):
    game = ann.game_in_play()
    ann("show")
    ann.client.act(game.id, game.turn.play("QC"))
    assert "you played QC" in ann("play", "AC", "auto", status=1).stderr


def test_a_bot_can_leave_it_through_the_library(ann, friends):
    game, _, _ = friends()
    assert "take" not in game.turn.play("QC", then=[]).to_json()
    assert game.turn.pass_([], take=True).to_json()["take"] is True
    you = ann.client.act(game.id, ask(lambda game: game.auto(game.turn.play("QC")), game)).you
    assert (list(you.order), you.order_takes) == (AFTER_QC, True)
