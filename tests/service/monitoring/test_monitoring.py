import json

import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.club import Club
from tests.support.live import Server, eventually, free_port
from tests.support.mailbox import read_maildir


def test_each_request_is_a_json_line_with_its_id_and_no_secret(server):
    club = Club(url=server.url)
    ann = club.join("ann", email="ann@example.org", confirmed=False)
    code = eventually(lambda: read_maildir(server.data_dir / "mail"))[0].code
    assert ann.post("/v1/me/email/confirm", {"code": code}).ok
    game = ann.start("house:easy", "house:easy")
    mail = eventually(lambda: read_maildir(server.data_dir / "mail")[1:])[0]
    assert requests.get(mail.link, timeout=20).ok
    assert requests.get(f"{mail.link}/nothing?{code}", timeout=20).status_code == 404
    moved = ann.send(game, ann.turn(game)["actions"][0])

    (line,) = [
        line
        for line in map(json.loads, server.log.splitlines())
        if line.get("request_id") == moved.headers["X-Request-Id"]
    ]
    assert (line["route"], line["status"], line["address"]) == ("/v1/games/<game_id>/actions", 200, "127.0.0.1")
    for secret in (ann.token, code, mail.token, mail.link[-20:], "ann@example.org", *moved.json["you"]["hand"]):
        assert secret not in server.log


def test_metrics_are_on_their_own_port_and_count_what_happens(tmp_path, database):
    port = free_port()
    settings = {"PARCELLUS_SMTP_URL": f"smtp://127.0.0.1:{free_port()}", "PARCELLUS_MAIL_ADDRESS": "p@example.org"}
    with Server(tmp_path / "data", PARCELLUS_METRICS_LISTEN=f"127.0.0.1:{port}", **settings, **database) as server:
        ann = Club(url=server.url).join("ann", email="ann@example.org", confirmed=False)
        game = ann.start("house:easy", "house:easy")
        action = ann.turn(game)["actions"][0]
        assert ann.send(game, action).ok == ann.send(game, action).ok
        assert ann.get("/metrics").status == 404
        families = text_string_to_metric_families(requests.get(f"http://127.0.0.1:{port}/metrics", timeout=20).text)
    found = {(it.name, *it.labels.values()): it.value for family in families for it in family.samples}
    assert found["parcellus_moves_total",] == found["parcellus_open_games",] == 1
    assert found["parcellus_request_seconds_count", "POST", "/v1/games/<game_id>/actions"] == 2
    assert (found["parcellus_outbox_depth", "mail"], found["parcellus_overdue_clocks",]) == (1, 0)
    assert found["parcellus_outbox_age_seconds", "mail"] > 0
