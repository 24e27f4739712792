"""What answers hold. These schemas describe; the tests hold real answers against them."""

from dataclasses import asdict
from typing import Any, ClassVar, get_args

from marshmallow import INCLUDE, Schema, fields

from parcellus_engine.rules import events
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.options import Rules as Options
from parcellus_engine.rules.state import Direction, OnDecline, Phase, Status

from ..schemas.actions import AnyAction
from ..schemas.fields import about, choice
from ..schemas.games import RuleChanges
from ..schemas.players import SETTINGS
from ..wording.guide import guide
from . import examples


class Output(Schema):
    """Later releases may add fields."""

    example: ClassVar[dict[str, Any]] = {}

    class Meta:
        unknown = INCLUDE


def _field(kind: Any, description: str, *inner: Any, null: bool = False, always: bool = True) -> Any:
    return kind(*inner, required=always, allow_none=null, metadata=about(description))


def _card() -> fields.String:
    return fields.String(metadata={"pattern": f"^({'|'.join(DECK)})$"})


def _cards(description: str, always: bool = True) -> Any:
    return _field(fields.List, description, _card(), always=always)


def _numbers(description: str, always: bool = True) -> Any:
    return _field(fields.List, description, fields.Integer(), always=always)


def _many(schema: type[Schema]) -> Any:
    return fields.List(fields.Nested(schema), required=True)


def _setting(given: fields.Field[Any]) -> Any:
    kind = next((kind for kind in (fields.Boolean, fields.Integer) if isinstance(given, kind)), fields.String)
    return _field(kind, given.metadata["shown"], null=given.allow_none)


class Problem(Output):
    title = _field(fields.String, "The status in words.")
    status = _field(fields.Integer, "The HTTP status.")
    code = _field(fields.String, "Stable: for programs to act on.")
    detail = _field(fields.String, "For a person to act on.")
    errors = fields.Dict(fields.String(), fields.List(fields.String()), metadata=about("With `invalid`: by field."))


class Player(Output):
    example: ClassVar = examples.PLAYER
    id = _field(fields.String, "It outlasts a change of name, and is the `player` of your seats.")
    name = _field(fields.String, "What the others see.")
    kind = choice(("human", "bot"), "As given at sign-up.", required=True)
    email = _field(fields.String, "Never shown to others.", null=True)
    email_confirmed = _field(fields.Boolean, "Turns are mailed only to a confirmed address.")
    previous_email = _field(
        fields.String,
        "While a new `email` is unconfirmed, the confirmed one. It still logs in and gets the mail.",
        null=True,
    )
    email_bounced = _field(fields.Boolean, "Mail to it failed for good. Give it again, or another, and confirm that.")
    email_stopped = _field(fields.Boolean, "You unsubscribed. Set `notify_email`, and confirm the code that it sends.")
    notify_email = _field(fields.Boolean, "Invitations, turns and results are mailed.")
    away_until = _field(fields.DateTime, "Your deadlines are held until then.", null=True)
    webhook_url = _field(fields.String, "Told of turns and results.", null=True)
    webhook_off = _field(fields.String, "Why it was switched off. Set `webhook_url` to switch it on.", null=True)
    webhook_secret = _field(fields.String, "Signs deliveries. Only in the answer that sets the URL.", always=False)

    class Meta(Output.Meta):
        include: ClassVar = {name: _setting(field) for name, field in SETTINGS.items()}


class Credentials(Output):
    example: ClassVar = {"player": examples.PLAYER, "token": examples.SECRET}
    player = fields.Nested(Player, required=True)
    token = _field(fields.String, "Shown only now. Send it as `Authorization: Bearer TOKEN`.")


class Token(Output):
    id = _field(fields.String, "For revoking it.")
    label = _field(fields.String, "What it is for.", null=True)
    created_at = _field(fields.DateTime, "When it was made.")
    current = _field(fields.Boolean, "This request was made with it.")


