"""A newcomer's slips are answered in the words that were typed."""

import pytest


@pytest.mark.parametrize("words", ["KC", "al", "king of clubs", "atuo", "10H then 9C"])
def test_a_word_after_pass_is_not_taken_for_a_game(ann, words):
    game = ann.game_in_play()
    assert "A pass takes no card" in ann("pass", *words.split(), status=2).stderr
    assert ann.client.game(game.id).seq == game.seq


@pytest.mark.parametrize("words", [("pass", "everything"), ("accept", "yes"), ("cancel", "order")])
def test_a_word_that_is_taken_for_a_game_is_named(ann, words):
    assert f"'{words[1]}' was read as a game's id" in ann(*words, status=1).stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("new open open --turn-time 999w", "--turn-time 999w: A turn can last from 1 second to 30 days."),
        ("new open open --rule climb=next_higher --rule target=0", "--rule target=0: Must be a whole number"),
        ("new open open --rule colour=red", "--rule colour=red: "),
        ("new open open --preset odd", "--preset odd: Must be one of"),
        ("games --status odd", "--status odd: Must be one of"),
        ("away 31 days", "31 days: That is more than 30 days from now."),
        ("set time_zone Mars", "time_zone: "),
        ("webhook set ftp://example.org/secret", "Must start with https://"),
        ("give KC", "KC: A gift is 3 different cards"),
        ("give KC KC QC", "KC KC QC: A gift is 3 different cards"),
    ],
)
def test_a_refused_value_is_named_as_it_was_typed(ann, words, said):
    ann.sorted_game()
    assert ann(*words.split(), status=1).stderr.startswith(said)


def test_a_program_still_gets_the_field(ann):
    assert list(ann.json("new", "open", "open", "--turn-time", "999w", status=1)["errors"]) == ["turn_seconds"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("KC", "A gift is 3 different cards"),
        ("give KC then 9C", "A standing order goes with playing a card or passing, not with giving."),
        ("9C 10C JC auto", "A standing order goes with playing"),
        ("auto", "`auto` is a whole order"),
        ("away soon", "Say how long you are away"),
        ("away 31 days", "That is more than 30 days from now."),
        ("set auto_pass on", "`set` is not for the prompt. Type `quit`, then run `parcellus set`."),
        ("resign now", "Nothing was done. At the prompt, type `resign` by itself."),
    ],
)
def test_the_prompt_points_the_way_and_stays_open(ann, typed, said):
    ann.sorted_game()
    result = ann("table", typing=f"{typed}\n9C 10C JC\n")
    assert result.stderr.startswith(said)
    assert "Parcel   9S" in result.stdout


def test_away_works_at_the_prompt(ann):
    ann.sorted_game()
    assert ", 2 weeks from now." in ann("table", typing="away 2 weeks\n").stdout
    assert ann.client.me().away_until


@pytest.mark.parametrize("words", ["away 1m", "set away_until 1m", "new house:easy house:easy --turn-time 1m"])
def test_a_minute_is_said_back_in_case_a_month_was_meant(ann, words):
    assert " 1 minute" in ann(*words.split()).stdout


def test_plain_output_has_one_kind_of_quotes(ann, sign_up):
    other = sign_up("Seat")
    ann.sorted_game([other.name, "house:easy"])
    other("accept")
    shown = ann("log").stdout + ann("show").stdout
    assert f'Player "{other.name}" accepted' in shown
    assert shown.isascii()
