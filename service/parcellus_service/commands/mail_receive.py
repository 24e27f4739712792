"""`mail receive`: the end of a pipe from Postfix or procmail."""

import os
import sys
from typing import NoReturn

import click

from ..mail.inbound.arrival import arrive
from ..mail.replies.handler import MAX_BYTES, TryLater
from ..notices.failures import whereabouts
from ..settings import CannotStart
from .database import existing_store

# EX_TEMPFAIL. A mail server takes almost any other failure as final, and the reply would be lost.
TRY_AGAIN = 75


class Piped(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            _put_off(error.format_message())


@click.command(cls=Piped)
@click.option("--sender", metavar="ADDRESS", help="The envelope sender; empty for a bounce. [default: $SENDER]")
@click.option(
    "--recipient",
    "recipients",
    metavar="ADDRESS",
    multiple=True,
    help="The envelope recipient. [default: $ORIGINAL_RECIPIENT and $RECIPIENT]",
)
def receive(sender: str | None, recipients: tuple[str, ...]) -> None:
    """Take one message from standard input.

    Exits 0 when it is dealt with, and 75 when the mail server should try again. Works while the server runs.
    """
    # Not click's `envvar`, for which an empty sender would be no sender.
    sender = os.environ.get("SENDER") if sender is None else sender
    recipients = recipients or tuple(filter(None, map(os.environ.get, ("ORIGINAL_RECIPIENT", "RECIPIENT"))))
    try:
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
        while sys.stdin.buffer.read(1 << 20):
            pass  # A pipe that closes early is a failure to the program that writes to it.
        receipt = arrive(existing_store(), "the pipe", raw, recipients, "" if sender == "<>" else sender)
    except CannotStart as error:
        _put_off(str(error))
    except TryLater:
        _put_off("The database or the disk cannot be used.")
    except (Exception, KeyboardInterrupt) as error:
        _put_off(f"Failed with {whereabouts(error)}.")
    click.echo(receipt.value)


def _put_off(reason: str) -> NoReturn:
    click.echo(f"Try again later: {reason}", err=True)
    sys.exit(TRY_AGAIN)
