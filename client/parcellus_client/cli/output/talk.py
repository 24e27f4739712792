"""Table talk on a terminal. Each of its lines starts with a bar, so that none can pass for the command's own."""

import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output.wording import name
from parcellus_client.cli.terminal import columns, has_symbols, is_terminal, say, styled, width
from parcellus_client.cli.times import local_time
from parcellus_client.game import Game
from parcellus_client.talk import Message

if TYPE_CHECKING:
    from parcellus_client.client import Client

WITH_THE_TABLE = 5
# Ids to look back through for those few, since some may be deleted or muted.
LOOK_BACK = 50
HANGING = "    "


def unheard(run: Invocation, client: "Client", game: Game) -> list[Message]:
    """What this run has not shown yet. At first, the latest few."""
    heard = run.heard.get(game.id)
    # The talk is not for onlookers.
    if game.you is None or game.last_message <= (heard or 0):
        return []
    if heard is None:
        return list(client.messages(game.id, after=max(0, game.last_message - LOOK_BACK)))[-WITH_THE_TABLE:]
    return list(client.messages(game.id, after=heard))


def show_heard(run: Invocation, game: Game, messages: list[Message]) -> None:
    draw_talk(game, messages)
    # Taking my seat opens what was said before it.
    if game.my_seat and game.my_seat.accepted:
        run.heard[game.id] = max(run.heard.get(game.id, 0), game.last_message, *(it.id for it in messages))


def tell_talk(run: Invocation, game: Game) -> bool:
    """Show what is new, and say whether anything was."""
    show_heard(run, game, messages := unheard(run, run.client, game))
    return bool(messages)


def draw_talk(game: Game, messages: Iterable[Message], *, in_full: bool = False) -> None:
    """`in_full` adds each message's id and time."""
    bar = styled("  │ " if has_symbols() else "  | ", fg="magenta")
    for message in messages:
        stamp = f"{message.id}. {local_time(message.at, '%a %d %b %H:%M')}  " if in_full else ""
        speaker = f"{name(game, message.seat)}: "
        # The terminal would show a question mark for each joiner in an emoji.
        text = "".join(letter for letter in message.text if unicodedata.category(letter) != "Cf")
        first, *rest = _lines(text, taken=width(stamp + speaker))
        say(bar, styled(stamp, dim=True), styled(speaker, bold=True), first)
        for line in rest:
            say(bar, HANGING + line)


def _lines(text: str, taken: int) -> Iterator[str]:
    """Wrapped by cells and within words if need be, since the terminal's own wrapping would leave out the bar."""
    if not is_terminal(sys.stdout):
        yield text
        return
    line, room = "", columns() - 4 - taken
    for letter in text:
        if width(line + letter) > room:
            whole, space, begun = line.rpartition(" ")
            yield whole if space else line
            line, room = begun if space else "", columns() - 4 - len(HANGING)
        line += letter
    yield line
