"""A season for someone who has only their mail."""

import re
from datetime import datetime

import pytest

from parcellus_service.mail.letters import seasons as letters
from parcellus_service.seasons import bulletin
from tests.support.seasons import League

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database", ["sqlite"], indirect=True)]
BO = "bo@example.org"


def league_of(club, *others):
    """Only bo has an address."""
    league = League(club, ["ann", "bo", "cy", *others])
    bo = league.members["bo"]
    assert bo.patch("/v1/me", {"email": BO}).ok
    assert bo.post("/v1/me/email/confirm", {"code": club.code_for(BO)}).ok
    return league


def begin(league, post, **terms):
    """bo's first turn, and the news of the start."""
    post()
    league.start(**terms)
    league.after_work(seconds=1)
    start, turn = post(BO)
    return turn, start


def finish_round(league):
    league.play(*league.games())
    return league.after_work(seconds=1)


def table_in(mail):
    return [line for line in mail.text.splitlines() if re.match(r" ?[#\d]+ .*  \S", line)]


def test_a_season_from_its_first_turn_to_its_winner(club, post):
    league = league_of(club)
    turn, start = begin(league, post)
    assert "round 1 of the season “Winter” in the club “Tuesday”" in turn.text
    assert "not rated" in turn.text and "HOW IT GOES" in turn.text
    assert "started" not in turn.text and "invit" not in turn.text
    assert "You play in this season" in start.text and "It has 2 rounds" in start.text
    season = finish_round(league)
    mails = post(BO)
    last, standings, second = mails
    game = season["rounds"][0]["games"][0]
    assert "“Tuesday”, round 1" in last.subject and "“Tuesday”: “Winter”, round 1" in last.text
    assert f"season points from this game: {game['points'][game['players'].index('bo')]}." in last.text
    assert "round 2 of the season" in second.text and "HOW IT GOES" not in second.text
    assert "after round 1" in standings.subject
    rows = table_in(standings)
    assert [row.split()[:6] for row in rows[1:]] == [
        [str(it[key]) for key in ("place", "points", "wins", "score", "played", "name")] for it in season["standings"]
    ]
    assert len({re.search(r"[a-z]+( \(you\))?$|Name$", row).start() for row in rows}) == 1
    assert "bo (you)" in standings.html
    best = [it["name"] for it in finish_round(league)["standings"] if it["place"] == 1]
    won = "share first place" if best[1:] else "You won the season" if best == ["bo"] else f"{best[0]} won the season"
    assert won in post(BO)[-1].text


def test_standings_are_true_when_they_are_sent_and_stale_ones_are_not(club, post):
    league = league_of(club)
    begin(league, post, rounds=4, round_seconds=60)
    league.after_work(seconds=60)
    league.after_work(seconds=60)
    league.play(*league.games(3))
    (news,) = (mail for mail in post(BO) if "standings" in mail.subject)
    assert "so far" in news.subject
    assert "2 games of round 2 or earlier are still" in news.text and "1 game of a later round" in news.text
    assert league.organiser.post(f"{league.path}/end").ok
    league.play(*league.games(1))
    assert "gives no season points" in post(BO)[0].text


def test_a_long_table_is_cut_unless_asked_for_and_only_games_that_moved_are_read(club, post, reply, monkeypatch):
    monkeypatch.setattr(letters, "MOST_ROWS", 4)
    monkeypatch.setattr(letters, "_TOP_ROWS", 1)
    league = league_of(club, "di", "ed", "flo")
    begin(league, post)
    finish_round(league)
    news = post(BO)[-2]
    assert len(table_in(news)) <= 5 and "bo (you)" in news.text and "left out" in news.text
    read, really = [], bulletin.current_results
    monkeypatch.setattr(bulletin, "current_results", lambda tx, ids: read.extend(ids) or really(tx, ids))
    league.play(moved := league.games()[0])
    (whole,) = reply(news, "Standings, please")
    assert read == [moved["id"]]
    assert sorted(row.split()[4] for row in table_in(whole)[1:]) == ["1"] * 3 + ["2"] * 3


@pytest.mark.parametrize("to", [0, 1], ids=["a turn", "the club's news"])
def test_a_members_requests_work_in_reply_to(club, post, reply, to):
    league = league_of(club)
    mail = begin(league, post)[to]

    def sitting_out():
        return league.season()["sitting_out"], league.organiser.get(f"/v1/clubs/{league.club_id}").ok["sitting_out"]

    for typed, title, out in [
        ("sit out", "miss the rest of this season", (["bo"], [])),
        ("Count me in, thanks", "in for the rest of this season", ([], [])),
        ("I'll sit out next season", "miss the next season", ([], ["bo"])),
        ("count me in for next season", "in for the next season", ([], [])),
        ("standings", "The standings of “Winter”", ([], [])),
    ]:
        assert title in reply(mail, typed)[0].subject
        assert sitting_out() == out
    game = league.games()[0]["id"]
    finish_round(league)
    assert "miss the next season" in reply(mail, "sit out")[0].subject, "no round is to come"
    reply(reply(mail, "leave club")[0], "yes")
    assert league.season()["left"] == ["bo"]
    assert league.organiser.game(game)["last_message"] == 0


def test_a_move_to_the_clubs_mail_brings_the_turn_again_a_few_times(club, post, reply):
    league = league_of(club)
    turn, start = begin(league, post)
    for typed in ("KC", "the king", "9C 10H JS"):
        (answer,) = reply(start, typed)
        again = reply.mails[-1]
        assert "open turn again" in answer.text and "“status”" not in answer.text
        assert again.subject.startswith("Your turn to give")
    game = league.games()[0]["id"]
    assert "Got it" in reply(again, " ".join(league.members["bo"].turn(game)["actions"][0]["cards"]))[0].subject
    for typed in ("pass", "the queen"):
        assert "Send a move in reply to the mail of that game" in reply(start, typed)[0].text
    assert "send the request by itself" in reply(turn, "Shall we meet at the pub on Friday?\nsit out")[0].text
    assert league.season()["sitting_out"] == []


