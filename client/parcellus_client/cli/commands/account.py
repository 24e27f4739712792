"""Commands that make a player, log in, and leave for good."""

import re
import sys

import click

from parcellus_client.address import bearer_token
from parcellus_client.cli import config, terminal
from parcellus_client.cli.command_kinds import Command, yes_option
from parcellus_client.cli.commands.logging_in import (
    forget_player,
    keep_login,
    log_in_with_code,
    mail_a_code,
    offer_login,
)
from parcellus_client.cli.commands.signing_up import ask_for_signup_code, if_name_is_mine, is_saved, remind_to_confirm
from parcellus_client.cli.invocation import REFUSED, Invocation, WrongUsage, insist, pass_invocation
from parcellus_client.cli.output.wording import player_name
from parcellus_client.cli.terminal import for_shell, say
from parcellus_client.errors import ParcellusError, Refused

# Without its dashes, only a digit tells a code from a long name.
_LIKE_A_CODE = re.compile(r"(code:\s*)?([a-z0-9]{4}(-[a-z0-9]{4}){3}|(?=.*[0-9])[a-z0-9]{16})", re.IGNORECASE)

signup_code_option = click.option("--signup-code", metavar="CODE", help="The host's code, if the server has one.")


@click.command(cls=Command)
@click.argument("name")
@click.option("--email", metavar="ADDRESS", help="For turn mail, and to log in elsewhere.")
@click.option("--bot", is_flag=True, help="The player is a program.")
@click.option("--language", metavar="LANGUAGE", help="Of your pages and mail, as a code or a name.")
@signup_code_option
@pass_invocation
def signup(
    run: Invocation, name: str, email: str | None, bot: bool, language: str | None, signup_code: str | None
) -> None:
    """Make a player and save its token."""
    config.check_writable()
    made = None
    while made is None:
        try:
            with run.advising(name_taken=[if_name_is_mine(run, name)]):
                kind = "bot" if bot else "human"
                made = run.guest.sign_up(name, email=email, kind=kind, signup_code=signup_code, language=language)
        except Refused as error:
            if error.code != "signup_code_needed" or not run.has_person:
                raise
            signup_code = ask_for_signup_code(error)
    keep_login(run, made.player, made.token)
    if not run.answered(made.raw):
        say(f"You are {player_name(made.player.name)} at {run.url}. Your token is saved in {config.path()}.")
        remind_to_confirm(run, made.player)


@click.command(cls=Command)
@click.argument("email", required=False)
@click.option("--code", metavar="CODE", help="The code that was mailed to you.")
@click.option("--token", metavar="TOKEN", help="A token that you have. With -, it is read from standard input.")
@click.option("--as", "name", metavar="NAME", help="Switch to a player whose token is saved here.")
@click.option(
    "--join/--no-join",
    default=None,
    help="With a code: whether the player who is logged in here, and has no confirmed address, brings their games "
    "along. At a terminal you are asked.",
)
@pass_invocation
def login(
    run: Invocation, email: str | None, code: str | None, token: str | None, name: str | None, join: bool | None
) -> None:
    """Log in with a code sent by mail, or with a token."""
    if sum(map(bool, (email or code, token, name))) != 1:
        raise WrongUsage("Give one of: your e-mail address, --code CODE, --token TOKEN or --as NAME.")
    if join and not (email or code):
        raise WrongUsage("--join goes with your e-mail address or --code CODE.")
    config.check_writable()
    if email and not code:
        if _LIKE_A_CODE.fullmatch(email.strip()) and not is_saved(run, email):
            code = email
        else:
            with run.advising(invalid=[] if "@" in email else _if_a_name(run, email)):
                code = mail_a_code(run, email, join)
    if email or code:
        if code:
            run.answered(log_in_with_code(run, code.strip(), join).raw)
        return
    run.token = token = _read_token(token) if token else _saved_token(run, name or "")
    player = run.client.me()
    keep_login(run, player, token)
    if not run.answered(player.raw):
        say(f"You are {player_name(player.name)} at {run.url}.")


def _if_a_name(run: Invocation, name: str) -> list[str]:
    if is_saved(run, name):
        return [f"That player's token is saved here: {run.program}login --as {for_shell(name.strip())}"]
    return [
        f"A name does not log you in. Give the address that you confirmed: {run.program}login ADDRESS",
        f"If you have none, ask the server's host for a code, and run: {run.program}login --code CODE",
    ]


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
    not_logged_in = [
        "Nothing was confirmed: the code works only where its player is logged in.",
        "Use it on the computer or in the browser where you gave the address, or add --url if this is another server.",
        f"To log in here: `{run.program}login ADDRESS`, with one that you confirmed earlier.",
        "If you have none, the server's host can let you back in.",
    ]
    try:
        player = run.client.confirm_email(code.strip())
    except Refused as error:
        if error.code in ("unauthenticated", "wrong_code"):
            to_log_in = _if_a_login_code(run, code.strip())
            with run.advising(unauthenticated=to_log_in or not_logged_in, wrong_code=to_log_in):
                raise
        if error.code != "email_taken":
            raise
        _log_in_instead(run, error)
        return
    if not run.answered(player.raw):
        # A code for the earlier address only turns its mail on again.
        say(f"{player.confirmed_email} is confirmed.")
        remind_to_confirm(run, player)


def _if_a_login_code(run: Invocation, code: str) -> list[str]:
    if run.as_json:
        return []
    run.guest.token = None
    try:
        owner = player_name(run.guest.check_login_code(code).name)
    except ParcellusError:
        return []
    return [f"That code logs in as {owner}, and is not used up. To use it: {run.program}login --code CODE"]


def _log_in_instead(run: Invocation, taken: Refused) -> None:
    run.report(taken)
    if not run.as_json:
        me = run.client.me()
        if offer_login(run, f"Log in with {me.email} now?", me.email):
            return
        say(f"To log in with it: {run.program}login {for_shell(me.email or 'ADDRESS')}", err=True)
        if not me.confirmed_email:
            say(f"Add --join to bring the games of {player_name(me.name)} along.", err=True)
    raise click.exceptions.Exit(REFUSED)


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
    forget_player(run, name, run.token or "")
    if not run.as_json:
        erased = "Your games are resigned, and your address and tokens erased."
        say(f"{player_name(name)} has left {run.url}. {erased}")
        for line in run.ways_to_switch():
            say(line)


COMMANDS = (signup, login, confirm, leave)
