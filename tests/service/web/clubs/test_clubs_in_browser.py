"""A club's season from the pages alone, on phones. One member has no JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.service.web.checks import check_large_text, check_page
from tests.support.club import Club, Member
from tests.support.live import Server

LONG = "Wolfgang Amadeus Maximilian Mohr"


def press(page, words):
    page.locator("main :is(button, a, summary)").filter(has_text=words).first.click()


def sees(page, words):
    expect(page.locator("main")).to_contain_text(words, timeout=20_000)


def check(page, words):
    sees(page, words)
    page.wait_for_load_state()
    check_page(page)
    check_large_text(page)


def at_the_api(site, page):
    (token,) = (it["value"] for it in page.context.cookies() if it["name"] == "parcellus")
    return Member(Club(url=site.url), token=token)


@pytest.mark.slow
def test_a_season_from_the_first_visit_to_its_end(tmp_path, open_page):
    phone = {"viewport": {"width": 320, "height": 568}}
    ann, bo, cy = open_page(**phone), open_page(**phone), open_page(**phone, java_script_enabled=False)
    with Server(tmp_path / "data") as site:
        ann.goto(site.url)
        ann.get_by_role("link", name="Clubs").click()
        ann.fill("#name", "Ann")
        ann.fill("#club", "Sunday club")
        press(ann, "Make the club")
        check(ann, "needs 2 more members")
        link = ann.input_value("#invite-url")
        press(ann, "Copy the link")
        sees(ann, "Copied")
        for page, name in ((bo, LONG), (cy, "Cy")):
            page.goto(link)
            page.fill("#name", name)
            press(page, "Join the club")
            sees(page, "Welcome to the club")
        dee = Club(url=site.url).join("Dee")
        assert dee.post(f"/v1/club-invites/{link.rpartition('/')[2]}/join").ok

        ann.reload()
        press(ann, "Start a season")
        check(ann, "For a group of 4")
        ann.uncheck("[name=players][value=Ann]")
        press(ann, "Start the season")
        sees(ann, "Round 1 of 3")
        cy.reload()
        press(cy, "Play")
        sees(cy, "Choose three cards")

        press(ann, "Watch")
        sees(ann, "No hand is shown")
        game_id = ann.url.rpartition("/")[2]
        for member in (at_the_api(site, bo), at_the_api(site, cy), dee):
            assert member.send(game_id, {"type": "resign"}).ok
        sees(ann, "Replay")
        press(ann, "Back to the season")
        press(ann, "End the season early")
        press(ann, "End the season")
        bo.goto(ann.url)
        check(bo, "The organiser ended it")
        with bo.expect_download() as download:
            press(bo, "Standings as CSV")
        assert LONG in download.value.path().read_text()
        assert site.faults == []
