import logging

import pytest
from click.testing import CliRunner

from parcellus_service.commands.main import parcellus_server


@pytest.fixture
def command(database, tmp_path, monkeypatch, request):
    """Runs `parcellus-server` in this process, on the club's database."""
    environ = {"PARCELLUS_DATA_DIR": str(tmp_path / "data"), "PARCELLUS_DATABASE_URL": None, **database}
    # The command sets up logging, which must not outlast the test.
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    request.addfinalizer(lambda: logging.getLogger("parcellus_service").setLevel(logging.NOTSET))
    return lambda *words: CliRunner().invoke(parcellus_server, words, env=environ, catch_exceptions=False)
