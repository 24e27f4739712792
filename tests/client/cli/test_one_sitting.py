"""The real command at a real server, where mail is held for a player who is at the table."""

import subprocess

from parcellus_client import Client
from tests.service.web.seats import join_by_mail
from tests.support.club import Club
from tests.support.live import Server, eventually
from tests.support.mailbox import read_maildir


def game_mail(server):
    """All but the first, which confirms the address."""
    return read_maildir(server.data_dir / "mail")[1:]


def test_a_whole_game_at_the_prompt_sends_only_its_result(tmp_path, visitor):
    with Server(tmp_path / "data", PARCELLUS_MAIL_HOLD="") as server:
        ann = visitor(server.url, join_by_mail(server, Club(url=server.url), "ann"))
        with ann.spawn("solo", "--short", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as game:
            for line in game.stdout:
                if line.startswith("Type"):
                    game.stdin.write(line.split("`")[1] + "\n")
        assert ann.json("show")["status"] == "finished"
        (result,) = eventually(lambda: game_mail(server))
        assert "won" in result.text
        assert "mail outbox          empty" in server.run("status").stdout


def test_the_server_sends_a_held_mail_by_itself(tmp_path):
    with Server(tmp_path / "data", PARCELLUS_MAIL_HOLD="2") as server:
        token = join_by_mail(server, Club(url=server.url), "ann").token
        with Client(server.url, token) as client:
            client.create_game(["house:easy", "house:easy"])
        assert len(eventually(lambda: game_mail(server))) == 1
