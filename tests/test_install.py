"""The built packages work away from the checkout. These tests need a package index, so they run only in CI."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.live import Server
from tests.support.needs import missing

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def install(tmp_path):
    if not os.environ.get("CI"):
        missing("a package index: set CI=true")

    def installed(project):
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path / "dist", project)
        run(sys.executable, "-m", "venv", tmp_path / "venv")
        (wheel,) = (tmp_path / "dist").iterdir()
        run(tmp_path / "venv/bin/pip", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel)
        return tmp_path / "venv/bin"

    return installed


def play_a_game(programs, server, folder):
    def parcellus(*arguments):
        environ = {"PARCELLUS_URL": server.url, "HOME": str(folder)}
        return json.loads(run(programs / "parcellus", *arguments, "--json", env=environ, cwd=folder))

    parcellus("signup", "ann")
    game = parcellus("new", "house:easy", "house:medium", "--rule", "target=3")
    while turn := game["you"]["turn"]:
        action = turn["actions"][0]
        game = parcellus(action["type"], *action.get("cards", [action["card"]] if "card" in action else []))
    return game["status"]


def test_the_wheel_serves_and_plays(install, tmp_path):
    programs = install(ROOT)
    with Server(tmp_path / "data", command=[programs / "parcellus-server"]) as server:
        assert play_a_game(programs, server, tmp_path) == "finished"


def test_the_client_installs_alone_without_flask(install, server, tmp_path):
    programs = install(ROOT / "client")
    assert "flask" not in run(programs / "pip", "freeze").lower()
    assert play_a_game(programs, server, tmp_path) == "finished"
