"""What schemathesis cannot learn from the spec. Loaded through SCHEMATHESIS_HOOKS."""

import gc
import os
import re
from itertools import cycle

import requests
import schemathesis
from schemathesis.openapi.checks import EnsureResourceAvailability, RejectedPositiveData

# Requests that fit the schema and are still rightly refused, by rules that JSON Schema cannot express.
BY_CODE = {
    # Who has signed up, and which codes are live, is in the database.
    *("unknown_player", "wrong_code"),
    # What is legal depends on the cards.
    *("card_not_held", "wrong_colour", "wrong_rank", "wrong_phase"),
}
BY_FIELD = {
    # Two names can be one player, and what has an @ must be an address.
    **dict.fromkeys(("opponents", "opponent"), "cannot hold two seats|is you, and|is not an address"),
    # It may be a code in either case, with a region, or a name in any language.
    "language": "is not a language here",
    # Who is in a club is in the database.
    "organiser": "No member of this club",
    "players": "needs at least 3 players|No member of this club|more than once",
    "addresses": "is not an e-mail address|is not an address",
    # It depends on three other fields.
    "rated": "cannot be rated|A rated game (needs|must)",
    # The schema says in words which opponents need it.
    "seat": "Say which seat",
    # It depends on what was sent before.
    "Idempotency-Key": "used this key for a different (game|message|club|season)",
    # Nor can it say which characters draw nothing.
    **dict.fromkeys(("text", "title", "note"), "not all blank"),
    # A portable pattern cannot list the letters of every script, nor fold case and Unicode forms.
    "name": r'but not "([^\x00-\x7f]|\\[xuU])|is reserved|your own name|not all blank',
    # It depends on the time now, and the names of zones on the host's copy of them.
    "away_until": "in the past|more than 30 days|not a time with a zone",
    # What makes a URL usable is more than a pattern can say.
    "webhook_url": "loopback|Must start with|ASCII|host or port",
    "endpoint": "loopback|Must start with|ASCII|host or port",
    # Nor can it decode base64, or know a curve.
    **dict.fromkeys(("keys.p256dh", "keys.auth"), "base64url|Must hold|curve"),
    "time_zone": "not a time zone",
    # The schema says in words that it needs `then`, which keeps generated clients simple.
    "take": "Goes with a standing order",
    # `format: email` also takes addresses that mail cannot be sent to.
    "email": r"needs a dot|special-use or reserved|Quoting|bracketed|too long|=\?",
}
# Two calls in three go to a real game.
GAMES = cycle([*os.environ["FUZZING_GAME_IDS"].split(), None])

# Hypothesis makes so many objects that the collector would run all the time.
gc.freeze()
gc.set_threshold(50_000)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    # `before_call` made this id up, so it is not the one that was just created.
    if isinstance(failure, EnsureResourceAvailability) and (case.path_parameters or {}).get("token_id") == "spared":
        return False
    if not isinstance(failure, RejectedPositiveData) or response.status_code != 422:
        return True
    problem = response.json()
    if problem["code"] != "invalid":
        return problem["code"] not in BY_CODE
    errors = problem["errors"].items()
    return not all(field in BY_FIELD and re.search(BY_FIELD[field], " ".join(said)) for field, said in errors)


@schemathesis.hook
def before_call(context, case, kwargs):
    # A long poll is meant to hang.
    if re.fullmatch(r"[0-9.]+([eE][-+]?[0-9]+)?", str((case.query or {}).get("wait"))):
        case.query["wait"] = 0.001
    # With its own token revoked, the run would see nothing but 401.
    if (case.path_parameters or {}).get("token_id") == os.environ["FUZZING_TOKEN_ID"]:
        case.path_parameters["token_id"] = "spared"
    # The server must never be pointed at a made-up host. A loopback address is refused, and nothing is sent.
    if (
        isinstance(case.body, dict)
        and "://" in str(case.body.get("webhook_url"))
        and isinstance(case.body["webhook_url"], str)
    ):
        case.body["webhook_url"] = "http://127.0.0.1:9/"
    # Nor asked to look one up.
    if isinstance(case.body, dict) and isinstance(case.body.get("endpoint"), str) and "//" in case.body["endpoint"]:
        case.body["endpoint"] = "https://127.0.0.1:9/"
    # Resigning would end the game in which moves are tried.
    if isinstance(case.body, dict) and case.body.get("type") == "resign":
        return
    if "game_id" in (case.path_parameters or {}) and case.meta.phase.name != "stateful" and (game_id := next(GAMES)):
        case.path_parameters["game_id"] = game_id
        if case.meta.generation.mode.is_positive and isinstance(case.body, dict) and "turn" in case.body:
            case.body["turn"] = _open_turn(game_id) or case.body["turn"]


def _open_turn(game_id):
    headers = {"Authorization": f"Bearer {os.environ['FUZZING_TOKEN']}"}
    game = requests.get(f"{os.environ['FUZZING_URL']}/v1/games/{game_id}", headers=headers, timeout=10).json()
    return game["you"]["turn"] and game["you"]["turn"]["id"]
