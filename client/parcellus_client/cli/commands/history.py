"""Commands that look back: my finished games, and one game deal by deal."""

from itertools import groupby

import click

from parcellus_client.cli.invocation import Command, Invocation, game_argument, pass_invocation
from parcellus_client.cli.output import drawing, wording
from parcellus_client.cli.output.terminal import prose, say, styled
from parcellus_client.cli.pick_game import choose_game
from parcellus_client.cli.times import local_time
from parcellus_client.game import Game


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


def tell_by_deal(run: Invocation, game: Game, after: int = 0) -> None:
    lines = [line for line in run.client.story(game.id, after=after) if line.seq <= game.seq]
    scores = _scores_by_deal(run, game)
    for at, (deal, told) in enumerate(groupby(lines, lambda line: line.deal)):
        if at:
            say()
        drawing.draw_story(game, told)
        if deal in scores:
            ended = deal < max(scores) or game.status == "finished"
            standing = ", ".join(f"{wording.name(game, seat)} {score}" for seat, score in enumerate(scores[deal]))
            text = f"Score {'after' if ended else 'in'} deal {deal}: {standing}."
            prose(text, indent="  ", names=[seat.name for seat in game.seats], bold=True, fg="cyan")


def _scores_by_deal(run: Invocation, game: Game) -> dict[int, list[int]]:
    """The running totals, added up from the points that the log awards."""
    scores: dict[int, list[int]] = {}
    totals = [0] * len(game.seats)
    for event in run.client.events(game.id):
        if event.seq > game.seq:
            break
        if event.type == "cards_dealt":
            totals = scores[event.raw["number"]] = totals.copy()
        elif event.type == "parcel_taken":
            totals[event.raw["seat"]] += event.raw["points"]
        elif event.type == "bonus_paid":
            for seat, points in enumerate(event.raw["bonus"]):
                totals[seat] += points
    return scores


COMMANDS = (history, log)
