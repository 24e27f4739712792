import json
import re
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from parcellus_engine.bots import house
from parcellus_engine.rules.actions import Give, Pass, Play
from parcellus_service.web.table.replay_chart import Chart
from tests.service.web.checks import check_page
from tests.service.web.seats import Tab, link_of, sit_down, words
from tests.support.club import FIXED_DECK, Club
from tests.support.reviews import (
    costing,
    decided,
    finished,
    given_up,
    judged_as,
    made_up_review,
    passes,
    review_of,
    reviewer_of,
    think_at_hand,
)

SETUP = {"first_dealer": 2, "decks": [FIXED_DECK]}
# The widths at which a sentence's full stop falls on the line below its last card.
PARTED_FROM_ITS_STOP = """() => {
    const chip = document.querySelector('.weighed .chip'), stop = new Range();
    stop.selectNode(chip.nextSibling);
    return Array.from({length: 150}, (_, n) => 70 + n).filter(width => {
        chip.parentElement.style.width = `${width}px`;
        return stop.getBoundingClientRect().top > chip.getBoundingClientRect().top + 10;
    });
}"""


@pytest.fixture
def database():
    return {}


@pytest.fixture
def ann(club):
    return club.join("ann", kind="human", email="ann@example.org", auto_pass=False)


def advised(page):
    return {rank + suit for rank, suit in re.findall(r'card r(\w+) s(.)"[^>]*></span><small class="advised"', page)}


def test_the_result_and_the_replay_lead_to_a_page_that_waits_and_then_opens_the_review(club, ann):
    early = Tab(ann, ann.start("house:easy", "house:easy")).get("/review")
    assert (early.status_code, words(early.text, "why")) == (409, "The review opens when the game is over.")
    assert "Refresh" not in early.headers
    tab = Tab(ann, finished(ann))
    for path in ("", "/replay"):
        assert f'id="ask-review" href="{tab.path}/review"' in tab.get(path).text
    assert not reviewer_of(club).do_a_piece(), "only asking starts the work"
    assert ((waiting := tab.get("/review")).status_code, waiting.headers["Refresh"]) == (202, "1")
    reviewer_of(club).review_due()
    assert tab.get("/review").location == f"{tab.path}/replay#review"
    assert "assumes master play from there on, and is judged only from what you could know" in tab.get("/replay").text


def test_a_costly_decision_has_its_situation_its_better_move_both_chances_and_its_step(ann):
    tab = Tab(ann, ann.start("house:medium", "house:medium", setup=SETUP))
    assert ann.act(tab.game_id, "give", cards=["JD", "10H", "9D"]).ok
    assert ann.act(tab.game_id, "play", card="KC").ok
    assert ann.send(tab.game_id, {"type": "resign"}).ok
    gift, play, *_rest = review_of(ann, tab.game_id)["decisions"]
    play["options"] = [{"action": {"type": "pass"}}]
    judged_as(ann.club, tab.game_id, [costing(gift, 0.3, by="stand_in"), costing(play, 0.21)])
    page = tab.get("/replay").text
    assert re.fullmatch(
        r"Deal 1, step 6 You held .*KC.*\. The top card was JS, and the parcel was worth 1 point\. "
        r"You played KC\. 29% to win It was better to pass\. 50% to win",
        words(page, "costliest"),
    )
    assert "The stand-in made 1 clear mistake in your seat" in page
    assert re.search(r"The stand-in gave .* for you\. 20% to win", words(page, "costliest-stand_in"))
    said = "You played KC. It was better to pass. Chance of winning: 50% instead of 29%."
    before = tab.get("/replay" + re.search(r'id="costliest">\s*<li><a href="(.*?)"', page)[1]).text
    assert (words(before, "recap").endswith(f"Next: {said}"), 'id="laid-KC"' in before) == (True, False)
    assert words(tab.get("/replay?step=7").text, "recap") == said
    judged_as(ann.club, tab.game_id, [costing(play, 0.21, by="order")])
    for step in (6, 7):
        assert "Your order played KC for you. It was better" in words(tab.get(f"/replay?step={step}").text, "recap")


def test_the_worst_mistakes_of_each_chooser_are_listed_counted_and_drawn_as_drops(ann):
    tab = Tab(ann, finished(ann, target=12))
    made_up_review(ann, tab.game_id, *((loss, "you") for loss in (0.1, 0.05, 0.2, 0.15)), (0.4, "order"))
    page = tab.get("/replay").text
    assert re.findall("<h3>(.*?)</h3>", page) == [
        "The 3 costliest of your 4 clear mistakes",
        "A standing order of yours made 1 clear mistake",
    ]
    assert "Your order passed for you. 10% to win It was better to play KC. 50%" in words(page, "costliest-order")
    assert review_of(ann, tab.game_id)["costliest"] == [9, 11, 5]
    drops = re.findall(r'class="drop" d="M(\S+) (\S+)V(\S+)"', page)
    assert sorted(float(bottom) - float(top) for _x, top, bottom in drops) == [14, 21, 28, 56]
    assert all(f"{x} {top}L{x} {bottom}" in page for x, top, bottom in drops), "the line falls there too"
    assert "and the mistakes that are not listed" in words(page, "course")


def test_the_words_agree_with_the_line_and_blame_the_cards_only_for_a_loss_with_no_mistake(ann):
    lost, won = (Tab(ann, decided(ann, it)) for it in (False, True))
    for tab, verdict, course, blames_the_cards in (
        (lost, (0, "you"), "starts at 50%, goes no higher than 50% and ends at 0%.", True),
        (lost, (0.2, "order"), "starts at 50%, goes no higher than 50% and ends at 0%.", False),
        (won, (0, "you"), "starts at 50%, goes no lower than 50% and ends at 100%.", False),
    ):
        made_up_review(ann, tab.game_id, verdict)
        page = tab.get("/replay").text
        assert (course in words(page, "course"), "the rest was the cards" in page) == (True, blames_the_cards)


