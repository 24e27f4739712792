"""What is wrong with a value, in a sentence that can stand beside its field."""

from ...quoting import quoted
from ...refusals import values
from ...refusals.values import BadValue
from ..catalogues import language_codes, own_name
from ..formats import one_of
from ..language import _, from_library, ngettext
from . import clubs, ratings, seasons


def what_is_wrong(fault: BadValue | str) -> str:
    match fault:
        case values.NameLength(most):
            return ngettext("A name has {n} character.", "A name has 1 to {n} characters.", most)
        case values.NameCharacter(character):
            return _(
                "A name may hold letters, digits, _ - . and inner spaces or apostrophes, but not {text}.",
                text=quoted(character),
            )
        case values.NameReserved(name):
            return _("The name {name} is reserved.", name=quoted(name))
        case values.BadAddress("too_long"):
            return _("It is too long.")
        case values.BadAddress("encoded_word"):
            return _('An address cannot hold "=?".')
        case values.BadAddress("several"):
            return _("It has more than one @. Give one address at a time.")
        case values.BadAddress("no_dot"):
            return _("The part after the @ needs a dot.")
        case values.AddressSyntax(diagnosis):
            return from_library(diagnosis, _("An address looks like jo@example.org."))
        case values.UnknownTimeZone(text):
            return _(
                "{text} is not a time zone. Use a name such as Europe/Oslo or America/New_York.", text=quoted(text)
            )
        case values.UnknownLanguage(text):
            languages = one_of(f"{own_name(code)} ({code})" for code in language_codes())
            return _("{text} is not a language here. Choose {languages}.", text=quoted(text), languages=languages)
        case values.AbsenceInPast():
            return _("That time is in the past.")
        case values.AbsenceTooLong(days):
            return ngettext("That is more than {n} day from now.", "That is more than {n} days from now.", days)
        case values.UrlCharacters(most):
            return _("Must be up to {most} ASCII characters, with no spaces.", most=most)
        case values.UrlHost():
            return _("Its host or port is not valid.")
        case values.UrlScheme():
            return _("Must start with https:// or http:// and name a host.")
        case values.UrlNotHttps():
            return _("Must start with https:// and name a host.")
        case values.UrlWithLogin():
            return _("Must not hold a user or a password.")
        case values.NotBase64():
            return _("Must be base64url, as a browser writes it.")
        case values.KeyLength(wanted, given):
            return ngettext(
                "Must hold {n} byte, not {given}.", "Must hold {n} bytes, not {given}.", wanted, given=given
            )
        case values.NotOnCurve():
            return _("Must be an uncompressed point on the curve P-256.")
        case values.UrlNotPublic("loopback"):
            return _("It leads to a loopback address, which the host has not put in PARCELLUS_WEBHOOK_ALLOW.")
        case values.UrlNotPublic("link-local"):
            return _("It leads to a link-local address, which the host has not put in PARCELLUS_WEBHOOK_ALLOW.")
        case values.UrlNotPublic():
            return _("It leads to a private address, which the host has not put in PARCELLUS_WEBHOOK_ALLOW.")
        case values.OpponentTwice(opponent):
            return _("{opponent} has the other seat, and nobody may hold two.", opponent=quoted(opponent))
        case values.OpponentIsMe(opponent):
            return _("{opponent} is you, and you have your seat. Name someone else.", opponent=quoted(opponent))
        case values.SeatNeeded():
            return _("Say which seat, 1 or 2. Only a house bot can take every seat that is left.")
        case values.NotAGuest():
            return _("Only a player with no confirmed address can bring their games to another.")
        case values.OpponentAddress(opponent, why):
            return _("{opponent} is not an address. {reason}", opponent=quoted(opponent), reason=what_is_wrong(why))
        case values.TakeWithoutOrder():
            return _('Goes with a standing order. Send "then" too, with [] for an order that only passes.')
        case values.KeyUsed():
            return _("You have used this key for a different game. Take a new one.")
        case values.KeyUsedForMessage():
            return _("You have used this key for a different message. Take a new one.")
        case values.MutingOneself():
            return _("That is your own name. Name another player.")
        case values.TextBlank(most):
            return ngettext("Write {n} character that can be seen.", "Write 1 to {n} characters, not all blank.", most)
        case values.TextTooLong(length, most):
            return ngettext(
                "That is too long: it has {length} characters, and may have {n}.",
                "That is too long: it has {length} characters, and may have {n}.",
                most,
                length=length,
            )
        case BadValue():
            for topic in (ratings.what_is_wrong, clubs.what_is_wrong, seasons.what_is_wrong):
                if sentence := topic(fault):
                    return sentence
            raise TypeError(f"no words for {type(fault).__name__}")
    return str(fault)
