"""Commands that look back: my finished games, and one game deal by deal."""

import click

from parcellus_client.cli.invocation import Command, Invocation, game_argument, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.by_deal import tell_by_deal
from parcellus_client.cli.pick_game import choose_game
from parcellus_client.cli.terminal import say, styled
from parcellus_client.cli.times import local_time


@click.command(cls=Command)
@pass_invocation
def history(run: Invocation) -> None:
    """List your finished games with their results."""
    games = list(run.client.all_games("finished"))
    if run.answered({"games": [game.raw for game in games], "next": None}):
        return
    won = [game.you is not None and game.winner == game.you.seat for game in games]
    for game, mine in zip(games, won, strict=True):
        begun = f"{local_time(game.created_at, '%Y-%m-%d')}  " if game.created_at else ""
        say(styled(begun + wording.summary(game), bold=mine))
    say(f"You won {sum(won)} of {wording.counted(len(games), 'game')}." if games else "You have finished no game yet.")


@click.command(cls=Command)
@game_argument
@click.option("--after", type=click.IntRange(0), default=0, metavar="SEQ", help="Only what came after this event.")
@pass_invocation
def log(run: Invocation, after: int) -> None:
    """Tell a game deal by deal. With --json, print its events."""
    game = choose_game(run)
    if run.as_json:
        run.answered(run.client.events(game.id, after=after).raw)
    else:
        tell_by_deal(run, game, after)


COMMANDS = (history, log)