class IssuedToken(Token):
    example: ClassVar = {**examples.TOKEN, "current": False, "token": examples.SECRET}
    token = _field(fields.String, "Shown only now.")


class Tokens(Output):
    example: ClassVar = {"tokens": [examples.TOKEN]}
    tokens = _many(Token)


class Delivery(Output):
    id = _field(fields.String, "Its `webhook-id` is this with `msg_` in front.")
    type = _field(fields.String, "`turn`, `game_over` or `test`.")
    game_id = _field(fields.String, "The game that it tells of.", null=True)
    created_at = _field(fields.DateTime, "When it was queued.")
    state = _field(fields.String, "`pending`, `sent`, `dropped` (it lost its point), `refused` or `set_aside`.")
    attempts = _field(fields.Integer, "Tries so far.")
    error = _field(fields.String, "Why the last try failed.", null=True)


class Deliveries(Output):
    example: ClassVar = {"deliveries": [examples.DELIVERY]}
    deliveries = _many(Delivery)


class Note(Output):
    example: ClassVar = {"detail": "Done."}
    detail = _field(fields.String, "What happened, in words.")


class LoginAsked(Note):
    example: ClassVar = {
        "detail": "If a player has confirmed this address, a code is on its way to it.",
        "limited": False,
    }
    limited = _field(fields.Boolean, "No code was sent, because too many have been asked for with this address.")


class CodeOwner(Output):
    example: ClassVar = {name: examples.PLAYER[name] for name in ("id", "name")}
    id = _field(fields.String, "The player's id.")
    name = _field(fields.String, "The player's name.")


class Rules(RuleChanges):
    class Meta:
        unknown = INCLUDE

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = True


class Invitation(Output):
    to = _field(fields.String, "The name or address, as it was typed.")
    state = choice(
        ("sent", "undelivered", "declined"),
        "`undelivered` is an address that has bounced or stopped our mail.",
        required=True,
    )
    limited = _field(
        fields.Boolean,
        "There only if true: it was past a daily limit on invitations to that name or address, so it brought no mail, "
        "push or webhook. A player still finds it among their turns.",
        always=False,
    )


class RatingChange(Output):
    before = _field(fields.Integer, "The player's rating as the game ended.")
    after = _field(fields.Integer, "Their rating with this game counted.")
    provisional = _field(fields.Boolean, "That rating is not yet sure.")


