import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from parcellus_service.wording.language import load_language, speaking
from tests.service.wording.made_up import ROOT, write_catalogue


@pytest.fixture(scope="session")
def extracted(tmp_path_factory):
    """The messages that `make messages` finds."""
    pot = tmp_path_factory.mktemp("messages") / "messages.pot"
    settings = [f"POT={pot}", f"BIN={Path(sys.executable).parent}"]
    subprocess.run(["make", "-s", "-o", ".venv/installed", "template", *settings], cwd=ROOT, check=True)
    with pot.open("rb") as file:
        return [message for message in read_po(file) if message.id]


@pytest.fixture(scope="session")
def made_up(extracted, tmp_path_factory):
    return load_language(write_catalogue(extracted, tmp_path_factory.mktemp("language")))


@pytest.fixture
def translated(made_up):
    with speaking(made_up):
        yield
