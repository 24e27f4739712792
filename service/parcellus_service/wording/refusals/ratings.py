"""Refusals about ratings, in words."""

from ...refusals import Refusal, ratings
from ...refusals.values import BadValue
from ..language import _, ngettext


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case ratings.NoHintsWhenRated():
            return _("There are no hints in a rated game.")
        case ratings.TooManyRatedAlone(most):
            return ngettext(
                "You may have {n} unfinished rated game against the house alone. Finish or resign it first.",
                "You may have {n} unfinished rated games against the house alone. Finish or resign one first.",
                most,
            )
        case ratings.NoSuchRatedPlayer():
            return _("Nobody on the leaderboards or in your clubs has that name.")
    return None


def what_is_wrong(fault: BadValue) -> str | None:
    match fault:
        case ratings.RatedPractice():
            return _("A practice game cannot be rated, since its creator may know the cards.")
        case ratings.RatedTarget(least):
            return ngettext(
                "A rated game must be played to at least {n} point.",
                "A rated game must be played to at least {n} points.",
                least,
            )
        case ratings.RatedWithoutClock():
            return _("A rated game needs a time limit for each turn.")
        case ratings.RatedTooFast(least_seconds):
            return ngettext(
                "A rated game must give at least {n} second for each turn.",
                "A rated game must give at least {n} seconds for each turn.",
                least_seconds,
            )
    return None
