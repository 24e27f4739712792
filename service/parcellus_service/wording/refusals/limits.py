"""Which limit has been reached, and when to try again."""

from math import ceil

from ...refusals import players
from ..language import _, ngettext


def which_limit(limit: players.Limit, n: int) -> str:
    match limit:
        case "requests_of_token":
            return _("There have been too many requests with this token.")
        case "requests_of_address":
            return _("There have been too many requests from your network.")
        case "sign_ups":
            return _("There have been too many sign-ups from your network.")
        case "code_tries":
            return _("There have been too many tries at a code from your network.")
        case "logins":
            return _("There have been too many requests for a login code from your network.")
        case "codes":
            return _("Too many codes have been sent to that address.")
        case "codes_of_player":
            return ngettext(
                "You may ask for {n} code a day to confirm a new address.",
                "You may ask for {n} codes a day to confirm a new address.",
                n,
            )
        case "codes_of_address":
            return _("There have been too many requests for a confirmation code from your network.")
        case "unconfirmed_mail":
            return _("This server has a daily limit on mail to unconfirmed addresses, and can spare you no more.")
        case "newcomers":
            return ngettext(
                "One player's links may let in {n} newcomer a day.",
                "One player's links may let in {n} newcomers a day.",
                n,
            )
        case "joins":
            return ngettext("You may bring along {n} guest a day.", "You may bring along {n} guests a day.", n)
        case "long_polls":
            most = ngettext("You may have {n} request waiting.", "You may have {n} requests waiting.", n)
            return f"{most} " + _("One for /v1/turns covers all your games.")
        case "open_games":
            most = ngettext(
                "You have started {n} game that is not over.", "You have started {n} games that are not over.", n
            )
            return f"{most} " + _("Finish, resign or call off some.")
        case "invitations":
            return ngettext(
                "You may make {n} invitation by e-mail address a day.",
                "You may make {n} invitations by e-mail address a day.",
                n,
            )
        case "tokens":
            return ngettext("You may make {n} token a day.", "You may make {n} tokens a day.", n)
        case "webhook_tests":
            return ngettext("You may send {n} test an hour.", "You may send {n} tests an hour.", n)
        case "push_subscribing":
            return _("You have turned notifications on too often.")
        case "messages":
            return _("You are sending messages too fast.")
        case "messages_a_day":
            return ngettext("You may send {n} message a day.", "You may send {n} messages a day.", n)
        case "requests_of_onlooker":
            return _("There have been too many requests for shared games from your network.")
        case "requests_of_link":
            return _("There have been too many requests with this link.")
        case "onlookers_of_address":
            return _("Too many are watching games from your network.")
        case "onlookers_of_link":
            return _("Too many are watching this game.")
        case "onlookers":
            return _("Too many are watching games on this server.")
        case "hints":
            return _("You are asking for hints too fast.")
        case "reviews_waiting":
            return ngettext(
                "You may have {n} review waiting to be worked out.",
                "You may have {n} reviews waiting to be worked out.",
                n,
            )
        case "clubs":
            return ngettext("You may make {n} club a day.", "You may make {n} clubs a day.", n)
        case "seasons":
            return ngettext("You may start {n} season a day.", "You may start {n} seasons a day.", n)
        case "lane":
            return _("The server is busy, and puts its players' moves first.")


def when_to_retry(seconds: int) -> str:
    if seconds > 5400:
        return _("Try again in {hours} h.", hours=ceil(seconds / 3600))
    if seconds > 90:
        return _("Try again in {minutes} min.", minutes=ceil(seconds / 60))
    return _("Try again in {seconds} s.", seconds=seconds)
