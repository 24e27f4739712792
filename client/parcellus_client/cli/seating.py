"""Changing who sits at a table that has not begun, for the commands and the prompt. A person is asked first."""

import contextlib
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, product

from parcellus_client.cli.invocation import Invocation, refusal
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.waiting_table import needs_mending
from parcellus_client.errors import Refused
from parcellus_client.game import Game, Seat
from parcellus_client.page import Page, every_item

LINK = "invite:link"
LEVELS = ("easy", "medium", "hard", "master")
_SHORT = {"link": LINK, **{level: f"house:{level}" for level in LEVELS}}
# Only what could be a name, so that it never becomes an address, a house bot or the lobby.
_PLAYER = re.compile(r"\s*player:(?!\s*open\s*$)([^:@]+)", re.IGNORECASE)
# How far the lobby is searched for a game that was named by its id.
_LOBBY_SEARCHED = 1000


def offering(run: Invocation, opponents: Sequence[str], offer: Callable[[list[str]], Game]) -> Game:
    """Only the server knows whether a short word is a player's name, so each is tried as a name first."""
    *earlier, last = map(list, product(*(_readings(run, word) for word in opponents)))
    with run.advising(email_not_confirmed=["Or write `link` in place of the address, and send them that yourself."]):
        for meant in earlier:
            try:
                return offer(meant)
            except Refused as error:
                if error.code != "unknown_player":
                    raise
        return offer(last)


def _readings(run: Invocation, word: str) -> list[str]:
    if named := _PLAYER.fullmatch(word):
        return [named[1]]
    if word == "link" and run.has_person:
        return [LINK]
    return [word, short] if (short := _SHORT.get(word.strip().lower())) else [word]


def fill(run: Invocation, game: Game, opponent: str | None, seat: int | None, *, ask: bool = True) -> Game:
    if opponent is not None and opponent.lower() in LEVELS:
        # Scripts that are older than house:master mean a player by that word.
        if opponent.lower() == "master" and not run.has_person and (filled := _try_player(run, game, opponent, seat)):
            return filled
        opponent = f"house:{opponent.lower()}"
    if opponent == game.id:
        raise refusal(422, "invalid", f"{game.id} is the game, and no opponent. Write --game before it.")
    mine = game.status == "waiting" and game.you is not None and game.you.seat == 0
    if seat is None and opponent and not opponent.strip().lower().startswith("house:"):
        # In any other game, the server has a better reason to refuse than a missing seat.
        seat = _seat_meant(game) if mine else 1
    if mine and ask and (question := _fill_question(game, opponent or "house:medium", seat)):
        run.check_with_person(question)
    if opponent is None:
        return run.client.fill(game.id, seat=seat)
    return offering(run, [opponent], lambda meant: run.client.fill(game.id, meant[0], seat=seat))


def _try_player(run: Invocation, game: Game, name: str, seat: int | None) -> Game | None:
    """None if nobody has that name, or if no one seat is meant."""
    meant = [it.seat for it in _to_fill(game)] if seat is None else [seat]
    try:
        return run.client.fill(game.id, name, seat=meant[0]) if len(meant) == 1 else None
    except Refused as error:
        if error.code != "unknown_player":
            raise
        return None


def _to_fill(game: Game) -> list[Seat]:
    free = [seat for seat in game.seats if not seat.accepted]
    return [seat for seat in free if needs_mending(seat)] or free


def _seat_meant(game: Game) -> int:
    if len(meant := _to_fill(game)) == 1:
        return meant[0].seat
    free = [seat for seat in game.seats if not seat.accepted]
    choices = wording.listed([f"--seat {seat.seat} for {wording.name(game, seat.seat)}" for seat in free], "or")
    raise refusal(422, "invalid", f"Say whose place it is: add {choices}.")


def _fill_question(game: Game, opponent: str, number: int | None) -> str | None:
    going = [seat for seat in game.seats if not seat.accepted and number in (None, seat.seat)]
    word = opponent.strip().casefold()
    ending = [
        f"the invitation to {wording.name(game, seat.seat)}"
        for seat in going
        if not (seat.open or seat.by_link or seat.declined)
        and (seat.invitation is None or seat.invitation.to.casefold() != word.removeprefix("player:"))
    ]
    if word not in ("link", LINK) and (by_link := sum(seat.by_link for seat in going)):
        ending.append("the link" if by_link == sum(seat.by_link for seat in game.seats) else "one of the link's seats")
    if not ending:
        return None
    to = {"link": "a link", LINK: "a link", "open": "the lobby"}.get(word, opponent)
    return f"End {wording.listed(ending)}, and give {'that seat' if len(going) == 1 else 'both seats'} to {to}?"


def stand(run: Invocation, game: Game, *, ask: bool = True) -> Game:
    mine = game.my_seat
    if ask and game.status == "waiting" and mine and mine.seat and mine.accepted and not mine.resigned:
        run.check_with_person(
            f"Your seat may go to someone else, and your talk is deleted. Leave the table of {wording.name(game, 0)}?"
        )
    return run.client.stand(game.id)


def check_before_declining(run: Invocation, game: Game) -> None:
    if game.turn and game.turn.offers("decline"):
        run.check_with_person(f"Decline the invitation from {wording.name(game, 0)}? {wording.if_declined(game)}")


def check_if_rated(run: Invocation, game: Game) -> None:
    """Before a seat is taken, since the deal may follow at once and leaving then counts as a loss."""
    if game.rated and game.status == "waiting" and not (game.my_seat and game.my_seat.accepted):
        run.check_with_person(f"Game {game.id} ({wording.players(game)}) is rated. Take the seat?")


def check_before_joining(run: Invocation, game_id: str) -> None:
    if run.has_person and (game := _on_offer(run, game_id)):
        check_if_rated(run, game)


def _on_offer(run: Invocation, game_id: str) -> Game | None:
    """Someone with no seat in a game sees it only in the lobby, where ladder tables are listed apart."""
    with contextlib.suppress(Refused):
        return run.client.game(game_id)
    for ladder in (False, True):
        # An older server may refuse `ladder`, and has no rated games.
        with contextlib.suppress(Refused):
            listed = every_item(partial(_lobby_page, run, ladder))
            if game := next((it for it in islice(listed, _LOBBY_SEARCHED) if it.id == game_id), None):
                return game
    return None


def _lobby_page(run: Invocation, ladder: bool, cursor: str | None) -> Page[Game]:
    return run.client.lobby(limit=100, cursor=cursor, ladder=ladder)
