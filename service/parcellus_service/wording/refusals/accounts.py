"""Refusals about an account, in words."""

from ...quoting import quoted
from ...refusals import Refusal, players
from ..formats import exactly
from ..language import _, ngettext
from .limits import when_to_retry, which_limit


def of_an_account(refusal: Refusal) -> str | None:
    match refusal:
        case players.SignupCodeNeeded(gave_one=True):
            return _("That is not this server's signup code. Ask its host for it.")
        case players.SignupCodeNeeded():
            return _("This server needs a signup code. Ask its host for it.")
        case players.NameTaken(name):
            return _("The name {name} is taken. Choose another, or log in if it is yours.", name=quoted(name))
        case players.EmailTaken():
            return _(
                "Another player has confirmed this address. To play as them, log in with it. If you have no "
                "confirmed address, you can bring your games along."
            )
        case players.SignupLinkSpent():
            return _("That link has no seat left to give, so it no longer lets anyone in. Ask for a new one.")
        case players.PlayerGone():
            return _("That player has just left, or joined another. Log in again.")
        case players.BothAtOneTable(guest, player, game_id, dealt):
            both = _(
                "{guest} and {player} both have a seat or an invitation in game {id}, and nobody may hold two. "
                "Nothing was changed.",
                guest=quoted(guest),
                player=quoted(player),
                id=game_id,
            )
            if dealt:
                return f"{both} " + _("You can bring your games along once that one is over.")
            return f"{both} " + _("Decline or give up one of them first, and then bring your games along.")
        case players.MisplacedCode("for_confirming"):
            return _(
                "That code confirms an address, and works only where you are logged in. It has confirmed nothing. "
                "To log in here, ask for a login code with an address that you confirmed earlier. If you have none, "
                "use the browser or computer on which you signed up, or ask this server's host to let you back in."
            )
        case players.MisplacedCode("for_logging_in"):
            return _("That code is for logging in, and confirms no address. Use the one that asks you to confirm.")
        case players.MisplacedCode():
            return _(
                "That code is for another player's address, and has confirmed nothing. Use the one that was mailed "
                "for your name, or type this one where that player is logged in."
            )
        case players.WrongCode(for_login, lifetime):
            age = exactly(lifetime.seconds)
            if for_login:
                return _("That is not a code for logging in, or it is used or over {age} old.", age=age)
            return _(
                "That is not a code for confirming your address, or it is used, over {age} old, or for an address "
                "that you have since replaced.",
                age=age,
            )
        case players.NoSuchToken():
            return _("You have no token with that id.")
        case players.NoWebhook():
            return _("You have no webhook, or it is switched off. Set its URL first.")
        case players.NoSuchSubscription():
            return _("You have no push subscription with that id.")
        case players.TooManySubscriptions(n):
            most = ngettext("You get notifications on {n} device.", "You get notifications on {n} devices.", n)
            return f"{most} " + _("Remove one in your settings first.")
        case players.LimitReached(limit, most):
            return f"{which_limit(limit, most)} {when_to_retry(refusal.seconds)}"
    return None
