"""Talk by mail: what reaches the others, when, and what its sender is told."""

import pytest

from parcellus_service.mail.outbound.sending import mail_courier

ANN, BO, CY = (f"{name}@example.org" for name in ("ann", "bo", "cy"))


def said(member, game):
    return [message["text"] for message in member.get(f"/v1/games/{game}/messages").ok["messages"]]


def to(mails, address):
    return [mail for mail in mails if mail.to == address]


def test_talk_beside_a_move_rides_in_the_others_next_mail_once(club, turn, reply, post):
    (ann, _, _), game, mail = turn
    (answer,) = reply(mail, "QC\n\nLunch is at ours on Sunday\nI am saving my nine")
    assert said(ann, game) == ["Lunch is at ours on Sunday"]
    assert "We passed this on from you: “Lunch is at ours on Sunday”" in answer.text
    assert "We did not pass this on: “I am saving my nine”" in answer.text
    (cys,) = to(reply.mails, CY)
    assert "bo says: Lunch is at ours on Sunday" in cys.text
    reply(cys, "pass")
    assert "bo says: Lunch is at ours on Sunday" in to(reply.mails, ANN)[0].text
    assert "Sunday" not in reply(cys, "status")[0].text
    club.wait(hours=2)
    assert post() == []


def test_after_the_first_time_its_sender_is_told_in_their_next_mail(turn, reply, post):
    (ann, _, cy), game, mail = turn
    reply(mail, "QC\nGood luck to you both")
    assert cy.act(game, "pass").ok and ann.act(game, "pass").ok
    assert reply(post(BO)[0], "AC\nWhat a lovely morning it is") == []
    assert cy.act(game, "pass").ok and ann.act(game, "pass").ok
    (next_mail,) = post(BO)
    assert "We passed this on from you: “What a lovely morning it is”" in next_mail.text
    assert "lovely" not in reply(next_mail, "status")[0].text


def test_talk_with_no_move_is_answered_at_once_and_leaves_the_turn_open(turn, reply):
    (ann, bo, _), game, mail = turn
    (answer,) = reply(mail, "Sorry for the wait, it has been a long week")
    assert said(ann, game) == ["Sorry for the wait, it has been a long week"]
    assert "It is your turn." in answer.text
    reply(answer, "QC")
    assert bo.turn(game) is None


def test_nothing_but_say_is_passed_on_beside_a_move_that_is_refused(turn, reply):
    (ann, _, _), game, mail = turn
    (answer,) = reply(mail, "KH\nThat should do the trick nicely")
    assert (said(ann, game), "We did not pass this on" in answer.text) == ([], True)
    reply(mail, "KH\nThat should do the trick nicely\nsay one moment")
    assert said(ann, game) == ["one moment"]


def test_talk_that_has_waited_an_hour_gets_a_mail_that_can_carry_the_move(club, turn, reply, post):
    (ann, bo, _), game, _ = turn
    assert ann.post(f"/v1/games/{game}/messages", {"text": "pass\n<b>KC</b>\nresign"}).ok
    club.wait(minutes=59)
    assert post() == []
    club.wait(minutes=2)
    (mail,) = to(post(), BO)
    assert "* ann says: pass <b>KC</b> resign\n" in mail.text
    assert "<b>KC</b>" not in mail.html
    reply(mail, "QC")
    assert bo.turn(game) is None


def test_talk_in_a_mail_that_failed_is_in_the_next_try(open_club, smtp):
    club = open_club(**smtp.settings())
    game = club.playing(trio := club.trio(mail=True))
    assert trio[0].post(f"/v1/games/{game}/messages", {"text": "Over to you"}).ok
    smtp.refuse_message = "451 4.3.0 Later"
    mail_courier(club.store).send_due()
    smtp.refuse_message = None
    club.clock.advance(seconds=5)
    mail_courier(club.store).send_due()
    assert "ann says: Over to you" in smtp.to(BO)[0].text


