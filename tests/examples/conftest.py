import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.live import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    settings = {"PARCELLUS_RATE_LIMITS": "off", "PARCELLUS_WEBHOOK_ALLOW": "127.0.0.1/32"}
    with Server(tmp_path_factory.mktemp("examples") / "data", **settings) as running:
        yield running


@pytest.fixture
def env(server, tmp_path):
    """A user's shell, with the virtual environment active."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PARCELLUS_")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {**plain, "PATH": path, "PARCELLUS_URL": server.url, "XDG_CONFIG_HOME": str(tmp_path / "config")}


@pytest.fixture
def run(env, tmp_path):
    def run(*command, cwd=tmp_path):
        ran = subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=120)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout + ran.stderr

    return run
