"""The one table of refusals' codes, which gives the API and the pages their statuses."""

from typing import NamedTuple


class Code(NamedTuple):
    status: int
    # For the API reference.
    meaning: str


CODES = {
    "malformed": Code(400, "The request cannot be read: the body is not JSON, or is nested absurdly."),
    "unauthenticated": Code(401, "The token is missing, wrong or revoked."),
    "signup_code_needed": Code(403, "This server needs its `signup_code`."),
    "email_not_confirmed": Code(403, "Inviting by address needs a confirmed address of your own."),
    "not_creator": Code(403, "Only the player who started the game may do this."),
    "not_organiser": Code(403, "Only the club's organiser may do this."),
    "removed": Code(403, "You were removed from this club, and need a newer link or invitation."),
    "stale_form": Code(403, "The form of a page is out of date, or came from another site."),
    "not_found": Code(404, "There is no such thing, or it is not yours."),
    "method_not_allowed": Code(405, "The route does not take this method."),
    "too_slow": Code(408, "The request did not arrive in time."),
    "name_taken": Code(409, "Another player has this name."),
    "email_taken": Code(409, "Another player has confirmed this address. Log in with it, and `join`."),
    "turn_over": Code(409, "The turn ended with another action; `detail` says which."),
    "not_your_turn": Code(409, "This turn id was never yours, or a hint is asked for out of turn."),
    "game_over": Code(409, "The game has ended."),
    "game_not_over": Code(409, "The game has not ended yet."),
    "game_started": Code(409, "The cards have been dealt."),
    "no_open_seat": Code(409, "The seat is taken."),
    "already_seated": Code(409, "You have a seat in this game, or would have two."),
    "resigned": Code(409, "You have given up this seat for good."),
    "no_rematch": Code(409, "A seat of this game has no player to ask, or the rematch goes on without you."),
    "not_seated": Code(409, "Only a player who has taken their seat may do this."),
    "not_guest": Code(409, "You started this game. Call it off instead."),
    "too_many": Code(409, "There are as many of these as there may be; `detail` says what to do."),
    "no_webhook": Code(409, "You have no webhook that is switched on."),
    "no_hints": Code(409, "Hints are only for an unrated game against the house alone."),
    "is_organiser": Code(409, "You organise this club. Hand it on first."),
    "season_running": Code(409, "The club has a season that has not ended."),
    "season_over": Code(409, "The season has ended."),
    "too_large": Code(413, "The body is over 64 KiB."),
    "invalid": Code(422, "A field is missing, unknown or wrong; `errors` says which."),
    "unknown_player": Code(422, "No player or house bot has this name."),
    "wrong_code": Code(422, "The code is wrong, used or expired."),
    "card_not_held": Code(422, "You do not hold the card."),
    "wrong_colour": Code(422, "The card's colour is not the top card's."),
    "wrong_rank": Code(422, "The card's rank does not fit on the top card."),
    "wrong_phase": Code(422, "This turn asks for another kind of action."),
    "rate_limited": Code(429, "A limit is reached; `detail` says which. Try again after `Retry-After` seconds."),
    "internal": Code(500, "A fault in the server."),
    "unavailable": Code(503, "The database cannot be used just now. Try again after `Retry-After` seconds."),
}
