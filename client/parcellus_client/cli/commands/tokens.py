"""Commands for a player's tokens and mailed links."""

import click

from parcellus_client.cli.command_kinds import Command, Group
from parcellus_client.cli.commands.logging_in import forget_player
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output.wording import player_name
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
    if not force:
        _check_way_back_in(run, token_id)
    run.client.revoke_token(token_id)
    if not run.as_json:
        say(f"Token {token_id} is revoked.")


@click.command(cls=Command)
@click.option("--force", is_flag=True, help="Even if it is your only way in.")
@pass_invocation
def logout(run: Invocation, force: bool) -> None:
    """Revoke the token that is in use here, and forget it."""
    name, current = run.client.me().name, next(token for token in run.client.tokens() if token.current)
    if not force:
        _check_way_back_in(run, current.id)
    run.client.revoke_token(current.id)
    forget_player(run, name, run.token or "")
    if not run.answered({}):
        say(f"{player_name(name)} is logged out here.")
        for line in run.ways_to_switch():
            say(line)


def _check_way_back_in(run: Invocation, token_id: str) -> None:
    held = run.client.tokens()
    only = [token.id for token in held] == [token_id]
    if not only and not (run.has_person and any(token.current and token.id == token_id for token in held)):
        return
    me = run.client.me()
    if me.confirmed_email:
        if only and me.email_confirmed and me.email_bounced:
            run.check_with_person(f"That is your only token, and mail to {me.email} has bounced. Go on?")
    elif not only:
        run.check_with_person(
            "With no confirmed address, you will need one of your other tokens to get back in. Go on?"
        )
    else:
        warning = "That is your only token, and with no confirmed address you could not log in again."
        if not run.has_person:
            raise WrongUsage(f"{warning} See --force.")
        run.check_with_person(f"{warning} Go on?")


@click.group(cls=Group)
def links() -> None:
    """Revoke the links in your mail."""


@links.command("revoke")
@pass_invocation
def revoke_links(run: Invocation) -> None:
    """Make every link and reply address mailed so far useless."""
    run.client.revoke_links()
    if not run.as_json:
        say("The links and reply addresses in your mail are revoked.")
        say("Turns that wait for you are mailed again, which can take an hour.")


COMMANDS = (logout, tokens, links)
