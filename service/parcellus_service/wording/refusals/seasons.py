"""Refusals about seasons, in words."""

from ...quoting import quoted
from ...refusals import Refusal, seasons
from ...refusals.values import BadValue
from ..language import _, ngettext


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case seasons.NoSuchSeason():
            return _("No club of yours has a season with that id.")
        case seasons.SeasonRunning(name):
            return _("The season {name} is running, and a club has one at a time.", name=quoted(name))
        case seasons.SeasonOver():
            return _("The season has ended, so nothing more can be changed in it.")
        case seasons.NotInSeason():
            return _("You are not one of this season's players.")
        case seasons.GamesPiledUp(name, count):
            return ngettext(
                "{name} still has {n} game under way from this club's earlier seasons. Wait until it has ended, or "
                "leave that player out.",
                "{name} still has {n} games under way from this club's earlier seasons. Wait until some have ended, or "
                "leave that player out.",
                count,
                name=quoted(name),
            )
    return None


def what_is_wrong(fault: BadValue) -> str | None:
    match fault:
        case seasons.TooFewPlayers(least, count):
            return ngettext(
                "A season needs at least {n} player, and this one would have {count}.",
                "A season needs at least {n} players, and this one would have {count}.",
                least,
                count=count,
            )
        case seasons.TooManyPlayers(most):
            return ngettext(
                "A season has room for {n} player. Choose who plays.",
                "A season has room for {n} players. Choose who plays.",
                most,
            )
        case seasons.NoMemberCalled(name):
            return _("No member of this club is called {name}.", name=quoted(name))
        case seasons.PlayerTwice(name):
            return _("{name} is there more than once.", name=quoted(name))
        case seasons.PlayerSitsOut(name):
            return _("{name} has chosen to sit this season out.", name=quoted(name))
        case seasons.PlayerBlocked(name):
            return _("{name} cannot play on this server at present.", name=quoted(name))
        case seasons.KeyUsedForSeason():
            return _("You have used this key for a different season. Take a new one.")
    return None
