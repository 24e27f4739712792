"""What a notification says. It shows on a locked screen, so it holds no card, no talk and no address."""

from typing import NamedTuple

from ..games.clocks.timeouts import Missed, Reminder, SeatTakenOver, StillWaiting
from ..games.notify import GameEnded, Invitation, SeatToFill, YourTurn
from ..games.views.game_view import GameView
from ..notices.kinds import NoticeKind
from ..seasons.own_part import Fixture
from ..wording import _
from ..wording.formats import all_of, short_moment
from ..wording.ratings import own_placing, rating_moved
from ..wording.season_news import season_is_over, season_points, which_round
from ..wording.seats import labelled_names, who_won


class Notification(NamedTuple):
    title: str
    body: str


def about_game(details: NoticeKind, game: GameView, time_zone: str | None, fixture: Fixture | None) -> Notification:
    # Not `game.names`, which has the addresses that a creator typed.
    names = labelled_names([seat.name for seat in game.seats])
    title, more = _news(details, game, names, time_zone)
    season = which_round(fixture.club_name, fixture.season.name, fixture.round) if fixture else None
    lines = (_which_game(game, names), season, more, *_stakes(details, game, fixture))
    return Notification(title, "\n".join(filter(None, lines)))


def invitation_withdrawn() -> Notification:
    return Notification(_("Your invitation is withdrawn"), _("The seat has gone to someone else."))


def _news(details: NoticeKind, game: GameView, names: list[str], time_zone: str | None) -> tuple[str, str | None]:
    deadline = game.own.turn.deadline if game.own.turn else None
    due = short_moment(deadline, time_zone) if deadline else None
    match details:
        case YourTurn():
            return _("Your turn"), None
        case Invitation() if game.asks_for_rematch and game.rated:
            return _("{name} asks for a rated rematch", name=names[0]), None
        case Invitation() if game.rated:
            return _("{name} invites you to a rated game", name=names[0]), None
        case Invitation() if game.asks_for_rematch:
            return _("{name} asks for a rematch", name=names[0]), None
        case Invitation():
            return _("{name} invites you to a game", name=names[0]), None
        case Reminder() if game.status == "waiting":
            return _("{name} still waits for your answer", name=names[0]), due and _("Answer by {time}.", time=due)
        case Reminder():
            return _("Still your turn"), due and _("A stand-in moves for you at {time}.", time=due)
        case Missed():
            return _("Your time ran out"), _("A stand-in made that move for you.")
        case SeatTakenOver():
            return _("A stand-in has your seat"), _("Open the table to take it back.")
        case SeatToFill():
            return _("A seat needs filling"), _("Open the table to give it to someone else.")
        case StillWaiting():
            return _("Your table is still waiting"), _("Fill its seats, or the game will be called off.")
        case GameEnded() if game.winner is None:
            return _("The game is off"), None
        case GameEnded() if (
            game.winner is not None and game.seats[game.winner].stand_in and (game.rated or game.season)
        ):
            return own_placing(game.seats, game.own.seat), None
        case GameEnded() if game.winner is not None:
            return who_won(names, game.winner, game.own.seat, by_stand_in=game.seats[game.winner].stand_in), None
    raise TypeError(f"no words for {type(details).__name__}")


def _stakes(details: NoticeKind, game: GameView, fixture: Fixture | None) -> list[str]:
    if isinstance(details, SeatTakenOver) and game.rated:
        return [_("Unless you return, you come last.")]
    if fixture and fixture.season.finished_at and game.status == "playing":
        return [season_is_over()]
    change, points = game.seats[game.own.seat].rating_change, fixture.points if fixture else None
    return [*([rating_moved(change)] if change else []), *([] if points is None else [season_points(points)])]


def _which_game(game: GameView, names: list[str]) -> str | None:
    if game.title:
        return _("Rated game “{title}”", title=game.title) if game.rated else _("“{title}”", title=game.title)
    others = [names[seat.seat] for seat in game.seats if seat.name and seat.seat != game.own.seat]
    if game.rated:
        return _("Rated game with {others}", others=all_of(others)) if others else _("Your rated game")
    return _("Game with {others}", others=all_of(others)) if others else None
