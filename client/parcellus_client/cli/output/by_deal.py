"""A game told deal by deal, with the score after each."""

from itertools import groupby

from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output import drawing, wording
from parcellus_client.cli.terminal import prose, say
from parcellus_client.game import Game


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
