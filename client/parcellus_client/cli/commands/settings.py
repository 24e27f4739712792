"""Commands that show and change a player's settings."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any

import click

from parcellus_client.cli import config
from parcellus_client.cli.command_kinds import Command, yes_option
from parcellus_client.cli.commands.signing_up import remind_to_confirm
from parcellus_client.cli.commands.webhooks import show_secret
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation, token_in_environment
from parcellus_client.cli.output.absence import tell_absence
from parcellus_client.cli.terminal import say, styled
from parcellus_client.cli.times import local_time, read_absence, remember_zone
from parcellus_client.player import Player

WORDS = {
    **dict.fromkeys(("on", "true", "yes"), True),
    **dict.fromkeys(("off", "false", "no"), False),
    **dict.fromkeys(("none", "null", ""), None),
}
_HOW_TO_SET = "Give a setting and its value, as in `set auto_pass off`. `parcellus me` lists the settings."


def _describe(run: Invocation, player: Player, only: Collection[str] = (), email_set: bool = False) -> None:
    """With `only`, just those settings and what follows from them."""
    remember_zone(run, player)
    if run.answered(player.raw):
        return
    away_until = player.away_until and local_time(player.away_until)
    for key, value in {"server": run.url, **player.raw, "away_until": away_until}.items():
        if key in only if only else (value is not None or key == "email") and key != "webhook_secret":
            word = {True: "on", False: "off"} if not key.startswith("email_") else {True: "yes", False: "no"}
            say(styled(f"{key:<16} ", dim=True), word[value] if isinstance(value, bool) else str(value or "none"))
    if not only or "email" in only or "notify_email" in only:
        remind_to_confirm(run, player, just_set=email_set)
    show_secret(player)


@click.command(cls=Command)
@pass_invocation
def me(run: Invocation) -> None:
    """Show your name, address and settings."""
    _describe(run, run.client.me())


def _read_pairs(words: Sequence[str]) -> dict[str, str]:
    if all("=" in word for word in words):
        pairs = [word.split("=", 1) for word in words]
    elif len(words) == 2:
        pairs = [list(words)]
    elif words[0].replace("-", "_") == "away_until" and len(words) > 2 and not any("=" in word for word in words):
        pairs = [[words[0], " ".join(words[1:])]]
    else:
        raise WrongUsage(_HOW_TO_SET)
    return {key.replace("-", "_"): value for key, value in pairs}


def _read_value(run: Invocation, key: str, text: str) -> Any:
    if key == "away_until":
        return read_absence(run, text)
    value = text if key in ("name", "language") else WORDS.get(text.lower(), text)
    return None if key in ("time_zone", "webhook_url") and value is False else value


def _help_for_set() -> str:
    settable = [(f"{it.name} {it.metadata['values']}", it.metadata["meaning"]) for it in fields(Player) if it.metadata]
    lines = [
        "Change your name, address or a setting.\n\n\b",
        *(f"{typed:<20} {meaning}" for typed, meaning in settable),
        "webhook_url URL|none, webhook_format FORMAT   see `parcellus webhook`",
        "\nSeveral at once: set auto_pass=off notify_email=on",
    ]
    return "\n".join(lines)


@click.command("set", cls=Command, help=_help_for_set())
@click.argument("words", nargs=-1, metavar="SETTING VALUE")
@click.option("--language", metavar="LANGUAGE", help="The same as `set language LANGUAGE`.")
@yes_option
@pass_invocation
def set_(run: Invocation, words: tuple[str, ...], language: str | None, yes: bool) -> None:
    typed = _read_pairs(words) | ({} if language is None else {"language": language})
    if not typed:
        raise WrongUsage(_HOW_TO_SET)
    changes = {key: _read_value(run, key, value) for key, value in typed.items()}
    if changes.get("email", "") is None and run.has_person and not yes and (old := run.client.me().confirmed_email):
        run.check_with_person(
            f"Remove {old}? You then get no mail and cannot log in by mail: lose your tokens, and you are locked out."
        )
    player = run.client.update_me(**changes)
    if "name" in changes and run.token and not token_in_environment():
        config.rename(run.url, run.token, player.name)
    _describe(run, player, only=changes if run.has_person else (), email_set="email" in changes)
    if changes.get("away_until") and not run.as_json:
        tell_absence(run, player, typed["away_until"])


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[TIME]")
@pass_invocation
def away(run: Invocation, words: tuple[str, ...]) -> None:
    """Hold your deadlines while you are away.

    TIME is 36h, 3d or a date as YYYY-MM-DD, at most 30 days ahead. `away off` ends it. A turn's first absence gives it
    its whole time again, and a later one only pauses it. Invitations are not held. A rated game or a season's waits for
    you for 30 days in all.
    """
    player = run.client.update_me(away_until=read_absence(run, " ".join(words))) if words else run.client.me()
    remember_zone(run, player)
    if not run.answered(player.raw):
        tell_absence(run, player, " ".join(words))


COMMANDS = (me, set_, away)
