from playwright.sync_api import expect

from tests.service.web.checks import check_large_text, check_page
from tests.service.web.seats import sit_down
from tests.support.club import Club
from tests.support.ratings import lost_to_house


def test_from_a_result_to_the_leaderboard_and_on_to_an_invitation(server, open_page):
    club = Club(url=server.url)
    ann, dots = (club.join(name, kind="human") for name in ("W" * 32, ".."))
    lost_to_house(dots)
    page = sit_down(open_page(), ann, lost_to_house(ann)["id"])
    check_page(page)

    page.click("#rating-0 a")
    page.click("#show-table")
    expect(page.get_by_role("img", name="The rating was 1500 at the start")).to_be_visible()
    check_page(page)
    check_large_text(page)

    page.locator("main").get_by_role("link", name="Leaderboard").click()
    expect(page.locator("#ranks a")).to_have_count(2)
    check_page(page)
    check_large_text(page)

    page.click("#ranks a:not(.me)")
    page.click("#invite")
    expect(page.locator("#friend1")).to_have_value("..")
