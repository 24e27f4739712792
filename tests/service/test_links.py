import pytest

from parcellus_service.links import without_links


@pytest.mark.parametrize(
    "link",
    [
        *("https://a.example/x", "HTTP://localhost", "www.example.org", "(example.org)", "jo@example.org"),
        *("mailto:jo", "203.0.113.9/x", "пример.рф", "example\uff0eorg", "example。org", "example.\u200dorg"),
    ],
)
def test_a_link_is_dropped(link):
    assert without_links(f"See {link} now") == "See now"


@pytest.mark.parametrize("text", ["At 7.30, e.g. on 25.12.2030?", "Well...maybe. Or…not", "你好。来玩吧", "Score: 3:1"])
def test_other_words_stay(text):
    assert without_links(text) == text
