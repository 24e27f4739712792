"""Visits that bring up the leaderboards, a player's page, and what other pages say of rated games and seasons."""

from tests.service.web.guest import Guest


def leaderboards(club):
    guest = Guest(club, club.join("Лидер"))
    for path in ("/leaderboard", "/players/Лидер"):
        guest.read(path)


TOURS = (leaderboards,)
