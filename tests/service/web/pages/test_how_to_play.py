import re
from itertools import product

from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.options import Rules
from parcellus_service.web.pages.how_to_play import worked_parcel
from parcellus_service.wording.advice import MEASURED
from tests.service.web.checks import check_page
from tests.service.web.seats import Tab


def deck_for(worked):
    """After `Club.playing` has given the first three of each hand away, each seat holds what it plays."""
    (_, turned_up), *moves = worked.moves
    spare = [card for card in DECK if card not in worked.cards]
    deck = []
    for seat in range(3):
        played = [card for mover, card in moves if card and mover == seat]
        deck += [spare.pop() for _ in range(6 - len(played))] + played
    return [*deck, turned_up, *spare]


def test_the_worked_parcel_comes_out_the_same_in_a_real_game(club):
    trio = club.trio()
    for climb, empty_hand in product(("any_higher", "next_higher"), ("leaves", "passes")):
        rules = {"climb": climb, "empty_hand": empty_hand}
        worked = worked_parcel(Rules(**rules))
        game_id = club.playing(trio, deck_for(worked), rules=rules)
        for seat, card in worked.moves[1:]:
            assert (trio[seat].act(game_id, "play", card=card) if card else trio[seat].act(game_id, "pass")).ok
        (taken,) = [event for event in trio[0].events(game_id) if event["type"] == "parcel_taken"]
        assert (taken["seat"], taken["points"]) == (worked.taker, worked.points) == (2, 7)


def test_the_rules_are_those_of_the_game_or_the_preset(club):
    ann = club.join("ann")
    page = Tab(ann, ann.start("open", "open", rules={"climb": "next_higher", "target": 12})).get("/rules").text
    assert "the very next rank" in page
    assert "race to 12 points" in page
    assert "a higher rank" in club.stranger.get("/rules").text
    assert "the most parcels" in club.stranger.get("/rules?preset=shields").text
    assert "standard or shields" in club.stranger.get("/rules?preset=poker").text


def test_the_rules_and_a_false_link_pass_the_page_checks(server, open_page):
    page = open_page()
    for path, status in (("/rules", 200), ("/t/false", 404)):
        assert page.goto(server.url + path).status == status
        check_page(page)


def test_the_figure_reads_as_what_may_be_played_on_a_card(club):
    figure = club.stranger.get("/rules?preset=shields").text.partition('class="fitting"')[2].partition("</div>")[0]
    read_aloud = re.sub("<[^>]*>", " ", re.sub('<[^>]*aria-label="([^"]*)"[^>]*>', r"\1 ", "<" + figure))
    assert re.search(r"On\s+jack of spades.*you may play\s+queen of clubs.*queen of spades", read_aloud, re.DOTALL)


def test_the_tips_give_their_figures_and_warn_under_other_options(club):
    standard, shields = (club.stranger.get(f"/rules?preset={name}").text for name in ("standard", "shields"))
    assert f"it still passes {MEASURED['hold_back']:.0%} of the time" in standard.partition("How to play well")[2]
    assert ("may not hold" in standard, "may not hold" in shields) == (False, True)
