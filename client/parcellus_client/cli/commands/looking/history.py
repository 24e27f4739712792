"""Commands that look back: my finished games, and one game deal by deal."""

import click

from parcellus_client.cli.command_kinds import Command, game_argument
from parcellus_client.cli.invocation import Invocation, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.by_deal import tell_by_deal
from parcellus_client.cli.pick_game import choose_game
from parcellus_client.cli.terminal import say, styled
from parcellus_client.cli.times import local_time
from parcellus_client.game import Game


@click.command(cls=Command)
@pass_invocation
def history(run: Invocation) -> None:
    """List your finished games with their results."""
    games = list(run.client.all_games("finished"))
    if run.answered({"games": [game.raw for game in games], "next": None}):
        return
    games += filter(_has_counted, run.client.all_games("abandoned"))
    dated = [(game.finished_at or game.created_at, game) for game in games]
    dated.sort(key=lambda pair: pair[0].timestamp() if pair[0] else 0, reverse=True)
    for day, game in dated:
        say(styled((f"{local_time(day, '%Y-%m-%d')}  " if day else "") + wording.summary(game), bold=_is_win(game)))
    practice = sum(game.practice for game in games)
    tally = f"You won {sum(map(_is_win, games))} of {wording.counted(len(games) - practice, 'game')}"
    aside = f", not counting {wording.counted(practice, 'practice game')}" if practice else ""
    say(f"{tally}{aside}." if games else "You have finished no game yet.")


def _has_counted(game: Game) -> bool:
    """A game that everyone resigned has no winner, but may count for a rating or a season."""
    return bool(game.deal and (game.season or (game.my_seat and game.my_seat.rating_change)))


def _is_win(game: Game) -> bool:
    """The stand-in's win is not mine, here as in ratings and seasons."""
    if game.practice or game.you is None:
        return False
    return game.winner == game.you.seat and not wording.ended_with_stand_in(game, game.you.seat)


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
