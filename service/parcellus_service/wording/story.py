"""A game's events in sentences, as told to one viewer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.events import Reason

from .cards import in_a_sentence
from .formats import all_of
from .language import _, ngettext, npgettext, pgettext
from .seats import player_name


class Actor(Protocol):
    @property
    def name(self) -> str | None: ...

    @property
    def is_viewer(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Audience:
    """Whom the story is for, and how their channel writes names and cards. `seat` is None for an onlooker."""

    seat: int | None
    names: Sequence[str]
    card: Callable[[str], str] = in_a_sentence
    # By `seq`, who answered for a seat that may be somebody else's by now, and how their name is written.
    actors: Mapping[int, Actor] = field(default_factory=dict)
    write_name: Callable[[str], str] = str

    def cards(self, cards: Sequence[str]) -> str:
        return all_of(map(self.card, cards))


def tell(facts: Facts, to: Audience) -> str:
    """`facts` is an event as that viewer may see it."""
    seat = 0 if facts["type"] in ("game_created", "seat_offered") else facts.get("seat")
    # No player started a season's game.
    if seat is None or facts.get("season"):
        sentence = _of_the_table(facts, to)
    elif actor := to.actors.get(facts.get("seq", 0)):
        sentence = _of_an_actor(facts, to, actor)
    else:
        sentence = _of_mine(facts, to) if seat == to.seat else _of_another(facts, to, to.names[seat])
    if sentence is None:
        raise ValueError(f"no words for the event {facts['type']}")
    return sentence


def _of_an_actor(facts: Facts, to: Audience, actor: Actor) -> str | None:
    if actor.is_viewer:
        return _of_mine(facts, to)
    if actor.name is None:
        return _("An invitation was declined.")
    return _of_another(facts, to, to.write_name(player_name(actor.name)))


def _of_the_table(facts: Facts, to: Audience) -> str | None:
    match facts:
        case {"type": "game_created", "rated": True, "rules": {"target": n}}:
            return ngettext(
                "The season set this table for a rated game to {n} point.",
                "The season set this table for a rated game to {n} points.",
                n,
            )
        case {"type": "game_created", "rules": {"target": n}}:
            return ngettext(
                "The season set this table for a game to {n} point.",
                "The season set this table for a game to {n} points.",
                n,
            )
        case {"type": "cards_dealt", "number": number, "dealer": dealer}:
            if dealer == to.seat:
                dealt = _("Deal {number}: you dealt.", number=number)
            else:
                dealt = _("Deal {number}: {name} dealt.", number=number, name=to.names[dealer])
            return f"{dealt} " + _("You got {cards}.", cards=to.cards(facts["hand"])) if "hand" in facts else dealt
        case {"type": "cards_received", "cards": cards}:
            return _("You received {cards}.", cards=to.cards(cards))
        case {"type": "cards_received"}:
            return _("Everyone received three cards.")
        case {"type": "bonus_paid", "bonus": bonus}:
            shares = [_share(points, seat, to) for seat, points in enumerate(bonus) if points]
            return _("The deal ended with a bonus of {shares}.", shares=all_of(shares))
        case {"type": "game_abandoned", "reason": reason}:
            return _("You called the game off.") if (reason, to.seat) == ("called_off", 0) else _why_off(reason)
    return None


def _of_mine(facts: Facts, to: Audience) -> str | None:
    match facts:
        case {"type": "game_created", "practice": True, "rules": {"target": n}}:
            return ngettext(
                "You started a practice game to {n} point.", "You started a practice game to {n} points.", n
            )
        case {"type": "game_created", "rated": True, "rules": {"target": n}}:
            return ngettext("You started a rated game to {n} point.", "You started a rated game to {n} points.", n)
        case {"type": "game_created", "rules": {"target": n}}:
            return ngettext("You started a game to {n} point.", "You started a game to {n} points.", n)
        case {"type": "accepted"}:
            return _("You accepted the invitation.")
        case {"type": "declined"}:
            return _("You declined the invitation.")
        case {"type": "joined"}:
            return _("You joined the game.")
        case {"type": "seat_offered"}:
            return _("You offered a seat afresh.")
        case {"type": "stood_up"}:
            return _("You gave up your seat.")
        case {"type": "cards_given", "cards": cards}:
            return _("You gave {cards}.", cards=to.cards(cards))
        case {"type": "card_turned_up", "card": card}:
            return _("You turned up {card}.", card=to.card(card))
        case {"type": "card_played", "card": card}:
            return _("You played {card}.", card=to.card(card))
        case {"type": "passed"}:
            return _("You passed.")
        case {"type": "parcel_taken", "cards": cards, "points": n}:
            return ngettext(
                "You took the parcel of {size}, for {n} point.",
                "You took the parcel of {size}, for {n} points.",
                n,
                size=parcel_size(cards),
            )
        case {"type": "game_won", "seat": seat, "scores": scores}:
            return ngettext("You won the game with {n} point.", "You won the game with {n} points.", scores[seat])
        case {"type": "timed_out"}:
            return _("You ran out of time, so the stand-in made the next move.")
        case {"type": "stand_in_seated"}:
            return _("You missed two turns in a row, and the stand-in took over.")
        case {"type": "returned"}:
            return _("You returned.")
        case {"type": "resigned"}:
            return _("You resigned.")
    return None


def _of_another(facts: Facts, to: Audience, name: str) -> str | None:
    match facts:
        case {"type": "game_created", "practice": True, "rules": {"target": n}}:
            return ngettext(
                "{name} started a practice game to {n} point.",
                "{name} started a practice game to {n} points.",
                n,
                name=name,
            )
        case {"type": "game_created", "rated": True, "rules": {"target": n}}:
            return ngettext(
                "{name} started a rated game to {n} point.", "{name} started a rated game to {n} points.", n, name=name
            )
        case {"type": "game_created", "rules": {"target": n}}:
            return ngettext("{name} started a game to {n} point.", "{name} started a game to {n} points.", n, name=name)
        case {"type": "accepted"}:
            return _("{name} accepted the invitation.", name=name)
        case {"type": "declined"}:
            return _("{name} declined the invitation.", name=name)
        case {"type": "joined"}:
            return _("{name} joined the game.", name=name)
        case {"type": "seat_offered"}:
            return _("{name} offered a seat afresh.", name=name)
        case {"type": "stood_up"}:
            return _("{name} gave up their seat.", name=name)
        case {"type": "cards_given"}:
            return _("{name} gave three cards.", name=name)
        case {"type": "card_turned_up", "card": card}:
            return _("{name} turned up {card}.", name=name, card=to.card(card))
        case {"type": "card_played", "card": card}:
            return _("{name} played {card}.", name=name, card=to.card(card))
        case {"type": "passed"}:
            return _("{name} passed.", name=name)
        case {"type": "parcel_taken", "cards": cards, "points": n}:
            return ngettext(
                "{name} took the parcel of {size}, for {n} point.",
                "{name} took the parcel of {size}, for {n} points.",
                n,
                name=name,
                size=parcel_size(cards),
            )
        case {"type": "game_won", "seat": seat, "scores": scores}:
            return ngettext(
                "{name} won the game with {n} point.", "{name} won the game with {n} points.", scores[seat], name=name
            )
        case {"type": "timed_out"}:
            return _("{name} ran out of time, so the stand-in made the next move.", name=name)
        case {"type": "stand_in_seated"}:
            return _("{name} missed two turns in a row, and the stand-in took over.", name=name)
        case {"type": "returned"}:
            return _("{name} returned.", name=name)
        case {"type": "resigned"}:
            return _("{name} resigned.", name=name)
    return None


def parcel_size(parcel: Sequence[str]) -> str:
    return npgettext("took the parcel of …", "{n} card", "{n} cards", len(parcel))


def _share(points: int, seat: int, to: Audience) -> str:
    if seat == to.seat:
        return pgettext("a bonus of …", "{points} to you", points=points)
    return pgettext("a bonus of …", "{points} to {name}", points=points, name=to.names[seat])


def _why_off(reason: Reason) -> str:
    match reason:
        case "declined" | "resigned":
            return _("The game is off.")
        case "expired":
            return _("The game is off: its seats were not all taken in time.")
        case "called_off":
            return _("The game was called off by the player who started it.")
        case "idle":
            return _("The game is off: nobody has moved for 90 days.")
        case "paused":
            return _("The game is off: a rated game may stay paused for only 7 days.")
