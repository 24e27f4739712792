"""One of every kind of mail, and of every answer to a reply, as a real club gets them."""

from random import Random
from unittest.mock import patch
from urllib.parse import quote

from sqlalchemy import delete

from parcellus_service.games.play.chance import CHANCE
from parcellus_service.games.restoring import resume_games
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.mail.replies.handler import receive
from parcellus_service.notices import outbox
from parcellus_service.players.player import player_named
from parcellus_service.players.webhooks import WebhookOff
from parcellus_service.storage.models import SeatTokenRow
from tests.service.mail.speakers import speak
from tests.support.club import FIXED_DECK
from tests.support.mailbox import read_maildir, reply_to
from tests.support.seasons import run_worker

ADDRESSES = [f"p{seat}@example.org" for seat in range(3)]
SETUP = {"first_dealer": 0, "decks": [FIXED_DECK]}


class Tour:
    """`each` is called with every mail as it arrives, while what it asks is still open."""

    def __init__(self, club, each):
        self.club, self.each, self.courier, self.mails = club, each, mail_courier(club.store), []
        self._inbox = club.store.settings.maildir

    def post(self):
        self.courier.send_due()
        new = read_maildir(self._inbox)
        for file in self._inbox.glob("new/*"):
            file.unlink()
        self.mails += new
        for mail in new:
            self.each(mail)
        return new

    def newest(self, to):
        self.post()
        return next(mail for mail in reversed(self.mails) if mail.to == to)

    def reply(self, mail, *texts, **options):
        """Returns the newest mail to the same address. Hours pass, so that no cap on answers is reached."""
        for typed in texts:
            self.club.clock.advance(hours=3)
            receive(self.club.store, reply_to(mail, typed, quote=False, **options))
            newest = self.newest(mail.to)
        return newest


def every_letter(
    club, names=("ann", "bo", "cy"), title=None, talk="Well played, you two", each=lambda mail: None, language="en"
):
    """Everyone has `language`. They reply in English, which is understood from all."""
    tour = Tour(club, each)
    trio = [club.join(name, "human", to, confirmed=False) for name, to in zip(names, ADDRESSES, strict=True)]
    for member in trio:
        speak(member, language)
    for member, mail in zip(trio, tour.post(), strict=True):
        assert member.post("/v1/me/email/confirm", {"code": mail.code}).ok
    club.stranger.post("/v1/logins", {"email": ADDRESSES[0]})
    with club.store.write() as tx:
        outbox.queue(tx, WebhookOff("it answered 410 Gone"), ADDRESSES[0], player_named(tx, names[0]).id)
    # Seeded, since a rematch takes no fixed deals.
    with patch.object(CHANCE, "getrandbits", Random(1).getrandbits):
        _invitations(tour, trio[0], title, talk)
        _a_game(tour, trio, title, talk)
        _mending(tour, trio[0], title)
        _absences(tour, trio[2], title)
        _clubs(tour, trio, title or "Клуб")
        _moving_house(tour, trio[1])
        _restoring(tour, trio[0], title)
    return tour.mails


def _invitations(tour, host, title, talk):
    host.start("new@example.org", "other@example.org", title=title, note=talk)
    new, other = tour.newest("new@example.org"), tour.newest("other@example.org")
    tour.reply(new, "help", "maybe", "language Elvish", f"language {new.message['Content-Language']}")
    tour.reply(tour.reply(new, "yes"), "Zelda")
    tour.reply(other, "no")
    stopped = tour.reply(tour.reply(other, "Please stop sending me these"), "yes")
    tour.reply(tour.reply(stopped, "start"), "yes", "start")
    filled = host.start("late@example.org", "house:easy", title=title)
    late = tour.newest("late@example.org")
    assert host.post(f"/v1/games/{filled}/fill", {}).ok
    tour.reply(late, "yes")
    tour.reply(tour.reply(tour.newest(ADDRESSES[0]), "I think I should resign"), "yes")


def _mending(tour, host, title):
    game = host.start("jo@example.org", "invite:link", title=title, on_decline="reopen")
    jo = tour.newest("jo@example.org")
    tour.club.wait(tour.post, days=4, minutes=1)
    reminder = tour.newest(ADDRESSES[0])
    question = tour.reply(reminder, "ok", "yes", "bots")
    tour.reply(jo, "no", "no", "yes", "yes")
    tour.reply(tour.reply(jo, "stand"), "yes")
    to_fill = tour.newest(ADDRESSES[0])
    tour.reply(question, "yes")
    tour.reply(to_fill, "bot")
    assert host.post(f"/v1/games/{game}/cancel").ok


