import re

import pytest

from tests.service.web.guest import Guest

OPEN_PAGES = ("/", "/new", "/invite", "/login", "/login/code", "/docs")
OWN_PAGES = ("/address", "/lobby", "/settings", "/invite/code", "/logout", "/leave")
BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
ODD = ("", "a\0b", "x" * 5_000, "x" * 70_000, "名前@例え.テスト", "\u202eمرحبا\r\n", '"><script>{{7*7}}', "-1e999")
on_sqlite = pytest.mark.parametrize("database", [{}])


def midway(club):
    """A player for whom every form is on show."""
    club.join("bo").start("open", "open")
    guest = Guest(club)
    guest.send("/invite", name="ann", email="ann@example.org", friend1="bo@example.org", friend2="cy@example.org")
    guest.send("/settings", "away", away_until="2030-01-09")
    guest.send("/settings", "token")
    return guest


def every_form(guest, paths=OPEN_PAGES + OWN_PAGES):
    return [form for path in paths for form in guest.forms(path)]


@on_sqlite
def test_every_form_needs_this_browsers_own_token(club):
    guest, stranger = midway(club), Guest(club)
    forms, theirs, before = every_form(guest), stranger.form("/")[1]["csrf"], club.stored()
    assert len(forms) == 24
    for action, fields in forms:
        for csrf in (None, "", theirs):
            assert guest.post((action, fields), csrf=csrf).status_code == 403
        assert guest.client.post(action, data=fields, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert club.app.test_client().post("/", data={"name": "eve", "csrf": theirs}).status_code == 403
    assert club.stored() == before


@on_sqlite
def test_a_page_changes_nothing_and_allows_no_inline_script(club):
    guest = midway(club)
    before = club.stored()
    for path in OPEN_PAGES + OWN_PAGES:
        answer = guest.client.get(path)
        assert answer.status_code == 200
        assert "default-src 'none'; script-src 'self'; style-src 'self'" in answer.headers["Content-Security-Policy"]
        assert (answer.headers["Referrer-Policy"], answer.headers["Cache-Control"]) == ("no-referrer", "no-store")
        assert not re.search(r'<style|<script(?! src="/static/)|<[^>]* (style|on\w+)=', answer.text)
        assert ("X-Robots-Tag" in answer.headers) == (path not in ("/", "/docs"))
    assert club.stored() == before
    allowed = re.findall("Allow: (.*)", guest.read("/robots.txt"))
    assert allowed == ["/$", "/rules$", "/docs$", "/static/", "/join/", "/clubs/join/"]


@on_sqlite
@pytest.mark.parametrize("url", ["http://cards.test", "https://cards.test"])
def test_cookies_are_hidden_from_scripts_and_other_sites(open_club, url):
    guest = midway(open_club(PARCELLUS_PUBLIC_URL=url))
    for name in ("parcellus", "parcellus_form", "parcellus_invite", "parcellus_new_token"):
        cookie = guest.client.get_cookie(name)
        assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", url.startswith("https"))


@on_sqlite
def test_a_players_pages_ask_a_stranger_to_log_in(club):
    guest = Guest(club)
    guest.client.set_cookie("parcellus", "revoked")
    csrf = guest.form("/")[1]["csrf"]
    for path in OWN_PAGES:
        assert guest.client.get(path).status_code == 401
    for path in set(OWN_PAGES) - {"/logout"}:
        assert "Please log in" in guest.post((path, {"csrf": csrf})).text


@pytest.mark.slow
def test_odd_input_in_any_field_is_no_fault(open_club):
    club = open_club(PARCELLUS_RATE_LIMITS="off")
    guest, stranger = midway(club), Guest(club)
    own_forms = every_form(guest, ("/", "/invite/code", "/invite", "/new", "/lobby", "/settings", "/leave"))
    buttons = {"/lobby": {"game"}, "revoke": {"token"}}
    for who, forms in ((guest, own_forms), (stranger, every_form(stranger, OPEN_PAGES))):
        for action, fields in forms:
            for name in fields.keys() - {"csrf"} | buttons.get(fields.get("do", action), set()):
                for text in ODD:
                    answer = who.post((action, fields), **{name: text})
                    wants_address = name == "email" and "we need yours too" in answer.text
                    assert wants_address or answer.status_code in (303, 404, 409, 413, 422), (action, name, text[:20])
                    assert "<script>" not in answer.text
    for text in ODD[:2]:
        guest.client.set_cookie("parcellus_invite", f"friend1={text}&friend2=%00&length=full&key=")
        assert guest.client.get("/invite").status_code == 200
        assert guest.client.get("/", query_string={"over": text, "done": text}).status_code < 500


@on_sqlite
@pytest.mark.parametrize(
    ("body", "junk"),
    [("x=&" * 2000, True), ("x=" + "%e9" * 2000, True), ("x=" + "%C3%A9" * 9000, False)],
    ids=["fields", "bytes", "long text"],
)
def test_only_a_form_that_no_browser_would_send_is_refused_unread(club, body, junk):
    answer = club.stranger.post("/new", headers={"Content-Type": "application/x-www-form-urlencoded"}, raw=body)
    assert ("not one of our forms" in answer.text) == junk


@on_sqlite
def test_an_unknown_path_is_a_page_only_for_a_browser_outside_the_api(club):
    lost = club.stranger.get("/nowhere", headers=BROWSER)
    assert (lost.status, lost.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert "Content-Security-Policy" in lost.headers
    for path, headers in (("/nowhere", {"Accept": "*/*"}), ("/nowhere", {}), ("/v1/x", BROWSER), ("/v1", BROWSER)):
        assert club.stranger.get(path, headers=headers).refusal == (404, "not_found")
