"""The table, the story and the rules on a terminal. It says what the server lists, and works out no rule itself."""

from collections.abc import Iterable

from parcellus_client.cli.output.waiting_table import draw_waiting, seat_state
from parcellus_client.cli.output.wording import (
    absence,
    counted,
    ended_with_stand_in,
    listed,
    name,
    names_at,
    order,
    player_name,
    rating_change,
    stakes,
    standing,
    titled,
    to_target,
    winner,
)
from parcellus_client.cli.terminal import (
    card_row,
    columns,
    has_symbols,
    pad,
    prose,
    say,
    styled,
    width,
    with_our_quotes,
)
from parcellus_client.cli.times import local_time, time_left
from parcellus_client.game import Deal, Game, Seat, Turn
from parcellus_client.story import Rulebook, StoryLine

MILESTONES = ("parcel_taken", "bonus_paid", "game_won", "game_abandoned")


def draw_story(game: Game, lines: Iterable[StoryLine]) -> None:
    for at, line in enumerate(lines):
        if at and line.type == "cards_dealt":
            say()
        style = {"bold": True} if line.type in MILESTONES else {}
        prose(with_our_quotes(line.text), indent="  ", names=names_at(game), **style)


def draw_rules(book: Rulebook) -> None:
    for number, section in enumerate(book.sections):
        if number:
            say()
        say(styled(section.title, bold=True, fg="cyan"))
        for at, paragraph in enumerate(section.paragraphs):
            if at:
                say()
            prose(paragraph, indent="  ")


def draw_table(game: Game, *, command: str = "", exact: str = "") -> None:
    """Draw the game and say what is wanted. `command` is what must be typed before a move.

    `exact` names the game in any case, for the words that would not find it by whose turn it is.
    """
    _draw_heading(game)
    if game.shared and game.you:
        # With no `exact` this is the prompt, which does not take the word.
        program = exact or f"parcellus --game {game.id} "
        ending = f" `{program}share --end` ends that." if game.watch_url else ""
        say(f"This game is shared: anyone who has its link can watch.{ending}")
    _draw_seats(game)
    if game.deal and not game.is_over:
        say()
        _draw_cards(game, game.deal)
    say()
    if game.turn:
        _draw_turn(game, game.turn, command)
    elif game.winner is not None and game.practice:
        top = f"{winner(game, game.winner)} came first, with {counted(game.seats[game.winner].score, 'point')}"
        prose(f"The practice game is over: {top}. It is not counted as a win.", names=names_at(game), bold=True)
    elif game.winner is not None:
        stood_in = ended_with_stand_in(game, game.winner)
        mine = game.you is not None and game.you.seat == game.winner and not stood_in
        who = f"The stand-in for {name(game, game.winner)}" if stood_in else name(game, game.winner)
        points = counted(game.seats[game.winner].score, "point")
        say(styled(f"{'You win' if mine else who + ' wins'} with {points}!", bold=True, fg="green" if mine else None))
    elif game.is_over:
        say("The game was abandoned." if game.deal else "The game was abandoned before it began.")
        if game.rated and game.deal:
            say("It was rated, so it counts by the scores at that moment. A seat with the stand-in comes last.")
    elif game.status == "waiting":
        draw_waiting(game, exact)
        if why := absence(game, command):
            prose(why, bold=True)
    else:
        _draw_wait(game, command)
    for seat in game.seats:
        if change := rating_change(seat):
            mine = seat == game.my_seat
            say(styled(f"{'Your rating' if mine else f'Rating of {name(game, seat.seat)}'}: {change}", bold=mine))


def _draw_wait(game: Game, command: str) -> None:
    say("The game is paused until a player comes back." if game.paused else f"The game is {standing(game)}.")
    if game.paused and game.rated:
        say("After 7 days of pause a rated game is abandoned, and a seat with the stand-in comes last.")
    for seat in game.seats:
        if seat.deadline:
            say(styled(f"{name(game, seat.seat)} must move by {local_time(seat.deadline)}.", dim=True))
    if why := absence(game, command):
        prose(why, bold=True)
    if game.you and game.you.order is not None:
        prose(f"Your standing order: {order(game.you)}. `{command}cancel` drops it.")


