"""What holds for every letter."""

import re
from statistics import median
from typing import get_args
from urllib.parse import unquote

import msgspec
import pytest

from parcellus_service.mail.replies.club_outcomes import ClubAnswer, ClubWhat
from parcellus_service.mail.replies.outcomes import Answer, What
from parcellus_service.notices.kinds import KINDS
from tests.service.mail.every_letter import every_letter
from tests.support.club import seeded_decks


@pytest.mark.slow
def test_every_kind_is_sent_with_no_brackets_or_ids_and_with_a_way_out(club):
    mails = every_letter(club)
    sent = [notice for notice in club.notices() if notice.state == "sent"]
    assert {notice.kind for notice in sent} == set(KINDS) - {"test", "answer"}
    answers = [msgspec.json.decode(it.details, type=Answer) for it in sent if it.kind in ("response", "start_question")]
    assert {answer.outcome.what for answer in answers} == set(get_args(What))
    of_clubs = [msgspec.json.decode(it.details, type=ClubAnswer).outcome for it in sent if it.kind == "club_answer"]
    assert {outcome.what for outcome in of_clubs if outcome} == set(get_args(ClubWhat))
    game_ids = {notice.game_id for notice in sent if notice.game_id}
    for mail in mails:
        assert not re.search(r"[\[(](?:10|[9JQKA])[♣♦♥♠CDHS]|\((?:pass|yes|stop)", mail.text), mail.subject
        assert not [game_id for game_id in game_ids if game_id in mail.subject]
        if "Open the table" in mail.text:
            link = mail.message["List-Unsubscribe"].strip("<>")
            assert link in mail.text and f'href="{link}"' in mail.html


def test_each_choice_is_a_button_with_the_reply_filled_in(turn):
    mail = turn[2]
    buttons = re.findall(r'href="mailto:([^?]+)\?subject=([^&]+)&amp;body=([^"]+)"', mail.html)
    typed = re.findall(r"^\* Reply “(.*?)”", mail.text, re.MULTILINE)
    assert [unquote(body).strip() for _, _, body in buttons] == typed == ["QC", "AC", "pass", "QC auto", "QC then pass"]
    assert {(unquote(to), mail.token in subject) for to, subject, _ in buttons} == {(mail.message["Reply-To"], True)}


def test_what_is_asked_comes_first_then_talk_then_what_happened(club, post):
    game = club.playing(trio := club.trio(mail=True))
    assert trio[0].post(f"/v1/games/{game}/messages", {"text": "Over to you"}).ok
    (mail,) = post()
    parts = ["J♠ is on top, so a black Q, K or A fits.", "Your hand:", "Reply “QC”", "Over to you", "You gave"]
    for part in (mail.text, re.sub("<[^>]*>", "", mail.html)):
        assert sorted(parts, key=part.index) == parts


@pytest.mark.slow
def test_a_turn_mail_has_about_thirty_lines_and_never_fifty(club, post):
    trio, lengths = club.trio(mail=True, auto_pass=True), []
    game = trio[0].start("bo", "cy", setup={"first_dealer": 0, "decks": seeded_decks(3)})
    while movers := [member for member in trio if member.turn(game)]:
        lengths += [len(mail.text.splitlines()) for mail in post()]
        assert movers[0].send(game, movers[0].turn(game)["actions"][0]).ok
    assert len(lengths) > 30
    assert median(lengths) <= 36
    assert max(lengths) < 50
