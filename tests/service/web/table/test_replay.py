import pytest
from playwright.sync_api import expect

from parcellus_service.web.table.replay_frames import frames
from tests.service.web.checks import check_page
from tests.service.web.seats import SHORT, Tab, sit_down
from tests.support.club import FIXED_DECK, Club, seeded_decks


@pytest.mark.parametrize("preset", ["standard", "shields"])
@pytest.mark.slow
def test_each_frame_is_what_the_players_saw_at_that_moment(club, preset):
    trio, seen = club.trio(), {}
    setup = {"first_dealer": 1, "decks": seeded_decks(3)}
    game_id = trio[0].start("bo", "cy", preset=preset, rules={"target": 16}, setup=setup)
    while (games := [member.game(game_id) for member in trio])[0]["to_act"]:
        seen[games[0]["seq"]] = games
        seat = games[0]["to_act"][0]
        assert trio[seat].send(game_id, games[seat]["you"]["turn"]["actions"][0]).ok
    by_seq = {frame.seq: frame for frame in frames(trio[0].get(f"/v1/games/{game_id}/record").ok["events"])}
    for seq, views in seen.items():
        frame, deal = by_seq[seq], views[0]["deal"]
        assert [set(hand) for hand in frame.hands] == [set(view["you"]["hand"]) for view in views]
        assert [list(frame.parcel), list(frame.passed)] == [deal["parcel"], deal["passed"]]
        assert len(frame.reserve) == deal["reserve"]
    assert list(by_seq[games[0]["seq"]].scores) == [seat["score"] for seat in games[0]["seats"]]


@pytest.mark.slow
def test_a_replay_opens_at_the_end_and_a_long_one_stays_light(club):
    ann = club.join("ann", kind="human")
    tab = Tab(ann, ann.start("house:easy", "house:easy", rules={"target": 200}))
    assert "opens when the game is over" in tab.get("/replay").text
    club.play_out([ann], tab.game_id)
    assert 5_000 < len(tab.get("/replay?step=500").data) < 20_000
    for step in ("0", "99999", "x"):
        assert "has steps 1 to" in tab.get(f"/replay?step={step}").text


def test_a_replay_is_stepped_by_keys_and_by_plain_links(server, open_page):
    club = Club(url=server.url)
    trio = [club.join(letter * 32) for letter in "WMQ"]
    game_id = club.playing(trio, FIXED_DECK, **SHORT)
    page = sit_down(open_page(), trio[0], game_id, "/replay")
    check_page(page)
    club.play_out(trio, game_id)
    page.reload()
    expect(page.locator(".felt .card")).to_have_count(24)
    for key in ["ArrowRight"] * 6 + ["ArrowLeft"]:
        page.keyboard.press(key)
    page.wait_for_url("**step=6")
    expect(page.locator("#spoken")).to_contain_text("You turned up jack of spades.")
    check_page(page)
    plain = sit_down(open_page(java_script_enabled=False), trio[0], game_id, "/replay")
    for label, words in (("Next step", "You gave"), ("Next parcel", "took the parcel"), ("Last step", "won the game")):
        plain.get_by_role("link", name=label).click()
        expect(plain.locator("#recap")).to_contain_text(words)
