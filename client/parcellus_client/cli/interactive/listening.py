"""Showing talk, and news of a rematch, above the prompt while it waits for a line."""

import sys
import threading
from contextlib import nullcontext, suppress

from parcellus_client.cli import terminal
from parcellus_client.cli.interactive.waiting import LONGEST_POLL, POLL_PAUSE, RECONNECT_PAUSE
from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output import rematch
from parcellus_client.cli.output.talk import show_heard, unheard
from parcellus_client.errors import ParcellusError
from parcellus_client.game import Game

PROMPT = "> "
# An answer to a rematch ends no poll of the game before it.
REMATCH_POLL = 5


def ask_and_listen(run: Invocation, game: Game) -> str:
    """Read one line, as `terminal.ask` does."""
    others = [seat for seat in game.seats if seat != game.my_seat and seat.kind != "house"]
    # Until I am seated there is nothing to hear, and `heard` does not have the game.
    if not (others and game.id in run.heard and terminal.can_overhear() and terminal.is_terminal(sys.stdout)):
        return terminal.ask(PROMPT)
    answered, writing = threading.Event(), threading.Lock()
    threading.Thread(target=_listen, args=(run, game, answered, writing), daemon=True).start()
    try:
        return terminal.ask(PROMPT)
    finally:
        with writing:
            answered.set()


def _listen(run: Invocation, game: Game, answered: threading.Event, writing: threading.Lock) -> None:
    """The table stays as it was drawn, since the line being typed is meant for that one."""
    from parcellus_client.client import Client

    with Client(run.url, run.token) as client:
        # The first pause also spares the server a poll for a line that comes at once.
        pause: float = POLL_PAUSE
        while not answered.wait(pause):
            pause = RECONNECT_PAUSE
            with suppress(ParcellusError):
                wait = REMATCH_POLL if game.is_over else LONGEST_POLL
                game = client.game(game.id, after=game.seq, after_message=run.heard[game.id], wait=wait)
                state = rematch.look_up(client, game) if game.rematch and not answered.is_set() else None
                news = state if state != run.rematches.get(game.id) else None
                messages = [] if answered.is_set() else unheard(run, client, game)
                with writing:
                    if answered.is_set():
                        return
                    with terminal.above_prompt(PROMPT) if messages or news else nullcontext():
                        show_heard(run, game, messages)
                        if news:
                            run.rematches[game.id] = news
                            for line in [*rematch.state_lines(game, news), *rematch.next_step(game, news, "")]:
                                terminal.say(line)
                pause = POLL_PAUSE
