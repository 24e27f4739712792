"""What `fill`, `accept` and `decline` mean at the prompt, where the game is given and there are no options."""

import re

from parcellus_client.cli import seating
from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output import rematch, wording
from parcellus_client.cli.terminal import complain
from parcellus_client.game import Game

_SEAT = re.compile(r"\s--seat[= ]\s*([0-9]{1,9})(?!\S)", re.IGNORECASE)
# A name may end so too, and is then typed after `player:`.
_BARE_SEAT = re.compile(r"\sseat\s+([0-9]{1,9})\s*$", re.IGNORECASE)
_YES = re.compile(r"\s(--yes|-y)(?!\S)")


def fill(run: Invocation, game: Game, typed: str) -> Game:
    """The line may have been copied from a hint, with its quotes."""
    words, yes = _YES.subn("", re.split("fill", typed.strip("` "), maxsplit=1, flags=re.IGNORECASE)[-1])
    seat = _SEAT.search(words) or (None if "player:" in words.lower() else _BARE_SEAT.search(words))
    opponent = (words.replace(seat[0], "", 1) if seat else words).strip().strip("\"'")
    # The table on the screen may be older than an answer that has been told below it.
    game = run.client.game(game.id)
    return seating.fill(
        run, game, opponent if opponent.strip(".!") else None, int(seat[1]) if seat else None, ask=not yes
    )


def answer_with_no_invitation(run: Invocation, game: Game, word: str) -> Game | None:
    """It may be for a seat that is still kept for me, or for the rematch. Returns the table to draw next."""
    if game.can_sit_again and word == "accept":
        return run.client.join(game.id)
    state = rematch.look_up(run.client, game) if game.is_over else None
    if state and game.you and state.seats[game.you.seat].may_join:
        # Not `rematch`, which would ask for a new one if this one has just been called off.
        asked = run.client.game(state.id)
        if word == "accept":
            return run.client.act(asked.id, asked.turn.accept()) if asked.turn else run.client.join(asked.id)
        if asked.turn:
            seating.check_before_declining(run, asked)
            run.client.act(asked.id, asked.turn.decline())
            return run.client.game(game.id)
    complain(f"No invitation waits for you at this table. {_instead(game, word)}".strip())
    return None


def _instead(game: Game, word: str) -> str:
    if game.status != "waiting":
        return (
            "`resign` gives up your seat for good."
            if word == "decline" and not game.is_over and not game.stood_in_for
            else ""
        )
    if game.can_sit_again:
        return "You have said no already."
    return wording.way_out(game, "") if word == "decline" else "You have your seat."
