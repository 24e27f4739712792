import signal
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from parcellus_client import Client, Ladder, NoLadder, Refused, run_bot
from parcellus_client.kit import hold_ups
from parcellus_client.kit.house_choice import LEVELS, house_level
from parcellus_client.kit.ladder import Climber
from tests.client.conftest import Person
from tests.client.ladder_bots import BY_STRENGTH, first
from tests.support.live import Server, eventually

OPEN = ["open", "open"]
GAMES = 10


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Of their own, since these bots join whatever they find in the lobby."""
    with Server(tmp_path_factory.mktemp("ladder") / "data", PARCELLUS_RATE_LIMITS="off") as running:
        yield running


@pytest.fixture
def account(server, fresh_name):
    clients = []

    def account(kind="bot"):
        clients.append(client := Client(server.url))
        client.name = client.sign_up(fresh_name(kind), kind=kind).player.name
        return client

    yield account
    for client in clients:
        for game in client.all_games("waiting"):
            if game.you.seat == 0:
                client.call_off(game.id)
        client.close()


class Stepped:
    """A bot's ladder, stepped at the times that the test gives."""

    def __init__(self, client, **terms):
        self.client, self.told = client, []
        self.climber = Climber(Ladder(**terms), client, self.told.append, Random(1))
        self.climber.begin(0)

    def at(self, *times):
        for now in times:
            self.climber.step([*self.client.all_games("waiting"), *self.client.all_games("playing")], now)
        return self

    def ids(self, status):
        return [game.id for game in self.client.all_games(status)]


def table(client, opponents=OPEN, **terms):
    return client.create_game(opponents, **{"rated": True, "turn_seconds": 300, **terms}).id


def give(client, game_id):
    client.act(game_id, first(client.game(game_id)))


def test_bots_that_each_opened_a_table_move_to_the_oldest_and_keep_their_pace(account):
    clients = [account() for _ in range(3)]
    tables, bots = [table(client) for client in clients], [Stepped(client) for client in clients]
    for bot in (bots[0], bots[2], bots[1]):
        bot.at(0)
    assert [(bot.at(2, 59).ids("playing"), bot.ids("waiting")) for bot in bots] == [([tables[0]], [])] * 3
    for bot in bots:
        give(bot.client, tables[0])
        bot.at(62)
    assert len({tuple(bot.ids("playing")) for bot in bots}) == 1 and len(bots[0].ids("playing")) == 2


def test_seats_that_stay_empty_go_to_the_house_until_the_places_are_full(account):
    bot = Stepped(account(), at_once=2)
    (opened,) = bot.at(0, 89).ids("waiting")
    assert bot.at(90).ids("playing") == [opened]
    assert len(bot.at(*range(100, 1000, 50)).ids("playing")) == 2 and not bot.ids("waiting")


def test_a_restart_keeps_one_table_and_the_pace_and_a_stop_leaves_none(account):
    client = account()
    table(client, ["house:easy", "house:easy"])
    assert not Stepped(client).at(0, 30).ids("waiting")
    kept, _spare, by_hand = table(client), table(client), table(client, [account().name, "open"])
    bot = Stepped(client).at(0, 1)
    assert bot.ids("waiting") == [by_hand, kept]
    bot.climber.stop()
    assert bot.ids("waiting") == [by_hand] and "still running: 1." in bot.told[-1]


def test_no_table_with_a_person_or_with_a_trap_is_joined(account):
    host, person = account(), account("human")
    table(person)
    person.join(table(host))
    for opponents in ([person.name, "open"], [account().name, "open"], ["invite:link", "open"]):
        table(host, opponents)
    for terms in ({"turn_seconds": 30 * 86400}, {"turn_seconds": 60}, {"rules": {"target": 500}}, {"rated": False}):
        table(host, **terms)
    table(host, preset="shields")
    bot = Stepped(account()).at(0, 1)
    assert [game.you.seat for game in bot.client.games()] == [0]
    assert Stepped(account(), turn_seconds=60).at(0).client.games()[0].turn_seconds == 60


def test_a_host_whose_tables_never_fill_is_given_up_even_if_it_keeps_changing_them(account):
    host, bot = account(), Stepped(account())
    tables = [table(host) for _ in range(3)]
    assert bot.at(0, 100).ids("waiting") == tables[:1]
    host.call_off(tables[0])
    assert bot.at(101).ids("waiting") == tables[1:2]
    (own,) = bot.at(120, 121, 122).ids("waiting")
    assert own not in tables


def test_a_seat_is_given_up_when_the_host_invites_a_person(account):
    host, bot = account(), Stepped(account())
    joined = table(host)
    assert bot.at(0).ids("waiting") == [joined]
    host.fill(joined, account("human").name, seat=2)
    assert not bot.at(1).ids("waiting")


def test_an_account_that_never_moves_fills_no_place_for_long_and_cannot_follow_the_bot(account):
    greedy, bot = account(), Stepped(account(), at_once=1)
    traps = [table(greedy, ["house:easy", "open"]) for _ in range(3)]
    assert bot.at(0).ids("playing") == traps[:1]
    give(bot.client, traps[0])
    assert not bot.at(1, 60).ids("waiting")
    (own,) = bot.at(1 + hold_ups.STALLED_AFTER).ids("waiting")
    greedy.join(own)
    newest = bot.at(70).client.games("playing")[0]
    assert [seat.kind for seat in newest.seats] == ["bot", "house", "house"] and not bot.ids("waiting")


def test_nobody_is_blamed_for_an_outage(account):
    other, bot = account(), Stepped(account(), at_once=1)
    joined = table(other, ["house:easy", "open"])
    give(bot.at(0).client, joined)
    assert not bot.at(1, 300).ids("waiting")


