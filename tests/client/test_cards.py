import contextlib
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parcellus_client.cards import AmbiguousCard, CardError, UnreadableCard, read_card, read_cards

PACK = [rank + suit for suit in "CDHS" for rank in ("9", "10", "J", "Q", "K", "A")]
FORMS = {
    "KC": [
        "kc",
        "k♣",
        "♣K",
        "♣ k",
        "K♣\ufe0f",
        "K♧",
        "King of Clubs",
        "king clubs",
        "ＫＣ",
        "KC.",
        "kc!!",
        "“KC”.",
        "'kc.'",
    ],
    "10H": ["10 h", "10\u00a0H", "ten of hearts", "10 of ♥", "♡10", "10❤\ufe0f", "１０ｈ", "\ufeff 10h\r\n"],
    "JH": ["BH", "jack of hearts"],
    "QH": ["DH", "queen of hearts"],
    "QD": ["DD", "q d"],
    "AS": ["as", "ace of spades", "A of spades", "a♠"],
}


@pytest.mark.parametrize(("typed", "card"), [(typed, card) for card, forms in FORMS.items() for typed in forms])
def test_a_card_is_read_as_people_type_it(typed, card):
    assert read_card(typed) == card


@pytest.mark.parametrize(
    "typed",
    [
        "9D 10H JS",
        "9d,10h,js",
        "9 d 10 h j s",
        "9D, 10H, and JS.",
        "9♦10♥J♠",
        "♦9 ♥10 ♠J",
        "9♦ ♥10 J♠",
        '"9D" "10H" & "JS"',
        "nine of diamonds, ten of hearts and jack of spades!",
    ],
)
def test_several_cards_keep_their_order(typed):
    assert read_cards(typed) == ["9D", "10H", "JS"]


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", ".", "KC?", "KC...", "not the KC", "KC please", "should I play KC", "KC or 9C", "KC and", "and KC"),
        *("KC,", "KC. 9C", "[K♣]", "(KC)", "> KC", "K's", "ha", "asks", "ahah", "ash", "KC9", "910H", "♣K♥", "K♣s"),
        *("KC\x00", "\ud800", "㏊", "⑩H", "TH please", "kingofclubs"),
    ],
)
def test_anything_but_cards_is_unreadable(typed):
    with pytest.raises(UnreadableCard):
        read_cards(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("TH", "10H or AH"), ("t♣", "10C or AC"), ("9C TS JS", "10S or AS"), ("a heart", "any heart")],
)
def test_what_could_be_two_cards_is_refused_with_the_choice(typed, why):
    with pytest.raises(AmbiguousCard, match=why):
        read_cards(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("K", "needs a suit"), ("hearts", "needs a rank"), ("7h", "no 7H"), ("KC 9C", "2 cards"), ("KC now", '"now"')],
)
def test_a_refusal_names_its_cause(typed, why):
    with pytest.raises(UnreadableCard, match=why):
        read_card(typed)


@pytest.mark.parametrize("filler", [" ", '"', "!", "\u0301\u0316", "9", ", ", " and", "\x1b"])
def test_a_huge_text_gets_a_short_printable_refusal(filler):
    with pytest.raises(UnreadableCard) as refusal:
        read_cards("KC " + filler * 300_000 + "x")
    assert len(str(refusal.value)) < 120
    assert str(refusal.value).isprintable()


@settings(derandomize=True)
@given(st.lists(st.sampled_from(PACK), min_size=1), st.sampled_from([" ", ",", ", ", " and "]))
def test_written_cards_read_back(cards, between):
    assert read_cards(between.join(cards).lower()) == cards


@pytest.mark.slow
@settings(derandomize=True, max_examples=300)
@given(st.text("910jqkatbdchs ♣♥,.") | st.text())
def test_any_text_gives_cards_of_the_pack_or_a_card_error(typed):
    with contextlib.suppress(CardError):
        assert set(read_cards(typed)) <= set(PACK)


@pytest.mark.parametrize(("module", "loaded"), [("cards", []), ("__main__", ["click"])])
def test_heavy_libraries_are_not_imported_until_needed(module, loaded):
    code = f"import sys, parcellus_client.{module}; print(*{{'click', 'requests', 'flask'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == loaded
