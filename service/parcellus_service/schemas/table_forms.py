"""The forms at the card table. Their values come from the page's own buttons and boxes, so only those are taken."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.actions import Give, Play
from parcellus_engine.rules.cards import DECK, Cards
from parcellus_engine.rules.state import GIFT_SIZE, SEATS

from ..quoting import quoted
from ..wording import _, ngettext
from . import fields as our
from .checking import Input
from .games import Filling

_SEATS = {str(seat): seat for seat in SEATS}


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


class HouseBot(Input):
    level = fields.String()
    seat = fields.String()

    @post_load
    def _as_filling(self, form: dict[str, str], **options: Any) -> tuple[str, int]:
        if Filling().validate({"opponent": PREFIX + form["level"], "seat": _SEATS.get(form["seat"])}):
            raise ValidationError(_("Choose an empty seat, and a house bot to take it."))
        return form["level"], _SEATS[form["seat"]]
