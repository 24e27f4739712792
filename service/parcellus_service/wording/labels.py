"""What cards, presets and the house's levels are called."""

from parcellus_engine.rules.cards import Card

from .language import _, pgettext


def card_name(card: Card) -> str:
    """As it is read aloud."""
    rank = _rank_name(card[:-1])
    match card[-1]:
        case "C":
            return _("{rank} of clubs", rank=rank)
        case "D":
            return _("{rank} of diamonds", rank=rank)
        case "H":
            return _("{rank} of hearts", rank=rank)
    return _("{rank} of spades", rank=rank)


def preset_name(preset: str) -> str:
    return {"standard": pgettext("preset", "Standard"), "shields": pgettext("preset", "Shields")}[preset]


def preset_summary(preset: str) -> str:
    return {"standard": _("any higher card fits"), "shields": _("only the next rank fits")}[preset]


def rules_name(preset: str | None) -> str:
    """Among a game's terms. With no preset, the rules are the creator's own mix."""
    return {"standard": _("standard rules"), "shields": _("shields rules"), None: _("custom rules")}[preset]


def level_tag(level: str) -> str:
    """To follow a name."""
    return {
        "easy": pgettext("level of a house bot", "easy"),
        "medium": pgettext("level of a house bot", "medium"),
        "hard": pgettext("level of a house bot", "hard"),
        "master": pgettext("level of a house bot", "master"),
    }[level]


def _rank_name(rank: str) -> str:
    match rank:
        case "9":
            return pgettext("rank", "nine")
        case "10":
            return pgettext("rank", "ten")
        case "J":
            return pgettext("rank", "jack")
        case "Q":
            return pgettext("rank", "queen")
        case "K":
            return pgettext("rank", "king")
    return pgettext("rank", "ace")
