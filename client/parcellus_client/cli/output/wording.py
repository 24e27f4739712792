"""A game and its seats in a few words."""

from collections.abc import Sequence

from parcellus_client.cli.terminal import has_symbols
from parcellus_client.durations import UNITS
from parcellus_client.game import Action, Game, Seat, You
from parcellus_client.names import marked


def player_name(called: str) -> str:
    """A player in a sentence, never to be taken for the reader or a seat."""
    return marked(called, "“”" if has_symbols() else '""')


def quoted(text: str) -> str:
    """A title, or a club's or season's name, which a player wrote."""
    return f"“{text}”" if has_symbols() else f'"{text}"'


def name(game: Game, seat: int) -> str:
    """A seat in a sentence."""
    if game.you and game.you.seat == seat:
        return "you"
    it = game.seats[seat]
    called = it.name
    if called is None and it.invitation:
        return it.invitation.to if "@" in it.invitation.to else player_name(it.invitation.to)
    if called is None and (it.open or it.by_link):
        return f"{'open' if it.open else 'link'} seat {seat}"
    if called is None:
        what = _nameless(game, it)
        return f"{'another' if any(_nameless(game, other) == what for other in game.seats[:seat]) else 'an'} {what}"
    shared = sum(other.name == called for other in game.seats) > 1
    return f"{player_name(called)} (seat {seat})" if shared else player_name(called)


def _nameless(game: Game, seat: Seat) -> str | None:
    if seat.name or seat.invitation or seat.open or seat.by_link or seat == game.my_seat:
        return None
    return "empty seat" if seat.declined or game.is_over else "invited guest"


def _in_list(game: Game, seat: Seat) -> str:
    return name(game, seat.seat) + (" (declined)" if seat.declined and not _nameless(game, seat) else "")


def players(game: Game) -> str:
    return ", ".join(_in_list(game, seat) for seat in game.seats)


def winner(game: Game, seat: int) -> str:
    return f"the stand-in for {name(game, seat)}" if ended_with_stand_in(game, seat) else name(game, seat)


def ended_with_stand_in(game: Game, seat: int) -> bool:
    return game.seats[seat].stand_in or game.seats[seat].resigned


def names_at(game: Game) -> list[str | None]:
    """The players' own words in a sentence about this game, in which nothing is to be drawn as a card."""
    return [
        game.title,
        *(seat.invitation.to if seat.invitation else None for seat in game.seats),
        *(seat.name for seat in game.seats),
    ]


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def typed(action: Action) -> str:
    """A move as it is typed: `give 9C 10H JS`, `play KC` or `pass`."""
    return " ".join([action.type, *_cards_of(action)])


def done(action: Action) -> str:
    """A move that was made: `gave 9C 10H JS`, `played KC` or `passed`."""
    return " ".join(["gave" if action.type == "give" else f"{action.type}ed", *_cards_of(action)])


def _cards_of(action: Action) -> Sequence[str]:
    return [action.card] if action.card else action.cards or ()


def standing(game: Game) -> str:
    """Where the game stands, in a few words."""
    if game.winner is not None:
        return "over" if game.practice else f"{winner(game, game.winner)} won"
    if game.turn:
        return "you are invited" if game.turn.offers("accept") else "your turn"
    if game.is_over:
        return game.status if game.deal else "never began"
    if game.paused:
        return "paused until you come back" if game.can_return else "paused"
    if game.can_sit_again:
        return "you said no"
    awaited = [name(game, seat) for seat in game.to_act]
    if empty := sum(seat.open or seat.by_link for seat in game.seats):
        awaited.append(f"{counted(empty, 'player')} to join")
    if declined := sum(seat.declined for seat in game.seats):
        awaited.insert(0, f"{name(game, 0)} to fill {'a seat' if declined == 1 else 'two seats'}")
    return f"waiting for {listed(awaited, 'and for' if declined else 'and')}" if awaited else game.status


def waits_for_me(game: Game) -> bool:
    return game.turn is not None or game.shelf == "stalled"


def if_declined(game: Game) -> str:
    if game.on_decline == "reopen":
        return f"The game goes on without you, if {name(game, 0)} fills your seat."
    return "That ends the game for everyone."


def way_out(game: Game, command: str) -> str:
    """How to get out of a game that has not begun."""
    if game.turn:
        return f"`{command}decline` turns down the invitation from {name(game, 0)}."
    if game.you and game.you.seat == 0:
        return f"`{command}call-off` ends the game that you started."
    return f"`{command}stand` gives up your seat at the table of {name(game, 0)}."


