import re

import pytest

from parcellus_client import Client, Game, NotReached, Review
from parcellus_client.cli.output.review import draw_review

PLAY, PASS = {"type": "play", "card": "KC"}, {"type": "pass"}


def decision(seq, chance=0.5, loss=0.0, by="you", **more):
    options = [{"action": PASS, "win_chance": chance + loss}, {"action": PLAY, "win_chance": chance}]
    facts = {"deal": 1, "hand": ["9D", "KC"], "top": "QC", "worth": 2, "noise": 0.03, "mistake": loss > 0}
    return {"seq": seq, "chosen": PLAY, "win_chance": chance, "options": options, "loss": loss, "by": by} | facts | more


def review_of(decisions, costliest=(), **more):
    return {"seat": 0, "won": False, "decisions": decisions, "costliest": costliest, **more}


@pytest.fixture
def drawn(capsys):
    counts = {"score": 0, "cards_held": 0, "cards_taken": 0, "parcels_taken": 0, "largest_parcel": 0}
    seats = [{"seat": seat, "name": name, "kind": "human", **counts} for seat, name in enumerate("abc")]
    facts = {"id": "g", "status": "finished", "seq": 9, "practice": False, "turn_seconds": None, "rules": {}}
    game = Game.from_json({**facts, "seats": seats, "deal": None, "to_act": [], "winner": 1, "you": None})

    def draw(*review, **more):
        draw_review(game, Review.from_json(review_of(*review, **more)))
        return capsys.readouterr().out

    return draw


def test_the_game_that_ended_last_is_reviewed(ann):
    assert "is over yet" in ann("review", status=1).stderr
    older, newer = (ann.client.create_game(["house:easy", "house:easy"], rules={"target": 1}) for _ in range(2))
    assert ann.json("review", older.id, status=1)["code"] == "game_not_over"
    for game in (newer, older):
        while not game.is_over:
            game = ann.client.act(game.id, game.turn.actions[0])
    told, review = ann("review").stdout, ann.client.review(older.id)
    assert told.startswith(older.id) and "100% |" in told and ann.json("review") == review.raw
    gift = review.decisions[0]
    assert (gift.chosen.cards, gift.hand, len(gift.options)) == (older.turn.actions[0].cards, older.you.hand, 20)
    (step,) = ann.json("replay", older.id, "--seq", str(gift.seq))["steps"]
    assert (step["seat"], step["action"]) == (0, gift.chosen.raw)
    resigned = ann.client.resign(ann.game_in_play().id)
    ann.client.call_off(ann.client.create_game(["open", "open"]).id)
    assert ann("review").stdout.startswith(resigned.id) and ann.json("replay")["id"] == resigned.id


def test_a_file_or_two_games_at_once_are_not_taken(ann):
    assert "Only games on a server are reviewed" in ann("review", "games.jsonl", status=2).stderr
    for command in ("hint", "review"):
        assert "Two games are named" in ann(command, "one", "-g", "other", status=2).stderr
    assert "--game other is ignored" in ann("show", ann.sorted_game().id, "-g", "other").stderr


def test_the_library_waits_as_long_as_the_server_asks_and_no_longer_than_it_may(scripted, pauses):
    not_yet = (202, {}, {"Retry-After": "2"})
    scripted.answers += [*[not_yet] * 5, (200, review_of([decision(7)]), {}), *[not_yet] * 3]
    with Client(scripted.url) as client:
        assert client.review("g").decisions[0].options[1].action.card == "KC"
        with pytest.raises(NotReached, match="still working"):
            client.review("g", wait=3)
    assert pauses == [2, 2, 2, 2, 2, 2, 1]


