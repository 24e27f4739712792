"""A game as one viewer sees it."""

from typing import Any, ClassVar, get_args

from marshmallow import INCLUDE, fields

from parcellus_engine.rules.state import Direction, OnDecline, Phase, Status

from ...schemas.actions import AnyAction
from ...schemas.fields import about, choice
from ...schemas.games import RuleChanges
from .. import examples
from .base import Output, a_card, card_list, described, many, number_list


class Rules(RuleChanges):
    class Meta:
        unknown = INCLUDE

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = True


class Invitation(Output):
    to = described(fields.String, "The name or address, as it was typed.")
    state = choice(
        ("sent", "undelivered", "declined"),
        "`undelivered` is an address that has bounced or stopped our mail.",
        required=True,
    )
    limited = described(
        fields.Boolean,
        "There only if true: it was past a daily limit on invitations to that name or address, so it brought no mail, "
        "push or webhook. A player still finds it among their turns.",
        always=False,
    )


class RatingChange(Output):
    before = described(fields.Integer, "The player's rating as the game ended.")
    after = described(fields.Integer, "Their rating with this game counted.")
    provisional = described(fields.Boolean, "That rating is not yet sure.")


class Seat(Output):
    seat = described(fields.Integer, "0, 1 or 2, clockwise.")
    name = described(
        fields.String, "A player's or a house bot's. Null while empty or offered to an address.", null=True
    )
    player = described(
        fields.String, "An id that outlasts a change of name. Null with no name, and for the house.", null=True
    )
    kind = described(fields.String, "`human`, `bot` or `house`.", null=True)
    accepted = described(fields.Boolean, "The seat is taken.")
    score = described(fields.Integer, "The running total.")
    cards_held = described(fields.Integer, "Cards in hand.")
    cards_taken = described(fields.Integer, "In this deal.")
    parcels_taken = described(fields.Integer, "In this deal.")
    largest_parcel = described(fields.Integer, "Its number of cards, in this deal.")
    stand_in = described(fields.Boolean, "The house plays this seat for its player.")
    resigned = described(fields.Boolean, "It does so for good.")
    open = described(fields.Boolean, "Anyone may take this seat.")
    by_link = described(fields.Boolean, "Whoever has the creator's link may take it.")
    declined = described(fields.Boolean, "It was turned down or given up, and has gone to nobody else.")
    invitation = fields.Nested(
        Invitation, required=True, allow_none=True, metadata=about("For the creator only, until the seat is taken.")
    )
    away_until = described(
        fields.DateTime,
        "The player is away until then. That holds their deadlines, as far as `absence_left` allows.",
        null=True,
    )
    deadline = described(fields.DateTime, "When this seat must have moved, if it is to move.", null=True)
    absence_left = described(
        fields.Integer,
        "In a rated game or a season's, the seconds for which absences may still hold this seat's clocks, beyond any "
        "hold in its `deadline`. Null where there is no limit.",
        null=True,
    )
    rating_change = fields.Nested(
        RatingChange,
        required=True,
        allow_none=True,
        metadata=about("For a player's seat, once a rated game has counted. Onlookers get null."),
    )


class Deal(Output):
    number = described(fields.Integer, "From 1.")
    dealer = described(fields.Integer, "A seat.")
    phase = choice(get_args(Phase), "What the seats are doing.", required=True)
    reserve = described(fields.Integer, "Cards left face down.")
    parcel = card_list("The face-up pile, ending with the top card.")
    worth = described(fields.Integer, "What the parcel would score.")
    top_by = described(fields.Integer, "The seat that played or turned up the top card.", null=True)
    passed = number_list("The seats that have passed since, in order.")
    gives_to = choice(get_args(Direction), "Where the three cards go in this deal.", required=True)
    seen = card_list("Every card shown face up in this deal.")


