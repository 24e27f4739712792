"""Visits that, between them, bring up every page in every state. Whoever runs them watches what is served."""

from functools import partial
from unittest.mock import patch
from urllib.parse import urlsplit

from sqlalchemy import update

from parcellus_engine.bots import house
from parcellus_engine.rules.course import happen
from parcellus_engine.rules.events import StandInSeated
from parcellus_engine.rules.view import legal_actions
from parcellus_service.games.play.chance import shuffle
from parcellus_service.games.store.card_table import lock_table
from parcellus_service.games.store.restore_marks import add_mark
from parcellus_service.games.store.saving import save
from parcellus_service.players.mailboxes import mark_bounced, register_mailbox
from parcellus_service.players.push import note_failure
from parcellus_service.storage.models import PlayerRow, SeatRow
from parcellus_service.web.pages import game_lists
from tests.service.web.guest import Guest
from tests.service.web.seats import Tab, link_of
from tests.service.wording import club_tours, rating_tours
from tests.support.club import FIXED_DECK, seeded_decks
from tests.support.push import Subscriber
from tests.support.reviews import costing, decided, finished, judged_as, made_up_review, review_of, think_at_hand

SETUP = {"first_dealer": 0, "decks": [FIXED_DECK]}
FRIENDS = {"friend1": "one@example.org", "friend2": "two@example.org"}


def players(club, *names, **settings):
    return [club.join(name, email=f"p{ord(name[0])}@example.org", **settings) for name in names]


def guests(club, *names, **settings):
    return [club.join(name, **settings) for name in names]


def look(game_id, *members):
    for member in members:
        Tab(member, game_id).get()
        Guest(member.club, member).read("/")


def follow(guest, answer):
    guest.read(answer.location)


def arriving(club):
    guest = Guest(club)
    for path in (
        "/",
        "/rules",
        "/rules?preset=shields",
        "/rules?preset=ы",
        "/robots.txt",
        "/new",
        "/settings",
        "/?x=%00",
    ):
        guest.read(path)
    guest.send("/", x=[""] * 1002)
    for path in ("/t/1", "/unsubscribe/1", "/1"):
        guest.client.get(path, headers={"Accept": "text/html"})
    for name in ("", "<", "ы" * 70_000):
        guest.send("/", name=name)
    guest.send("/", csrf="1")
    guest.read("/join/1")
    guest.send("/", name="Гость", signup_code="1")
    guest.send("/", name="Гость", signup_code="ключ")
    for path in ("/", "/logout", "/login/code", "/new", "/lobby", "/settings", "/?over=1"):
        guest.read(path)
    guest.send("/leave", name="ы")
    follow(guest, guest.send("/leave", name="Гость"))


def changing_language(club):
    for guest in (Guest(club), Guest(club, club.join("Полиглот"))):
        guest.send("/language", language="ы")
        follow(guest, guest.send("/language", language="en"))
    follow(guest, guest.send("/settings", "language", language="en"))
    for path in ("/faces.css", "/faces.svg"):
        guest.read(path)


def inviting(club):
    players(club, "Дима")
    guest, address = Guest(club), f"p{ord('Д')}@example.org"
    guest.post(("/invite", guest.form("/invite")[1]), length="ы")
    for own in (FRIENDS["friend1"], ""):
        guest.send("/invite", name="Гость", email=own, **FRIENDS)
    for page in ("/", "/new"):
        guest.send(page, name="Дима")
    follow(guest, guest.send("/invite", do="log_in"))
    for length in ("short", "full"):
        follow(guest, guest.send("/invite", name="Гость", email=address, length=length, **FRIENDS))
    guest.read("/")
    guest.send("/invite/code", code="1")
    follow(guest, guest.send("/invite/code", do="again"))
    follow(guest, guest.send("/invite/code", code=club.code_for(address)))
    guest.send("/login", email="ы")
    guest.send("/login/code", code="1")
    follow(guest, guest.send("/login", email=address))
    follow(guest, guest.send("/login/code", code=club.code_for(address), games="bring"))
    guest.send("/invite", seat1="ы", friend2="")
    for friend in ("ы", "ы@", "Дима"):
        guest.send("/invite", friend1=friend, seat2="open")
    follow(guest, guest.send("/logout"))


