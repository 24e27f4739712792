"""What all commands share: the server and token to use, and how a refusal is told."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from parcellus_client.address import DEFAULT_URL, bearer_token, server_url
from parcellus_client.cli import config, field_faults, terminal
from parcellus_client.cli.shown_turns import ShownTurns
from parcellus_client.errors import Refused
from parcellus_client.rematch import Rematch

if TYPE_CHECKING:
    from parcellus_client.client import Client

REFUSED, WRONG_USAGE, NOT_REACHED, INTERRUPTED = 1, 2, 3, 130
_AS_GUEST = ("accept", "decline", "show", "table")
_FOR_ONLOOKERS = ("show", "log", "watch", "replay")


class WrongUsage(click.ClickException):
    exit_code = WRONG_USAGE


class SaidNo(click.exceptions.Exit):
    """It ends a command, but not a game at the prompt."""


class Invocation:
    """One run of the command."""

    def __init__(self) -> None:
        self.as_json = False
        self.game_id: str | None = None
        self.given_url: str | None = None
        # A word with no `--game` before it, which was taken for a game's id.
        self.bare_game_id: str | None = None
        # The game that the command chose by itself: its id, and who plays in it.
        self.picked: tuple[str, str] | None = None
        # Of the command that runs. It is kept since a refusal is reported once click has left it.
        self.context: click.Context | None = None
        # By game, the last message that this run has shown.
        self.heard: dict[str, int] = {}
        # By game, its rematch as this run last showed it.
        self.rematches: dict[str, Rematch] = {}
        self._advice: dict[Refused, Sequence[str]] = {}

    @cached_property
    def url(self) -> str:
        given = self.given_url or os.environ.get("PARCELLUS_URL")
        if not given:
            return config.load().url or DEFAULT_URL
        try:
            return server_url(given)
        except ValueError as error:
            raise WrongUsage(f"{'--url' if self.given_url else 'PARCELLUS_URL'}: {error}") from error

    @cached_property
    def token(self) -> str | None:
        if given := token_in_environment():
            try:
                return bearer_token(given)
            except ValueError as error:
                raise WrongUsage(f"PARCELLUS_TOKEN: {error}") from error
        saved = config.load()
        logins = saved.logins(self.url)
        return logins[0].token if logins and self.url not in saved.left else None

    @cached_property
    def guest(self) -> "Client":
        """A client with no token, for the calls that are open to all."""
        from parcellus_client.client import Client

        return click.get_current_context().find_root().with_resource(Client(self.url))

    @property
    def client(self) -> "Client":
        """The client with my token. With none, the server is still asked: it may be down, which matters more."""
        self.guest.token = self.token
        return self.guest

    @cached_property
    def shown(self) -> ShownTurns:
        return ShownTurns(self.url, self.token or "")

    @property
    def program(self) -> str:
        """What must be typed before a command for this server."""
        with contextlib.suppress(WrongUsage, config.ConfigError):
            if Invocation().url == self.url:
                return "parcellus "
        return f"parcellus --url {terminal.for_shell(self.url)} "

    def hint(self, game_id: str, *, exact: bool = False) -> str:
        """What must be typed before a command for this game."""
        return f"{self.program}--game {terminal.for_shell(game_id)} " if self.game_id or exact else self.program

    def ways_to_switch(self) -> list[str]:
        """A line for each saved player whose token is not in use."""
        if token_in_environment():
            return []
        names = dict.fromkeys(saved.name for saved in config.load().logins(self.url) if saved.token != self.token)
        commands = [f"    {self.program}login --as {terminal.for_shell(name)}" for name in names]
        return ["To switch to a player whose token is saved here:", *commands] if commands else []

    @property
    def has_person(self) -> bool:
        """A script that is run from a terminal still has it for input, so the output counts too."""
        return not self.as_json and terminal.is_terminal(sys.stdin) and terminal.is_terminal(sys.stdout)

    def check_with_person(self, question: str) -> None:
        """Go on after a yes, or if there is nobody to ask."""
        if self.has_person:
            insist(question)

    def check_for_good(self, question: str) -> None:
        """For what cannot be undone, which is asked about even if the output is not a terminal."""
        if terminal.is_terminal(sys.stdin):
            insist(question)

    @contextlib.contextmanager
    def advising(self, **by_code: Sequence[str]) -> Iterator[None]:
        """What to do next, for when a refusal with that code is reported."""
        try:
            yield
        except Refused as error:
            self._advice.setdefault(error, by_code.get(error.code, ()))
            raise

    def answered(self, raw: Mapping[str, Any]) -> bool:
        """Print the API's answer if `--json` was given, and say whether it was."""
        if self.as_json:
            terminal.say_json(raw)
        return self.as_json

    def report(self, refusal: Refused, advice: Sequence[str] = ()) -> None:
        if not self.answered(refusal.raw):
            lines = list(self._explain(refusal))
            if self.picked and not any(self.picked[0] in line for line in lines):
                lines.append("This is about game {} ({}).".format(*self.picked))
            for line in lines:
                terminal.complain(terminal.with_our_quotes(line))
            # Not wrapped, since a command must stay whole to be copied.
            switching = self.ways_to_switch() if refusal.code == "unauthenticated" else []
            for line in [*advice, *self._advice.get(refusal, ()), *switching]:
                terminal.say(line, err=True)

    def _explain(self, refusal: Refused) -> Iterator[str]:
        if refusal.code == "unauthenticated":
            source = "The token in PARCELLUS_TOKEN" if self.token == token_in_environment() else "Your token"
            yield f"{source} is not valid at {self.url}." if self.token else f"You are not logged in at {self.url}."
            if not self._advice.get(refusal):
                yield "Run `parcellus signup NAME`, or `parcellus login EMAIL` if you have played there before."
            return
        if refusal.code == "invalid" and refusal.errors:
            yield from field_faults.as_typed(refusal.errors, self.context)
            return
        yield str(refusal)
        if refusal.code == "signup_code_needed" and self.context and "signup_code" in self.context.params:
            yield "Give it with --signup-code CODE."
        if refusal.code == "not_found" and self.bare_game_id:
            yield f"{self.bare_game_id[:40]!r} was read as a game's id. `parcellus games` lists yours."
            if self.context and self.context.command.name in _FOR_ONLOOKERS:
                yield "`parcellus season show` lists a season's games, and takes a season's id."
        if refusal.code == "not_found" and self.game_id and self.context and self.context.command.name in _AS_GUEST:
            yield "If you were invited to it, that seat may have gone to someone else."
            yield "If you gave up a seat from the lobby or a link, `join` takes a free one by the game's id or link."
        for field, message in field_faults.by_field(refusal.errors):
            if message not in str(refusal):
                yield f"  {field}: {message}"
        if refusal.retry_after and "Try again in" not in str(refusal):
            yield f"Try again in {refusal.retry_after:.0f} s."


pass_invocation = click.make_pass_decorator(Invocation, ensure=True)


def insist(question: str) -> None:
    """Go on only after a yes."""
    if not terminal.agrees(question):
        terminal.say("Nothing was done.", err=True)
        raise SaidNo(REFUSED)


def token_in_environment() -> str:
    return os.environ.get("PARCELLUS_TOKEN", "").strip()


def refusal(status: int, code: str, detail: str) -> Refused:
    """A refusal that is plain from the server's answers, in the server's own shape."""
    return Refused({"status": status, "code": code, "detail": detail})
