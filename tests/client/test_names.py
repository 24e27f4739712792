import pytest

from parcellus_client.names import could_be_mistaken

CYRILLIC_O, GREEK_YOU = "Y\u043eu", "\u03a5\u03bf\u03c5"


@pytest.mark.parametrize(
    "name",
    ["You", "YOU.", "Your turn", "Seat 2", "open seat 1", "seat_2", "Seat0", "Y0u", "Ｙｏｕ", CYRILLIC_O, GREEK_YOU],
)
def test_a_name_with_a_word_for_the_reader_or_a_seat_could_be_mistaken(name):
    assert could_be_mistaken(name)


@pytest.mark.parametrize("name", ["Ann", "Young", "Bayou", "Seaton", "Юлия", "007", ""])
def test_other_names_could_not(name):
    assert not could_be_mistaken(name)


def test_the_words_of_another_language_can_be_given():
    assert could_be_mistaken("Du 2", {"du", "platz"})
    assert could_be_mistaken("ВЫ", {"вы"})
    assert not could_be_mistaken("You", {"du", "platz"})
