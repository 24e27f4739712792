"""A whole season on two nodes that keep dying."""

import re
import signal
import time
from collections import Counter
from contextlib import ExitStack
from itertools import combinations

import pytest

from parcellus_client.kit import runner
from tests.faults.crowd import PATIENCE_SECONDS, Balancer, playing
from tests.faults.members import ByBot, ByMail, ByPage
from tests.service.clubs.founding import found, invite
from tests.support.live import Server, eventually, free_port
from tests.support.mailbox import SmtpServer

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)

# Or each turn of the one who vanishes would take a minute.
QUICK_RATED_GAMES = """
from parcellus_service.ratings import terms
terms.LEAST_TURN_SECONDS = 1
"""
DYING_IN_MID_DEAL = """
import os, signal
from parcellus_service.seasons import dealing
def deal_and_die(tx, season, table, deal=dealing._deal):
    deal(tx, season, table)
    if (table.round, table.number) == (2, 2):
        os.kill(os.getpid(), signal.SIGKILL)
dealing._deal = deal_and_die
"""
TERMS = {"name": "Winter", "rounds": 4, "rated": True, "rules": {"target": 12}, "turn_seconds": 3, "round_seconds": 4}


@pytest.fixture
def smtp():
    with SmtpServer() as running:
        yield running


@pytest.fixture
def nodes(database, smtp, tmp_path):
    settings = {**database, **smtp.settings(), "PARCELLUS_SECRET_KEY": "a key that all the nodes share"}
    settings.update(PARCELLUS_RATE_LIMITS="off", prelude=QUICK_RATED_GAMES + DYING_IN_MID_DEAL)
    with ExitStack() as stack:
        yield [
            stack.enter_context(Server(tmp_path / name, PARCELLUS_SMTP_LISTEN=f"127.0.0.1:{free_port()}", **settings))
            for name in ("first", "second")
        ]


def watch_while_nodes_die(nodes, organiser, path, check_players):
    """Returns the finished season. A node dies with round 2 half dealt, and each is killed as a later round starts."""
    to_kill, deaths, until = {3: nodes[0], 4: nodes[1]}, 0, time.monotonic() + 2 * PATIENCE_SECONDS
    while True:
        check_players()
        assert time.monotonic() < until, "the season is left hanging"
        for node in nodes:
            if (status := node.process.poll()) is not None:
                assert status == -signal.SIGKILL, node.log
                node.prelude, deaths = QUICK_RATED_GAMES, deaths + 1
                node.start()
        if reply := organiser.club.try_once("GET", path, {"Authorization": f"Bearer {organiser.token}"}, None):
            if reply.ok["status"] == "finished":
                assert deaths >= 3
                return reply.ok
            for number in [it for it in to_kill if it <= reply.ok["round"]]:
                to_kill.pop(number).kill()
        time.sleep(0.3 if to_kill else 1)


def counted(records):
    """Each player's points, wins, score and games, from the records and the rules in docs/seasons.md."""
    totals = {}
    for names, events in records:
        assert events[-1]["type"] == "game_won"
        scores = events[-1]["scores"]
        last = {it["seat"]: it["type"] for it in events if it["type"] in ("stand_in_seated", "returned")}
        merits = [-1 if last.get(seat) == "stand_in_seated" else scores[seat] for seat in range(3)]
        for name, merit, score in zip(names, merits, scores, strict=True):
            shares = [points for points, other in enumerate(sorted(merits)) if other == merit]
            game = sum(shares) / len(shares), shares == [2], score, 1
            totals[name] = tuple(map(sum, zip(totals.get(name, (0, 0, 0, 0)), game, strict=True)))
    return totals


def who_gave_in_time(records):
    for names, events in records:
        for seat, name in enumerate(names):
            first = next(it for it in events if it["type"] in ("cards_given", "timed_out") and it["seat"] == seat)
            if first["type"] == "cards_given":
                yield name


def test_a_season_of_nine_runs_to_its_end_through_restarts(nodes, smtp, monkeypatch):
    def joined(name, kind):
        return Balancer(nodes, name, timeout=30).join(name, kind)

    organiser, vanisher = joined("Olga", "human"), joined("Vera", "human")
    by_page = [joined(name, "human") for name in ("Pat", "Pia")]
    bots = [joined(name, "bot") for name in ("Bit", "Bolt", "Byte")]
    by_mail = [ByMail(name, nodes, smtp) for name in ("Mae", "Max", "Mia")]
    names = sorted(it.name for it in (vanisher, *by_page, *bots, *by_mail))
    assert organiser.patch("/v1/me", {"email": "olga@example.org"}).ok
    assert organiser.post("/v1/me/email/confirm", {"code": eventually(lambda: smtp.to("olga@example.org"))[0].code}).ok
    club = found(organiser, vanisher, *by_page, *bots)
    assert invite(organiser, club, *(it.address for it in by_mail)).ok
    for member in by_mail:
        member.say_yes()
    assert sorted(organiser.get(club).ok["members"]) == sorted([*names, "Olga"])

    def sleep_while_the_test_lasts(seconds):
        assert not bots[0].club.closed, "the test is over"
        time.sleep(seconds)

    monkeypatch.setattr(runner, "sleep", sleep_while_the_test_lasts)
    players = [*by_mail, *map(ByPage, by_page), *map(ByBot, bots, [*nodes, nodes[0]])]
    with playing(players) as check_players:
        path = "/v1/seasons/" + organiser.post(f"{club}/seasons", {**TERMS, "players": names}).ok["id"]
        season = watch_while_nodes_die(nodes, organiser, path, check_players)

    rounds = [it["games"] for it in season["rounds"]]
    assert [sorted(name for game in games for name in game["players"]) for games in rounds] == [names] * 4
    records = [
        ([seat["name"] for seat in organiser.game(it)["seats"]], organiser.get(f"/v1/games/{it}/record").ok["events"])
        for it in (game["id"] for games in rounds for game in games)
    ]
    pairs = Counter(pair for seated, _ in records for pair in combinations(sorted(seated), 2))
    assert pairs == Counter(combinations(names, 2))
    assert set(who_gave_in_time(records)) == set(names) - {"Vera"}
    totals = counted(records)
    assert {it["name"]: (it["points"], it["wins"], it["score"], it["played"]) for it in season["standings"]} == totals
    places = [1 + sum(other > totals[it["name"]] for other in totals.values()) for it in season["standings"]]
    assert [it["place"] for it in season["standings"]] == places == sorted(places)
    assert [organiser.get(f"/v1/players/{name}").ok["games"] for name in names] == [4] * 9

    for member in by_mail:
        told = eventually(lambda it=member: [mail for mail in it.mails if "final standings" in mail.subject], 30)
        rows = re.findall(rf"^\W*\d.*?\b({'|'.join(names)})\b", told[0].text, re.MULTILINE)
        assert rows == [it["name"] for it in season["standings"]], told[0].text

    verified = nodes[0].run("verify")
    assert (verified.returncode, verified.stdout) == (0, "Verified 12 games: none at fault.\n")
    assert [node.faults for node in nodes] == [[], []]
