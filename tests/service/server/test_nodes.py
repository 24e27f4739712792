from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.club import Club, Member
from tests.support.databases import scratch_postgres
from tests.support.live import Server, eventually, free_port, race
from tests.support.mailbox import read_maildir

KEY = "a key that all the nodes share"


@pytest.fixture
def node(tmp_path):
    nodes = []

    def make(key=KEY, **settings):
        shared = {"PARCELLUS_DATABASE_URL": url, "PARCELLUS_SECRET_KEY": key}
        nodes.append(Server(tmp_path / f"node{len(nodes)}", **shared, **settings))
        return nodes[-1]

    with scratch_postgres() as url:
        yield make
        for each in nodes:
            if each.process:
                each.kill()


def test_nodes_that_start_together_share_games_wake_each_other_and_do_each_job_once(node):
    port = free_port()
    first, second = race([node().start, node(PARCELLUS_METRICS_LISTEN=f"127.0.0.1:{port}").start])

    def mails():
        return [mail for each in (first, second) for mail in read_maildir(each.data_dir / "mail")]

    ann = Club(url=first.url).join("ann", email="ann@example.org", confirmed=False)
    assert ann.post("/v1/me/email/confirm", {"code": eventually(mails)[0].code}).ok
    elsewhere = Member(Club(url=second.url), token=ann.token)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(elsewhere.get, "/v1/turns?wait=50")
        eventually(lambda: "parcellus_waiters 1.0" in requests.get(f"http://127.0.0.1:{port}/metrics", timeout=9).text)
        game = ann.start("house:hard", "house:hard", turn_seconds=1)
        assert poll.result(timeout=20).ok["games"][0]["id"] == game

    eventually(lambda: elsewhere.game(game)["paused"])
    assert [event["type"] for event in ann.events(game)].count("timed_out") == 2
    eventually(lambda: any("stand-in has your seat" in mail.subject for mail in mails()))
    assert len({mail.id for mail in mails()}) == len(mails())
    assert (first.faults, second.faults, first.run("verify").returncode) == ([], [], 0)


def test_a_node_with_another_key_refuses_to_start_until_the_key_is_changed(node):
    assert node().start().stop() == 0
    stranger = node(key="quite another key altogether")
    refused = stranger.run("serve", "--port", "0")
    assert (refused.returncode, "PARCELLUS_SECRET_KEY" in refused.stderr) == (1, True)
    assert stranger.run("rekey").returncode == 0
    assert stranger.start().stop() == 0


def test_a_second_server_on_one_sqlite_file_is_refused(server):
    refused = server.run("serve", "--port", "0")
    assert (refused.returncode, "already using" in refused.stderr) == (1, True)
    assert Club(url=server.url).join("ann")
