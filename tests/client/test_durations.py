"""A length of time means the same by mail and to the command."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from parcellus_client.__main__ import parcellus
from parcellus_client.cli.invocation import Invocation
from parcellus_client.durations import MissingUnit, UnreadableDuration, read_duration
from parcellus_service.mail.reading.commands import Away
from tests.service.mail.reading.replies import text

SPELLINGS = {
    timedelta(seconds=90): "90s|90 secs|90 seconds",
    timedelta(minutes=10): "10 min|10mins|10 minutes",
    timedelta(hours=1): "1h|1 hr|an hour|one hour|3600s",
    timedelta(hours=36): "36h|36 H|36hrs|36 hours",
    timedelta(days=3): "3d|3 days|three days|for 3 days|３ｄ|٣d",
    timedelta(weeks=2): "2w|2 weeks|2wks|Two Weeks|for two weeks|14d",
}
UNREADABLE = "1 month|1mo|3 months|a month|1y|1.5d|-1d|1d 2h|2 weeks ago|a second|and|d|soon"


class Sent(Exception):
    """Stops a command at its request."""


@pytest.fixture
def sent(monkeypatch):
    """The one value that a command would send, or None if it refuses."""

    def stop(*_, turn_seconds=None, away_until=None, **__):
        raise Sent(away_until - datetime.now(UTC) if away_until else timedelta(seconds=turn_seconds))

    def run(*words):
        result = CliRunner().invoke(parcellus, words)
        return None if result.exit_code == 2 else result.exception.args[0]

    monkeypatch.setattr(Invocation, "client", SimpleNamespace(update_me=stop, create_game=stop))
    return run


def by_each_command(sent, typed):
    return [
        sent("away", "--", *typed.split()),
        sent("set", "--", "away_until", *typed.split()),
        sent("set", f"away_until={typed}"),
        sent("new", "open", "open", "--turn-time", typed),
    ]


@pytest.mark.parametrize(
    ("span", "typed"), [(span, typed) for span in SPELLINGS for typed in SPELLINGS[span].split("|")]
)
def test_every_channel_reads_the_same_length(sent, span, typed):
    assert text(f"away {typed}") == Away(span)
    assert [found.total_seconds() for found in by_each_command(sent, typed)] == pytest.approx(
        [span.total_seconds()] * 4, abs=5
    )


@pytest.mark.parametrize("typed", UNREADABLE.split("|"))
def test_no_channel_guesses(sent, typed):
    assert not isinstance(text(f"away {typed}"), Away)
    assert by_each_command(sent, typed) == [None] * 4


def test_m_is_minutes_to_the_command_but_could_be_months_in_a_letter(sent):
    assert sent("new", "open", "open", "--turn-time", "1m") == timedelta(minutes=1)
    assert text("away 1m").doubt == "away_length"


def test_only_a_turn_time_may_be_bare_seconds(sent):
    assert by_each_command(sent, "90") == [None, None, None, timedelta(seconds=90)]
    assert text("away 90").doubt == "away_length"


def test_a_length_too_great_for_a_date_is_refused(sent):
    assert sent("away", "9" * 12 + "w") is None
    assert text("away " + "9" * 12 + "w").doubt == "away_length"


def test_errors_carry_what_was_read():
    with pytest.raises(MissingUnit) as bare:
        read_duration("7")
    with pytest.raises(UnreadableDuration) as unreadable:
        read_duration("1 month")
    assert (bare.value.count, unreadable.value.text) == (7, "1 month")
