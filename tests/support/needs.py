"""What some tests need and a machine may lack."""

import os
from pathlib import Path

import pytest


def missing(what):
    """Skips, but fails under `.ci/run`, which has installed everything."""
    (pytest.fail if os.environ.get("PARCELLUS_TEST_STRICT") else pytest.skip)(f"needs {what}")


def not_quick():
    """Called by whatever starts or uses another program, so that `make quick` needs no list of tests."""
    if os.environ.get("PARCELLUS_TEST_QUICK"):
        pytest.skip("needs another process: run `make test`")


def public_mail(pattern):
    """Other projects' test mail. It is read in place and never copied, so even `.ci/run` may be without it."""
    if not (folder := os.environ.get("PARCELLUS_TEST_MAIL")):
        pytest.skip("needs other projects' test mail: set PARCELLUS_TEST_MAIL to its folder")
    found = sorted(Path(folder).glob(pattern))
    assert found, f"PARCELLUS_TEST_MAIL is {folder}, which has no {pattern}"
    return found