def _clubs(tour, trio, name):
    host = trio[0]
    made = host.post("/v1/clubs", {"name": name}).ok
    path = f"/v1/clubs/{made['id']}"
    assert host.post(f"{path}/invitations", {"addresses": ["kim@example.org", ADDRESSES[1]]}).ok
    kim, known = tour.newest("kim@example.org"), tour.newest(ADDRESSES[1])
    stopped = tour.reply(tour.reply(kim, "help", "maybe", "", "no", "Please stop sending me these"), "yes")
    tour.reply(tour.reply(stopped, "start"), "yes")
    member = tour.reply(tour.reply(kim, "yes"), "Zelda Bodil")
    tour.reply(tour.reply(member, "sit out", "count me in", "yes", "leave club"), "yes", "yes")
    tour.reply(tour.reply(known, "yes"), "standings", f"language {known.message['Content-Language']}")
    _a_season(tour, trio, path, name)
    assert host.patch(path, {"organiser": trio[1].get("/v1/me").ok["name"]}).ok
    tour.reply(tour.newest(ADDRESSES[1]), "leave club")
    assert trio[1].delete(f"{path}/members/{quote(host.name)}").status == 204
    tour.post()


def _a_season(tour, trio, path, name):
    club, host = tour.club, trio[0]
    link = host.get(path).ok["invite_url"].partition("/clubs/join/")[2]
    assert trio[2].post(f"/v1/club-invites/{link}/join").ok
    terms = {"name": name, "rounds": 2, "rated": True, "rules": {"target": 12}}
    season = f"/v1/seasons/{host.post(f'{path}/seasons', terms).ok['id']}"
    for number in range(2):
        run_worker(club)
        mails = [mail for mail in tour.post() if mail.to == ADDRESSES[1]]
        if number == 0:
            news, turn = mails[-2:]
            tour.reply(news, "KC", "games", "I cannot play next week", "away 2 days", "back", "sit out")
            tour.reply(turn, "count me in", "I think I should resign")
        for member in trio:
            assert member.send(host.get(season).ok["rounds"][number]["games"][0]["id"], {"type": "resign"}).ok
        club.clock.advance(seconds=1)
    run_worker(club)
    tour.post()


def _moving_house(tour, member):
    assert member.patch("/v1/me", {"email": "next@example.org"}).ok
    assert member.post("/v1/me/email/confirm", {"code": tour.newest("next@example.org").code}).ok
    tour.post()
    assert member.patch("/v1/me", {"email": None}).ok
    tour.post()


def _restoring(tour, host, title):
    host.start("eve@example.org", "house:easy", title=title)
    game = host.start("house:easy", "house:easy", title=title)
    lost = tour.newest(ADDRESSES[0])
    with tour.club.store.write() as tx:
        tx.execute(delete(SeatTokenRow).where(SeatTokenRow.game_id == game))
        resume_games(tx)
    tour.post()
    tour.club.wait()
    tour.club.clock.advance(minutes=-5)
    tour.club.timekeeper.tick()
    tour.post()
    tour.reply(lost, "pass")
    tour.reply(lost, "pass", References=lost.message["References"])


def _a_game(tour, trio, title, talk):
    """Seat 1 is to play on JS, holding 9C QC AC JD 10H KH."""
    club = tour.club
    game = trio[0].start(trio[1].name, trio[2].name, title=title, rules={"target": 2}, setup=SETUP, turn_seconds=None)
    for member in trio[1:]:
        assert member.act(game, "accept").ok
    tour.reply(tour.newest(ADDRESSES[0]), "AC JD", "AC JD 10H")
    for seat in (1, 2):
        assert trio[seat].act(game, "give", cards=FIXED_DECK[6 * seat : 6 * seat + 3]).ok
    turn = tour.newest(ADDRESSES[1])
    assert trio[0].post(f"/v1/games/{game}/messages", {"text": talk}).ok
    club.wait(tour.post, hours=2)
    tour.reply(turn, "", "QC?", "QC or AC", "QC\nno wait", "club", "take it", "KH", "the jack", "thanks!", "back")
    tour.reply(turn, "That was a fine game last week", "status", "help", "games", "cancel", "name Bodil")
    tour.reply(turn, "zone Europe/Oslo", "away 2 days", "back", "away 2 months", f"mute {trio[2].name}")
    tour.reply(turn, f"language {turn.message['Content-Language']}")
    tour.reply(turn, f"unmute {trio[2].name}", "QC then AC\nGood luck with that one\nI kept the nine", "QC", "cancel")
    tour.reply(tour.newest(ADDRESSES[2]), "pass")
    tour.reply(tour.newest(ADDRESSES[0]), "pass auto")
    club.play_out(trio, game)
    results = [tour.newest(to) for to in ADDRESSES]
    for mail in results:
        tour.reply(mail, "again")
    rematch = trio[0].game(game)["rematch"]
    for member in trio:
        assert member.send(rematch, {"type": "resign"}).ok
    tour.reply(results[0], "again")


def _absences(tour, member, title):
    member.start("house:easy", "house:easy", title=title, turn_seconds=3600)
    tour.post()
    tour.club.wait(tour.post, hours=3)
    tour.reply(tour.newest(ADDRESSES[2]), "status", "back")
    tour.reply(tour.newest(ADDRESSES[2]), "away 2 days", "status", "back")
