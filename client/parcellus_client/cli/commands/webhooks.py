"""Commands for a player's webhook."""

import time

import click

from parcellus_client.cli.command_kinds import Group
from parcellus_client.cli.invocation import REFUSED, Invocation, pass_invocation
from parcellus_client.cli.terminal import complain, say
from parcellus_client.cli.times import local_time
from parcellus_client.player import Player

# The server gives a receiver 10 seconds.
TEST_SECONDS = 30
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 2.0


def show_secret(player: Player) -> None:
    if player.webhook_secret:
        say("Deliveries in the standard format are signed with this secret. It is shown only now.", err=True)
        say(player.webhook_secret)


@click.group(cls=Group)
def webhook() -> None:
    """Have turns and results posted to a URL."""


@webhook.command("set")
@click.argument("address", metavar="URL")
@click.option("--format", "form", metavar="FORMAT", help="standard (at first), discord, slack or ntfy.")
@pass_invocation
def set_webhook(run: Invocation, address: str, form: str | None) -> None:
    """Set the URL, and print its new secret."""
    player = run.client.set_webhook(address, form)
    if not run.answered(player.raw):
        say(f"The webhook is set, in the {player.webhook_format} format. `parcellus webhook test` tries it.", err=True)
        show_secret(player)


@webhook.command("off")
@pass_invocation
def remove_webhook(run: Invocation) -> None:
    """Remove the webhook."""
    if not run.answered(run.client.set_webhook(None).raw):
        say("You have no webhook now.")


@webhook.command("test")
@pass_invocation
def try_webhook(run: Invocation) -> None:
    """Send a test, and wait for the result."""
    earlier = {delivery.id for delivery in run.client.deliveries()}
    note = run.client.test_webhook()
    end, pause, test = time.monotonic() + TEST_SECONDS, FIRST_PAUSE, None
    while (test is None or test.state == "pending") and time.monotonic() < end:
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
        test = next((it for it in run.client.deliveries() if it.type == "test" and it.id not in earlier), test)
    if not run.answered(test.raw if test else note):
        if test is None or test.state == "pending":
            complain(f"There is no result after {TEST_SECONDS} s. See `parcellus webhook deliveries` later.")
        elif test.state == "sent":
            say("The test was delivered.")
        else:
            complain(f"The test failed: {test.error or test.state}")
    if test is None or test.state != "sent":
        raise click.exceptions.Exit(REFUSED)


@webhook.command()
@pass_invocation
def deliveries(run: Invocation) -> None:
    """List the latest deliveries, newest first."""
    page = run.client.deliveries()
    if run.answered(page.raw):
        return
    for it in page:
        tries = f"{it.attempts} {'try' if it.attempts == 1 else 'tries'}"
        say(f"{local_time(it.created_at)}  {it.type:<9}  {it.game_id or '':<10}  {it.state}, {tries}  {it.error or ''}")
    if not page:
        say("There are no deliveries yet.")
    if reason := run.client.me().webhook_off:
        say(f"The webhook is switched off: {reason.rstrip('.')}. `parcellus webhook set URL` switches it on.")


COMMANDS = (webhook,)
