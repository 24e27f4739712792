"""The table says why."""

import re

import pytest

from tests.service.web.guest import Guest, led_to
from tests.service.web.seats import Tab, link_of, words
from tests.support.club import FIXED_DECK, seeded_decks

SETUP = {"first_dealer": 0, "decks": [FIXED_DECK]}


def test_the_prompt_names_what_fits_and_each_dim_card_says_why(bo):
    page = bo.get().text
    assert "Play a black card above J, or pass." in words(page, "prompt")
    tags = dict(re.findall(r'id="dim-(\w+)".*?<small>(.*?)<', page))
    assert tags == {"9C": "too low", "10H": "red", "JD": "red", "KH": "red"}
    assert words(page, "why-KH") == "This card is red, and the top card is black."


def test_the_target_and_the_race_for_the_bonus_are_on_the_felt(trio, bo):
    bo.post(play="QC")
    for member in (trio[2], trio[0], trio[1]):
        assert member.act(bo.game_id, "pass").ok
    assert "To 30 points · bonus 6 for most cards taken: cy 0 You 2★ ann 0" in words(bo.get().text)


@pytest.mark.slow
def test_the_result_splits_each_score_and_says_when_a_stand_in_played(club, trio):
    ann, bo, cy = trio
    game_id = club.playing(trio, turn_seconds=60)
    club.wait(seconds=61)
    assert cy.send(game_id, {"type": "resign"}).ok
    club.play_out(trio, game_id)
    log, page = ann.events(game_id), words(Tab(ann, game_id).get().text)
    notes = ("", " · partly played by the stand-in", " · resigned, and the stand-in took over")
    assert any(it["type"] == "bonus_paid" for it in log)
    for seat, name in enumerate(("You", bo.name, cy.name)):
        parcels = sum(it["points"] for it in log if it["type"] == "parcel_taken" and it["seat"] == seat)
        bonuses = sum(it["bonus"][seat] for it in log if it["type"] == "bonus_paid")
        row = rf"{name} (winner)?{parcels + bonuses} Parcels {parcels} \+ bonuses {bonuses}{notes[seat]} [^·]"
        assert re.search(row, page), page


def test_a_missed_turn_is_told_on_the_felt_until_my_next_move(club, trio):
    bo = Tab(trio[1], club.playing(trio, turn_seconds=60))
    club.wait(seconds=61)
    assert words(bo.get().text, "hint") == "Your time ran out, so the stand-in moved for you."
    for member in (trio[2], trio[0], trio[1]):
        assert member.act(bo.game_id, "pass").ok
    assert 'id="hint"' not in bo.get().text


def test_a_stand_ins_win_is_not_called_the_players(club, trio):
    """The stand-in plays bo's QC, and nobody tops it."""
    ann, bo, cy = trio
    game_id = club.playing(trio, rules={"target": 1})
    assert bo.send(game_id, {"type": "resign"}).ok
    for member in (cy, ann):
        assert member.act(game_id, "pass").ok
    assert words(Tab(bo, game_id).get().text, "prompt") == "The stand-in won in your seat"
    assert words(Tab(ann, game_id).get().text, "prompt") == "The stand-in for bo won"
    assert bo.story(game_id)[-1] == "The stand-in won the game in your seat, with 2 points."


def test_the_last_card_is_warned_of_and_its_lost_parcel_explained(club, trio):
    deck = "9H 10H JH 9C 10C JC  QC KC AC QH KH AH  9S 10S JS QS KS AS  AD 9D 10D JD QD KD".split()  # noqa: SIM905
    bo = Tab(trio[1], club.playing(trio, deck))
    for card in ("9H", "10H", "JH", "QH", "KH", "AH"):
        assert ("Play your last card" in bo.get().text) == (card == "AH")
        bo.post(play=card)
        for member in (trio[2], trio[0]):
            assert member.act(bo.game_id, "pass").ok
    told = "You had no cards left, so no turn to pass. ann passed last, and so took the parcel: 7 cards, 9 points. JH"
    assert told in words(bo.get().text, "recap")


def test_a_shared_bonus_says_why(club, trio):
    """bo and cy each take a parcel of two cards, and all the others have one."""
    game_id = club.playing(trio, rules={"bonus": "largest_parcel"})
    for seat, card in ((1, "QC"), (2, None), (0, None), (1, None), (2, "QD")):
        assert (trio[seat].act(game_id, "play", card=card) if card else trio[seat].act(game_id, "pass")).ok
    while (game := trio[0].game(game_id))["deal"]["number"] == 1:
        assert trio[game["to_act"][0]].act(game_id, "pass").ok
    told = "a bonus of 3 to bo and 3 to cy. That is for taking the largest parcel. Players who tie share the 6."
    assert told in words(Tab(trio[0], game_id).get().text, "recap")


