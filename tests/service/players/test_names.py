import pytest

from parcellus_service.players.names import name_key, read_name
from parcellus_service.refusals.values import NameCharacter, NameLength, NameReserved


@pytest.mark.parametrize(
    "name", ["a", "x" * 32, "Ann-Marie O_o.2", "Женя", "李雷", "محمد", "हिन्दी", "น้ำ", "민준", "Zoë", "42", "opener"]
)
def test_a_name_is_letters_of_any_script_digits_and_a_few_marks(name):
    assert read_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 33, "a@b", "house:easy", "<b>", "a\nb", "a\tb", "a\u202eb", "a\u200bb", "\u3164", "🂡"]
)
def test_anything_else_is_no_name(name):
    with pytest.raises((NameLength, NameCharacter)):
        read_name(name)


@pytest.mark.parametrize("name", ["open", " OPEN ", "ｏｐｅｎ"])
def test_open_is_reserved(name):
    with pytest.raises(NameReserved):
        read_name(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Женя", "ЖЕНЯ"), ("Zo\u00eb", "zoe\u0308"), ("Straße", "STRASSE"), ("ａｎｎ", " ann "), ("ς", "Σ")],
)
def test_names_match_ignoring_case_unicode_form_and_outer_spaces(one, other):
    assert name_key(one) == name_key(other)


def test_an_accent_makes_another_name():
    assert name_key("Zoë") != name_key("Zoe")


def test_a_name_is_unique_and_found_in_any_spelling(club):
    zoe, ann = club.join("Zo\u00eb"), club.join("ann")
    assert club.stranger.post("/v1/players", {"name": " ZOE\u0308"}).refusal == (409, "name_taken")
    assert ann.patch("/v1/me", {"name": "zo\u00eb", "auto_pass": True}).refusal == (409, "name_taken")
    assert not ann.get("/v1/me").ok["auto_pass"]
    assert zoe.game(ann.start(" zoe\u0308 ", "house:easy"))["seats"][1]["name"] == "Zo\u00eb"


def test_a_new_name_shows_in_running_games_and_frees_the_old_one(club):
    ann, bo, _ = trio = club.trio()
    game_id = club.playing(trio)
    assert ann.patch("/v1/me", {"name": "ANN"}).ok["name"] == "ANN"
    assert ann.patch("/v1/me", {"name": "Anna"}).ok
    assert bo.game(game_id)["seats"][0]["name"] == "Anna"
    assert club.join("ann").get(f"/v1/games/{game_id}").refusal == (404, "not_found")
