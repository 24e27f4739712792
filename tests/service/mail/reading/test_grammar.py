"""What may be typed, and what only looks like it."""

from datetime import timedelta

import pytest

from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play
from parcellus_service.mail.reading.commands import Away, Rename, TypedMove, Word
from tests.service.mail.reading.replies import KC, nothing, text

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
    Rename("Jo"): 'name Jo|Name Jo.|name "Jo"|name Jo please',
    Rename("Zoë van Dijk"): "name Zoë van Dijk",
    Away(timedelta(days=7)): "away 7d|away 7 days|Away for a week.",
    Away(timedelta(hours=36)): "away 36h",
    Away(timedelta(weeks=2)): "away 2 weeks|away two weeks",
}


@pytest.mark.parametrize("command", SPELLINGS, ids=str)
def test_a_command_is_taken_as_people_type_it(command):
    assert {typed: text(typed) for typed in SPELLINGS[command].split("|") if text(typed) != command} == {}


def test_talk_is_no_command():
    talk = (
        "should I play KC?|not the KC|KC?|KC...|pass?|don't pass|No idea what to do|Pass the salt|name is Jo|name is..."
        "|Name: Jo Smith|name of the game|[K♣]|(pass)|(KC)|play [K♣]|* pass|Thanks, KC|Hi KC|-JS|~JS|Ah!|Ah, thanks"
        "|Back in five|away from my desk|Help me out here|yes but no|play KC or QC|KC 🤔|give up|play well|a club"
        "|KC then maybe|KC then|I can't stop|No. I mean yes|KC ❤️"
    )
    assert [line for line in talk.split("|") if not nothing(text(line))] == []


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "Nothing was typed"),
        ("TH", "could be the ten"),
        ("KC QC", "2 cards"),
        ("give KC", "three to give"),
        ("play 9C 10H JS", "one to play"),
        ("give 9C 9C JS", "9C is there twice"),
        ("8C", "no 8C in this pack"),
        ("9C 10H JS then KC", "not with giving"),
        ("away 0d", "how long"),
        ("away 3 months", "how long"),
        ("should I play KC?", "mentions a move"),
        ("KC\npass", "two different"),
        ("what?", "not one of the replies"),
    ],
)
def test_what_is_unclear_is_refused_with_the_reason(typed, why):
    reading = text(typed)
    assert why in reading.why
    assert reading.typed == typed.replace("\n", " / ")


def test_the_excerpt_is_short_and_printable():
    typed = text("\x1b[2J\u202e" + "x" * 5000).typed
    assert len(typed) == 80 and typed.isprintable()