def test_a_deal_is_numbered_where_there_is_room():
    assert Chart([], {}, [100, 290], 0, []).deal_numbers == {1: 50, 2: 195}
    assert Chart([], {}, [], 0, []).deal_numbers == {}


def test_what_is_said_when_nothing_was_my_mistake_is_true(club, ann):
    tab = Tab(ann, given_up(ann))
    (gift,) = review_of(ann, tab.game_id)["decisions"]
    for decisions, said in (
        ([costing(gift, 0)], "no clear mistake in the choices that you made yourself"),
        ([costing(gift, 0.2, by="stand_in")], "The stand-in made every choice for you"),
        ([], "ended before any choice was made in your seat"),
    ):
        judged_as(club, tab.game_id, decisions)
        assert said in words(tab.get("/replay").text, "review")


def test_a_long_games_chart_is_a_sample_that_keeps_its_highest_and_lowest(club, ann):
    tab = Tab(ann, given_up(ann))
    (gift,) = review_of(ann, tab.game_id)["decisions"]
    gift, chances = costing(gift, 0), {501: 1, 502: 0}
    judged_as(club, tab.game_id, [{**gift, "seq": n, "win_chance": chances.get(n, 0.5)} for n in range(1000)])
    points = re.search(r'class="line seat0" d="M(.*?)h0"', tab.get("/replay").text)[1].split("L")
    assert (len(points) < 110, {float(it.split()[1]) for it in points}) == (True, {0, 70, 140})


def test_a_mails_link_opens_the_review_and_a_watch_link_does_not(club, ann):
    review_of(ann, game_id := finished(ann))
    link, client = link_of(club, game_id, 0, "ann@example.org"), club.app.test_client()
    assert 'id="costliest"' in client.get(f"{link}/review", follow_redirects=True).text
    watched = urlsplit(ann.post(f"/v1/games/{game_id}/share").ok["url"]).path
    assert client.get(f"{watched}/review").status_code == 404
    for path in ("", "/replay?step=4"):
        assert not re.search(r"\breview|hance of winning", client.get(watched + path).text, re.IGNORECASE)


def test_the_hint_button_shows_the_masters_choice_and_plays_nothing(club, ann, monkeypatch):
    think_at_hand(club)
    choices = iter([Give(("9D", "JD", "KC")), Play("AC"), Pass(), Play("AC")])
    monkeypatch.setattr(house, "choose", lambda *asked: next(choices))
    tab = Tab(ann, ann.start("house:medium", "house:medium", setup=SETUP))
    before, page = ann.game(tab.game_id), tab.post(do="hint", give="AC").text
    assert re.fullmatch(r"Hint: The master would give (9D|JD|KC|, | and ){5}\.", words(page, "hint"))
    assert ('value="AC" checked' in page, ann.game(tab.game_id)) == (True, before)
    assert advised(page) == {"9D", "JD", "KC"}
    assert ann.act(tab.game_id, "give", cards=["JD", "10H", "9D"]).ok
    for said in ("play AC", "pass"):
        assert words(tab.post(do="hint").text, "hint") == f"Hint: The master would {said}."
    page = tab.post(do="hint", turn=before["you"]["turn"]["id"]).text
    assert (
        words(page, "hint") == "The table has moved on, so this is for your new turn. Hint: The master would play AC."
    )
    assert advised(page) == {"AC"}


def test_there_is_no_hint_button_with_another_player_or_out_of_turn(club, ann):
    club.join("bo")
    shared, alone = Tab(ann, ann.start("bo", "house:easy")), Tab(ann, ann.start("house:master", "house:easy"))
    assert ["ask-hint" in tab.get().text for tab in (shared, alone)] == [False, True]
    refused = shared.post(do="hint")
    assert (refused.status_code, "both other seats are house bots" in words(refused.text, "error")) == (409, True)
    assert ann.send(alone.game_id, ann.turn(alone.game_id)["actions"][0]).ok
    assert "ask-hint" not in alone.get().text


def test_a_hint_and_a_review_in_a_browser(server, open_page):
    ann = Club(url=server.url).join("ann", kind="human")
    page = sit_down(open_page(), ann, ann.start("house:medium", "house:medium", setup=SETUP, note="Talk too."))
    page.check("#give-AC")
    page.click("#ask-hint")
    expect(page.locator("#hint")).to_contain_text("The master would give", timeout=20_000)
    expect(page.locator("#spoken")).to_contain_text("The master would give")
    expect(page.locator("#give-AC")).to_be_checked()
    check_page(page)
    sit_down(page, ann, finished(ann, target=12), "/review")
    page.wait_for_selector("#review .chart")
    with closing(sqlite3.connect(server.data_dir / "parcellus.sqlite3")) as database, database:
        database.execute("UPDATE reviews SET decisions = ?", [json.dumps(passes((0.2, "you"), (0.3, "order")))])
    page.set_viewport_size({"width": 320, "height": 568})
    page.reload()
    check_page(page)
    assert page.evaluate(PARTED_FROM_ITS_STOP) == []
    page.click(".slip.by-order text")
    expect(page.locator(".verdict")).to_contain_text("Next: Your order passed for you.")
    expect(page.locator(".verdict")).to_be_in_viewport()
    page.click("#to-review")
    expect(page.locator("#review .chart")).to_be_in_viewport()
