"""Showing a player what happened, and how the game stands."""

from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output import drawing, rematch
from parcellus_client.cli.output.talk import tell_talk
from parcellus_client.cli.terminal import complain, say
from parcellus_client.errors import ParcellusError
from parcellus_client.game import Game

# The table says how things stand, so a late onlooker is told only this many events.
RECENT = 12


def tell(run: Invocation, game: Game, after: int | None = None) -> bool:
    """Tell what happened from `after`, or from my last move, up to this view. Says whether anything did."""
    if after is None:
        # The first event, the making of the game, says no more than the table does.
        after = max(1, game.you.last_move if game.you else game.seq - RECENT)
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
        exact = run.hint(game.id, exact=True) if command is None else command
        drawing.draw_table(game, command=run.hint(game.id) if command is None else command, exact=exact)
        _tell_rematch(run, game, exact)
    run.shown.note(game)


def _tell_rematch(run: Invocation, game: Game, command: str) -> None:
    if game.rematch and (state := rematch.look_up(run.client, game)):
        run.rematches[game.id] = state
        for line in ["", *rematch.state_lines(game, state), *rematch.next_step(game, state, command)]:
            say(line)
    elif game.rematch:
        say(f"Its rematch is game {game.rematch}.")


def present_after_standing(run: Invocation, before: Game, game: Game) -> None:
    """With no seat any more, I cannot read the game's story."""
    if not run.answered(game.raw):
        say(f"You have given up your seat in game {game.id}, and it is offered again.")
        by_link = before.you is not None and game.seats[before.you.seat].by_link
        how = "LINK` with the table's link" if by_link else f"{game.id}`"
        say(f"While it is free, `{run.program}join {how} takes it again, unless you have stood up here three times.")
    run.shown.forget(game.id)
