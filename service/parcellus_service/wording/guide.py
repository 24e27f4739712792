"""The rules in words, for the options of the game at hand."""

from dataclasses import dataclass

from parcellus_engine.rules.options import Rules

from .language import _, ngettext


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    paragraphs: tuple[str, ...]


def guide(rules: Rules) -> tuple[Section, ...]:
    return tuple(guide_by_topic(rules).values())


def guide_by_topic(rules: Rules) -> dict[str, Section]:
    """For a channel that adds to some sections. Their titles change with the language."""
    return {
        "in_short": _in_short(rules),
        "cards": _cards(rules),
        "giving": _giving(rules),
        "playing": _playing(rules),
        "taking": _taking(rules),
        "end_of_deal": _end_of_deal(rules),
        "winning": _winning(rules),
    }


def _section(title: str, *paragraphs: list[str]) -> Section:
    return Section(title, tuple(" ".join(sentences) for sentences in paragraphs))


def _in_short(rules: Rules) -> Section:
    race = ngettext("Three players race to {n} point.", "Three players race to {n} points.", rules.target)
    how = _(
        "In turn, you add a higher card of the same colour to a face-up pile, the parcel, or you pass. "
        "When everyone passes, the parcel is taken, and scores a point a card."
    )
    return _section(_("In short"), [race, how])


def _cards(rules: Rules) -> Section:
    cards = _(
        "There are 24 cards. From low to high: 9, 10, J, Q, K, A. Diamonds and hearts are red; clubs and spades "
        "are black. Only colour and rank matter in play. A card is written rank then suit: KC is the king of "
        "clubs, 10H the ten of hearts."
    )
    return _section(_("The cards"), [cards])


def _giving(rules: Rules) -> Section:
    choose = {
        "left": _("Choose three cards to give to the player on your left."),
        "alternate": _("Choose three cards to give away: to your left in odd deals, to your right in even ones."),
    }[rules.giving]
    return _section(
        _("Giving"),
        [_("Each player is dealt six cards. The other six lie face down as the reserve.")],
        [choose, _("You see the three coming to you once everyone has chosen.")],
    )


def _playing(rules: Rules) -> Section:
    turns = _(
        "The dealer turns up a reserve card to start a parcel, and the player on the dealer's left moves first. "
        "On your turn, play one card that fits, or pass. You may always pass, and still play at your next turn."
    )
    climb = {
        "any_higher": _("A card fits if it has the colour of the top card and a higher rank."),
        "next_higher": _("A card fits if it has the colour of the top card and the very next rank."),
    }[rules.climb]
    return _section(
        _("Playing"), [turns], [climb, _("On an ace only a nine of its colour fits, and the climb starts again.")]
    )


def _taking(rules: Rules) -> Section:
    taker = {
        "leaves": _(
            "When everyone who still holds cards has passed in a row, the last to pass takes the parcel. "
            "So play a card that nobody can top, or will, and your own pass wins it. A player with no cards is "
            "skipped. If your card leaves nobody holding any, you take the parcel at once."
        ),
        "passes": _(
            "When all three have passed in a row, whoever played or turned up the top card takes the parcel. "
            "So play a card that nobody can top, or will, and your own pass wins it. A player with no cards counts "
            "as passing, and can still take the parcel."
        ),
    }[rules.empty_hand]
    score = _(
        "A parcel scores 1 point a card, but 3 for the jack of hearts. The taker turns up the next reserve card, "
        "and the player on their left moves first."
    )
    return _section(_("Taking the parcel"), [taker], [score])


def _end_of_deal(rules: Rules) -> Section:
    end = {
        "leaves": _("The deal ends when a parcel is taken and the reserve is empty, or nobody holds cards."),
        "passes": _("The deal ends when a parcel is taken and the reserve is empty."),
    }[rules.empty_hand]
    bonus = {
        "most_cards": _(
            "Whoever took the most cards in the deal gets a bonus of 6, shared among players who are level."
        ),
        "most_parcels": _(
            "Whoever took the most parcels in the deal gets a bonus of 6, shared among players who are level."
        ),
        "largest_parcel": _(
            "Whoever took the largest single parcel in the deal gets a bonus of 6, shared among players who are level."
        ),
    }[rules.bonus]
    return _section(
        _("The end of a deal"),
        [end, _("Cards that are left score nothing.")],
        [bonus, _("Then the next player on the left deals.")],
    )


def _winning(rules: Rules) -> Section:
    win = ngettext(
        "You win when you have at least {n} point and more than each other player.",
        "You win when you have at least {n} points and more than each other player.",
        rules.target,
    )
    finish = {
        "at_once": _("The game stops the moment that happens, even in the middle of a deal."),
        "end_of_deal": _("That is checked only at the end of a deal, after the bonus."),
    }[rules.finish]
    return _section(_("Winning"), [win, finish, _("While the lead is shared, play goes on.")])
