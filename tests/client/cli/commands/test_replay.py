import json
import re
import sys
from pathlib import Path

import pytest

from parcellus_client.arena.local import Plan, find_bots, play_group
from parcellus_client.cli.commands.for_bots.bots import STARTER
from parcellus_client.replay.steps import play_again

# One game, as the arena saved it before there were replays.
RELEASED = Path(__file__).with_name("released_arena.jsonl")
MOVES = ("cards_given", "card_played", "passed")
SPY = """
import json
def choose(game):
    print(json.dumps([game.raw, game.events]))
    return game.turn.actions[0]
"""


@pytest.fixture
def author(visitor, dead_url, tmp_path, monkeypatch):
    """Someone with no server, in the folder of their bots."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("bot.py").write_text(STARTER)
    Path("old.jsonl").write_bytes(RELEASED.read_bytes())
    return visitor(dead_url)


@pytest.fixture
def saved(author):
    """Six games of the local arena, in games.jsonl."""
    bots = find_bots(["bot.py", "house:easy", "house:easy"])
    plan = Plan(["bot.py", "house:easy #1", "house:easy #2"], bots, {"target": 20}, 1, True)
    games = [played.record for played in play_group(plan, 0, lambda *_: None)]
    Path("games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in games))
    return games


def released():
    return json.loads(RELEASED.read_text())


def first(game, kind):
    return next(event for event in game["events"] if event["type"] == kind)


def test_a_released_file_is_stepped_through_with_every_card_shown(author):
    game = released()
    dealt, moves = first(game, "cards_dealt"), [event for event in game["events"] if event["type"] in MOVES]
    steps = author.json("replay", "old.jsonl", "--game", game["id"])["steps"]
    assert [(step["seq"], step["seat"]) for step in steps] == [(move["seq"], move["seat"]) for move in moves]
    assert [[*map(set, steps[0]["hands"])], steps[0]["reserve"]] == [[*map(set, dealt["hands"])], dealt["reserve"]]
    shown = author("replay", "old.jsonl", "--game", "1", "--step", "1").stdout
    assert all(" ".join(cards) in shown for cards in (*steps[0]["hands"], dealt["reserve"]))
    assert f"> {game['bots'][moves[0]['seat']]}" in shown and f"gave {' '.join(moves[0]['cards'])}." in shown
    whole = author("replay", "old.jsonl", "--game", "1").stdout
    assert whole.count("-- Step") == len(moves) and f"with {game['bots'][game['winner']]} first" in whole


def test_the_games_that_a_bot_lost_are_listed(author, saved):
    def lost(bot):
        return [game["game"] for game in author.json("replay", "games.jsonl", "--lost", bot)["games"]]

    by_file = [number for number, game in enumerate(saved, 1) if game["bots"][game["winner"]] != "bot.py"]
    assert 0 < len(by_file) < 6 and lost("bot.py") == by_file == lost("./bot.py:choose")
    assert lost("easy") == lost("house:easy") != lost("house:easy #1")
    assert sorted(lost("house:easy") + by_file) == [1, 2, 3, 4, 5, 6]
    assert f"bot.py lost {len(by_file)} of 6 games." in author("replay", "games.jsonl", "--lost", "bot.py").stdout


def test_a_bot_that_is_asked_throws_the_dice_that_it_threw_in_the_local_arena(author, saved):
    for seat, bot in (("0", "bot.py"), ("1", "house:easy")):
        steps = author.json("replay", "games.jsonl", "-g", "3", "--seat", seat, "--ask", bot, "--ask", "medium")[
            "steps"
        ]
        assert {step["seat"] for step in steps} == {int(seat)}
        assert all(step["answers"][0]["action"] == step["action"] and step["answers"][0]["same"] for step in steps)
        assert not all(step["answers"][1]["same"] for step in steps)


def test_a_bot_that_is_asked_sees_no_card_that_its_seat_could_not(author):
    Path("spy.py").write_text(SPY)
    result = author("replay", "old.jsonl", "--game", "1", "--step", "5", "--ask", "spy.py", "--json")
    (step,), (view, events) = json.loads(result.stdout)["steps"], json.loads(result.stderr)
    known = {*step["hands"][step["seat"]], *step["gifts"][step["seat"]], *step["deal"]["seen"]}
    assert known <= set(re.findall(r'"(\w+[CDHS])"', result.stderr)) <= {*known, *view["you"]["received"]}
    assert view["you"]["seat"] == step["seat"] and events[-1]["seq"] == view["seq"]


def test_a_bot_that_fails_is_reported_once(author):
    Path("bad.py").write_text("def choose(game): return 1 / 0")
    result = author("replay", "old.jsonl", "--game", "1", "--ask", "bad.py", "--ask", "house:easy", status=1)
    assert (
        result.stderr.count("bad.py failed") == result.stderr.count("ZeroDivisionError") == 1
        and "view" not in result.stderr
    )
    assert result.stdout.count("house:easy would") == result.stdout.count("-- Step")


def test_the_prompt_goes_on_back_and_to_where_a_bot_differs(author, saved, at_terminal):
    steps = author.json("replay", "games.jsonl", "--game", "1", "--ask", "house:medium")["steps"]
    differs = next(step["step"] for step in steps[9:] if not step["answers"][0]["same"])
    at_terminal()
    typing = (
        "back\n\nnext\nb\n999\nwhat\ndiffer\nask nothing.py\n9\nask medium\ndiffer\nask off\nend\nn\nhelp\nquit\n1\n"
    )
    result = author("replay", "games.jsonl", "--game", "1", typing=typing)
    assert [*map(int, re.findall(r"-- Step (\d+)", result.stdout))] == [1, 2, 3, 2, 9, differs, len(steps)]
    assert result.stdout.count("house:medium would") == 2
    assert "no earlier step" in result.stdout and "no later step" in result.stdout
    assert len(result.stderr.splitlines()) == 4


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\n"), ("utf-8", "\r\n\r\n"), ("utf-16", "\r\n")])
def test_a_file_that_was_saved_another_way_reads_the_same(author, encoding, ending):
    before = author.json("replay", "old.jsonl", "--game", "1")
    with_points = re.sub(r'("(?:seat|winner)": \d)', r"\1.0", RELEASED.read_text().strip())
    Path("old.jsonl").write_bytes(((with_points + ending) * 2).encode(encoding))
    assert author.json("replay", "old.jsonl", "--game", "2") == before


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "has no games"),
        (RELEASED.read_bytes()[:900], "cut short"),
        (bytes(range(256)), "not a JSON object"),
        (b'{"a":' * 100_000, "not JSON"),
        (b"my games\n" + RELEASED.read_bytes(), "Line 1"),
    ],
    ids=range(5),
)
def test_a_file_that_holds_no_game_gets_one_line(author, content, why):
    Path("bad.jsonl").write_bytes(content)
    for more in ((), ("--game", "1")):
        (line,) = author("replay", "bad.jsonl", *more, status=2).stderr.splitlines()
        assert why in line and "bad.jsonl" in line


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda game: game.pop("events"), "`events` must be"),
        (lambda game: game["bots"].pop(), "three names"),
        (lambda game: game.update(winner=3), "`winner`"),
        (lambda game: game.update(winner=None, waits_for=1), "a turn of seat 1"),
        (lambda game: game.update(by_order=7), "`by_order`"),
        (lambda game: game["events"].pop(), "do not end with"),
        (lambda game: game["events"].pop(0), "lacks a field"),
        (lambda game: game["events"][0]["rules"].update(target=0), "target must be"),
        (lambda game: first(game, "cards_dealt").update(hands=7), "wrong kind"),
        (lambda game: first(game, "cards_dealt")["reserve"].pop(), "24 cards"),
        (lambda game: first(game, "cards_given").update(seat=9), "step 1 is against the rules"),
        (lambda game: first(game, "card_played").update(card=first(game, "card_turned_up")["card"]), "does not hold"),
        (lambda game: first(game, "card_played").update(card="\x1b[2J\n"), "not a card"),
        (lambda game: first(game, "parcel_taken").update(points=99), "parcel_taken, does not follow"),
        (lambda game: first(game, "parcel_taken").update(seat=0.5), "follow"),
        (lambda game: game["events"].insert(9, {"type": "resigned", "seat": 5}), "not 0, 1 or 2"),
    ],
)
def test_a_damaged_game_gets_one_line_and_the_others_still_open(author, damage, why):
    damage(game := released())
    Path("bad.jsonl").write_text(json.dumps(game) + "\n" + RELEASED.read_text())
    (line,) = author("replay", "bad.jsonl", "--game", "1", status=2).stderr.splitlines()
    assert why in line
    author("replay", "bad.jsonl", "--game", "2", "--step", "1")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("gone.jsonl",), "No such file"),
        (("old.jsonl", "--game", "2"), "has only game 1"),
        (("old.jsonl", "--game", "0"), "no game 0"),
        (("old.jsonl", "--game", "abc"), "no game abc"),
        (("old.jsonl", "--game", "1", "--step", "0"), "no step 0"),
        (("old.jsonl", "--game", "1", "--step", "999"), "steps 1 to"),
        (("old.jsonl", "--step", "1"), "--game N"),
        (("old.jsonl", "3"), "--game 3"),
        (("old.jsonl", "--game", "1", "--seq", "999"), "no event 999"),
        (("old.jsonl", "--game", "1", "--seq", "9", "--step", "1"), "only one"),
        (("old.jsonl", "--game", "1", "--ask", "mastr"), "easy, medium, hard, master"),
        (("old.jsonl", "--lost", "nobody"), "house:medium"),
        (("old.jsonl", "--game", "1", "--ask", "house:best"), "house:master"),
        (("old.jsonl", "--game", "1", "--ask", "gone.py"), "Cannot load gone.py"),
    ],
)
def test_what_is_not_there_gets_one_line(author, words, why):
    result = author("replay", *words, status=2)
    (line,) = result.stderr.splitlines()
    assert why in line and not result.stdout


@pytest.mark.parametrize("damaged", ['{"id": "cut', "lost its start}", "{}"])
def test_a_damaged_line_hides_no_other_game(author, saved, damaged):
    Path("bad.jsonl").write_text("\n".join([json.dumps(saved[0]), damaged, json.dumps(saved[2])]))
    result = author("replay", "bad.jsonl", status=2)
    (line,) = result.stderr.splitlines()
    assert line.startswith("Line 2 ") and re.findall(r"(?m)^ +(\d)  ", result.stdout) == ["1", "3"]
    for wanted in ("3", saved[2]["id"]):
        assert author.json("replay", "bad.jsonl", "--game", wanted, "--step", "1")["id"] == saved[2]["id"]


@pytest.mark.parametrize("remark", ["# my games", "// lost these", "```jsonl"])
def test_a_remark_in_the_file_shifts_no_games_number(author, saved, remark):
    Path("noted.jsonl").write_text("\n".join([remark, *map(json.dumps, saved)]))
    assert author.json("replay", "noted.jsonl", "--game", "2", "--step", "1")["id"] == saved[1]["id"]


def test_a_standing_orders_moves_are_told_from_the_bots(author):
    Path("order.py").write_text(
        "def choose(game):\n  it = game.turn.actions[0]\n  return game.turn.play(it.card, then=[]) if it.card else it"
    )
    specs = ["order.py", "house:easy", "house:easy"]
    played = next(play_group(Plan(specs, find_bots(specs), {"target": 20}, 1, True), 0, lambda *_: None))
    Path("games.jsonl").write_text(json.dumps(played.record))
    words = ("replay", "games.jsonl", "--game", "1", "--seat", "0", "--ask", "order.py")
    steps = author.json(*words)["steps"]
    assert {step["by_order"] for step in steps if not step["answers"][0]["same"]} == {True}
    assert author(*words).stdout.count("The standing order of order.py passed.") == sum(it["by_order"] for it in steps)


def test_ctrl_c_in_a_bot_gives_the_prompt_back(author, at_terminal):
    Path("loop.py").write_text("import signal\ndef choose(game):\n    signal.default_int_handler(2, None)")
    at_terminal()
    result = author("replay", "old.jsonl", "--game", "1", "--ask", "loop.py", typing="\nask loop.py\n\nquit\n")
    assert re.findall(r"-- Step (\d+)", result.stdout) == ["1", "2", "3"]
    assert result.stderr.count('loop.py", line 3, in choose') == 2


def test_a_gift_is_drawn_like_the_hand_beside_it(author, monkeypatch):
    monkeypatch.setattr("parcellus_client.cli.terminal.has_symbols", lambda: True)
    shown = author("replay", "old.jsonl", "--game", "1", "--step", "2").stdout
    assert re.search(r"\(gave( \w+[♣♦♥♠]){3}\)", shown)


def test_a_name_from_a_file_stays_text(author):
    Path("odd.jsonl").write_text(json.dumps({**released(), "bots": ["\x1b]0;x\x07", "two\nlines {0}", "\ud800"]}))
    for words, status in (((), 0), (("--game", "1"), 0), (("--lost", "x"), 2)):
        told = author("replay", "odd.jsonl", *words, status=status).output
        assert "two?lines {0}" in told and "?]0;x?" in told


def test_the_stand_ins_moves_are_told_from_the_players():
    events = released()["events"]
    moves = [at for at, event in enumerate(events) if event["type"] in MOVES and event["seat"] == 0]
    for move, kind in ((5, "returned"), (3, "stand_in_seated"), (1, "timed_out")):
        events.insert(moves[move], {"type": kind, "seat": 0})
    steps = play_again("id", "it", "abc", events).steps
    assert [place for place, step in enumerate(it for it in steps if it.seat == 0) if step.by_stand_in] == [1, 3, 4]
    assert not any(step.by_stand_in for step in steps if step.seat)


def test_a_game_on_the_server_is_replayed_once_it_is_over(ann, friends):
    assert "is over yet" in ann("replay", status=1).stderr
    game, bob, cy = friends()
    assert ann.json("replay", game.id, status=1)["code"] == "game_not_over"
    bob.client.resign(game.id)
    ann.client.act(game.id, game.turn.play("QC"))
    for person in (cy, ann):
        person.client.resign(game.id)
    told = ann("replay", "--ask", "house:medium").stdout
    for line in (f"{bob.name} resigned.", f"{ann.name} played QC.", f"The stand-in for {bob.name} ", "was abandoned."):
        assert line in told
    assert ann.json("replay", game.id, "--step", "4")["steps"][0]["hands"][0] == list(game.you.hand)
    never = ann.client.call_off(ann.client.create_game(["open", "open"]).id)
    assert "before the first move" in ann("replay", never.id, status=2).stderr