def _draw_heading(game: Game) -> None:
    facts = [
        f"Game {game.id}",
        f"deal {game.deal.number}" if game.deal else "",
        to_target(game),
        *stakes(game),
    ]
    facts.append("a rematch" if game.rematch_of and not game.deal else "")
    title = ", ".join(filter(None, [*facts, "practice with fixed deals" if game.practice else ""]))
    rule = "─" if has_symbols() else "-"
    say(styled(f"{rule * 2} {title} ".ljust(min(columns(), 72), rule), fg="cyan"))
    if game.title:
        say(styled(titled(game), fg="cyan"))


def _draw_seats(game: Game) -> None:
    mine = game.you.seat if game.you else None
    labels = [
        f"{player_name(seat.name)} (you)" if seat.seat == mine and seat.name else name(game, seat.seat)
        for seat in game.seats
    ]
    cells = max(map(width, labels))
    heads = ["score", "in hand", "cards won", "parcels"] if game.deal and not game.is_over else ["score"]
    if game.rules.get("bonus") == "largest_parcel" and len(heads) > 1:
        heads.append("largest")
    say(styled(f"  {pad('', cells)}  {'  '.join(heads)}", dim=True))
    for seat, label in zip(game.seats, labels, strict=True):
        counts = (seat.score, seat.cards_held, seat.cards_taken, seat.parcels_taken, seat.largest_parcel)
        row = "  ".join(f"{count:>{len(head)}}" for head, count in zip(heads, counts, strict=False))
        note = _note(game, seat)
        say(
            styled(f"  {pad(label, cells)}  {row}", bold=seat.seat == mine),
            *([styled(f"  {note}", dim=True)] * bool(note)),
        )


def _note(game: Game, seat: Seat) -> str:
    if game.is_over:
        notes = {"first" if game.practice else "winner": seat.seat == game.winner, "declined": seat.declined}
    elif game.deal is None:
        notes = {seat_state(seat): True}
    else:
        notes = {"dealer": seat.seat == game.deal.dealer, "passed": seat.seat in game.deal.passed}
    notes["resigned" if seat.resigned else "stand-in"] = seat.resigned or seat.stand_in
    if seat.away_until and not seat.resigned:
        notes[f"away until {local_time(seat.away_until, '%a %d %b')}"] = True
    return ", ".join(note for note, holds in notes.items() if holds)


def _draw_cards(game: Game, deal: Deal) -> None:
    if deal.parcel:
        by = "" if deal.top_by is None else f", top card from {name(game, deal.top_by)}"
        say("  Parcel   ", *card_row(deal.parcel), f" worth {deal.worth}{by}")
        say("  Reserve  ", f"{counted(deal.reserve, 'card')} face down" if deal.reserve else "empty")
    if game.you:
        say("  Hand     ", *(card_row(game.you.hand) or ["empty"]))


def _draw_turn(game: Game, turn: Turn, command: str) -> None:
    gift = next((action.cards for action in turn.actions if action.cards), None)
    if turn.offers("accept"):
        prose(f"{name(game, 0)} invites you to this game.", names=names_at(game), bold=True)
        if game.rated:
            prose("It is rated: once it is dealt, it counts for your rating.", bold=True)
        moves = ["accept", "decline"]
    elif gift and game.deal and game.you:
        receiver = (game.you.seat + (1 if game.deal.gives_to == "left" else -1)) % len(game.seats)
        wanted = f"Your turn: give {len(gift)} cards to {name(game, receiver)}, on your {game.deal.gives_to}."
        prose(wanted, names=names_at(game), bold=True)
        moves = [f"give {' '.join(gift)}"]
    else:
        wanted = f"play {listed(turn.playable, 'or')}, or pass" if turn.playable else "no card of yours fits, so pass"
        prose(f"Your turn: {wanted}.", bold=True)
        if turn.pass_takes and game.deal:
            say(styled(f"Passing now takes the parcel: {counted(game.deal.worth, 'point')} for you.", fg="green"))
        else:
            say("Passing now does not take the parcel.")
        moves = [*(f"play {card}" for card in turn.playable[:1]), "pass"]
    typed = listed([f"`{command}{move}`" for move in moves], "or")
    example = ", for example," if gift or len(turn.playable) > 1 else ""
    say(styled(f"Type{example} {typed}.", dim=True))
    if due := turn.deadline or game.waits_until:
        say(styled(f"Due by {local_time(due)} ({time_left(due)}).", dim=True))
