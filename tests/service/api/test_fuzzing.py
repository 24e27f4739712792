"""schemathesis, with every check, against a live server. FUZZING_EXAMPLES and FUZZING_SEED make a longer search."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.club import Club


@pytest.fixture
def unicode_tables(cache, tmp_path):
    """Hypothesis takes seconds to work these out in a new folder. Nothing else is kept from run to run."""
    kept, used = cache.mkdir("unicode_data"), tmp_path / ".hypothesis" / "unicode_data"
    shutil.copytree(kept, used)
    yield
    shutil.copytree(used, kept, dirs_exist_ok=True)


def test_schemathesis_finds_nothing(server, tmp_path, unicode_tables):
    club = Club(url=server.url)
    me = club.join("fuzzer")
    running, finished = (me.start("house:easy", "house:medium", rules={"target": target}) for target in (500, 1))
    seq = me.send(running, me.turn(running)["actions"][0]).ok["seq"]
    club.play_out([me], finished)
    (token,) = me.get("/v1/me/tokens").ok["tokens"]

    hooks = Path(__file__).with_name("fuzzing_hooks.py")
    env = {**os.environ, "SCHEMATHESIS_HOOKS": str(hooks), "FUZZING_TOKEN_ID": token["id"]}
    env.update(FUZZING_URL=server.url, FUZZING_TOKEN=me.token, FUZZING_GAME_IDS=f"{running} {finished}")
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.yaml"),
        *("--header", f"Authorization: Bearer {me.token}", "--checks", "all", "--no-color"),
        *("--seed", env.get("FUZZING_SEED", "1"), "--max-examples", env.get("FUZZING_EXAMPLES", "20")),
    ]

    def fuzz(*selection):
        ran = subprocess.run([*command, *selection], env=env, cwd=tmp_path, capture_output=True, text=True, timeout=900)
        print(ran.stdout, ran.stderr)
        assert ran.returncode == 0
        return ran.stdout

    assert "401 Unauthorized" not in fuzz("--exclude-operation-id", "delete_me")
    assert me.game(running)["seq"] > seq, "the run never made a move"
    # Last, since it takes the token with it.
    fuzz("--include-operation-id", "delete_me", "--phases", "coverage")
    assert server.faults == []
