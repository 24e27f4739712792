import http.client
import json
import socket
import stat
from contextlib import closing

import pytest

from tests.support.club import Club
from tests.support.live import COMMAND, Server, free_port


def one_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.strip().splitlines()
    return line


def test_sigterm_answers_open_long_polls_and_stops_cleanly(server):
    ann = Club(url=server.url).join("ann")
    poll = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    poll.request("GET", "/v1/turns?wait=50", headers={"Authorization": f"Bearer {ann.token}"})
    assert ann.get("/v1/me").ok  # By now the earlier request has been read too.
    server.process.terminate()
    with closing(poll):
        assert json.load(poll.getresponse()) == {"games": []}
    assert server.process.wait(5) == 0
    assert server.faults == []


def test_a_server_started_from_nothing_serves_and_stops_cleanly(tmp_path):
    """Most other tests' servers are forks, which find their imports done."""
    with Server(tmp_path / "data", COMMAND) as server:
        ann = Club(url=server.url).join("ann")
        assert ann.turn(ann.start("house:easy", "house:easy"))
        assert (server.stop(), server.faults) == (0, [])


def test_a_port_in_use_is_named(server, tmp_path):
    line = one_line(Server(tmp_path / "other").run("serve", "--port", str(server.port)))
    assert f"port {server.port}" in line
    assert "in use" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARCELLUS_SMTP_URL", "smtps://user:hunter2@localhost:port"),
        ("PARCELLUS_DATABASE_URL", "postgresql://user:hunter2@127.0.0.1:PORT/none"),
        ("PARCELLUS_DATABASE_URL", "sqlite:////no/such/folder/db"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line_and_no_password(tmp_path, name, value):
    server = Server(tmp_path / "data", **{name: value.replace("PORT", str(free_port()))})
    line = one_line(server.run("serve", "--port", "0"))
    assert name in line
    assert "hunter2" not in line


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "parcellus.sqlite3").write_text("not a database, " * 20)
    assert "not a database" in one_line(Server(tmp_path).run("serve", "--port", "0"))
    assert (tmp_path / "parcellus.sqlite3").read_text() == "not a database, " * 20


@pytest.mark.parametrize("request_line", [b"GET /secret-token HTTP/9.9 x", b"GET /" + b"secret-token" * 2000])
def test_a_request_that_is_not_http_gets_a_problem_and_is_not_logged(server, request_line):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(request_line + b"\r\n\r\n")
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert response.headers["Content-Type"] == "application/problem+json"
        assert json.load(response)["status"] == response.status
    assert "secret-token" not in server.log


def test_only_the_host_can_read_the_data(server):
    for name in ("", "parcellus.sqlite3", "secret_key"):
        assert not (server.data_dir / name).stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
