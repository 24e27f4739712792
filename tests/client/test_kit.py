import json
import signal
import subprocess
from dataclasses import replace

import pytest

from parcellus_client import Client, Refused, load_bot, run_bot
from parcellus_client.kit import runner
from parcellus_client.kit.asking import BotFault, ask
from parcellus_client.kit.retry import Patience
from tests.support.live import Server, eventually

HOUSE = ["house:medium", "house:medium"]
SHORT = {"target": 3}


def first(game):
    return game.turn.actions[0]


class EnoughError(Exception):
    pass


@pytest.fixture
def time_passing(monkeypatch):
    """The runner's pauses move its clock, and end the run once `limit` seconds have gone."""

    class Time:
        now, limit = 0.0, 0.0

        def sleep(self, seconds):
            self.now += seconds
            if self.now > self.limit:
                raise EnoughError

    time = Time()
    monkeypatch.setattr(runner, "sleep", time.sleep)
    monkeypatch.setattr(runner, "monotonic", lambda: time.now)
    return time


def test_the_starter_plays_as_it_is_and_is_never_overwritten(ann, tmp_path):
    file = tmp_path / "bot.py"
    ann("bot", "new", str(file))
    game = ann.client.create_game(["house:easy", "house:hard"], rules=SHORT)
    assert f"Game {game.id}: " in ann("bot", "run", str(file), "--until-done").stderr
    assert ann.client.game(game.id).status == "finished"
    file.write_text("mine")
    assert "there already" in ann("bot", "new", str(file), status=2).stderr
    assert file.read_text() == "mine"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (None, "No such file"),
        ("def choose(game:\n", "line 1: SyntaxError"),
        ("\nimport no_such_thing", "line 2: ModuleNotFoundError"),
        ("raise SystemExit('two\\nlines')", "two lines"),
        ("def pick(game): ...", "no function choose, only pick"),
        ("choose = 3", "function of one argument"),
        ("def choose(): ...", "function of one argument"),
        ("async def choose(game): ...", "plain function"),
        ("\0", "null bytes"),
    ],
)
@pytest.mark.parametrize("command", [("bot", "run"), ("arena", *HOUSE)])
def test_a_file_that_cannot_be_loaded_gets_one_line(newcomer, tmp_path, source, reason, command):
    if source:
        (tmp_path / "bot.py").write_text(source)
    (line,) = newcomer(*command, str(tmp_path / "bot.py"), status=2).stderr.splitlines()
    assert reason in line


def test_two_loads_share_no_state_even_in_a_module_beside_the_file(tmp_path):
    (tmp_path / "memory.py").write_text("calls = []")
    (tmp_path / "bot.py").write_text("from memory import calls\ndef count(game): calls.append(1); return len(calls)")
    one, other = (load_bot(f"{tmp_path}/bot.py:count") for _ in range(2))
    assert [one(None), one(None), other(None)] == [1, 2, 1]


def test_a_listed_action_is_taken_in_any_form(ann):
    giving, game = ann.sorted_game(), ann.game_in_play()
    assert ask(lambda g: g.turn.give(reversed(first(g).cards)), giving) == first(giving)
    assert ask(lambda g: g.raw["you"]["turn"]["actions"][0], game) == first(game)
    ordered = ask(lambda _: {"type": "play", "card": "qc", "then": ["AC"]}, game)
    assert ordered.to_json() == {"type": "play", "card": "QC", "then": ["AC"], "turn": game.turn.id}
    stale = replace(first(game), turn=giving.turn.id)
    for wrong in (None, "QC", {}, {"type": "resign"}, {"type": "pass", "than": []}, game.turn.play("9D"), stale):
        with pytest.raises(BotFault, match="not one of"):
            ask(lambda _, wrong=wrong: wrong, game)


