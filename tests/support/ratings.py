"""Rated games, for tests."""

from parcellus_service.games.store import audit
from parcellus_service.ratings.recounting import rebuild_ratings, verify_ratings

TERMS = {"rated": True, "rules": {"target": 12}}
HOUSE = ("house:easy", "house:easy")


def dealt(host, *guests, **options):
    """A rated game. Each guest is a member or a house bot's name."""
    game_id = host.start(*(getattr(it, "name", it) for it in guests), **{**TERMS, **options})
    for guest in guests:
        if not isinstance(guest, str):
            assert guest.act(game_id, "accept").ok
    return game_id


def resign(member, game_id):
    return member.send(game_id, {"type": "resign"}).ok


def lost_to_house(member):
    """The quickest rated game."""
    return resign(member, dealt(member, *HOUSE))


def board(member, kind="bot"):
    return member.get(f"/v1/leaderboard?kind={kind}").ok["players"]


def faults(club):
    of_games = [audit.verify(club.store, game_id) for game_id in audit.game_ids(club.store)]
    return [*filter(None, of_games), *verify_ratings(club.store)]


def rebuilding(club):
    for game_id in audit.game_ids(club.store):
        yield audit.rebuild(club.store, game_id)
    yield from rebuild_ratings(club.store)
