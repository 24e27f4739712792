"""The rules in a few lines, for someone who may never have played."""

from parcellus_engine.rules.options import Rules

from ...wording import _
from ...wording.cards import with_sign
from .letter import Block, Faces, Heading, Points


def how_it_goes(rules: Rules) -> list[Block]:
    ranks = Faces(_("The ranks, from low to high:"), ("9H", "10D", "JH", "QD", "KH", "AD"))
    return [Heading(_("How it goes")), Points(_in_brief(rules)), ranks]


def _in_brief(rules: Rules) -> tuple[str, ...]:
    giving = {
        "left": _("Each deal gives you six cards, and you hand three of them to the player on your left."),
        "alternate": _(
            "Each deal gives you six cards, and you hand three of them to a neighbour, left and right by turns."
        ),
    }
    climb = {
        "any_higher": _("In turn, each of you adds a higher card of the same colour, or passes."),
        "next_higher": _("In turn, each of you adds the next higher card of the same colour, or passes."),
    }
    bonus = {
        "most_cards": _("Taking the most cards in a deal earns a bonus of 6."),
        "most_parcels": _("Taking the most parcels in a deal earns a bonus of 6."),
        "largest_parcel": _("Taking the largest parcel in a deal earns a bonus of 6."),
    }
    playing = [_("A card is turned up to start a pile, the parcel."), climb[rules.climb], _("A nine goes on an ace.")]
    taking = _(
        "Once everyone has passed, the parcel is taken, usually by whoever put down its top card. "
        "Each card scores a point, but {jack} scores 3.",
        jack=with_sign("JH"),
    )
    return giving[rules.giving], " ".join(playing), taking, bonus[rules.bonus]
