"""The `parcellus` command."""

import click

from parcellus_client.cli import terminal
from parcellus_client.cli.command_kinds import Group
from parcellus_client.cli.commands import account, guesses, push, settings, tokens, webhooks
from parcellus_client.cli.commands.competing import clubs, ratings, seasons
from parcellus_client.cli.commands.for_bots import arena, bots
from parcellus_client.cli.commands.looking import history, replay, review, sharing
from parcellus_client.cli.commands.playing import game_list, games, join, lobby, moves, seat, solo, table, talk


@click.group(
    "parcellus",
    cls=Group,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 done, 1 refused by the server, 2 wrong usage, 3 server not reached.",
)
def parcellus() -> None:
    """Play Parcellus, a card game for three.

    New here? `parcellus solo` seats you against two house bots. With friends, `parcellus new link link` gives
    you a link to send, and `parcellus join LINK` takes a seat by one.
    """


_PLAYING = (solo, table, lobby, join, game_list, games, history, review, moves, talk, seat, sharing)
_ACCOUNT = (account, settings, tokens, push, webhooks)
for module in (*_PLAYING, ratings, clubs, seasons, *_ACCOUNT, bots, arena, replay, guesses):
    for command in module.COMMANDS:
        parcellus.add_command(command)


def main() -> None:
    terminal.prepare()
    parcellus(prog_name="parcellus")


if __name__ == "__main__":
    main()