class Turn(Output):
    id = described(fields.String, "Send it as `turn`. Its form may change.")
    deadline = described(fields.DateTime, "Null in a game with no clock.", null=True)
    pass_takes = described(fields.Boolean, "Passing now takes the parcel for you.")
    actions = described(fields.List, "Every legal answer, ready to post back.", fields.Nested(AnyAction))


class You(Output):
    seat = described(fields.Integer, "Your seat.")
    hand = card_list("By suit, then rank.")
    gave = card_list("In this deal.")
    received = card_list("In this deal; empty until all three have given.")
    last_move = described(fields.Integer, "The `seq` of the last action that you chose yourself, or 0.")
    order = described(
        fields.List, "Your standing order. Empty is to pass until the parcel is taken.", a_card(), null=True
    )
    order_takes = described(fields.Boolean, "Your order passes whenever that takes the parcel.")
    turn = fields.Nested(Turn, required=True, allow_none=True)


class Game(Output):
    example: ClassVar = examples.GAME
    id = described(fields.String, "The game's id.")
    created_at = described(fields.DateTime, "When it was made.")
    finished_at = described(fields.DateTime, "When it was won or abandoned.", null=True)
    status = choice(get_args(Status), "`waiting` until every seat is taken.", required=True)
    seq = described(fields.Integer, "The number of events so far; the same for every viewer.")
    practice = described(fields.Boolean, "The creator fixed the deals, and may know every card.")
    rated = described(fields.Boolean, "Its result changes its players' ratings.")
    season = described(fields.String, "The id of the season in which it is played.", null=True)
    turn_seconds = described(fields.Integer, "The time for each turn.", null=True)
    rules = fields.Nested(Rules, required=True)
    seats = many(Seat)
    deal = fields.Nested(Deal, required=True, allow_none=True)
    to_act = number_list("The seats that the game waits for.")
    winner = described(fields.Integer, "A seat, once the game is finished.", null=True)
    paused = described(fields.Boolean, "The stand-in has every player's seat, so nobody acts until one returns.")
    on_decline = choice(get_args(OnDecline), "What a declined invitation does to the game.", required=True)
    waits_until = described(fields.DateTime, "While it is waiting, when its invitations and its link end.", null=True)
    invite_url = described(
        fields.String, "For the creator only, while it has a seat to give: the link to share.", null=True
    )
    rematch = described(fields.String, "The id of this game's rematch.", null=True)
    rematch_of = described(fields.String, "The id of the game whose rematch this is.", null=True)
    title = described(fields.String, "Its creator's name for it. Without links, until you are seated.", null=True)
    last_message = described(fields.Integer, "The id of the latest message, even if deleted or muted; else 0.")
    shared = described(fields.Boolean, "Anyone who has its link can watch it.")
    watch_url = described(fields.String, "That link, once you have taken your seat.", null=True)
    you = fields.Nested(You, required=True, allow_none=True)


class Games(Output):
    example: ClassVar = {"games": [examples.GAME]}
    games = many(Game)


class GamesPage(Games):
    example: ClassVar = {"games": [examples.GAME], "next": None}
    next = described(fields.String, "The `cursor` of the next page.", null=True)


class RematchSeat(Output):
    seat = described(fields.Integer, "In the game that is over.")
    name = described(fields.String, "Who sat there.", null=True)
    state = choice(
        ("asked", "joined", "declined", "replaced"),
        "`replaced` is unanswered, and given to someone else.",
        required=True,
    )
    may_join = described(fields.Boolean, "Their seat in it is kept for them, even if they have declined.")


class Rematch(Output):
    id = described(fields.String, "The new game's id.")
    status = choice(get_args(Status), "The new game's status.", required=True)
    dealt = described(fields.Boolean, "It began. If it is abandoned and did not, anyone may ask for another.")
    asked_by = described(fields.Integer, "A seat of the game that is over.")
    seats = many(RematchSeat)


class RematchState(Output):
    example: ClassVar = {"rematch": examples.REMATCH}
    rematch = fields.Nested(Rematch, required=True, allow_none=True)
