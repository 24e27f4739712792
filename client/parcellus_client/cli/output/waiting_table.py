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
    if seat.invitation:
        return "invitation not delivered" if seat.invitation.state == "undelivered" else "invitation sent"
    return "invited"


def draw_waiting(game: Game, command: str) -> None:
    """`command` is what must be typed before a word for this very game."""
    mine = game.my_seat
    if game.can_sit_again:
        say("You have said no to this seat, and it has gone to nobody else yet.")
        say(f"While that is so, `{command}accept` takes it.")
        return
    prose(f"The game is {standing(game)}.", names=names_at(game))
    if mine and mine.seat == 0:
        _draw_link(game)
        _draw_mending(game, command)
    elif mine and not mine.resigned:
        say(styled(f"Until the deal, `{command}stand` gives up your seat.", dim=True))
    if game.waits_until:
        ends = "The link ends, and the game is off," if game.invite_url else "The game is off"
        prose(f"{ends} unless every seat is taken by {local_time(game.waits_until)} ({time_left(game.waits_until)}).")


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
    for seat in game.seats:
        if seat.accepted:
            continue
        who = name(game, seat.seat)
        if seat.declined:
            lead = f"{who} declined. To fill that seat:"
        elif seat.invitation and seat.invitation.state == "undelivered":
            lead = f"Mail does not reach {who}. To correct the address, or ask someone else:"
        elif seat.open or seat.by_link:
            lead = f"To give {who} to someone in particular:"
        else:
            lead = f"To ask someone else in place of {who}:"
        urgent = needs_mending(seat)
        prose(lead, names=names_at(game), bold=urgent or None, dim=not urgent or None)
        say(styled(f"    {command}fill OPPONENT --seat {seat.seat}", dim=not urgent))
    prose("OPPONENT is a name, an address, link, open, house:easy, house:medium or house:hard.", dim=True)
    say(styled(f"`{command}fill` gives every seat not taken to a house bot.", dim=True))
    say(styled(f"`{command}call-off` ends the game.", dim=True))


def needs_mending(seat: Seat) -> bool:
    return seat.declined or (seat.invitation is not None and seat.invitation.state == "undelivered")
