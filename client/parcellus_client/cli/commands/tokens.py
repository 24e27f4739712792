"""Commands for a player's tokens and mailed links."""

import click

from parcellus_client.cli.invocation import Group, Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.terminal import say
from parcellus_client.cli.times import local_time


@click.group(cls=Group, invoke_without_command=True)
@click.pass_context
def tokens(context: click.Context) -> None:
    """List, make and revoke your tokens."""
    if context.invoked_subcommand is None:
        context.invoke(list_tokens)


@tokens.command("list")
@pass_invocation
def list_tokens(run: Invocation) -> None:
    """List your tokens."""
    page = run.client.tokens()
    if not run.answered(page.raw):
        for token in page:
            notes = filter(None, [token.label, "(in use here)" if token.current else None])
            say(f"{token.id}  {local_time(token.created_at)}  {' '.join(notes)}")


@tokens.command("new")
@click.argument("label", required=False)
@pass_invocation
def new_token(run: Invocation, label: str | None) -> None:
    """Make a token for another machine or a bot, and print it."""
    token = run.client.create_token(label)
    if not run.answered(token.raw):
        say(f"This is token {token.id}. It is shown only now.", err=True)
        say(token.token or "")


@tokens.command("revoke")
@click.argument("token_id", metavar="ID")
@click.option("--force", is_flag=True, help="Even if it is your only way in.")
@pass_invocation
def revoke_token(run: Invocation, token_id: str, force: bool) -> None:
    """Make a token useless."""
    if not force and [token.id for token in run.client.tokens()] == [token_id] and not run.client.me().email_confirmed:
        raise WrongUsage(
            "That is your only token, and with no confirmed address you could not log in again. See --force."
        )
    run.client.revoke_token(token_id)
    if not run.as_json:
        say(f"Token {token_id} is revoked.")


@click.group(cls=Group)
def links() -> None:
    """Revoke the links in your mail."""


@links.command("revoke")
@pass_invocation
def revoke_links(run: Invocation) -> None:
    """Make every link and reply address mailed so far useless."""
    run.client.revoke_links()
    if not run.as_json:
        say("The links and reply addresses in your mail are revoked. Turns that wait for you are mailed again.")


COMMANDS = (tokens, links)