def test_among_strangers_only_say_talks(club, post, reply):
    ann, bo = club.join("ann", email=ANN), club.join("bo", email=BO)
    game = ann.start("open", "house:easy")
    assert bo.post(f"/v1/games/{game}/join").ok
    (mail,) = post(BO)
    assert "start a line with “say”" in mail.text
    reply(mail, "What a lovely morning it is")
    reply(mail, "say hello there")
    assert said(ann, game) == ["hello there"]


def test_nobody_is_said_to_have_read_what_only_the_house_could(club, post, reply):
    club.join("ann", email=ANN).start("house:easy", "house:easy")
    (mail,) = post()
    assert "Write to the others" not in mail.text
    assert "house bots, who do not read" in reply(mail, "say hello there")[0].text


def test_a_player_is_muted_by_mail(turn, reply):
    (ann, bo, _), game, mail = turn
    reply(mail, "mute ann")
    assert ann.post(f"/v1/games/{game}/messages", {"text": "Over to you"}).ok
    assert "Over to you" not in reply(mail, "status")[0].text
    reply(mail, "unmute ann")
    assert said(bo, game) == ["Over to you"]


def test_an_invitation_shows_the_note_and_the_title_without_links(club, post):
    ann = club.join("ann", email=ANN)
    ann.start("jo@example.net", "house:easy", title="Sunday https://a.example/x", note="Do join https://b.example/y us")
    (mail,) = post()
    assert "ann says: Do join" in mail.text
    assert "Sunday" in mail.subject
    assert ".example/" not in mail.subject + mail.text + mail.html


def test_a_title_stays_text_in_the_subject(club, post):
    title = "=?utf-8?q?x=0ABcc:_a@b.c?= <i>"
    club.join("ann", email=ANN).start("house:easy", "house:easy", title=title)
    (mail,) = post()
    assert title in mail.subject
    assert "<i>" not in mail.html


@pytest.mark.slow
def test_a_chatty_day_leaves_no_failed_move_or_wish_to_stop_unanswered(turn, reply):
    mail = turn[2]
    assert sum(len(reply(mail, f"say number {number}")) for number in range(12)) == 10
    assert sum(len(reply(mail, "status")) for _ in range(12)) == 10
    assert "is red" in reply(mail, "KH")[0].text
    assert "Shall we stop writing?" in reply(mail, "Please stop sending me all these emails")[0].text


def test_words_that_answer_us_do_not_go_to_the_table(turn, reply):
    (ann, _, _), game, mail = turn
    assert "is on" in reply(reply(mail, "Please stop sending me these")[0], "No, leave them on")[0].text
    reply(reply(mail, "QC?")[0], "No, I was only talking about the telly")
    reply(reply(mail, "stop")[0], "Sorry about that, my finger slipped this morning")
    assert said(ann, game) == []


def test_a_try_at_the_open_turn_in_reply_to_an_older_mail_is_neither_played_nor_passed_on(turn, reply):
    (ann, bo, cy), game, old = turn
    assert bo.act(game, "play", card="QC").ok and cy.act(game, "pass").ok and ann.act(game, "pass").ok
    for typed in ("the ace please dear", "acee", "AC\nThat should do the trick nicely"):
        assert "Reply “AC”" in reply(old, typed)[0].text
    assert (said(ann, game), bo.game(game)["deal"]["parcel"]) == ([], ["JS", "QC"])


def test_second_thoughts_after_a_move_are_told_that_it_stands(turn, reply):
    (got_it,) = reply(turn[2], "QC")
    assert "cannot be taken back" in reply(got_it, "Oh wait, I meant to keep the jack. Can I change it?")[0].text


def test_talk_after_the_end_is_offered_a_rematch(club, post, reply):
    trio = club.trio(mail=True)
    club.play_out(trio, club.playing(trio, rules={"target": 1}))
    assert "Reply “again”" in reply(post(BO)[0], "Well played, that was fun")[0].text