def settings(club):
    guest, address = Guest(club, club.join("Женя")), "own@example.org"
    form = guest.form("/settings", "name")

    def change(asked, **typed):
        if (answer := guest.post(form, do=asked, **typed)).location:
            follow(guest, answer)

    change("ы")
    for skipped in "1-":
        guest.read(f"/settings?tokens={skipped}")
    for text in ("", "ы" * 70):
        for asked in ("name", "email", "confirm", "away", "zone", "token", "revoke"):
            change(asked, **dict.fromkeys(("name", "email", "code", "away_until", "time_zone", "label"), text))
    for label in ("login", "browser (Ноутбук)"):
        change("token", label=label)
    change("email", email=address)
    change("confirm", code=club.code_for(address))
    change("email", email="")
    change("send_code")
    change("email", email="next@example.org")
    guest.read("/")
    guest.send("/login/code", code=club.code_for("next@example.org"))
    change("keep_email")
    for day in ("2029-01-01", "2031-01-01", "2030-01-09"):
        change("away", away_until=day)
    with club.store.write() as tx:
        stop = f"/unsubscribe/{register_mailbox(tx, address).id}"
    guest.read(stop)
    guest.client.post(stop)
    change("switches")
    guest.read("/")
    with club.store.write() as tx:
        mark_bounced(tx, address, tx.now)
    change("links")
    change("email", email="next@example.org")
    change("remove_email")
    change("email", email=address)


def waiting(club):
    ann, bo, cy = players(club, "Зоя", "Иван", "Катя", kind="human")
    for options in (
        {"setup": SETUP, "preset": "shields"},
        {"rules": {"giving": "alternate"}, "turn_seconds": None},
        {},
    ):
        game_id = ann.start(bo.name, "open", **options)
        look(game_id, ann, bo)
    for member in (ann, cy):
        Guest(club, member).read("/lobby")
    with patch.object(game_lists, "_LOBBY", 1):
        for query in ("", "?cursor=9-0-0000000000", "?cursor=1"):
            Guest(club, cy).read(f"/lobby{query}")
    look(game_id, cy)
    Guest(club, cy).send("/lobby", game="1")
    Tab(ann, game_id).post(do="call_off")
    look(game_id, ann)
    Tab(ann, game_id).get("/replay")
    game_id = ann.start("new@example.org", "open")
    look(game_id, ann)
    Guest(club).send(link_of(club, game_id, 1, "new@example.org"), do="accept", name="")
    for _ in range(11):
        Tab(ann, ann.start("open", "open")).post(do="call_off")
    Guest(club, ann).read(f"/?aside={game_id}")
    Guest(club, ann).read("/")


def by_link(club):
    ann, bo, cy = players(club, "Уля", "Федя", "Хава", kind="human")
    host, guest = Guest(club, ann), Guest(club)
    game_id = ann.start("invite:link", "invite:link", title="Карты", note="Привет", on_decline="reopen")
    link, table = urlsplit(ann.game(game_id)["invite_url"]).path, f"/games/{game_id}"
    look(game_id, ann)
    guest.send(link, name=bo.name)
    follow(guest, guest.send(link, name="Цви", email="guest@example.org"))
    follow(guest, guest.send("/address", "again"))
    guest.read(table)
    Guest(club).read(link)
    for number in "123":
        host.read(f"{table}/seat?number={number}")
    guest.read(f"{table}/seat?number=2")
    host.send(f"{table}/seat?number=2", opponent="friend", friend=bo.name)
    for reader in (Guest(club), Guest(club, cy)):
        reader.read(link)
    follow(guest, guest.send(table, do="stand"))
    link = urlsplit(ann.game(game_id)["invite_url"]).path
    Guest(club, bo).read(link)
    host.read(f"{table}/seat?number=2")
    Tab(bo, game_id).post(do="decline")
    host.read(f"{table}/seat?number=2")
    look(game_id, ann, bo)
    guest.send(link)
    for page in (table, "/", "/live"):
        guest.read(page)
    ann.post(f"/v1/games/{game_id}/cancel")
    host.read(f"{table}/seat?number=2")
    Guest(club).read(link)

    for _ in range(2):
        guest.send("/login", email=bo.get("/v1/me").ok["email"])
    guest.send("/login/code", code=club.code_for(bo.get("/v1/me").ok["email"]))
    alone = Guest(club, club.join("Чук"))
    game_id = alone.api.start("invite:link", "open")
    for page in ("/address", f"/games/{game_id}", f"/games/{game_id}/seat?number=2"):
        alone.read(page)