class Seat(Output):
    seat = _field(fields.Integer, "0, 1 or 2, clockwise.")
    name = _field(fields.String, "A player's or a house bot's. Null while empty or offered to an address.", null=True)
    player = _field(
        fields.String, "An id that outlasts a change of name. Null with no name, and for the house.", null=True
    )
    kind = _field(fields.String, "`human`, `bot` or `house`.", null=True)
    accepted = _field(fields.Boolean, "The seat is taken.")
    score = _field(fields.Integer, "The running total.")
    cards_held = _field(fields.Integer, "Cards in hand.")
    cards_taken = _field(fields.Integer, "In this deal.")
    parcels_taken = _field(fields.Integer, "In this deal.")
    largest_parcel = _field(fields.Integer, "Its number of cards, in this deal.")
    stand_in = _field(fields.Boolean, "The house plays this seat for its player.")
    resigned = _field(fields.Boolean, "It does so for good.")
    open = _field(fields.Boolean, "Anyone may take this seat.")
    by_link = _field(fields.Boolean, "Whoever has the creator's link may take it.")
    declined = _field(fields.Boolean, "It was turned down or given up, and has gone to nobody else.")
    invitation = fields.Nested(
        Invitation, required=True, allow_none=True, metadata=about("For the creator only, until the seat is taken.")
    )
    away_until = _field(
        fields.DateTime,
        "The player is away until then. That holds their deadlines, as far as `absence_left` allows.",
        null=True,
    )
    deadline = _field(fields.DateTime, "When this seat must have moved, if it is to move.", null=True)
    absence_left = _field(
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
    number = _field(fields.Integer, "From 1.")
    dealer = _field(fields.Integer, "A seat.")
    phase = choice(get_args(Phase), "What the seats are doing.", required=True)
    reserve = _field(fields.Integer, "Cards left face down.")
    parcel = _cards("The face-up pile, ending with the top card.")
    worth = _field(fields.Integer, "What the parcel would score.")
    top_by = _field(fields.Integer, "The seat that played or turned up the top card.", null=True)
    passed = _numbers("The seats that have passed since, in order.")
    gives_to = choice(get_args(Direction), "Where the three cards go in this deal.", required=True)
    seen = _cards("Every card shown face up in this deal.")


class Turn(Output):
    id = _field(fields.String, "Send it as `turn`. Its form may change.")
    deadline = _field(fields.DateTime, "Null in a game with no clock.", null=True)
    pass_takes = _field(fields.Boolean, "Passing now takes the parcel for you.")
    actions = _field(fields.List, "Every legal answer, ready to post back.", fields.Nested(AnyAction))


class You(Output):
    seat = _field(fields.Integer, "Your seat.")
    hand = _cards("By suit, then rank.")
    gave = _cards("In this deal.")
    received = _cards("In this deal; empty until all three have given.")
    last_move = _field(fields.Integer, "The `seq` of the last action that you chose yourself, or 0.")
    order = _field(fields.List, "Your standing order. Empty is to pass until the parcel is taken.", _card(), null=True)
    order_takes = _field(fields.Boolean, "Your order passes whenever that takes the parcel.")
    turn = fields.Nested(Turn, required=True, allow_none=True)


class Game(Output):
    example: ClassVar = examples.GAME
    id = _field(fields.String, "The game's id.")
    created_at = _field(fields.DateTime, "When it was made.")
    finished_at = _field(fields.DateTime, "When it was won or abandoned.", null=True)
    status = choice(get_args(Status), "`waiting` until every seat is taken.", required=True)
    seq = _field(fields.Integer, "The number of events so far; the same for every viewer.")
    practice = _field(fields.Boolean, "The creator fixed the deals, and may know every card.")
    rated = _field(fields.Boolean, "Its result changes its players' ratings.")
    season = _field(fields.String, "The id of the season in which it is played.", null=True)
    turn_seconds = _field(fields.Integer, "The time for each turn.", null=True)
    rules = fields.Nested(Rules, required=True)
    seats = _many(Seat)
    deal = fields.Nested(Deal, required=True, allow_none=True)
    to_act = _numbers("The seats that the game waits for.")
    winner = _field(fields.Integer, "A seat, once the game is finished.", null=True)
    paused = _field(fields.Boolean, "The stand-in has every player's seat, so nobody acts until one returns.")
    on_decline = choice(get_args(OnDecline), "What a declined invitation does to the game.", required=True)
    waits_until = _field(fields.DateTime, "While it is waiting, when its invitations and its link end.", null=True)
    invite_url = _field(
        fields.String, "For the creator only, while it has a seat to give: the link to share.", null=True
    )
    rematch = _field(fields.String, "The id of this game's rematch.", null=True)
    rematch_of = _field(fields.String, "The id of the game whose rematch this is.", null=True)
    title = _field(fields.String, "Its creator's name for it. Without links, until you are seated.", null=True)
    last_message = _field(fields.Integer, "The id of the latest message, even if deleted or muted; else 0.")
    shared = _field(fields.Boolean, "Anyone who has its link can watch it.")
    watch_url = _field(fields.String, "That link, once you have taken your seat.", null=True)
    you = fields.Nested(You, required=True, allow_none=True)


class Games(Output):
    example: ClassVar = {"games": [examples.GAME]}
    games = _many(Game)


class GamesPage(Games):
    example: ClassVar = {"games": [examples.GAME], "next": None}
    next = _field(fields.String, "The `cursor` of the next page.", null=True)


class RematchSeat(Output):
    seat = _field(fields.Integer, "In the game that is over.")
    name = _field(fields.String, "Who sat there.", null=True)
    state = choice(
        ("asked", "joined", "declined", "replaced"),
        "`replaced` is unanswered, and given to someone else.",
        required=True,
    )
    may_join = _field(fields.Boolean, "Their seat in it is kept for them, even if they have declined.")


class Rematch(Output):
    id = _field(fields.String, "The new game's id.")
    status = choice(get_args(Status), "The new game's status.", required=True)
    dealt = _field(fields.Boolean, "It began. If it is abandoned and did not, anyone may ask for another.")
    asked_by = _field(fields.Integer, "A seat of the game that is over.")
    seats = _many(RematchSeat)


class RematchState(Output):
    example: ClassVar = {"rematch": examples.REMATCH}
    rematch = fields.Nested(Rematch, required=True, allow_none=True)


class Event(Output):
    seq = _field(fields.Integer, "From 1, with no gaps.")
    type = _field(fields.String, f"So far: {', '.join(f'`{kind.type}`' for kind in get_args(events.Event))}.")
    at = _field(fields.DateTime, "When it happened.")
    seat = _field(fields.Integer, "Who did it.", always=False)
    card = _card()
    cards = _cards("Given, received or taken.", always=False)
    next = _field(fields.Integer, "The seat to move, or null if the parcel is taken.", null=True, always=False)
    points = _field(fields.Integer, "What a parcel scored.", always=False)
    bonus = _numbers("The bonus, by seat.", always=False)
    scores = _numbers("The final scores, by seat.", always=False)
    rules = fields.Nested(Rules)
    turn_seconds = _field(fields.Integer, "The time for each turn.", null=True, always=False)
    practice = _field(fields.Boolean, "The creator fixed the deals.", always=False)
    rated = _field(fields.Boolean, "Only in a rated game.", always=False)
    season = _field(fields.String, "The id of the season that made the game, if one did.", always=False)
    number = _field(fields.Integer, "The deal's number.", always=False)
    dealer = _field(fields.Integer, "The seat that dealt.", always=False)
    gives_to = choice(get_args(Direction), "Where the three cards go in this deal.")
    hand = _cards("Dealt to you.", always=False)
    reason = _field(fields.String, "Why the game was abandoned.", always=False)


class RevealedEvent(Event):
    hands = _field(fields.List, "As dealt, by seat.", fields.List(_card()), always=False)
    reserve = _cards("As dealt, top first.", always=False)
    received = _field(fields.List, "The gifts, by the seat that got them.", fields.List(_card()), always=False)


class Record(Output):
    example: ClassVar = {"events": examples.EVENTS}
    events = _many(RevealedEvent)


class EventsPage(Output):
    example: ClassVar = {"events": examples.EVENTS, "next": None}
    events = _many(Event)
    next = _field(fields.Integer, "The `after` of the next page, or null at the end.", null=True)


class Line(Output):
    seq = _field(fields.Integer, "The event's `seq`.")
    deal = _field(fields.Integer, "The deal's number; 0 before the first.")
    type = _field(fields.String, "The event's type.")
    text = _field(fields.String, "The event in words, as told to you.")


class Story(Output):
    example: ClassVar = {"lines": [{"seq": 17, "deal": 1, "type": "passed", "text": "ann passed."}], "next": None}
    lines = _many(Line)
    next = _field(fields.Integer, "The `after` of the next page, or null at the end.", null=True)


class Section(Output):
    title = _field(fields.String, "Its heading.")
    paragraphs = _field(fields.List, "Plain text.", fields.String())


class Guide(Output):
    example: ClassVar = {
        "rules": asdict(Options()),
        "sections": [{"title": part.title, "paragraphs": list(part.paragraphs)} for part in guide(Options())[:1]],
    }
    rules = fields.Nested(Rules, required=True)
    sections = _many(Section)
