"""A refusal in words that a person can act on."""

from datetime import timedelta
from math import ceil

from ...refusals import Refusal, channels
from ...refusals.values import Invalid
from ..language import _
from . import clubs, ratings, seasons
from .accounts import of_an_account
from .games import of_a_game, of_a_move, of_a_seat, of_reviews, of_sharing, of_talk
from .limits import when_to_retry
from .values import what_is_wrong


def explain(refusal: Refusal) -> str:
    for topic in (
        of_a_move,
        of_a_game,
        of_a_seat,
        of_talk,
        of_sharing,
        of_reviews,
        ratings.explain,
        clubs.explain,
        seasons.explain,
        of_an_account,
        _of_a_request,
    ):
        if sentence := topic(refusal):
            return sentence
    raise TypeError(f"no words for {type(refusal).__name__}")


def explain_fields(refusal: Refusal) -> dict[str, list[str]]:
    """The sentences for each field. Empty if the refusal is not about fields."""
    faults = refusal.faults if isinstance(refusal, Invalid) else {}
    return {field: [what_is_wrong(fault) for fault in found] for field, found in faults.items()}


def login_code_asked(wait: timedelta | None) -> str:
    """The same for an address that is nobody's."""
    if wait is None:
        return _("If a player has confirmed this address, a code is on its way to it.")
    none = _("No code was sent, because too many have been asked for with this address. A recent one may still work.")
    return f"{none} {when_to_retry(ceil(wait.total_seconds()))}"


def _of_a_request(refusal: Refusal) -> str | None:
    match refusal:
        case Invalid():
            return " ".join(f"{field}: {' '.join(said)}" for field, said in explain_fields(refusal).items())
        case channels.ChannelRefusal(sentence):
            return sentence
        case channels.TooLarge(most_kib):
            return _("The body is over the limit of {size} KiB.", size=most_kib)
        case channels.DatabaseAway():
            return _("The server cannot use its database just now. Try again shortly.")
        case channels.ServerFault():
            return _("The server met a fault of its own, and has logged it.")
    return None