def test_an_illegal_move_is_explained_in_the_last_lines(ann):
    giving, game = ann.sorted_game(), ann.game_in_play()
    unfit, top = next(card for card in game.you.hand if card not in game.turn.playable), game.deal.parcel[-1]
    for shown, wrong, why in (
        (giving, giving.turn.give(giving.you.hand[:2]), "three different cards"),
        (giving, {"type": "give", "cards": 3}, "a list of three"),
        (giving, giving.turn.pass_(), "must be 'give'"),
        (game, game.turn.play(top), f"does not hold '{top}'"),
        (game, {"type": "pass", "than": []}, "no field 'than'"),
        (game, {"type": []}, "must be 'play' or 'pass'"),
        (game, "QC", "Return one of those"),
        (game, game.turn.play(unfit), f"{unfit} does not fit on {top}."),
    ):
        with pytest.raises(BotFault) as raised:
            ask(lambda _, wrong=wrong: wrong, shown)
        returned, fault, table, allowed = raised.value.lines()[-4:]
        assert why in fault
    assert f"'card': '{unfit}'" in returned and table.endswith(f"the top card was {top}.")
    assert allowed.startswith("Allowed: play QC, ") and allowed.endswith("pass.")


def test_an_order_that_the_server_refuses_is_the_bots_fault(ann):
    ann.game_in_play()
    told = []
    assert run_bot(lambda game: game.turn.pass_(then=["AS"]), ann.client, until_done=True, tell=told.append) == 1
    assert "Your order names AS" in told[-1]


def test_an_invitation_is_accepted_without_asking(ann, sign_up):
    bob = sign_up("bob")
    game = bob.client.create_game([ann.name, "house:easy"])
    asked = []
    run_bot(lambda game: asked.append(game.status), ann.client, until_done=True, tell=len)
    assert (asked, bob.client.game(game.id).status) == (["playing"], "playing")


def test_a_fault_is_shown_once_and_the_other_games_go_on_with_no_busy_loop(ann, time_passing, monkeypatch):
    bad, good = (ann.client.create_game(HOUSE, rules=SHORT) for _ in range(2))
    asked, polls, told, turns = [], [], [], ann.client.turns
    monkeypatch.setattr(ann.client, "turns", lambda **query: polls.append(1) or turns(**query))

    def choose(game):
        if game.id == bad.id:
            asked.append(time_passing.now)
            raise KeyError("oops")
        return first(game)

    time_passing.limit = 100
    with pytest.raises(EnoughError):
        run_bot(choose, ann.client, tell=told.append)
    text = "\n".join(told)
    assert [text.count(part) for part in (f'id: "{bad.id}"', "Traceback", "It raised KeyError: 'oops'")] == [1, 1, 2]
    assert "in choose" in text and "asking.py" not in text
    assert len(asked) == 2 and asked[1] >= 60
    assert len(polls) < 60
    assert ann.client.game(good.id).status == "finished"


def test_a_hundred_turns_put_aside_do_not_hide_the_next(ann):
    for _ in range(101):
        ann.client.create_game(HOUSE)
    good, told = ann.client.create_game(HOUSE, rules=SHORT), []
    left = run_bot(lambda game: game.id == good.id and first(game), ann.client, until_done=True, tell=told.append)
    assert (left, ann.client.game(good.id).status) == (101, "finished")
    assert told.count("It was given this view:") == 1


def test_a_seat_is_taken_back_from_the_stand_in_unless_it_was_resigned(ann, sign_up):
    lost = ann.client.create_game(HOUSE, turn_seconds=1)
    resigned = ann.client.create_game([sign_up("bob").name, "house:easy"])
    ann.client.resign(resigned.id)
    eventually(lambda: ann.client.game(lost.id).can_return)
    told = []
    assert run_bot(first, ann.client, until_done=True, tell=told.append) == 0
    assert told[0] == f"Game {lost.id}: took the seat back from the stand-in."
    assert resigned.id not in "".join(told)
    assert ann.client.game(lost.id).status == "finished"


