"""The built packages work away from the checkout. These tests need a package index, so they run only in CI."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.live import Server
from tests.support.needs import missing, not_quick

ROOT = Path(__file__).parents[1]


GAME_OF_BOTS = """
import importlib, pkgutil
import parcellus_engine

for module in pkgutil.walk_packages(parcellus_engine.__path__, "parcellus_engine."):
    if module.name != "parcellus_engine.pettingzoo":
        importlib.import_module(module.name)

sim = parcellus_engine.Simulation.new(seed=0)
while sim.winner is None:
    seat = sim.to_act[0]
    sim = sim.apply(seat, sim.house_action("master", seat))
print(sim.game.status)
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(programs, *arguments):
    """Ours, as putting one into each new environment takes seconds."""
    return run(sys.executable, "-m", "pip", "--python", programs / "python", *arguments)


@pytest.fixture
def install(tmp_path):
    not_quick()
    if not os.environ.get("CI"):
        missing("a package index: set CI=true")

    def installed(project):
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path / "dist", project)
        run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
        (wheel,) = (tmp_path / "dist").iterdir()
        pip(tmp_path / "venv/bin", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel)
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
    assert "flask" not in pip(programs, "freeze").lower()
    assert play_a_game(programs, server, tmp_path) == "finished"


def test_the_engine_installs_alone_and_plays(install, tmp_path):
    programs = install(ROOT / "engine")
    assert [package["name"] for package in json.loads(pip(programs, "list", "--format=json"))] == ["parcellus-engine"]
    assert run(programs / "python", "-I", "-c", GAME_OF_BOTS, cwd=tmp_path) == "finished\n"