def by_invitation(club):
    ann, bo = players(club, "Шура", "Эля", kind="human")
    with patch("parcellus_service.games.pestering._charge", return_value="told"):
        look(ann.start("Эля", "open"), ann)
    other, address = Guest(club, club.join("Юра")), bo.get("/v1/me").ok["email"]
    game_id = ann.start("typo@example.org", address, on_decline="reopen")
    with club.store.write() as tx:
        register_mailbox(tx, "typo@example.org")
        mark_bounced(tx, "typo@example.org", tx.now)
    look(game_id, ann, bo)
    Guest(club, ann).read(f"/games/{game_id}/seat?number=1")
    links = [link_of(club, game_id, 1, "typo@example.org"), link_of(club, game_id, 2, address)]
    for link in links:
        other.read(link)
    Guest(club, bo).read(links[0])
    Guest(club).read(links[1])
    other.client.post(f"{links[0]}/move", data={"do": "accept_as_visitor"})
    other.client.post(f"{links[0]}/move", data={"do": "accept_as_another"})
    Guest(club).send(links[0], do="decline")
    look(game_id, bo)
    with club.store.write() as tx:
        tx.execute(update(SeatRow).filter_by(game_id=game_id, seat=1).values(invited_as=None))
    Guest(club, ann).read(f"/games/{game_id}/seat?number=1")
    Guest(club).read(link_of(club, ann.start(bo.name, address), 2, address))
    link = link_of(club, ann.start("yura@example.org", "open"), 1, "yura@example.org")
    follow(other, other.send(link, do="accept_as_visitor"))
    Guest(club).read(link)
    with club.store.write() as tx:
        tx.execute(update(PlayerRow).filter_by(name=bo.name).values(needs_name=True))
    other.send("/login", email=address)
    other.send("/login/code", code=club.code_for(address))
    other.api.start(bo.name, "open")
    other.send("/login/code", code=club.code_for(address), games="bring")
    other.read("/games/ы")


def rematches(club):
    ann, bo, cy = trio = players(club, "Яна", "Ёжик", "Йосе", auto_accept=False)
    for on_decline in ("abandon", "reopen"):
        old = club.play_out(trio, club.playing(trio, rules={"target": 1}, on_decline=on_decline))["id"]
        new = ann.post(f"/v1/games/{old}/rematch").ok["id"]
        for step in (partial(look, new, bo), partial(bo.act, new, "decline"), partial(ann.fill, new, 2, "house:easy")):
            step()
            look(old, *trio)
    assert bo.post(f"/v1/games/{old}/rematch").ok
    look(old, ann, cy)
    club.play_out([ann, bo], new)
    look(old, ann)
    look(new, ann, bo)
    ann.send(given_up := ann.start("house:easy", "house:easy"), {"type": "resign"})
    look(given_up, ann)
    for _ in range(101):
        ann.start("house:easy", "house:easy")
    Guest(club, ann).read("/")


def playing(club):
    trio = ann, bo, cy = players(club, "Аня", "Боря", "Вера")
    cy.patch("/v1/me", {"away_until": "2030-01-09T00:00:00Z"})
    giving = Tab(ann, ann.start(bo.name, cy.name, setup=SETUP))
    for cards in ([], ["AC"], ["ы"], FIXED_DECK[:3]):
        giving.post(do="give", give=cards)
    look(giving.game_id, *trio)
    bo.act(taking := club.playing(trio), "pass", then=["AC"], take=True)
    look(taking, bo)
    tab = Tab(bo, game_id := club.playing(trio, rules={"target": 8}))
    for page in ("/rules", "/replay", "/live", "/move"):
        tab.get(page)
    for fields in ({}, {"do": "pass", "turn": ""}, {"play": "KH"}, {"play": "QC", "then": ["AC", "9C"]}):
        tab.post(**fields)
    Tab(cy, game_id).post(do="pass", order="on")
    look(game_id, *trio)
    Tab(cy, game_id).post(do="resign")
    while turns := [(member, turn) for member in trio if (turn := member.turn(game_id))]:
        look(game_id, *trio)
        turns[0][0].send(game_id, turns[0][1]["actions"][0])
    look(game_id, *trio)
    for step in range(ann.game(game_id)["seq"]):
        tab.get(f"/replay?step={step}")
    guest = Guest(club)
    follow(guest, guest.send(link_of(club, game_id, 1, bo.get("/v1/me").ok["email"]), do="rematch"))
    cy.delete("/v1/me")
    look(game_id, ann)


def running_out(club):
    """Seat 1 keeps a run of red cards while the others pass, and plays them all."""
    trio = players(club, "Лена", "Миша", "Нина")
    deck = "9H 10H JH 9C 10C JC  QC KC AC QH KH AH  9S 10S JS QS KS AS  AD 9D 10D JD QD KD".split()  # noqa: SIM905
    game_id = club.playing(trio, deck)
    for card in ("9H", "10H", "JH", "QH", "KH", "AH"):
        assert trio[1].act(game_id, "play", card=card).ok
        look(game_id, trio[2])
        assert all(trio[seat].act(game_id, "pass").ok for seat in (2, 0))
        look(game_id, trio[1])


