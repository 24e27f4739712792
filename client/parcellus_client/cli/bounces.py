"""Telling a person that mail to their address bounces, which no mail can tell them."""

import contextlib
from datetime import UTC, datetime

from parcellus_client.cli import config
from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.terminal import say
from parcellus_client.errors import ParcellusError


def warn_of_bounces(run: Invocation) -> None:
    """A list of games does not tell, so the account is read: once a day while all is well, and never for a script."""
    if not run.has_person:
        return
    mark, today = config.token_folder(run.url, run.token or "") / "mail-checked", str(datetime.now(UTC).date())
    with contextlib.suppress(OSError):
        if mark.read_text("utf-8", "replace").strip() == today:
            return
    # The list is shown, so the command has succeeded even if this fails.
    with contextlib.suppress(ParcellusError, OSError):
        me = run.client.me()
        if me.email_bounced:
            say(f"Mail to {me.email} has bounced, so none is sent there.", err=True)
            say(f"Run `{run.program}set email ADDRESS`, with it or another, and confirm the new code.", err=True)
        else:
            config.make_folder(mark.parent)
            config.write_privately(mark, today)
