"""Showing a player what happened, and how the game stands."""

from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output import drawing
from parcellus_client.cli.output.talk import tell_talk
from parcellus_client.cli.terminal import complain, say
from parcellus_client.errors import ParcellusError
from parcellus_client.game import Game


def tell(run: Invocation, game: Game, after: int | None = None) -> bool:
    """Tell what happened from `after`, or from my last move, up to this view. Says whether anything did."""
    if after is None:
        # The first event, the making of the game, says no more than the table does.
        after = max(1, game.you.last_move if game.you else 0)
    if after >= game.seq:
        return False
    lines = [line for line in run.client.story(game.id, after=after) if line.seq <= game.seq]
    drawing.draw_story(game, lines)
    return bool(lines)


def present(run: Invocation, game: Game, *, after: int | None = None, command: str | None = None) -> None:
    """Show what happened, the latest talk and the table, and remember the turn as shown."""
    if not run.answered(game.raw):
        try:
            if tell(run, game, after):
                say()
            if tell_talk(run, game):
                say()
        except ParcellusError as error:
            # A move that was just made has succeeded all the same, and must not look as if it had failed.
            complain(f"Cannot tell what happened before this. {error}")
        drawing.draw_table(game, command=run.hint(game.id) if command is None else command)
    run.shown.note(game)
