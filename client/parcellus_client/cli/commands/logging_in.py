"""Becoming a player on this machine, in the ways that several commands share. A guest may bring their games along."""

import contextlib
import shutil
import sys

from parcellus_client.cli import config, terminal
from parcellus_client.cli.invocation import Invocation, token_in_environment
from parcellus_client.cli.output.wording import player_name
from parcellus_client.cli.terminal import for_shell, prose, say
from parcellus_client.cli.times import remember_zone
from parcellus_client.errors import ParcellusError, Refused
from parcellus_client.player import Login, Player


def keep_login(run: Invocation, player: Player, token: str, *, former_is_gone: bool = False) -> None:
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
    if former and former[0].name != player.name and not former_is_gone:
        say(f"The token of {player_name(former[0].name)} is still saved. To switch:", err=True)
        say(f"    {run.program}login --as {for_shell(former[0].name)}", err=True)
    if token_in_environment() not in ("", token):
        say("PARCELLUS_TOKEN is set, and is used in place of the saved token until you unset it.", err=True)


def forget_player(run: Invocation, name: str, token: str) -> None:
    """Drop all that is saved of a player whose tokens have ended."""
    saved = config.load().logins(run.url)
    gone = {old.token for old in saved if old.token == token or (old.name == name and _is_dead(run, old.token))}
    if gone:
        config.remove_logins(run.url, gone)
    for each in {token, *gone}:
        shutil.rmtree(config.token_folder(run.url, each), ignore_errors=True)


def _is_dead(run: Invocation, token: str) -> bool:
    """A saved name may be out of date, so it alone is no reason to drop a token."""
    run.guest.token = token
    try:
        run.guest.me()
    except ParcellusError as error:
        return isinstance(error, Refused) and error.code == "unauthenticated"
    return False


def _rename_saved(run: Invocation, player: Player) -> None:
    """The player has taken the guest's name, and may have older tokens here under the one before."""
    for saved in config.load().logins(run.url):
        if saved.name != player.name:
            run.guest.token = saved.token
            with contextlib.suppress(ParcellusError):
                if run.guest.me().id == player.id:
                    config.rename(run.url, saved.token, player.name)


def mail_a_code(run: Invocation, email: str, join: bool | None = None) -> str | None:
    """The code, if it is typed here and now."""
    answer = run.guest.request_login_code(email)
    if run.answered(answer):
        return None
    flag = "" if join is None else " --join" if join else " --no-join"
    later = f"parcellus login --url {for_shell(run.url)} --code CODE{flag}"
    if answer.get("limited"):
        prose(answer["detail"])
        say(f"If you have a code, run: {later}")
        return None
    say(f"If {email} is a player's confirmed address, a code is on its way to it.")
    prose("If you have only been invited at that address so far, none comes: answer the invitation instead.")
    say("Or, if you are logged in here as a guest, this picks the invitation up:")
    say(f"    {run.program}set email {for_shell(email)}")
    say(f"    {run.program}confirm CODE")
    try:
        # In a script, nothing may ever come on standard input.
        code = terminal.ask("Code: ") if terminal.is_terminal(sys.stdin) else None
    except EOFError:
        code = None
    if not code:
        say(f"When it is there, run: {later}")
    return code


def log_in_with_code(run: Invocation, code: str, join: bool | None = None) -> Login:
    """With `join` left open, a person is asked, and a script's guest keeps their games."""
    guest = _guest(run, join)
    former_token = run.token if guest else None
    retry = [
        f"To try again: `{run.program}login --code CODE`. For a new code: `{run.program}login ADDRESS`.",
        f"A code that confirms an address goes to `{run.program}confirm CODE`.",
    ]
    without = [f"The code is not used up. To log in without the games: `{run.program}login --code CODE --no-join`."]
    with run.advising(wrong_code=retry, already_seated=without):
        wanted = guest is not None and (join or (join is None and run.has_person and _wants_to_join(run, guest, code)))
        made, joined = _trade(run, code, join=bool(wanted), may_ask=join is None)
    left = guest if guest and (guest.id is None or guest.id != made.player.id) else None
    keep_login(run, made.player, made.token, former_is_gone=bool(left and joined))
    if left and joined:
        forget_player(run, left.name, former_token or "")
        if left.name == made.player.name:
            _rename_saved(run, made.player)
    if not run.as_json:
        say(f"You are {player_name(made.player.name)} at {run.url}.")
        if left and joined and left.name == made.player.name:
            say("You keep that name, and the games that you had as a guest.")
        elif left and joined:
            say(f"The games of {player_name(left.name)} are yours now.")
        elif left:
            say(f"{player_name(left.name)} keeps their games, and has no confirmed address to log in with.", err=True)
            say("To bring the games along later, switch to that player and log in again, with --join.", err=True)
        elif join:
            say("No guest was logged in here, so no games were brought along.", err=True)
    return made


def _guest(run: Invocation, join: bool | None) -> Player | None:
    """Whoever is logged in, if they have no confirmed address, and have games or are to join in any case."""
    if not (join or (token_in_environment() == "" and run.token) or run.has_person):
        return None
    try:
        player = run.client.me()
        return player if not player.confirmed_email and (join or run.client.games(limit=1)) else None
    except Refused as error:
        if join and error.code != "unauthenticated":
            raise
        return None


def _wants_to_join(run: Invocation, guest: Player, code: str) -> bool:
    # An older server gives no ids, and cannot join players.
    if guest.id is None or (owner := run.guest.check_login_code(code)).id == guest.id:
        return False
    here, there = player_name(guest.name), player_name(owner.name)
    prose(f"You have games here as {here}. This code logs you in as {there}.", names=[guest.name, owner.name])
    say(f"With yes, {there} gets those games for good, and the two are one player from then on.")
    say(f"With no, they stay with {here}.")
    return terminal.agrees(f"Bring the games of {here} along to {there}?")


def _trade(run: Invocation, code: str, *, join: bool, may_ask: bool) -> tuple[Login, bool]:
    if not join:
        run.guest.token = None
        return run.guest.log_in(code), False
    try:
        return run.client.log_in(code, join=True), True
    except Refused as error:
        if not may_ask or error.code not in ("already_seated", "rate_limited"):
            raise
        run.report(error)
    run.check_with_person("Log in without the games?")
    return run.guest.log_in(code), False


def offer_login(run: Invocation, question: str, email: str | None = None) -> Player | None:
    """The player, if a person says yes and goes through with it."""
    if run.has_person and terminal.agrees(question):
        with contextlib.suppress(EOFError):
            if (email := email or terminal.ask("Your e-mail address: ")) and (code := mail_a_code(run, email)):
                return log_in_with_code(run, code).player
    return None
