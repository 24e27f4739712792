"""Commands that make a player, log in, and leave for good."""

import shutil
import sys

import click

from parcellus_client.address import bearer_token
from parcellus_client.cli import config, terminal
from parcellus_client.cli.invocation import (
    Command,
    Invocation,
    WrongUsage,
    insist,
    pass_invocation,
    token_in_environment,
    yes_option,
)
from parcellus_client.cli.output.wording import player_name
from parcellus_client.cli.terminal import say
from parcellus_client.cli.times import remember_zone
from parcellus_client.errors import ParcellusError, Refused
from parcellus_client.player import Player

signup_code_option = click.option("--signup-code", metavar="CODE", help="The host's code, if the server has one.")


def keep_login(run: Invocation, player: Player, token: str) -> None:
    """Save a token and use it from now on. Tokens saved before stay in the file."""
    try:
        former = config.load().logins(run.url)[:1]
        config.save_login(run.url, config.SavedLogin(player.name, token))
    except config.ConfigError as error:
        raise config.ConfigError(f"{error}\nKeep your token yourself: PARCELLUS_TOKEN={token}") from error
    run.token = token
    remember_zone(run, player)
    if run.as_json:
        return
    if former and former[0].name != player.name:
        other = player_name(former[0].name)
        say(f"The token of {other} is still saved. `parcellus login --as NAME` switches.", err=True)
    if token_in_environment() not in ("", token):
        say("PARCELLUS_TOKEN is set, and is used in place of the saved token until you unset it.", err=True)


def remind_to_confirm(player: Player) -> None:
    if player.email_bounced:
        say(f"Mail to {player.email} has bounced, so none is sent there.")
        say("Run `parcellus set email ADDRESS`, with it or another, then `parcellus confirm CODE` with the new code.")
    elif player.email_stopped:
        say("You have unsubscribed. For mail again: `parcellus set notify_email on`, then `parcellus confirm CODE`.")
    elif player.email and not player.email_confirmed:
        say(f"To get turn mail, run `parcellus confirm CODE` with the code that was mailed to {player.email}.")


@click.command(cls=Command)
@click.argument("name")
@click.option("--email", metavar="ADDRESS", help="For turn mail, and to log in elsewhere.")
@click.option("--bot", is_flag=True, help="The player is a program.")
@signup_code_option
@pass_invocation
def signup(run: Invocation, name: str, email: str | None, bot: bool, signup_code: str | None) -> None:
    """Make a player and save its token."""
    config.check_writable()
    made = run.guest.sign_up(name, email=email, kind="bot" if bot else "human", signup_code=signup_code)
    keep_login(run, made.player, made.token)
    if not run.answered(made.raw):
        say(f"You are {player_name(made.player.name)} at {run.url}. Your token is saved in {config.path()}.")
        remind_to_confirm(made.player)


@click.command(cls=Command)
@click.argument("email", required=False)
@click.option("--code", metavar="CODE", help="The code that was mailed to you.")
@click.option("--token", metavar="TOKEN", help="A token that you have. With -, it is read from standard input.")
@click.option("--as", "name", metavar="NAME", help="Switch to a player whose token is saved here.")
@pass_invocation
def login(run: Invocation, email: str | None, code: str | None, token: str | None, name: str | None) -> None:
    """Log in with a code sent by mail, or with a token."""
    if sum(map(bool, (email or code, token, name))) != 1:
        raise WrongUsage("Give one of: your e-mail address, --code CODE, --token TOKEN or --as NAME.")
    config.check_writable()
    if email and not code:
        code = _mail_a_code(run, email)
        if not code:
            return
    if code:
        made = run.guest.log_in(code.strip())
        player, token, raw = made.player, made.token, made.raw
    else:
        run.token = token = _read_token(token) if token else _saved_token(run, name or "")
        player = run.client.me()
        raw = player.raw
    keep_login(run, player, token)
    if not run.answered(raw):
        say(f"You are {player_name(player.name)} at {run.url}.")


def _mail_a_code(run: Invocation, email: str) -> str | None:
    if run.answered(run.guest.request_login_code(email)):
        return None
    say(f"If {email} is a player's confirmed address, a code is on its way to it.")
    try:
        # In a script, nothing may ever come on standard input.
        code = terminal.ask("Code: ") if terminal.is_terminal(sys.stdin) else None
    except EOFError:
        code = None
    if not code:
        say(f"When it is there, run: parcellus login --url {run.url} --code CODE")
    return code


def _read_token(given: str) -> str:
    try:
        return bearer_token(sys.stdin.readline() if given == "-" else given)
    except ValueError as error:
        raise WrongUsage(f"--token: {error}") from error


def _saved_token(run: Invocation, name: str) -> str:
    logins = config.load().logins(run.url)
    for saved in logins:
        if saved.name.casefold() == name.strip().casefold():
            return saved.token
    names = ", ".join(dict.fromkeys(saved.name for saved in logins)) or "nobody"
    raise WrongUsage(f"No token of {name} is saved for {run.url}. Saved: {names}.")


@click.command(cls=Command)
@click.argument("code")
@pass_invocation
def confirm(run: Invocation, code: str) -> None:
    """Confirm your address with the code that was mailed to it."""
    player = run.client.confirm_email(code.strip())
    if not run.answered(player.raw):
        say(f"{player.email} is confirmed.")


@click.command(cls=Command)
@yes_option
@pass_invocation
def leave(run: Invocation, yes: bool) -> None:
    """Resign your games and erase your player, for good."""
    if run.game_id:
        raise WrongUsage("`leave` erases your player. To give up one game, use `parcellus resign`.")
    if not yes and not terminal.is_terminal(sys.stdin):
        raise WrongUsage("This resigns your games and erases your player for good. If you mean that, add --yes.")
    name = run.client.me().name
    if not yes:
        insist(f"Resign all games of {player_name(name)} at {run.url}, and erase that player for good?")
    run.client.leave()
    saved = config.load().logins(run.url)
    gone = {old.token for old in saved if old.token == run.token or (old.name == name and _is_dead(run, old.token))}
    if gone:
        config.remove_logins(run.url, gone)
    for token in {run.token or "", *gone}:
        shutil.rmtree(config.token_folder(run.url, token), ignore_errors=True)
    if not run.as_json:
        erased = "Your games are resigned, and your address and tokens erased."
        say(f"{player_name(name)} has left {run.url}. {erased}")
        if any(old.token not in gone for old in saved):
            say("Other players' tokens are still saved. `parcellus login --as NAME` switches to one.")


def _is_dead(run: Invocation, token: str) -> bool:
    """A saved name may be out of date, so it alone is no reason to drop a token."""
    run.guest.token = token
    try:
        run.guest.me()
    except ParcellusError as error:
        return isinstance(error, Refused) and error.code == "unauthenticated"
    return False


COMMANDS = (signup, login, confirm, leave)
