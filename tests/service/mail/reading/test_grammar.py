"""What may be typed, and what only looks like it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play
from parcellus_service.mail.reading.commands import Away, Mute, Rename, TypedMove, Word, YesOrNo, Zone
from tests.service.mail.reading.replies import KC, NO_TURN, PLAY, TURNS, nothing, reading, text

SPELLINGS = {
    KC: "KC|kc|k♣|♣K|K♣️|King of Clubs|play the king of clubs|k c|KC.|KC!|“KC”|'play KC'.|play\xa0KC|*KC*|ＫＣ|Play: KC"
    "|KC thanks|KC, thanks!|Hi Ann, KC|hi - kc|ok KC|I'll play KC|I’ll play KC :)|KC please|KC 👍|\ufeffKC"
    "|KC Sent from my iPhone",
    TypedMove(Play("AH")): "ah|Ah|AH!|play ah",
    TypedMove(Give(("9C", "10H", "JS"))): "give 9C 10H JS|9c, 10 h and js|JS 9C 10H.|I give 9♣ 10♥ J♠ thanks",
    TypedMove(Pass()): "pass|Pass.|PASS!|I pass|ok, pass|pass thanks",
    TypedMove(Accept()): "yes|Yes!|accept|yes please|Yes, I accept|Yes, I'd love to!",
    TypedMove(Decline()): "no|decline|No, thanks.|sorry, no",
    TypedMove(Play("KC"), ("9C", "10C")): "KC then 9C 10C|play KC, then 9C and 10C|KC then 9C then 10C then pass",
    TypedMove(Play("KC"), ()): "KC then pass|kc and then pass.",
    TypedMove(Pass(), ()): "pass all|Pass all.|pass then pass",
    TypedMove(Pass(), ("9C",)): "pass then 9C",
    Word("stop"): "stop|STOP|unsubscribe|please stop",
    **{Word(word): f"{word}|{word.title()}." for word in ("status", "help", "back", "again", "cancel", "resign")},
    Word("games"): "games|My games",
    Word("start"): "start|Start please",
    Zone("Europe/Oslo"): "zone Europe/Oslo|Time zone: Europe/Oslo|my time zone is Europe/Oslo.",
    Mute("Bob"): "mute Bob|Please mute Bob",
    Mute("KC", on=False): "unmute KC",
    TypedMove(Play("KC"), auto=True): "KC auto|KC, auto|KC then auto|KC\nauto",
    TypedMove(Pass(), auto=True): "pass auto",
    Rename("J@#%"): "name J@#%",
    Rename("Jo"): 'name Jo|Name Jo.|name "Jo"|name Jo please',
    Rename("Zoë van Dijk"): "name Zoë van Dijk",
    Away(timedelta(days=7)): "away 7d|away 7 days|Away for a week.",
    Away(timedelta(hours=36)): "away 36h",
    Away(timedelta(weeks=2)): "away 2 weeks|away two weeks|I'm away for a fortnight",
}


@pytest.mark.parametrize("command", SPELLINGS, ids=str)
def test_a_command_is_taken_as_people_type_it(command):
    assert {typed: text(typed) for typed in SPELLINGS[command].split("|") if text(typed) != command} == {}


def test_talk_is_no_command():
    talk = (
        "should I play KC?|not the KC|KC?|KC...|pass?|don't pass|No idea what to do|Pass the salt|name is..."
        "|Name: Jo Smith|name of the game|Name dropper!|* pass|Hi KC|-JS|~JS|Ah!|Ah, thanks|Stop!|resign 😉"
        "|Back in five|away from my desk|Help me out here|yes but no|play KC or QC|KC 🤔|give up|play well|a club"
        "|KC then maybe|KC then|I can't stop|No. I mean yes|the king|sure|Bob is away for 2 weeks"
    )
    assert [line for line in talk.split("|") if not nothing(text(line))] == []


@pytest.mark.parametrize(
    ("turn", "typed", "doubt"),
    [
        ("play", "", "blank"),
        ("play", "TH", "not_understood"),
        ("play", "8C", "not_understood"),
        ("play", "what?", "not_understood"),
        ("play", "just play my lowest card for me", "not_understood"),
        ("play", "KC QC", "card_count"),
        ("play", "play 9C 10H JS", "card_count"),
        ("give", "give KC", "card_count"),
        ("give", "give 9C 9C JS", "card_count"),
        ("give", "jack queen king", "several_cards"),
        ("give", "9C 10H JS then KC", "bad_order"),
        ("play", "KC then the nine", "bad_order"),
        ("play", "the nine", "no_card_fits"),
        ("play", "take it", "pass_does_not_take"),
        ("play", "away 0d", "away_length"),
        ("play", "away 3 months", "away_length"),
        ("play", "should I play KC?", "not_stated"),
        ("play", "KC\npass", "two_answers"),
        ("play", "KC\nstatus", "two_answers"),
        ("play", "KC\noops", "taken_back"),
        ("play", "please stop sending me these", "may_stop"),
        ("play", "I think I want to resign from this", "may_resign"),
    ],
)
def test_what_is_unclear_is_refused_with_the_reason(turn, typed, doubt):
    unclear = text(typed, TURNS[turn])
    assert (unclear.doubt, unclear.words) == (doubt, typed.replace("\n", " / "))


def test_the_excerpt_is_short_and_printable():
    words = text("\x1b[2J\u202e " + "u" * 5000, PLAY).words
    assert len(words) == 80 and words.isprintable()


def test_only_a_legal_move_that_stands_out_is_likely():
    assert text("KC?", PLAY).likely == text("maybe the king", PLAY).likely == text("Love, Sam\nKC", PLAY).likely == KC
    assert [text(typed, PLAY).likely for typed in ("9H?", "not the KC", "KC or QC")] == [None] * 3


@pytest.mark.parametrize("turn", TURNS)
def test_a_card_written_in_full_is_left_for_the_game_to_judge(turn):
    assert text("play JH", TURNS[turn]) == TypedMove(Play("JH"))


def test_a_move_may_come_with_one_absence():
    for typed in ("KC\nI'm away for 10 days", "KC, away 10d", "away ten days\nKC", "KC and I'll be away for 10 days"):
        found = reading(typed, PLAY)
        assert (found.command, found.away, found.talk) == (KC, Away(timedelta(days=10)), "")
    assert nothing(text("KC\naway 2d\naway 3d", PLAY))


@pytest.mark.parametrize("turn", TURNS)
def test_a_question_of_ours_takes_yes_or_no(turn):
    asking = replace(TURNS[turn], question=True)
    assert {text(typed, asking) for typed in ("yes", "Yes please!", "ok", "yep, thanks", "👍")} == {YesOrNo(True)}
    assert {text(typed, asking) for typed in ("no", "No thanks", "nope, sorry")} == {YesOrNo(False)}
    assert all(nothing(text(typed, asking)) for typed in ("yes?", "yes\nno wait", "yes, or QC", "maybe"))


def test_a_stated_move_wins_over_yes_or_no():
    assert text("no, the king", replace(PLAY, question=True)) == KC
    assert text("yes, count me in", replace(TURNS["invite"], question=True)) == TypedMove(Accept())


def test_a_newcomer_who_is_asked_may_give_a_bare_name():
    asking = replace(NO_TURN, asked_name=True)
    for typed in ("Sam", "I'm Sam", "call me Sam", "Hi, it's Sam, thanks", "\nSam", "Sam\n\nThanks"):
        assert text(typed, asking) == Rename("Sam"), typed
    assert text("Sam Rivers", asking) == Rename("Sam Rivers")
    assert text("Will", asking) == Rename("Will")
    others = "thanks|ok|Cool|why?|status|sounds good|I'm ready|KC|pass|no|Great, thanks|Thanks,\nSam|--\nSam"
    assert [typed for typed in others.split("|") if isinstance(text(typed, asking), Rename)] == []
    assert not isinstance(text("Sam"), Rename)


@pytest.mark.parametrize("name", ["pass", "KC", "King", "yes", "Ace"])
def test_a_player_may_be_called_anything(name):
    for situation in (replace(PLAY, other_names=(name, "Eva")), replace(PLAY, own_name=name)):
        assert text("KC", situation) == KC
        assert text("pass", situation) == TypedMove(Pass())
        assert nothing(text(f"Nice one, {name}", situation))
    assert text(f"Nice one {name}!\nQC", replace(PLAY, other_names=(name, "Eva"))) == TypedMove(Play("QC"))
    assert text(f"QC\n\n{name}", replace(PLAY, own_name=name)) == TypedMove(Play("QC"))