def test_a_seat_that_is_taken_first_is_no_fault(account, monkeypatch):
    host, bot = account(), Stepped(account())
    wanted, join = table(host), bot.client.join
    monkeypatch.setattr(bot.client, "join", lambda game_id: host.fill(wanted, "house:easy") and join(game_id))
    assert bot.at(0).told == []
    assert bot.at(1).ids("waiting") and bot.climber.due_at < 2


def test_a_limit_on_new_games_is_told_once_and_not_waited_out(account, monkeypatch):
    def refuse(*_, **__):
        raise Refused({"status": 429, "code": "rate_limited", "detail": "Too many."}, 600)

    bot = Stepped(account())
    monkeypatch.setattr(bot.client, "create_game", refuse)
    assert len(bot.at(0, 600).told) == 1 and bot.climber.due_at == 1200


def test_the_house_level_is_mostly_the_nearest_and_seldom_hard():
    ratings, rng = dict(zip(LEVELS, (1000, 1500, 1900, 2000), strict=True)), Random(1)

    def drawn(mine, costly=True):
        return Counter(house_level(mine, ratings, rng, costly=costly) for _ in range(300))

    assert [drawn(mine).most_common(1)[0][0] for mine in (900, None, 2100)] == [LEVELS[0], LEVELS[1], LEVELS[3]]
    assert len(drawn(1500)) > 2 and drawn(1900)["house:hard"] < 150
    assert "house:hard" not in drawn(1900, costly=False)


def test_a_rated_invitation_is_declined_unless_it_was_asked_for(account):
    host, client, told = account(), account(), []
    declined = table(host, [client.name, "house:easy"])
    run_bot(first, client, until_done=True, tell=told.append)
    assert host.game(declined).status == "abandoned"
    assert len(told) == 1 and "--accept-rated" in told[0]
    accepted = table(host, [client.name, "house:easy"])
    run_bot(lambda game: None, client, until_done=True, accept_rated=True, tell=len)
    assert host.game(accepted).status == "playing"


def test_a_server_without_ratings_has_no_ladder(account, scripted):
    scripted.answers += [
        (200, account().me().raw, {}),
        (404, {"status": 404, "code": "not_found", "detail": "No."}, {}),
    ]
    with Client(scripted.url, "token") as client, pytest.raises(NoLadder, match="no ratings"):
        run_bot(first, client, ladder=Ladder())


@pytest.mark.slow
def test_a_bot_that_cannot_move_starts_no_more_games_even_when_its_last_has_ended(account):
    client, told = account(), []

    def tell(line):
        told.append(line)
        assert len(client.games("playing")) <= 1 and len(client.games("abandoned")) <= 2
        if line.startswith("No new ladder game"):
            client.resign(client.games("playing")[0].id)

    assert run_bot(lambda game: 1 / 0, client, ladder=Ladder(pace=0, house_after=0), tell=tell) == 1
    assert sum(game.deal is not None for game in client.games()) == 1 and not client.games("waiting")
    assert told.index("It raised ZeroDivisionError: division by zero") < told.index("It was given this view:")


@pytest.fixture
def bot_file(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(game): return game.turn.actions[0]")
    return str(tmp_path / "bot.py")


def test_a_person_is_told_how_to_make_a_bot_account(ann, bot_file):
    said = ann("bot", "run", bot_file, "--ladder", status=1).stderr
    assert "signup NAME --bot" in said and "plays all" not in said
    assert not ann.client.games()


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--pace 1m", "Add --ladder"),
        ("--ladder --pace soon", "--pace takes a time from 0s to 24h"),
        ("--ladder --house-after -1", "--house-after takes a time"),
        ("--ladder --turn-time 59s", "--turn-time takes a time from 1m to 1h"),
        ("--ladder --at-once 0", "--at-once"),
        ("--ladder --games 0", "--games"),
    ],
)
def test_a_bad_flag_is_named(newcomer, bot_file, flags, reason):
    assert reason in newcomer("bot", "run", bot_file, *flags.split(), status=2).stderr


@pytest.mark.slow
def test_the_command_leaves_no_table_when_it_is_stopped_and_can_finish_its_games(server, account, bot_file):
    person = Person(server.url, client := account())
    with person.spawn("bot", "run", bot_file, "--ladder", stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: client.games("waiting"), 30)
        finally:
            process.send_signal(signal.SIGTERM)
        assert "called the table off" in process.communicate(timeout=30)[1]
    running = table(client, ["house:easy", "house:easy"], rules={"target": 12})
    assert ". Rating " in person("bot", "run", bot_file, "--ladder", "--until-done").stderr
    assert [game.status for game in client.games()] == ["finished", "abandoned"] and client.games()[0].id == running


@pytest.mark.slow
def test_three_bots_find_each_other_and_are_ranked_by_strength(account):
    # In 1,500 simulated games 92% ended in this order, 7% with the last two level, and 1% otherwise. Ten games drawn
    # from those leave the ratings out of order less than once in a million runs.
    clients, ladder = [account() for _ in BY_STRENGTH], Ladder(pace=0, house_after=60, games=GAMES, target=20)
    with ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(run_bot, *pair, ladder=ladder, tell=len) for pair in zip(BY_STRENGTH, clients, strict=True)]
        assert [run.result() for run in runs] == [0, 0, 0]
    names = [client.name for client in clients]
    for client in clients:
        assert [{seat.name for seat in game.seats} for game in client.games("finished")] == [set(names)] * GAMES
        assert not client.games("waiting")
    assert [row.name for row in clients[0].leaderboard("bot") if row.name in names] == names
