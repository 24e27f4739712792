"""Visits that bring up the pages of clubs and seasons in every state."""

from unittest.mock import patch

from msgspec.structs import replace
from sqlalchemy import update

from parcellus_service.players.mailboxes import mark_bounced, register_mailbox
from parcellus_service.seasons import starting
from parcellus_service.seasons.view import RoundView, view_season
from parcellus_service.storage.models import PlayerRow
from parcellus_service.web.clubs import club_page, season_page
from tests.service.web.club_visits import SEASON, Visitor, invited, link_to
from tests.service.web.guest import led_to
from tests.support.seasons import League


def league_of(club, names):
    league = League(club, names)
    assert league.organiser.patch(f"/v1/clubs/{league.club_id}", {"name": "Вторник"}).ok
    return league


def founding(club):
    first, second = Visitor(club), Visitor(club)
    first.read("/clubs")
    home = led_to(first.press("/clubs", name="Основатель", club="Клуб"))
    link = link_to(first.api, home.rpartition("/")[2])
    for path in (home, "/clubs", f"{home}/new-season", f"{home}/leave", f"{home}/renew", "/leave", "/clubs/join/1"):
        first.read(path)
    for path in ("/clubs/join/1", "/clubs/invited/1", link):
        second.read(path)
    first.read(f"{home}/manage")
    first.api.start("house:easy", "house:easy")
    first.read("/logout")
    second.press(link, name="Соратник")
    Visitor(club, club.join("Прохожий")).read(link)
    second.press(home, "sit_out")
    for path in (home, f"{home}/leave"):
        second.read(path)
    for page in ("manage", "leave", "remove?name=Соратник", "hand-on?name=Соратник"):
        first.read(f"{home}/{page}")
    first.press(f"{home}/manage", club="Кружок")
    Visitor(club).read(home)


def inviting_to_a_club(club):
    organiser = club.join("Староста", email="p1@example.org")
    club_id, known = (
        organiser.post("/v1/clubs", {"name": "Среда"}).ok["id"],
        club.join("Земляк", email="p2@example.org"),
    )
    home, host, newcomer = f"/clubs/{club_id}", Visitor(club, organiser), Visitor(club)
    new, old, late, _ = (invited(organiser, club_id, f"p{n}@example.org") for n in (3, 2, 4, 5))
    with club.store.write() as tx:
        register_mailbox(tx, "p5@example.org")
        mark_bounced(tx, "p5@example.org", tx.now)
    newcomer.read(new)
    newcomer.press(new, "decline")
    host.read(home)
    Visitor(club, known).read(new)
    newcomer.read(old)
    newcomer.press(new, "join", name="Новенькая")
    newcomer.read(new)
    Visitor(club, known).press(late, "join_as_visitor")
    newcomer.read(late)
    host.press(home, "invite", addresses="ы" * 5000)


def a_season(club):
    league = league_of(club, ["Агата", "Богдан", "Влада", "Глеб", "Дарья", "Ефим"])
    ann, bo, cy = (Visitor(club, member) for member in list(league.members.values())[:3])
    home, form = f"/clubs/{league.club_id}", f"/clubs/{league.club_id}/new-season"
    league.members["Дарья"].call("PUT", f"/v1{home}/sit-out")
    with club.store.write() as tx:
        tx.execute(update(PlayerRow).filter_by(name="Ефим").values(blocked=True))
        tx.execute(update(PlayerRow).filter_by(name="Глеб").values(kind="human"))
    ann.read(home)
    ann.read(form)
    ann.press(form, **{**SEASON, "rounds": "0"})
    with patch.object(starting, "move_on"):
        undealt = led_to(ann.press(form, **SEASON, players=["Агата", "Богдан", "Влада"]))
    for path in (undealt, f"{undealt}/end"):
        ann.read(path)
    ann.read(ann.press(f"{undealt}/end").location)

    season = "/seasons/" + league.start(name="Весна", players=["Агата", "Богдан", "Влада", "Глеб"])["id"]
    bo.press(season, "sit_out")
    for path in (season, home, "/clubs", f"{season}/games.csv"):
        bo.read(path)
    bo.press(season, "play")
    league.after_work(days=15)
    ann.read(season)
    onlooker, game = Visitor(club, league.members["Дарья"]), league.games(1)[0]
    for path in (season, home):
        onlooker.read(path)
    for page in ("", "/live?now", "/story", "/rules", "/replay"):
        onlooker.read(f"{season}/games/{game['id']}{page}")
    ann.press(f"{season}/end")
    ann.read(season)

    season = "/seasons/" + league.start(name="Лето", players=["Агата", "Богдан", "Влада"], rated=True, rules={})["id"]
    cy.read(cy.press(f"{home}/leave").location)
    ann.read(season)
    ann.press(f"{season}/end")
    with patch.object(club_page, "_SEASONS_ON_A_PAGE", 1):
        ann.read(home)


def seasons_to_their_ends(club):
    league = league_of(club, ["Ждан", "Злата", "Игнат"])
    reader = Visitor(club, league.organiser)
    season = "/seasons/" + league.start(name="Осень", rounds=1)["id"]
    league.play(*league.games())
    league.after_work()
    reader.read(season)
    view = view_season(club.store, season.rpartition("/")[2], reader.me["id"])
    # The cards decide who wins, so these endings are made from that one.
    paused = [RoundView(1, [replace(view.rounds[0].games[0], status="playing", paused=True)])]
    for places in ((1, 2, 3), (1, 1, 3)):
        rows = [replace(row, place=place) for row, place in zip(view.standings, places, strict=True)]
        with patch.object(season_page, "view_season", return_value=replace(view, standings=rows, rounds=paused)):
            reader.read(season)


TOURS = (founding, inviting_to_a_club, a_season, seasons_to_their_ends)
