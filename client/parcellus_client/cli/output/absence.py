"""What an absence does to my clocks."""

import contextlib
from datetime import UTC, datetime

from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.terminal import prose, say
from parcellus_client.cli.times import length_in_words, local_time, time_in_words
from parcellus_client.errors import ParcellusError
from parcellus_client.game import Game
from parcellus_client.player import Player


def tell_absence(run: Invocation, player: Player, typed: str = "") -> None:
    if not player.away_until:
        prose("You are not away.")
        return
    # Digits alone are a date here.
    length = None if typed.strip().isdigit() else length_in_words(typed)
    until = local_time(player.away_until) + (f", {length} from now" if length else "")
    short = None
    # The absence is set, so the command has succeeded even if this fails.
    with contextlib.suppress(ParcellusError):
        short = [line for game in run.client.all_games("playing") if (line := _shortfall(game, player.away_until))]
    held = "Your deadlines are held until then"
    if short != []:
        held += ", except that a rated game or a season's waits for you for only 30 days in all"
    prose(
        f"You are away until {until}. {held}. A turn's first absence gives it its whole time again, and a later one "
        "only pauses it. Invitations are not held."
    )
    for line in short or ():
        say(line)


def _shortfall(game: Game, until: datetime) -> str | None:
    """`absence_left` is what remains beyond the hold of an open turn, which is paid for in advance."""
    mine = game.my_seat
    if mine is None or mine.absence_left is None or mine.resigned:
        return None
    which, left = f"Game {game.id} ({wording.players(game)})", mine.absence_left
    if game.turn and game.turn.deadline:
        due = local_time(game.turn.deadline)
        return None if left else f"{which} has none of those days to spare: your turn there is due by {due}."
    if not left:
        return f"{which} has none of those days left, so your clock there runs while you are away."
    if left < (until - datetime.now(UTC)).total_seconds():
        return f"{which} holds your clock for only {time_in_words(left)} more."
    return None