def test_the_chart_marks_the_costliest_decisions_which_are_then_told(drawn):
    gift = {"top": None, "chosen": {"type": "give", "cards": ["9D", "KC", "AS"]}}
    decisions = [decision(1, 0.4, 0.1, **gift), decision(2, 1.0), decision(3, 0.1, 0.3, deal=2, pass_takes=True)]
    lines = drawn(decisions, [3, 1]).splitlines()
    assert lines[3:10] == [
        "  100% |   ###",
        "   80% |   ###",
        "   60% |   ###",
        "   40% |######",
        "   20% |######:::",
        "    0% +-2-----1-",
        "  deal  1     2",
    ]
    assert lines[13:16] == [
        "1. In deal 2 you held 9D KC, with QC on top of a parcel worth 2, which was yours for a pass.",
        "   You played KC, which left your chance of winning at 10%.",
        "   It was better to pass, for 40%.",
    ]
    assert lines[16] == "   parcellus replay g --seq 3"
    assert "three cards to give" in lines[18] and "You gave 9D KC AS" in lines[19]


def test_a_chance_of_nothing_is_still_drawn(drawn):
    assert "   20% |___###___\n" in drawn([decision(1, 0.01), decision(2), decision(3, 0.0)])


def test_the_worst_mistakes_of_standing_orders_are_listed_as_theirs(drawn):
    orders = [decision(seq, loss=seq / 20, by="order") for seq in range(2, 6)]
    told = drawn([decision(1, loss=0.05), *orders], [1])
    assert re.findall(r"--seq (\d)", told) == ["1", "5", "4", "3"] and "+-1-----4--3--2-" in told
    assert "made 4 clear mistakes. The 3 costliest:" in told and told.count("Your standing order played KC") == 3


def test_only_a_loss_with_no_mistake_is_put_down_to_the_cards(drawn):
    assert "the rest was the cards" in drawn([decision(1)])
    others = [drawn([decision(1)], won=won) for won in (True, None)]
    others += [drawn([decision(1), decision(2, loss=0.2, by=by)]) for by in ("order", "stand_in")]
    assert not any("the rest was" in told for told in others)


def test_a_long_game_fits_the_screen_and_says_that_it_is_rough(drawn):
    told = drawn([decision(seq, loss=0.1, deal=seq // 9 + 1) for seq in range(400)], [399, 0, 200], rough=True)
    assert max(len(line) for line in told.splitlines()[3:10]) <= 73
    assert "are rough" in told and "The 3 costliest of your 400 clear mistakes" in told


@pytest.mark.parametrize(
    ("decisions", "said", "not_said"),
    [
        ([], "nothing to review", "%"),
        ([decision(1)], "no clear mistake in the moves that you chose", "not listed"),
        ([decision(1), decision(2, loss=0.2, by="order")], "Your standing orders made 1 clear mistake:", "You played"),
        ([decision(1, loss=0.2, by="stand_in")], "You chose none of these moves", "no clear mistake"),
    ],
)
def test_nobody_is_praised_or_blamed_for_what_they_did_not_choose(drawn, decisions, said, not_said):
    told = drawn(decisions)
    assert said in told and not_said not in told


def test_a_hint_is_for_the_game_against_the_house_and_plays_nothing(ann, friends):
    with_friends, _, _ = friends()
    assert ann.json("hint", status=1)["code"] == "no_hints"
    game = ann.sorted_game()
    hint = ann.client.hint(game.id)
    assert hint.action in game.turn.actions and ann.json("hint") == hint.raw
    told = f"Hint: give {' '.join(hint.action.cards)}.\n"
    assert ann("hint", game.id).stdout == told and told in ann("table", game.id, typing="hint\n").stdout
    assert ann("hint").stdout.startswith(game.id)
    slips = ann("table", game.id, typing="hnit\njack\nplay xx\n").stderr.splitlines()
    assert ["Did you mean" in line for line in slips] == [True, False, False] and "`hint`" in slips[0]
    assert ann.client.game(game.id).seq == game.seq
    refused = ann("table", with_friends.id, typing="hint\nreview\n").stderr
    assert "Hints are only for" in refused and "when the game is over" in refused
