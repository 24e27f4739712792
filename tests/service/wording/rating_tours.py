"""Visits that bring up the leaderboards, a player's page, and what other pages say of rated games and seasons."""

from datetime import timedelta
from unittest.mock import patch
from urllib.parse import urlsplit

from parcellus_service.games.clocks import allowance
from parcellus_service.web.pages import ratings
from tests.service.web.guest import Guest
from tests.service.web.seats import Tab
from tests.service.wording.club_tours import league_of
from tests.support.rating_rows import give_history
from tests.support.ratings import HOUSE, TERMS, dealt, lost_to_house, resign


def look(game_id, member):
    Tab(member, game_id).get()
    Guest(member.club, member).read("/")


def leaderboards(club):
    ann, bo, bot = club.join("Лидер", kind="human"), club.join("Мастак", kind="human"), club.join("Робот")
    mine, other = Guest(club, ann), Guest(club, bo)
    # Another tour may have put people on it.
    with patch.object(ratings, "leaderboard", return_value=([], None)):
        mine.read("/leaderboard")
    mine.read("/players/Лидер")
    give_history(bo, range(1500, 1570), deviation=60)
    game_id = dealt(ann, bot, "house:easy")
    for member in (ann, bot):
        resign(member, game_id)
    with patch.object(ratings, "_ROWS", 1):
        for query in ("", "?kind=bot", "?kind=1", "?after=1.1.-9999.0"):
            mine.read(f"/leaderboard{query}")
    other.read("/leaderboard")
    for name in ("Лидер", "Мастак", "Робот", "house:easy", "Никто"):
        mine.read(f"/players/{name}")


def rated_games(club):
    ann, bo = club.join("Азарт", kind="human"), club.join("Задор", kind="human")
    Guest(club, ann).send("/new", rated="yes", clock="none")
    game_id = ann.start("invite:link", "open", **TERMS)
    for path in (urlsplit(ann.game(game_id)["invite_url"]).path, "/lobby"):
        Guest(club, bo).read(path)
    look(lost_to_house(ann)["id"], ann)
    game_id = dealt(bo, *HOUSE, turn_seconds=60)
    club.wait(minutes=5)
    look(game_id, bo)

    game_id = dealt(ann, *HOUSE)
    for days_allowed in (0, 5):
        with patch.object(allowance, "ABSENCE_ALLOWED", timedelta(days=days_allowed)):
            ann.patch("/v1/me", {"away_until": None})
            ann.patch("/v1/me", {"away_until": (club.clock.now + timedelta(days=20)).isoformat()})
            look(game_id, ann)


def seasons_games(club):
    league = league_of(club, ["Глава", "Второй", "Третий"])
    first, second, _third = league.members.values()
    Guest(club, first).read("/players/Второй")
    league.start(name="Зима", rounds=1, **TERMS)
    (game,) = league.games()
    look(game["id"], second)
    first.post(f"{league.path}/end")
    second.post(f"/v1/clubs/{league.club_id}/leave")
    look(game["id"], second)
    for member in league.members.values():
        resign(member, game["id"])
    look(game["id"], first)


TOURS = (leaderboards, seasons_games, rated_games)
