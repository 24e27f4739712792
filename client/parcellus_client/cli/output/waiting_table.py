"""What is said under a table that has not begun: the link, what went wrong, how to mend it, and when it ends."""

from parcellus_client.cli.output.wording import counted, name, names_at, standing
from parcellus_client.cli.terminal import prose, say, styled
from parcellus_client.cli.times import local_time, time_left
from parcellus_client.game import Game, Seat


def seat_state(seat: Seat) -> str:
    if seat.accepted:
        return "ready"
    if seat.declined:
        return "declined"
    if seat.open or seat.by_link:
        return "anyone may join" if seat.open else "for whoever has the link"
    if seat.invitation and seat.invitation.limited:
        return "invited, but not told: past a daily limit"
    return "invitation not delivered" if seat.invitation and seat.invitation.state == "undelivered" else "invited"


def draw_waiting(game: Game, command: str) -> None:
    """`command` is what must be typed before a word for this very game."""
    mine = game.my_seat
    if game.can_sit_again:
        say("You have declined or given up this seat, and it has gone to nobody else yet.")
        say(f"While that is so, `{command}accept` takes it.")
        return
    prose(f"The game is {standing(game)}.", names=names_at(game))
    _draw_link(game)
    if game.waits_until:
        ends = "the link ends and the game is off" if game.invite_url else "the game is off"
        prose(f"Unless every seat is taken by {local_time(game.waits_until)} ({time_left(game.waits_until)}), {ends}.")
    if mine and mine.seat == 0:
        _draw_mending(game, command)
    elif mine and not mine.resigned:
        say(styled(f"Until the deal, `{command}stand` gives up your seat.", dim=True))


def _draw_link(game: Game) -> None:
    if game.invite_url:
        seats = counted(sum(seat.by_link for seat in game.seats), "seat")
        say()
        say(f"Send this link to whoever is to play. It has {seats} to give:")
        say()
        say("    ", styled(game.invite_url, bold=True, fg="cyan"))
        say()
        say("They open it in a browser, or run `parcellus join LINK`.")


def _draw_mending(game: Game, command: str) -> None:
    say()
    free = [seat for seat in game.seats if not seat.accepted]
    for seat in filter(needs_mending, free):
        who = name(game, seat.seat)
        if seat.declined:
            prose(f"{who} declined. To fill that seat:", names=names_at(game), bold=True)
        else:
            prose(f"Mail does not reach {who}. To correct that, or ask someone else:", names=names_at(game), bold=True)
        say(f"    {command}fill OPPONENT --seat {seat.seat}")
    for seat in free:
        if not needs_mending(seat) and not (seat.open or seat.by_link):
            say(styled(f"`{command}fill OPPONENT --seat {seat.seat}` replaces {name(game, seat.seat)}.", dim=True))
    if unnamed := [seat.seat for seat in free if seat.open or seat.by_link]:
        say(styled(f"`{command}fill OPPONENT --seat {unnamed[-1]}` gives that seat to someone else.", dim=True))
    prose("OPPONENT is a name, an address, link, open, house:easy, house:medium, house:hard or house:master.", dim=True)
    say(styled(f"`{command}fill` gives every seat not taken to a house bot.", dim=True))
    say(styled(f"`{command}call-off` ends the game.", dim=True))


def needs_mending(seat: Seat) -> bool:
    return seat.declined or (seat.invitation is not None and seat.invitation.state == "undelivered")
