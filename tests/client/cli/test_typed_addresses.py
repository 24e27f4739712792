import pytest

from parcellus_client.cli.typed_addresses import read_addresses


@pytest.mark.parametrize(
    "typed",
    [
        "o'a@x.org b@y.org",
        "\ufeffo'a@x.org\r\n\r\nb@y.org\r",
        '"o\'a@x.org";\t"b@y.org";',
        '"Lee, Ann" <o\'a@x.org>, Bo Ek <b@y.org>',
        "mailto:o'a@x.org\u00a0Bo <b@y.org>",
        "<o'a@x.org> <b@y.org>",
    ],
)
def test_a_pasted_list_is_read(typed):
    assert read_addresses([typed]) == ["o'a@x.org", "b@y.org"]


def test_a_mistyped_address_is_not_dropped():
    assert read_addresses(["a.x.org,", "Bo <b@y.org>"]) == ["a.x.org", "b@y.org"]