def test_a_game_goes_on_by_mail_without_its_club(club, post, reply):
    league = league_of(club)
    post()
    league.start()
    league.after_work(seconds=1)
    for name in ("bo", "cy", "ann"):
        assert league.members[name].post(f"/v1/clubs/{league.club_id}/leave").status == 204
    (turn,) = post(BO)
    assert "a club that you were in" in turn.text and "Winter" not in turn.text
    assert "no longer in the club" in reply(turn, "standings")[0].text


def test_a_turn_waits_for_the_news_but_not_for_long_and_loses_no_time(club, post):
    league = league_of(club)
    post()
    league.start(turn_seconds=600)
    assert post(BO) == []
    league.after_work(seconds=1)
    assert ["has begun" in mail.subject for mail in post(BO)] == [True, False]
    game = league.games()[0]["id"]
    left = datetime.fromisoformat(league.members["bo"].turn(game)["deadline"]) - club.clock()
    assert round(left.total_seconds()) == 600
    assert league.organiser.post(f"{league.path}/end").ok
    league.start()
    club.clock.advance(seconds=15)
    assert any(mail.subject.startswith("Your turn") for mail in post(BO)), "the worker of seasons is not running"


def test_the_fourth_move_of_a_day_to_the_club_brings_no_turn(club, post, reply):
    _turn, start = begin(league_of(club), post)
    newest = [reply(start, card) and reply.mails[-1] for card in ("KC", "QC", "JC", "AC")]
    assert [mail.subject.startswith("Your turn") for mail in newest] == [True, True, True, False]


def test_plain_words_to_the_club_get_an_answer_to_the_point(club, post, reply):
    league = league_of(club)
    _turn, start = begin(league, post)
    for typed in ("How's everyone doing? What are the standings?", "Who is winning?", "standings?"):
        assert "The standings of" in reply(start, typed)[0].subject
    (chat,) = reply(start, "Shall we meet at the pub at 9 on Friday?")
    assert "Send a move" not in chat.text and "away 1 week" not in chat.text
    for typed in ("Sorry Mary, I'm away next week so can't play the next round.", "I will miss the next round"):
        (answer,) = reply(start, typed)
        assert "“sit out”" in answer.text and "“away 1 week”" in answer.text and "Send a move" not in answer.text
    bo = league.members["bo"]
    assert league.season()["sitting_out"] == [] and bo.get("/v1/me").ok["away_until"] is None
    assert "You are away until" in reply(answer, "away 1 week")[0].text and bo.get("/v1/me").ok["away_until"]
    assert reply(answer, "back") and bo.get("/v1/me").ok["away_until"] is None


def test_whoever_drops_out_of_a_game_is_offered_to_sit_out(club, post, reply):
    league = league_of(club)
    turn, _start = begin(league, post)
    (resigned,) = reply(turn, "resign")
    assert "Reply “sit out”" in resigned.text
    reply(resigned, "sit out")
    assert league.season()["sitting_out"] == ["bo"]
    finish_round(league)
    news = post(BO)[-1]
    assert "Sitting out: bo." in news.text and "Reply “sit out next season”" in news.text


def test_the_stand_ins_mail_offers_to_sit_out(club, post):
    league, mails = league_of(club), []
    begin(league, post, turn_seconds=600, rules={"target": 30})
    club.wait(lambda: mails.extend(post(BO)), hours=2)
    assert "Reply “sit out”" in next(it.text for it in mails if "has your seat" in it.subject)


def test_a_house_bot_has_its_label_and_its_reason_and_can_be_named_in_a_reply(club, post, reply):
    league = League(club, ["ann", "cy", "di", "bo"])
    for name, member in league.members.items():
        assert member.patch("/v1/me", {"email": f"{name}@example.org"}).ok
        assert member.post("/v1/me/email/confirm", {"code": club.code_for(f"{name}@example.org")}).ok
    post()
    league.start()
    league.after_work(seconds=1)
    turns = [mail for mail in post() if mail.subject.startswith("Your turn")]
    assert len(turns) == 4
    for mail in turns:
        assert "Medium bot" in mail.text and "computer player" in mail.text
        assert "house:" not in mail.subject + mail.text + mail.html
    turn = next(mail for mail in turns if "to Medium bot" in mail.subject)
    name = turn.to.partition("@")[0]
    game = next(it for it in league.games() if name in it["players"])
    assert "house:medium" in game["players"]
    cards = " ".join(league.members[name].turn(game["id"])["actions"][0]["cards"])
    assert "Got it" in reply(turn, f"Give {cards} to Medium bot")[0].subject


def test_a_game_says_when_its_season_has_ended(club, post, reply):
    league = league_of(club)
    post()
    league.start()
    assert league.organiser.post(f"{league.path}/end").ok
    league.after_work(seconds=1)
    turn = next(mail for mail in post(BO) if mail.subject.startswith("Your turn"))
    assert "does not count for it" in turn.text and "round 1" not in turn.subject


def test_the_organiser_is_not_written_to_as_any_member(club, post, reply):
    league = league_of(club)
    assert league.organiser.patch(f"/v1/clubs/{league.club_id}", {"organiser": "bo"}).ok
    (answer,) = reply(post(BO)[-1], "help")
    assert "You are the organiser" in answer.text
    assert "Reply “sit out" not in answer.text and "Reply “leave club”" not in answer.text
