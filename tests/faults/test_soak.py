"""Many games while things break. Every mishap happens once, and then more for SOAK_SECONDS (see `make soak`).

SOAK_SEED fixes the mishaps and the players' dice. The cards and the timing differ from run to run.
"""

import os
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest

from tests.faults.cluster import own_postgres
from tests.faults.crowd import LINEUPS, Party, playing
from tests.faults.disk import disk_at
from tests.faults.inboxes import Inboxes
from tests.faults.mishaps import COMMANDS, ON_POSTGRES, ON_SQLITE, Site
from tests.faults.restores import back_up, rows_in
from tests.faults.visitors import Visitors
from tests.support.club import Club
from tests.support.live import Server, eventually

SECONDS = float(os.environ.get("SOAK_SECONDS", 0))
SEED = int(os.environ.get("SOAK_SEED", 1))


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    with ExitStack() as stack:
        site = Site([], stack.enter_context(Inboxes()), Random(SEED))
        settings = {
            **site.inboxes.smtp.settings(),
            "PARCELLUS_SECRET_KEY": "a key that all the nodes share",
            "PARCELLUS_RATE_LIMITS": "off",
            "PARCELLUS_WEBHOOK_ALLOW": "127.0.0.1/32",
        }
        if request.param == "sqlite":
            site.disk = stack.enter_context(disk_at(tmp_path / "only"))
        else:
            site.cluster = stack.enter_context(own_postgres())
            settings["PARCELLUS_DATABASE_URL"] = site.cluster.url
        for name in ("first", "second") if site.cluster else ("only",):
            site.nodes.append(stack.enter_context(Server(tmp_path / name, PGAPPNAME=name, **settings)))
        site.token = Club(url=site.nodes[0].url).join("onlooker").token
        yield site


def schedule(site, chance):
    mishaps = list(ON_POSTGRES if site.cluster else ON_SQLITE)
    for database, commands in COMMANDS.items():
        if SECONDS or (database == "postgresql") == bool(site.cluster):
            mishaps += commands
    until = time.monotonic() + SECONDS
    yield from chance.sample(mishaps, len(mishaps))
    while time.monotonic() < until:
        yield chance.choice(mishaps)


def test_no_move_or_notice_is_lost_while_things_break(site):
    print(f"\nSOAK_SEED={SEED}")
    ledger, happened = site.ledger, Counter()
    site.parties = [Party(number, site.nodes, site.inboxes, ledger, SEED) for number in range(len(LINEUPS))]
    visitors = Visitors(site.nodes, site.inboxes, ledger, SEED)

    with playing([*site.parties, visitors]) as check_parties:
        for mishap in schedule(site, Random(SEED)):
            site.linger()
            began = time.monotonic()
            mishap(site)
            site.await_health()
            check_parties()
            happened[mishap.__name__] += 1
            print(f"{mishap.__name__} took {time.monotonic() - began:.1f} s; {len(ledger)} moves so far")

    for party in site.parties:
        party.check()
    # Erasing that a crash cut short is finished in the background.
    ledger.check_erased(eventually(lambda: not (rows := rows_in(back_up(site)))["chores"] and rows, 60))
    assert ledger.erased and any(ledger.talk.values())
    answers = sum((party.club.answers for party in site.parties), Counter())
    assert answers["none"] and answers[503], "the players never noticed a mishap"
    for node in site.nodes:
        assert [line for line in node.faults if not line.startswith("{") or "Fault in" in line] == []
    verified = site.nodes[0].run("verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr

    games, mails = sum(len(party.games) for party in site.parties), site.inboxes.smtp.mails
    print(f"{'PostgreSQL' if site.cluster else f'SQLite on {site.disk}'}: {dict(happened)}")
    print(f"{games} games, {len(ledger)} acknowledged moves, {site.inboxes.posts} webhooks, answers {dict(answers)}")
    print(f"{sum(map(len, ledger.talk.values()))} messages, {len(ledger.erased)} players who changed address and left")
    print(f"{len(mails)} mails, of which {len(mails) - len({mail.id for mail in mails})} were repeats")
