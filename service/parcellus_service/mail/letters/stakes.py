"""What a rated game, or a season's, counts for, and so what it costs to leave it or to be away."""

from datetime import datetime

from ...games.clocks.allowance import ABSENCE_ALLOWED
from ...games.clocks.deadlines import RATED_PAUSE
from ...wording import _, ngettext, pgettext
from ...wording.formats import all_of, time_left
from ...wording.ratings import own_placing, rated_notice, rating_moved
from ...wording.season_news import season_is_over, season_points
from .letter import Block, Buttons, Callout, Paragraph
from .passages import button
from .scene import Scene


def before_sitting_down(scene: Scene) -> list[Block]:
    return [Callout(rated_notice())] if scene.game.rated else []


def introduction(scene: Scene) -> list[Block]:
    """A season's game has had no invitation, so its turns' mail says this until the reader has moved."""
    game, fixture = scene.game, scene.fixture
    if game.season is None or game.own.last_move:
        return []
    others = all_of(name for seat, name in enumerate(scene.names) if seat != game.own.seat)
    if fixture:
        which = _(
            "This is your game in round {round} of the season “{season}” in the club “{club}”. You play with {others}.",
            round=fixture.round,
            season=fixture.season.name,
            club=fixture.club_name,
            others=others,
        )
    else:
        which = _("This game was dealt for a season of a club that you were in. You play with {others}.", others=others)
    says = [which]
    if bots := sum(seat.kind == "house" for seat in game.seats):
        says.append(
            ngettext(
                "The round's players did not fill every table, so a computer player has {n} seat here.",
                "The round's players did not fill every table, so computer players have {n} seats here.",
                bots,
            )
        )
    return [Paragraph(" ".join([*says, rated_notice() if game.rated else _("This game is not rated.")]))]


def no_longer_counts(scene: Scene) -> list[Block]:
    """For a game that goes on."""
    if scene.fixture is None or _counts_for_season(scene):
        return []
    return [Paragraph(" ".join([season_is_over(), *([_("It is still rated.")] if scene.game.rated else [])]))]


def offer_to_sit_out(scene: Scene) -> list[Block]:
    """For a player who has dropped out of one game, and may not want the next."""
    if not scene.plays_on:
        return []
    still = _("You are still in the season, and will get a game in its next round.")
    if not scene.reply_to:
        return [Paragraph(" ".join([still, _("On the season's page you can sit out its remaining rounds.")]))]
    purpose = pgettext("Reply “…” …", "to miss this season's remaining rounds")
    return [Paragraph(still), Buttons((button(purpose, pgettext("reply word", "sit out"), scene.reply_to),))]


def what_it_brought(scene: Scene) -> list[Block]:
    """For a game that is over."""
    game, fixture, says = scene.game, scene.fixture, []
    if scene.has_places and game.winner is not None:
        says.append(_("{headline}.", headline=own_placing(game.seats, game.own.seat)))
        if any(seat.stand_in for seat in game.seats):
            says.append(_("Whoever resigns, or is with the stand-in at the end, comes last."))
    if change := game.seats[game.own.seat].rating_change:
        unfinished = _("A rated game counts once it is dealt, even if it is not played to its end.")
        says += [rating_moved(change), *([unfinished] if game.winner is None else [])]
    if fixture and fixture.points is None:
        says.append(_("The season ended before this game did, so it gives no season points."))
    elif fixture and fixture.points is not None:
        says.append(season_points(fixture.points))
        if (end := fixture.season.finished_at) and game.finished_at and end < game.finished_at:
            says.append(_("It counts for the season as it stood when the season ended."))
    return [Callout(" ".join(says))] if says else []


def cost_of_resigning(scene: Scene) -> list[str]:
    says = []
    if scene.game.rated:
        says.append(_("This game is rated, and you would come last in it, whatever your score."))
    if _counts_for_season(scene):
        says.append(_("For the season's points you would come last in this game. You would stay in the season."))
    return says


def cost_of_stand_in(scene: Scene) -> list[str]:
    """For a player who can still take their seat back."""
    says = []
    if scene.game.rated:
        says.append(_("This game is rated. Unless you return before it ends, you come last, whatever your score."))
        says.append(
            ngettext(
                "If nobody is playing, it is paused, and ends after {n} day of that.",
                "If nobody is playing, it is paused, and ends after {n} days of that.",
                RATED_PAUSE.days,
            )
        )
    if _counts_for_season(scene):
        says.append(_("If it is played to its end before you return, you come last in it for the season's points."))
    return says


def limit_on_absences() -> str:
    return ngettext(
        "In a rated game or a season's, absences hold your clock for only {n} day in all.",
        "In a rated game or a season's, absences hold your clock for only {n} days in all.",
        ABSENCE_ALLOWED.days,
    )


def not_held(scene: Scene, until: datetime | None) -> list[str]:
    """Nothing, unless an absence until then is more than this game still allows."""
    if until is None or scene.holdable is None or until - scene.now <= scene.holdable:
        return []
    if not scene.holdable:
        return [_("An absence no longer holds your clock in this game."), limit_on_absences()]
    left = time_left(scene.holdable)
    return [_("In this game an absence can hold your clock for only {time} more.", time=left), limit_on_absences()]


def _counts_for_season(scene: Scene) -> bool:
    return scene.fixture is not None and scene.fixture.season.finished_at is None
