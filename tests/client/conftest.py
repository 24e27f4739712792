import json
import os
import re
import socket
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from parcellus_client import Client
from parcellus_client.__main__ import parcellus
from tests.support.live import Server, eventually

# Seat 0 gets the clubs, seat 1 the diamonds and seat 2 the hearts. Seat 2 turns up 9S, so seat 0 moves first.
SORTED_DEAL = {
    "first_dealer": 2,
    "decks": [[rank + suit for suit in "CDHS" for rank in ("9", "10", "J", "Q", "K", "A")]],
}


def mailed_code(server, address, used=()):
    def look():
        mails = (file.read_text("utf-8") for file in (server.data_dir / "mail" / "new").glob("*"))
        codes = (code for text in mails if address in text for code in re.findall(r"(?m)^Code: (\S+)", text))
        return next((code for code in codes if code not in used), None)

    return eventually(look)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One server for all these tests, each of which signs up its own players."""
    settings = {"PARCELLUS_RATE_LIMITS": "off", "PARCELLUS_WEBHOOK_ALLOW": "127.0.0.1/32"}
    with Server(tmp_path_factory.mktemp("client") / "data", **settings) as running:
        yield running


@pytest.fixture(autouse=True)
def config_folder(tmp_path, monkeypatch):
    for name in ("PARCELLUS_URL", "PARCELLUS_TOKEN", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    # The arena leaves the game in which a bot failed there.
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path / "config" / "parcellus"


@pytest.fixture
def fresh_name():
    return lambda stem="ann": f"{stem}_{uuid.uuid4().hex[:6]}"


class Person:
    """Someone at the command line, with a `client` as their other device."""

    def __init__(self, url, client=None, name=None):
        self.client, self.name = client, name
        self.env = {"PARCELLUS_URL": url, "PARCELLUS_TOKEN": client and client.token}

    def __call__(self, *words, typing=None, status=0):
        result = CliRunner().invoke(parcellus, words, input=typing, env=self.env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *words, status=0):
        return json.loads(self(*words, "--json", status=status).stdout)

    def spawn(self, *words, env=(), **streams):
        environment = {name: value for name, value in {**os.environ, **self.env, **dict(env)}.items() if value}
        return subprocess.Popen([sys.executable, "-m", "parcellus_client", *words], env=environment, **streams)

    def sorted_game(self, opponents=("house:medium", "house:medium")):
        return self.client.create_game(opponents, setup=SORTED_DEAL)

    def game_in_play(self):
        """A game in which QC, KC and AC fit on 9S."""
        game = self.sorted_game()
        return self.client.act(game.id, game.turn.give(["9C", "10C", "JC"]))


@pytest.fixture
def at_terminal(monkeypatch):
    """From here on the command takes what is typed for a person's, with no need of a process."""

    def begin():
        monkeypatch.setattr(
            "parcellus_client.cli.invocation.Invocation.has_person", property(lambda it: not it.as_json)
        )
        monkeypatch.setattr("parcellus_client.cli.terminal.is_terminal", lambda stream: stream is sys.stdin)

    return begin


@pytest.fixture
def confirmed(server):
    """Gives a person a confirmed address. Returns it, and a function that waits for its next code."""

    def confirm(person):
        address, used = f"{person.name}@example.org", []

        def next_code():
            used.append(mailed_code(server, address, used))
            return used[-1]

        person.client.update_me(email=address)
        person.client.confirm_email(next_code())
        return address, next_code

    return confirm


@pytest.fixture
def visitor():
    return Person


@pytest.fixture
def newcomer(server):
    return Person(server.url)


@pytest.fixture
def sign_up(server, fresh_name):
    clients = []

    def sign_up(stem):
        clients.append(client := Client(server.url))
        name = client.sign_up(fresh_name(stem)).player.name
        client.update_me(auto_pass=False)
        return Person(server.url, client, name)

    yield sign_up
    for client in clients:
        client.close()


@pytest.fixture
def ann(sign_up):
    return sign_up("ann")


@pytest.fixture
def friends(ann, sign_up):
    """Starts a game of three people, in which ann is to move and QC, KC and AC fit on 9S."""

    def start():
        bob, cy = sign_up("bob"), sign_up("cy")
        game = ann.sorted_game([bob.name, cy.name])
        for person in (bob, cy):
            person.client.act(game.id, person.client.game(game.id).turn.accept())
        for person, suit in zip((ann, bob, cy), "CDH", strict=True):
            gift = [rank + suit for rank in ("9", "10", "J")]
            person.client.act(game.id, person.client.game(game.id).turn.give(gift))
        return ann.client.game(game.id), bob, cy

    return start


@pytest.fixture
def dead_url():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def pauses(monkeypatch):
    """The pauses between retries, which are noted and not sat out."""
    taken = []
    monkeypatch.setattr("parcellus_client.transport.sleep", taken.append)
    return taken


class Scripted(BaseHTTPRequestHandler):
    """Gives the next of `answers`: (status, body, headers), None to hang up, or a function that returns either."""

    def answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        answer = self.server.answers.pop(0)
        if callable(answer):
            answer = answer(self)
        if answer is None:
            return
        status, body, headers = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_GET = do_POST = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def scripted():
    """A server that misbehaves to order."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as fake:
        fake.answers, fake.requests, fake.url = [], [], f"http://127.0.0.1:{fake.server_port}"
        threading.Thread(target=fake.serve_forever, args=(0.01,), daemon=True).start()
        yield fake
        fake.shutdown()
