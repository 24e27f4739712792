import pytest

from parcellus_service.api.cors import Cors
from parcellus_service.settings import CannotStart, load_settings

APP = "https://app.example.org"
PREFLIGHT = {"Origin": APP, "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}


@pytest.fixture
def database():
    return {}


@pytest.fixture
def origins(tmp_path):
    given = {"PARCELLUS_DATA_DIR": str(tmp_path)}
    return lambda text: load_settings({**given, "PARCELLUS_CORS_ORIGINS": text}).cors_origins


def cors_of(answer):
    return {name.removeprefix("Access-Control-"): it for name, it in answer.headers.items() if "Access-Control" in name}


def test_it_is_off_and_out_of_the_way_until_it_is_asked_for(club):
    assert cors_of(club.stranger.call("OPTIONS", "/v1/games", headers=PREFLIGHT)) == {}
    assert not isinstance(club.app.wsgi_app, Cors)


@pytest.mark.parametrize(("listed", "allowed"), [(f"https://other.test, {APP}", APP), ("*", "*")])
def test_every_answer_of_the_api_may_be_read_and_no_page(open_club, listed, allowed):
    club = open_club(PARCELLUS_CORS_ORIGINS=listed, PARCELLUS_PUBLIC_URL="https://example.org/cards")
    for path, status in (("/v1/rules", 200), ("/cards/v1/rules", 200), ("/v1/me", 401), ("/v1/nothing", 404)):
        answer = club.stranger.get(path, headers={"Origin": APP})
        assert (answer.status, answer.headers.get("Vary")) == (status, "Origin" if allowed == APP else None)
        assert cors_of(answer).keys() == {"Allow-Origin", "Expose-Headers"}
        assert cors_of(answer)["Allow-Origin"] == allowed
    for path in ("/", "/cards/login", "/push", "/static/site.css", "/healthz", "/v1x"):
        for method in ("GET", "OPTIONS"):
            assert cors_of(club.stranger.call(method, path, headers=PREFLIGHT)) == {}


def test_another_origin_is_allowed_nothing_and_caches_are_told_that_it_matters(open_club):
    club = open_club(PARCELLUS_CORS_ORIGINS=APP)
    for origin in (f"{APP}.other.test", f"{APP}:8443", "http://app.example.org", "null", ""):
        for method in ("GET", "OPTIONS"):
            answer = club.stranger.call(method, "/v1/rules", headers={**PREFLIGHT, "Origin": origin})
            assert (cors_of(answer), answer.headers["Vary"]) == ({}, "Origin")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HTTPS://App.Example.org/", (APP,)),
        (f"{APP}:443, http://localhost:5173/,", (APP, "http://localhost:5173")),
        (f"{APP} http://[0:0::1]:80", (APP, "http://[::1]")),
        ("capacitor://localhost", ("capacitor://localhost",)),
    ],
)
def test_an_origin_is_taken_as_a_browser_would_spell_it(origins, typed, meant):
    assert origins(typed) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("app.example.org", "app.example.org must start with https://"),
        ("localhost:5173", "must start with https://"),
        ("null", "must start with https://"),
        (f"{APP}/play/", f"has a path.* write {APP}$"),
        ("https://*.example.org", "is a pattern"),
        (f"*,{APP}", r"\* alone"),
        (f"{APP};https://other.test", "bad host or port"),
        (f"{APP}:99999", "bad host or port"),
        ("https://bücher.example", "xn--"),
        (f"{APP},https://me:secret@other.test", "entry 2 has a bad host"),
    ],
)
def test_one_whose_meaning_is_not_plain_stops_the_start(origins, typed, said):
    with pytest.raises(CannotStart, match=f"^PARCELLUS_CORS_ORIGINS: .*{said}"):
        origins(typed)