def passing_throughout(club):
    """The reserve runs out."""
    trio = players(club, "Рита", "Саша", "Таня")
    game_id = club.playing(trio, rules={"target": 1, "finish": "end_of_deal"})
    while (game := trio[0].game(game_id))["status"] == "playing" and game["deal"]["number"] == 1:
        assert trio[game["to_act"][0]].act(game_id, "pass").ok
    club.play_out(trio, game_id)
    for step in range(30, 35):
        Tab(trio[0], game_id).get(f"/replay?step={step}")


def staying_away(club):
    ann, bo = club.join("Оля"), club.join("Петя")
    games = [ann.start(*others, turn_seconds=60) for others in (["house:easy"] * 2, [bo.name, "house:easy"])]
    for _ in range(8):
        club.wait(seconds=61)
        if turn := bo.turn(games[1]):
            bo.send(games[1], turn["actions"][-1])
        for game_id in games:
            look(game_id, ann)
        look(games[1], bo)


def winning_while_away(club):
    trio = ann, bo, cy = [club.join(name, auto_pass=False) for name in ("Засоня", "Бодрый", "Бдящая")]
    game_id = ann.start(bo.name, cy.name, setup=SETUP, turn_seconds=60, rules={"target": 2})
    for _ in range(3):
        for member in (bo, cy):
            actions = member.turn(game_id)["actions"]
            member.send(game_id, next((it for it in actions if it["type"] == "pass"), actions[0]))
        club.wait(seconds=61)
    look(game_id, *trio)


def notifications(club):
    """Its endpoints are public addresses, which need no resolver. No tour sends anything."""
    for member in (club.join("Звонок"), club.join("Гудок", email="n@example.org", confirmed=False)):
        guest = Guest(club, member)
        subscription = member.post("/v1/me/push", Subscriber("https://93.184.216.34/1").json).ok["id"]
        with club.store.write() as tx:
            note_failure(tx, subscription, "it answered 500", gone=False)
        for path in ("/", "/manifest.webmanifest", "/service-worker.js"):
            guest.client.get(path, buffered=True)
        follow(guest, guest.send("/settings", "remove_device", subscription=subscription))
        guest.post(("/push", {"csrf": guest.client.get("/push").json["csrf"]}))


def replay_for_an_onlooker(club):
    game_id = club.playing(trio := [club.join(name) for name in ("Зритель", "Игрок", "Сосед")], rules={"target": 1})
    replay = urlsplit(trio[0].post(f"/v1/games/{game_id}/share").ok["url"]).path + "/replay"
    club.stranger.get(replay)
    club.play_out(trio, game_id)
    for step in range(1, 7):
        club.stranger.get(f"{replay}?step={step}")
    trio[0].delete(f"/v1/games/{game_id}/share")
    club.stranger.get(replay)


def talking(club):
    trio = ann, bo, cy = guests(club, "Ада", "Бен", "Вик")
    tab = Tab(ann, game_id := club.playing(trio))
    other = Tab(bo, game_id)
    for text in ("", *"абвгдежзиклмнопрс"):
        tab.talk(text=text, seen="")
    other.get()
    other.get("/talk?before=3")
    for fields in ({"seen": "ы"}, {"mute": "5"}, {"mute": "0"}, {"mute": "0", "player": ann.get("/v1/me").ok["id"]}):
        other.talk(**fields)
    cy.patch("/v1/me", {"away_until": "2030-02-09T00:00:00Z"})
    look(game_id, *trio)
    Guest(club, bo).read("/next")


def ordering(club):
    trio = _ann, bo, cy = guests(club, "Гена", "Даша", "Егор")
    tab = Tab(bo, game_id := club.playing(trio, rules={"bonus": "largest_parcel"}))
    tab.post(play="QC", then="9C")
    shown = tab.fields()
    assert cy.act(game_id, "play", card="AS").ok
    assert trio[0].act(game_id, "pass").ok
    tab.post(**shown, do="cancel_order")
    bo.act(by_api := club.playing(trio), "pass", then=["AC"])
    look(by_api, bo)