def test_a_long_retry_after_is_sat_out_but_a_bad_token_is_not(scripted, time_passing):
    scripted.answers += [
        (429, {"status": 429, "code": "rate_limited", "detail": "Slow down."}, {"Retry-After": "90"}),
        (401, {"status": 401, "code": "unauthenticated", "detail": "Who?"}, {}),
    ]
    time_passing.limit, told = 1000, []
    with pytest.raises(Refused, match="Who"):
        run_bot(first, Client(scripted.url, "token"), tell=told.append)
    assert (time_passing.now, told) == (90, ["Slow down. Waiting 90 s."])


def test_patience_can_have_an_end(dead_url):
    pauses = []
    with pytest.raises(Exception, match="Connection refused"):
        Patience(len, pauses.append, seconds=3)(Client(dead_url, retries=0).me)
    assert pauses == [0.25, 0.5, 1, 2]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_stops_a_waiting_bot_cleanly(ann, tmp_path, stop):
    ann("bot", "new", str(tmp_path / "bot.py"))
    with ann.spawn("bot", "run", str(tmp_path / "bot.py"), stderr=subprocess.PIPE, text=True) as bot:
        assert "Ctrl-C stops it" in bot.stderr.readline()
        bot.send_signal(stop)
        assert (bot.stderr.read(), bot.wait(10)) == ("Stopped. Run it again to go on.\n", 0)


NOTING_BOT = """
import json, random
def choose(game):
    action = random.choice(game.turn.actions)
    print(json.dumps([game.id, action.card or sorted(action.cards or [])]), flush=True)
    return action
"""
OWN_MOVES = ("cards_given", "card_played", "passed")


def test_twenty_games_outlast_a_killed_server_with_no_move_lost_or_doubled(tmp_path, visitor):
    (tmp_path / "bot.py").write_text(NOTING_BOT)
    notes = tmp_path / "notes"
    with Server(tmp_path / "data", PARCELLUS_RATE_LIMITS="off") as server, Client(server.url) as client:
        client.sign_up("steady", kind="bot")
        games = [client.create_game(["house:easy", "house:medium"], rules={"target": 20}) for _ in range(20)]
        with notes.open("w") as out:
            bot = visitor(server.url, client).spawn("bot", "run", str(tmp_path / "bot.py"), "--until-done", stdout=out)
        try:
            for moves in (30, 130):
                eventually(lambda moves=moves: notes.read_text().count("\n") >= moves)
                server.kill()
                assert bot.poll() is None
                server.start()
            assert bot.wait(60) == 0
        finally:
            bot.kill()
        chosen = [json.loads(line) for line in notes.read_text().splitlines()]
        for game in games:
            events = client.record(game.id).raw["events"]
            mine = [event for event in events if event["type"] in OWN_MOVES and event["seat"] == 0]
            logged = [event.get("card") or sorted(event.get("cards", [])) for event in mine]
            assert logged == [move for game_id, move in chosen if game_id == game.id]
            assert events[-1]["type"] == "game_won"


def test_a_seat_that_is_declined_or_lost_does_not_hold_the_bot_up(ann, sign_up, time_passing, monkeypatch):
    bot, told, time_passing.limit = sign_up("bot"), [], 60
    lost, left, played = (
        ann.client.create_game([bot.name, "invite:link"], rules=SHORT, on_decline="reopen") for _ in range(3)
    )
    bot.client.act(played.id, bot.client.game(played.id).turn.decline())
    ann.client.fill(played.id, bot.name, seat=1)

    def while_it_waits(seconds):
        monkeypatch.setattr(runner, "sleep", time_passing.sleep)
        for game in (lost, left):
            bot.client.stand(game.id)
        ann.client.fill(lost.id, "invite:link", seat=1)
        ann.client.fill(played.id, "house:easy")
        ann.client.resign(played.id)

    monkeypatch.setattr(runner, "sleep", while_it_waits)
    assert run_bot(first, bot.client, until_done=True, tell=told.append) == 0
    assert {f"Game {game.id}: no longer seated." for game in (lost, left)} < set(told)
    assert bot.client.game(played.id).status == "finished"
    assert "seat_offered" in {event.type for event in bot.client.record(played.id)}