def test_only_a_first_game_against_the_house_has_tips(club, trio):
    ann = trio[0]
    with_people = Tab(ann, ann.start("bo", "house:easy"))
    ann.post(f"/v1/games/{ann.start('open', 'open')}/cancel")
    first, second = (Tab(ann, ann.start("house:easy", "house:easy")) for _ in range(2))
    assert ['id="hint"' in tab.get().text for tab in (with_people, first, second)] == [False, True, False]
    assert words(first.get().text, "hint").startswith("Tip: You score by taking parcels")
    club.play_out([ann], first.game_id)
    assert 'id="hint"' not in second.get().text


def test_resigning_says_what_it_will_do(trio, bo):
    ann, _, cy = trio
    assert "The stand-in gets your seat" in bo.get().text
    for member in (ann, cy):
        assert member.send(bo.game_id, {"type": "resign"}).ok
    for tab in (bo, Tab(ann, ann.start("house:easy", "house:easy"))):
        assert "this ends the game, with no winner" in tab.get().text
        tab.post(do="resign")
        assert tab.member.game(tab.game_id)["status"] == "abandoned"


@pytest.mark.parametrize("order", [{"auto": "on"}, {"then": "AC"}, {"auto": "on", "then": "9C"}])
def test_an_order_takes_the_parcel_rather_than_top_my_own_card(trio, bo, order):
    bo.post(play="QC", **order)
    for member in (trio[2], trio[0]):
        assert member.act(bo.game_id, "pass").ok
    game = bo.member.game(bo.game_id)
    assert (game["seats"][1]["score"], "AC" in game["you"]["hand"]) == (2, True)


def test_auto_is_all_my_other_cards_from_low_to_high(bo):
    bo.post(play="QC", auto="on")
    you = bo.member.game(bo.game_id)["you"]
    assert (you["order"], you["order_takes"]) == (["9C", "10H", "JD", "KH", "AC"], True)


def test_cancelling_an_order_that_has_moved_meanwhile_says_so(trio, bo):
    bo.post(play="QC", then=["9C", "AC"])
    shown = bo.fields()
    assert trio[2].act(bo.game_id, "play", card="AS").ok
    assert trio[0].act(bo.game_id, "pass").ok
    late = bo.post(**shown, do="cancel_order")
    assert (late.status_code, "had already moved" in words(late.text, "error")) == (409, True)
    assert bo.member.game(bo.game_id)["you"]["order"] is None


def test_cancelling_in_time_says_nothing_even_twice(trio, bo):
    bo.post(play="QC", then="9C")
    shown = bo.fields()
    assert trio[2].act(bo.game_id, "pass").ok
    assert [bo.post(**shown, do="cancel_order").status_code for _ in range(2)] == [303, 303]


def test_with_no_script_every_wait_offers_another_look(trio, bo):
    giving = Tab(trio[0], trio[0].start("bo", "cy", setup=SETUP))
    assert "Look again" not in giving.get().text
    giving.post(do="give", give=FIXED_DECK[:3])
    assert trio[1].act(giving.game_id, "give", cards=FIXED_DECK[6:9]).ok
    assert 'id="step-through"' not in giving.get().text
    bo.post(play="QC", auto="on")
    resigned = Tab(trio[0], bo.game_id)
    resigned.post(do="resign")
    for tab in (giving, bo, resigned):
        assert "Look again" in words(tab.get().text, "prompt")


@pytest.mark.slow
def test_a_story_that_is_cut_says_so_and_leads_to_all_of_it(club, trio):
    ann, bo, _ = trio
    game_id = ann.start("bo", "house:easy", rules={"target": 90}, setup={"first_dealer": 0, "decks": seeded_decks(2)})
    assert ann.send(game_id, {"type": "resign"}).ok
    last, tab = club.play_out([bo], game_id)["seq"], Tab(ann, game_id)
    page = tab.get().text
    shown = [int(seq) for seq in re.findall(r'id="line-(\d+)"', page)]
    assert shown == list(range(shown[0], last + 1))
    assert f"{shown[0] - 1} earlier steps are left out here" in page

    def story(number):
        """Without the page's foot, whose links lead back to the address that was asked for."""
        return tab.get(f"/story?page={number}").text.partition("</main>")[0]

    pages = [story(number) for number in range(1, (last - 1) // 200 + 2)]
    assert len(pages) > 1
    assert [int(seq) for seq in re.findall(r'id="line-(\d+)"', "".join(pages))] == list(range(1, last + 1))
    assert [story(odd) for odd in ("-3", "x", "9" * 30)] == [pages[0], pages[-1], pages[-1]]


def test_the_table_leads_on_to_my_next_game_that_waits(club):
    trio = club.trio(mail=True)
    here, there = (Tab(trio[1], club.playing(trio)) for _ in range(2))
    assert 'id="next-game"' not in here.get().text
    here.post(play="QC")
    assert 'id="next-game"' in here.get().text
    assert led_to(here.client.get("/next")) == there.path
    assert "next-game" not in Guest(club).read(link_of(club, here.game_id, 1, "bo@example.org"))
    there.post(play="QC")
    assert 'id="next-game"' not in here.get().text
    assert led_to(here.client.get("/next")) == "/"
