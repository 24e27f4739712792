"""Commands for the browsers that get a player's notifications."""

import click

from parcellus_client.cli.command_kinds import Group
from parcellus_client.cli.invocation import Invocation, pass_invocation
from parcellus_client.cli.terminal import say
from parcellus_client.cli.times import local_time


@click.group(cls=Group, invoke_without_command=True)
@click.pass_context
def push(context: click.Context) -> None:
    """List and remove the browsers that get your notifications."""
    if context.invoked_subcommand is None:
        context.invoke(list_subscriptions)


@push.command("list")
@pass_invocation
def list_subscriptions(run: Invocation) -> None:
    """List them, oldest first."""
    page = run.client.push_subscriptions()
    if run.answered(page.raw):
        return
    for it in page:
        notes = filter(None, [it.service, it.label, it.error and f"(the last push failed: {it.error})"])
        say(f"{it.id}  {local_time(it.created_at)}  {'  '.join(notes)}")
    if not page:
        say(f"No browser gets your notifications. Turn them on at {run.client.url}/settings")


@push.command("remove")
@click.argument("subscription_id", metavar="ID")
@pass_invocation
def remove_subscription(run: Invocation, subscription_id: str) -> None:
    """Stop the notifications to one."""
    run.client.unsubscribe_from_push(subscription_id)
    if not run.answered({}):
        say(f"Subscription {subscription_id} is removed.")


COMMANDS = (push,)
