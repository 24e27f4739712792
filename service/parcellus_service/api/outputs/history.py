"""A game's events, story and rules."""

from dataclasses import asdict
from typing import ClassVar, get_args

from marshmallow import fields

from parcellus_engine.rules import events
from parcellus_engine.rules.options import Rules as Options
from parcellus_engine.rules.state import Direction

from ...schemas.fields import choice
from ...wording.guide import guide
from .. import examples
from .base import Output, a_card, card_list, described, many, number_list
from .games import Rules


class Event(Output):
    seq = described(fields.Integer, "From 1, with no gaps.")
    type = described(fields.String, f"So far: {', '.join(f'`{kind.type}`' for kind in get_args(events.Event))}.")
    at = described(fields.DateTime, "When it happened.")
    seat = described(fields.Integer, "Who did it.", always=False)
    card = a_card()
    cards = card_list("Given, received or taken.", always=False)
    next = described(fields.Integer, "The seat to move, or null if the parcel is taken.", null=True, always=False)
    points = described(fields.Integer, "What a parcel scored.", always=False)
    bonus = number_list("The bonus, by seat.", always=False)
    scores = number_list("The final scores, by seat.", always=False)
    rules = fields.Nested(Rules)
    turn_seconds = described(fields.Integer, "The time for each turn.", null=True, always=False)
    practice = described(fields.Boolean, "The creator fixed the deals.", always=False)
    rated = described(fields.Boolean, "Only in a rated game.", always=False)
    season = described(fields.String, "The id of the season that made the game, if one did.", always=False)
    number = described(fields.Integer, "The deal's number.", always=False)
    dealer = described(fields.Integer, "The seat that dealt.", always=False)
    gives_to = choice(get_args(Direction), "Where the three cards go in this deal.")
    hand = card_list("Dealt to you.", always=False)
    reason = described(fields.String, "Why the game was abandoned.", always=False)


class RevealedEvent(Event):
    hands = described(fields.List, "As dealt, by seat.", fields.List(a_card()), always=False)
    reserve = card_list("As dealt, top first.", always=False)
    received = described(fields.List, "The gifts, by the seat that got them.", fields.List(a_card()), always=False)


class Record(Output):
    example: ClassVar = {"events": examples.EVENTS}
    events = many(RevealedEvent)


class EventsPage(Output):
    example: ClassVar = {"events": examples.EVENTS, "next": None}
    events = many(Event)
    next = described(fields.Integer, "The `after` of the next page, or null at the end.", null=True)


class Line(Output):
    seq = described(fields.Integer, "The event's `seq`.")
    deal = described(fields.Integer, "The deal's number; 0 before the first.")
    type = described(fields.String, "The event's type.")
    text = described(fields.String, "The event in words, as told to you.")


class Story(Output):
    example: ClassVar = {"lines": [{"seq": 17, "deal": 1, "type": "passed", "text": "ann passed."}], "next": None}
    lines = many(Line)
    next = described(fields.Integer, "The `after` of the next page, or null at the end.", null=True)


class Section(Output):
    title = described(fields.String, "Its heading.")
    paragraphs = described(fields.List, "Plain text.", fields.String())


class Guide(Output):
    example: ClassVar = {
        "rules": asdict(Options()),
        "sections": [{"title": part.title, "paragraphs": list(part.paragraphs)} for part in guide(Options())[:1]],
    }
    rules = fields.Nested(Rules, required=True)
    sections = many(Section)
