"""A public URL with a path. `test_proxies_in_browser.py` has the scripts, and the command."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
import yaml

from parcellus_service.web.mounting import Mounted
from tests.service.web.club_visits import invited, link_to
from tests.service.web.guest import Guest, led_to
from tests.service.web.seats import link_of
from tests.support.seasons import club_of

# The site has routes that begin with /games too.
ROOT = "/games"
URL = f"https://example.org{ROOT}"


@pytest.fixture
def database():
    return {}


@pytest.fixture
def club(open_club):
    return open_club(PARCELLUS_PUBLIC_URL=f"{URL}/")


@pytest.fixture(params=["stripped", "passed on"])
def mount(club, request):
    """From then on requests come through a proxy, and one outside the root fails the test."""
    app = club.app.wsgi_app

    def proxy(environ, start_response):
        path = environ["PATH_INFO"]
        assert f"{path}/".startswith(f"{ROOT}/"), f"{path} is outside the site"
        environ["PATH_INFO"] = path.removeprefix(ROOT) if request.param == "stripped" else path
        return app(environ, start_response)

    return lambda: setattr(club.app, "wsgi_app", proxy)


def visitor(club, member=None):
    guest = Guest(club)
    if member:
        guest.client.set_cookie("parcellus.games", member.token, path=ROOT)
    return guest


def links_into_a_club(club, organiser):
    """To the pages of a club and its season that no other page links to just now."""
    club_id = club_of(club, [organiser, *map(club.join, players := ["ed", "fay", "gus"])])
    season = organiser.post(f"/v1/clubs/{club_id}/seasons", {"name": "Winter", "rounds": 1, "players": players}).ok
    watch = f"/seasons/{season['id']}/games/{season['rounds'][0]['games'][0]['id']}"
    ways_in = (link_to(organiser, club_id), invited(organiser, club_id, "new@example.org"))
    return [
        *(it.removeprefix(ROOT) for it in ways_in),
        f"/clubs/{club_id}/new-season",
        f"{watch}/story",
        f"{watch}/replay",
    ]


@pytest.mark.slow
def test_every_link_and_form_stays_under_the_root(club, mount):
    trio = club.trio(mail=True)
    over = club.playing(trio, rules={"target": 1})
    club.play_out(trio, over)
    links = [link_of(club, game_id, 1, "bo@example.org") for game_id in (over, club.playing(trio))]
    club.join("di").start("open", "open")
    links.append(trio[1].game(trio[1].start("open", "invite:link"))["invite_url"].removeprefix(URL))
    links.append(trio[0].post(f"/v1/games/{over}/share").ok["url"].removeprefix(URL))
    links.append(f"{links[-1]}/story")
    links += links_into_a_club(club, trio[1])
    mount()
    reached = set()
    for guest in (Guest(club), visitor(club, trio[1])):
        waiting, seen = (
            [
                ROOT + path
                for path in ("/", "/invite", "/invite/code", "/address", "/settings/remove-address", "/t/none", *links)
            ],
            set(),
        )
        while waiting:
            if (path := waiting.pop()) in seen:
                continue
            seen.add(path)
            answer = guest.client.get(path, buffered=True)
            assert answer.status_code != 404 or path.endswith("/t/none"), path
            page = answer.data.decode(errors="replace")
            # Whatever attribute holds a path, and every mention of the host.
            found = [*re.findall(r'(?:href|src|action|=(?="/))=?"([^"]+)"', page)]
            assert not re.findall(rf"https://example\.org(?!{ROOT})|url\(\W?/", page), path
            targets = [answer.location] if answer.location else found if answer.mimetype == "text/html" else []
            onward = [urlsplit(urljoin(path, unescape(target))) for target in targets if "mailto:" not in target]
            waiting += (f"{it.path}?{it.query}" if it.path.endswith("/seat") else it.path for it in onward)
        reached |= seen
    urls = club.app.url_map.bind("localhost")
    pages = {rule.endpoint for rule in club.app.url_map.iter_rules() if "GET" in rule.methods}
    missed = {page for page in pages if page.startswith("web.")} - {
        urls.match(it[len(ROOT) :].partition("?")[0])[0] for it in reached
    }
    assert missed == {
        "web.faces.deck",
        "web.faces.sheet",
        "web.front.robots",
        "web.notifications.service_worker",
        "web.unsubscribe.unsubscribe",
    }


def test_every_redirect_and_cookie_stays_under_the_root(club, mount):
    club.join("bo", email="bo@example.org")
    open_game = club.join("cy").start("open", "open")
    mount()
    guest, cookies = Guest(club), {}

    def send(path, which=None, **typed):
        answer = guest.send(ROOT + path, which, **typed)
        cookies.update(re.findall(r"([\w.]+)=.*Path=([^;]*)", "\n".join(answer.headers.getlist("Set-Cookie"))))
        assert led_to(answer).startswith(f"{ROOT}/")
        return led_to(answer).removeprefix(ROOT)

    friends = {"friend1": "x@example.org", "friend2": "y@example.org"}
    assert send("/invite", do="log_in") == "/login"
    assert send("/invite", do="drop") == "/"
    assert send("/invite", name="ann", email="ann@example.org", **friends) == "/invite/code"
    assert send("/invite/code", do="again") == "/invite/code"
    table = send("/invite/code", code=club.code_for("ann@example.org"))
    assert send(table, do="call_off") == table
    for game in (send("/"), send("/new", seat1="open", seat2="open"), send("/lobby", game=open_game)):
        assert game.startswith("/games/")
    assert send("/settings", "token") == "/settings"
    assert send("/logout") == "/"
    assert send("/login", email="bo@example.org") == "/login/code"
    assert send("/login/code", code=club.code_for("bo@example.org")) == "/"
    assert send("/leave", name="bo") == "/"
    names = ("parcellus", "parcellus_form", "parcellus_invite", "parcellus_new_token")
    assert cookies == {f"{name}.games": ROOT for name in names}


def test_the_installed_site_and_its_worker_stay_under_the_root(club, mount):
    guest = visitor(club, club.join("ann"))
    mount()
    manifest = guest.client.get(f"{ROOT}/manifest.webmanifest").json
    assert {manifest[key] for key in ("id", "start_url", "scope")} == {f"{ROOT}/"}
    worker = guest.client.get(f"{ROOT}/push").json["worker"]
    assert worker.rpartition("/")[0] == ROOT
    kinds = {guest.client.get(it, buffered=True).mimetype for it in (worker, *(it["src"] for it in manifest["icons"]))}
    assert kinds == {"text/javascript", "image/png"}


def test_robots_are_told_of_the_root(club, mount):
    mount()
    lines = Guest(club).read(f"{ROOT}/robots.txt").splitlines()[1:]
    assert all(line.partition(": ")[2].startswith(f"{ROOT}/") for line in lines)


def test_the_url_as_mail_gives_it_is_the_home_page(club, mount):
    guest = visitor(club, club.join("ann"))
    mount()
    assert f'href="{ROOT}/settings"' in guest.client.get(ROOT).text


@pytest.mark.slow
def test_the_api_answers_on_the_nodes_own_port_and_under_the_root_and_says_where_it_is(club):
    ann = club.join("ann")
    for root in ("", ROOT):
        assert club.stranger.get(f"{root}/healthz").ok
        made = ann.post(f"{root}/v1/games", {"opponents": ["house:easy", "house:easy"], "rules": {"target": 1}})
        club.play_out([ann], made.ok["id"])
        for answer in (made, ann.post(f"{root}/v1/games/{made.ok['id']}/rematch")):
            assert answer.headers["Location"] == f"{ROOT}/v1/games/{answer.ok['id']}"
        assert f"See {ROOT}/openapi.yaml" in ann.get(f"{root}/v1/nothing").json["detail"]
    head = club.stranger.get(f"{ROOT}/openapi.yaml").text.partition("\npaths:")[0]
    assert yaml.safe_load(head)["servers"] == [{"url": URL}]


@pytest.mark.slow
def test_links_in_mail_lead_into_the_site_and_stay_out_of_the_log(club, post, mount, caplog):
    caplog.set_level("INFO")
    club.playing(club.trio(mail=True))
    (mail,) = post()
    parts = [part.get_content() for part in mail.message.walk() if not part.is_multipart()]
    links = set(re.findall(r'https://[^\s<>"]+\w', " ".join([*parts, mail.message["List-Unsubscribe"]])))
    assert {"t", "unsubscribe"} <= {link.removeprefix(URL).split("/")[1] for link in links - {URL}}
    mount()
    for link in links:
        assert Guest(club).client.get(urlsplit(link).path).status_code == 200
        Guest(club).client.get(f"{urlsplit(link).path}/cut/off")
    logged = str([vars(record) for record in caplog.records])
    assert "/unsubscribe/<" in logged
    assert not [word for link in links for word in link.split("/")[5:6] if word in logged]


def test_the_cookies_of_a_site_at_the_hosts_root_are_not_ours(club, mount):
    guest = visitor(club, club.join("ann"))
    guest.client.set_cookie("parcellus_new_token", "another-sites-token")
    stranger = Guest(club, club.join("bo"))
    mount()
    assert "another-sites-token" not in guest.read(f"{ROOT}/settings")
    assert stranger.client.get(f"{ROOT}/settings").status_code == 401


@pytest.mark.parametrize("root", ["/cards", "/rules", "/games/ours", "/t", "/static", "/login"])
def test_a_root_that_looks_like_one_of_our_routes_hides_none_of_them(club, root):
    mounted = Mounted(lambda environ, start_response: environ["PATH_INFO"], root, club.app.url_map)
    rules = (re.sub(r"<any\(\W*(\w+)[^>]*>", r"\1", rule.rule) for rule in club.app.url_map.iter_rules())
    for path in (re.sub("<[^>]*>", "11", rule) for rule in rules):
        assert mounted({"PATH_INFO": path}, None) == mounted({"PATH_INFO": root + path}, None) == path
    assert mounted({"PATH_INFO": root}, None) == (root if root in ("/rules", "/login") else "/")