def absence(game: Game, command: str) -> str:
    """Why the game asks nothing of me, if the stand-in has my seat."""
    if not game.stood_in_for:
        return ""
    if game.can_return:
        return f"The stand-in has your seat. Type `{command}back` to take it again."
    return " ".join(["You have resigned, and the stand-in has your seat.", *_costs_of_resigning(game)])


def order(you: You) -> str:
    """What my standing order does. With no cards it passes anyway, so `take` adds nothing."""
    if not you.order:
        return "pass, until the parcel is taken"
    if you.order_takes:
        cards = f"{you.order[0]} if it fits" if len(you.order) == 1 else f"the first of {' '.join(you.order)} that fits"
        return f"take the parcel when a pass would, else play {cards}, else pass"
    return f"play {listed(you.order, 'or')} when it fits, else pass, until the parcel is taken"


def titled(game: Game) -> str:
    """The title for the end of a line, in quotes because a player wrote it."""
    return "" if game.title is None else f"  {quoted(game.title)}"


def offer(game: Game, mine: Game | None = None) -> str:
    """A game in the lobby. `mine` is the same game as I see it, if I am in it."""
    names = listed([player_name(it.name) + ("" if it.accepted else " (invited)") for it in game.seats if it.name])
    seats = counted(sum(seat.open for seat in game.seats), "open seat")
    part = f"{_my_part(mine)}; " if mine else ""
    return f"{game.id}  {names}  ({part}{seats}, {_terms(game)}){titled(game)}"


def _my_part(game: Game) -> str:
    if game.turn or game.can_sit_again:
        return standing(game)
    return "your game" if game.you and game.you.seat == 0 else "you have a seat"


def invitation(game: Game) -> str:
    """A game to which a link invites."""
    others = listed([name(game, seat.seat) for seat in game.seats[1:] if seat.accepted])
    company = f" with {others}" if others else ""
    return f"{name(game, 0)} invites you to a game of Parcellus{company} ({_terms(game)}).{titled(game)}"


def to_target(game: Game) -> str:
    return f"to {counted(game.rules.get('target', 0), 'point')}"


def stakes(game: Game) -> list[str]:
    """What the game counts for."""
    return ["rated"] * game.rated + ["a season's game"] * (game.season is not None)


def rating_change(seat: Seat) -> str:
    if not (change := seat.rating_change):
        return ""
    return f"{change.after} ({change.after - change.before:+}{', provisional' if change.provisional else ''})"


def _terms(game: Game) -> str:
    clock = "no clock"
    if seconds := game.turn_seconds:
        unit = next(unit for unit in "dhms" if seconds % UNITS[unit] == 0)
        clock = f"{seconds // UNITS[unit]}{unit} a turn"
    return ", ".join([*stakes(game), to_target(game), clock] + ["practice with fixed deals"] * game.practice)


def summary(game: Game, when: str = "") -> str:
    scores = ", ".join(f"{_in_list(game, seat)}{f' {seat.score}' if game.deal else ''}" for seat in game.seats)
    resigned = game.my_seat is not None and game.my_seat.resigned
    mine = "the stand-in has your seat" if game.can_return else "you resigned" if resigned else ""
    change = rating_change(game.my_seat) if game.my_seat else ""
    kind = ["practice" if game.practice else "", *stakes(game)]
    facts = filter(None, [*kind, standing(game), mine, change and f"your rating {change}", when])
    return f"{game.id}  {scores}  ({'; '.join(facts)}){titled(game)}"


def resign_question(game: Game) -> str:
    others = [_in_list(game, seat) for seat in game.seats if seat != game.my_seat]
    question = f"Resign game {game.id}, against {listed(others)}?"
    return " ".join([question, _what_resigning_does(game), *_costs_of_resigning(game)])


def _costs_of_resigning(game: Game) -> list[str]:
    """Before the deal it is not known that the game will ever count."""
    costs = {
        "The game is rated, and resigning counts as coming last.": game.rated and game.deal,
        "The game is rated: if it is dealt, resigning counts as coming last.": game.rated and _is_guest_seated(game),
        "While its season runs, resigning puts you last for this game's season points.": game.season,
    }
    return [cost for cost, applies in costs.items() if applies]


def _is_guest_seated(game: Game) -> bool:
    return game.status == "waiting" and game.my_seat is not None and game.my_seat.accepted and game.my_seat.seat != 0


def _what_resigning_does(game: Game) -> str:
    mine = game.my_seat
    if mine and not mine.accepted:
        return f"That declines the invitation. {if_declined(game)}"
    if mine and mine.seat == 0 and game.status == "waiting":
        return "That calls the game off."
    if all(seat.kind == "house" or seat.resigned for seat in game.seats if seat != mine):
        return "No other player is left in it, so that ends it with no winner."
    return "The stand-in gets your seat, and you cannot come back."
