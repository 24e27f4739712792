import pytest


def test_a_plain_guess_works(ann):
    made = ann.json("club", "create", "Chess")
    assert ann.json("club", "list")["clubs"] == [made]
    assert "Your clubs have no season" in ann("standings", status=1).stderr
    assert "Your clubs have no season" in ann("season", "list").stdout
    assert "--rounds" in ann("season", "new", "Winter", status=2).stderr


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("ladder bot.py --pace 1s", "bot run FILE.py --ladder"),
        ("bot ladder", "bot run FILE.py --ladder"),
        ("club delete Chess", "club leave"),
        ("club remove -ann", "then --"),
        ("player -ann", "then --"),
    ],
)
def test_another_guess_is_pointed_the_right_way(visitor, words, advice):
    assert advice in visitor(None)(*words.split(), status=2).stderr
