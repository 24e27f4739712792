"""The forms at the card table. Their values come from the page's own buttons and boxes, so only those are taken."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from parcellus_engine.rules.actions import Give, Play
from parcellus_engine.rules.cards import DECK, Cards
from parcellus_engine.rules.state import GIFT_SIZE

from ..quoting import quoted
from ..wording import _, ngettext
from . import fields as our
from .checking import Input


def _read_card(text: str) -> str:
    if text not in DECK:
        raise ValidationError(_("{text} is not a card.", text=quoted(text)))
    return text


def _three_cards(cards: list[str]) -> None:
    if not cards:
        raise ValidationError(_("Choose exactly three cards to give. You chose none."))
    if len(cards) != GIFT_SIZE:
        raise ValidationError(
            ngettext(
                "Choose exactly three cards to give. You chose {n}.",
                "Choose exactly three cards to give. You chose {n}.",
                len(cards),
            )
        )


class PlayedCard(Input):
    play = fields.List(our.Read(_read_card))

    @post_load
    def _as_action(self, form: dict[str, Any], **options: Any) -> Play:
        return Play(form["play"][0])


class Gift(Input):
    give = fields.List(our.Read(_read_card), validate=_three_cards)

    @post_load
    def _as_action(self, form: dict[str, Any], **options: Any) -> Give:
        return Give(tuple(form["give"]))


class StandingOrder(Input):
    """With `order` ticked and no cards, the order is to keep passing."""

    order = our.Flag()
    then = fields.List(our.Read(_read_card))

    @post_load
    def _as_cards(self, form: dict[str, Any], **options: Any) -> Cards | None:
        return tuple(form["then"]) if form["order"] or form["then"] else None
