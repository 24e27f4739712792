"""What people type who guess at a command. It works if its meaning is plain, and else names the right one."""

import click

from parcellus_client.cli.command_kinds import Command, also_called
from parcellus_client.cli.commands.competing import clubs, ratings, seasons
from parcellus_client.cli.commands.for_bots import bots
from parcellus_client.cli.invocation import WrongUsage

_LADDER = "A bot plays on the ladder with `parcellus bot run FILE.py --ladder`. See also `leaderboard --bots`."
_DELETE = "A club is deleted when its last member runs `parcellus club leave`."


def _pointer(name: str, advice: str) -> click.Command:
    def point(words: tuple[str, ...]) -> None:
        raise WrongUsage(advice)

    anything, settings = click.Argument(["words"], nargs=-1), {"ignore_unknown_options": True}
    return Command(name, callback=point, params=[anything], help=advice, hidden=True, context_settings=settings)


for group, command, names in [
    (clubs.club, clubs.new_club, ["create"]),
    (clubs.club, clubs.clubs, ["list"]),
    (clubs.club, clubs.show_club, ["members"]),
    (clubs.club, seasons.seasons, ["seasons"]),
    (clubs.club, seasons.standings, ["standings"]),
    (seasons.season, seasons.start, ["new", "create"]),
    (seasons.season, seasons.seasons, ["list"]),
    (seasons.season, seasons.show_season, ["games"]),
]:
    for name in names:
        group.add_command(also_called(command, name))

clubs.club.add_command(_pointer("add", "People join by themselves: see `parcellus club link` and `club invite`."))
clubs.club.add_command(_pointer("delete", _DELETE))
bots.bot.add_command(_pointer("ladder", _LADDER))

COMMANDS = (
    also_called(seasons.standings, "standings"),
    also_called(ratings.leaderboard, "ratings"),
    _pointer("ladder", _LADDER),
)
