"""Our kinds of click command: the options that they all take, and how a failure ends."""

import copy
import re
from typing import Any

import click

from parcellus_client.cards import CardError
from parcellus_client.cli import config, terminal
from parcellus_client.cli.invocation import INTERRUPTED, NOT_REACHED, REFUSED, WRONG_USAGE, Invocation, WrongUsage
from parcellus_client.errors import NotReached, Refused

# They refuse `A --game B`. The others go on with A, since scripts may rely on that.
_ONE_GAME_ONLY = ("hint", "review")

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def also_called(command: click.Command, name: str) -> click.Command:
    other = copy.copy(command)
    other.name, other.hidden = name, True
    return other


def keep(context: click.Context, parameter: click.Parameter, value: object) -> None:
    """Store a common option, wherever on the command line it stood."""
    if value == "":
        raise click.BadParameter("it is empty.")
    if value and isinstance(parameter, click.Argument):
        check_named_once(context, str(value))
    if value:
        setattr(context.ensure_object(Invocation), str(parameter.name).removesuffix("_argument"), value)
    if value and isinstance(parameter, click.Argument):
        context.ensure_object(Invocation).bare_game_id = str(value)


def check_named_once(context: click.Context, bare: str) -> None:
    """For a game that is named with no `--game` before it."""
    given = context.ensure_object(Invocation).game_id
    if given in (None, bare):
        return
    if context.command.name in _ONE_GAME_ONLY:
        raise WrongUsage("Two games are named, one of them with --game. Give only one of the two.")
    terminal.say(f"Two games are named, so --game {given} is ignored.", err=True)


# Lets `show ID` mean `show --game ID`.
game_argument = click.argument("game_id_argument", metavar="[GAME]", required=False, expose_value=False, callback=keep)


class Command(click.Command):
    """A command that takes the common options."""

    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        shared: dict[str, Any] = {"expose_value": False, "callback": keep}
        self.params += [
            click.Option(
                ["--game", "-g", "game_id"], metavar="ID", help="The game, if several could be meant.", **shared
            ),
            click.Option(
                ["--url", "given_url"], metavar="URL", help="The server, in place of PARCELLUS_URL.", **shared
            ),
            click.Option(
                ["--json", "as_json"], is_flag=True, help="Print the API's answer and nothing else.", **shared
            ),
        ]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        dashed = any(re.match("-[^-].", word) for word in args)
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            takes_words = any(isinstance(parameter, click.Argument) for parameter in self.params)
            if not (dashed and takes_words) or error.option_name.startswith("--"):
                raise
            advice = "For a name or text that starts with a dash, put the options first, then --, and then that."
            raise click.UsageError(f"{error.format_message()} {advice}", ctx) from error

    def invoke(self, ctx: click.Context) -> Any:
        ctx.ensure_object(Invocation).context = ctx
        return super().invoke(ctx)


class Group(Command, click.Group):
    """Lists its commands in the order added, and turns each failure into one message and an exit status."""

    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        run = ctx.ensure_object(Invocation)
        try:
            return super().invoke(ctx)
        except Refused as error:
            run.report(error)
            ctx.exit(REFUSED)
        except NotReached as error:
            terminal.complain(str(error))
            ctx.exit(NOT_REACHED)
        except (CardError, WrongUsage, config.ConfigError) as error:
            for line in str(error).split("\n"):
                terminal.complain(line)
            ctx.exit(WRONG_USAGE)
        except KeyboardInterrupt:
            terminal.say(err=True)
            ctx.exit(INTERRUPTED)