def learning(club):
    """Between them, these newcomers' first games bring up each tip."""
    for number, deck in enumerate(seeded_decks(1, 6)):
        ann = club.join(f"Ученик {number}", auto_pass=False)
        tab = Tab(ann, ann.start("house:medium", "house:medium", setup={"first_dealer": 2, "decks": [deck]}))
        while (game := ann.game(tab.game_id))["deal"]["number"] == 1 and (turn := game["you"]["turn"]):
            tab.get()
            ann.send(tab.game_id, turn["actions"][-1 if turn["pass_takes"] else 0])


def watching(club):
    trio = ann, bo, cy = guests(club, "Жора", "Зина", "Илья", auto_accept=False)
    game_id = ann.start(bo.name, cy.name, rules={"target": 90}, turn_seconds=60)
    Tab(ann, game_id).post(do="share")
    watch = urlsplit(ann.game(game_id)["watch_url"]).path

    def look_on():
        look(game_id, *trio)
        for page in ("", "/live", "/rules", "/story", "/story?page=1"):
            club.stranger.get(watch + page)

    look_on()
    for member in (bo, cy):
        member.act(game_id, "accept")
    look_on()
    ann.send(game_id, ann.turn(game_id)["actions"][0])
    bo.send(game_id, bo.turn(game_id)["actions"][0])
    club.wait(seconds=61)
    bo.send(game_id, {"type": "resign"})
    club.play_out(trio, game_id)
    look_on()
    Tab(ann, game_id).get("/story")


def won_by_the_stand_in(club):
    """All pass, so the dealer takes the first parcel."""
    ann, bo, cy = trio = guests(club, "Кира", "Лёва", "Майя")
    deck = "9H 10H JH 9C 10C JC  QC KC AC QH KH AH  9S 10S JS QS KS AS  AD 9D 10D JD QD KD".split()  # noqa: SIM905
    game_id = club.playing(trio, deck, rules={"target": 1}, turn_seconds=60)
    with club.store.write() as tx:
        table = lock_table(tx, game_id)
        save(tx, table, happen(table.game, StandInSeated(0), shuffle))
    for member in (bo, cy):
        assert member.act(game_id, "pass").ok
    look(game_id, ann, bo)


def after_a_restore(club):
    trio = guests(club, "Рома", "Света", "Тимур")
    game_id = club.playing(trio)
    with club.store.write() as tx:
        add_mark(tx, game_id)
    look(game_id, trio[0])


def hints_and_reviews(club):
    (ann,) = guests(club, "Ульяна", auto_pass=False)
    options = {"setup": {**SETUP, "first_dealer": 2}, "rules": {"target": 99}}
    tab = Tab(ann, ann.start("house:medium", "house:medium", **options))
    think_at_hand(club)
    for action in ({"type": "give", "cards": ["JD", "10H", "9D"]}, {"type": "play", "card": "KC"}):
        for place in (0, -1):
            with patch.object(house, "choose", lambda level, seen, *rest, place=place: legal_actions(seen)[place]):
                tab.post(do="hint", **({"turn": "an earlier one"} if place else {}))
        assert ann.send(tab.game_id, {**action, "turn": ann.turn(tab.game_id)["id"]}).ok
    tab.get("/review")
    assert ann.send(tab.game_id, {"type": "resign"}).ok
    tab.get("/review")
    gift, play, *_rest = review_of(ann, tab.game_id)["decisions"]
    passed = {**play, "chosen": {"type": "pass"}}
    play["options"] = [{"action": {"type": "pass"}}]
    choosers = ("you", "order", "stand_in")
    for decisions in (
        *(
            [costing({**it, "pass_takes": takes}, 0.2, by) for it in (gift, play, passed) for by in choosers]
            for takes in (False, True)
        ),
        [costing(play, 0.2, by) for by in choosers] * 4,
        [costing(play, 0)],
        [costing(gift, 0.2, by="stand_in")],
        [],
    ):
        judged_as(club, tab.game_id, decisions)
        tab.get("/replay?step=7")
    judged_as(club, tab.game_id, [costing(play, 0.2)])
    tab.get("/replay?step=6")
    for game_id in (decided(ann, won=True), decided(ann, won=False), finished(ann, target=25)):
        made_up_review(ann, game_id, (0, "you"))
        Tab(ann, game_id).get("/replay")


TOURS = (
    hints_and_reviews,
    after_a_restore,
    talking,
    ordering,
    learning,
    watching,
    won_by_the_stand_in,
    replay_for_an_onlooker,
    notifications,
    inviting,
    settings,
    waiting,
    by_link,
    by_invitation,
    rematches,
    playing,
    running_out,
    passing_throughout,
    staying_away,
    winning_while_away,
    changing_language,
    *rating_tours.TOURS,
    *club_tours.TOURS,
)
