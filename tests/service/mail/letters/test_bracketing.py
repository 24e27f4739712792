"""No line of a mail reads as a command, however it is wrapped and whatever the players are called."""

import html
import random
import re
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from parcellus_service.mail.letters.as_html import as_html
from parcellus_service.mail.letters.bracketing import inert
from parcellus_service.mail.letters.letter import Letter, Paragraph, Score, Scores
from parcellus_service.mail.parsing.html_text import reduced
from parcellus_service.mail.reading.commands import Doubt
from parcellus_service.mail.reading.grammar import COMMAND_WORDS, plain, read_line
from parcellus_service.mail.reading.marks import MARKER
from parcellus_service.notices import outbox
from parcellus_service.notices.kinds import KINDS
from parcellus_service.players.player import player_named
from parcellus_service.players.webhooks import WebhookOff
from tests.service.mail.reading.replies import KC, nothing, page, text
from tests.support.club import seeded_decks

WIDTHS = range(30, 81)
_IN_NAMES = "KC 9C 10 h K of clubs play give then all 7d Jo I ok please thanks ｎｏ pass. _pass_ PASS 李"
_IN_TALK = "♣ ♥️ K♣ ♣K KC,QC ♣,♣ *pass* “yes” 'no' pa\xadss pass! Hi, ( ) (x x) :) 👍 & and"
NAME_WORDS = [*sorted(COMMAND_WORDS), *_IN_NAMES.split(), "x" * 24]
ANY_WORDS = NAME_WORDS + _IN_TALK.split()


@pytest.fixture
def database():
    return {}


@cache
def is_command(line):
    try:
        return read_line(plain(line)) is not None
    except Doubt:
        return False


def wrapped(paragraph, width):
    lines = []
    for word in paragraph.split():
        if lines and len(lines[-1]) + len(word) < width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def commands_when_wrapped(paragraph):
    return set(filter(is_command, {paragraph, *(line for width in WIDTHS for line in wrapped(paragraph, width))}))


def commands_in(*paragraphs):
    return sorted(set().union(*map(commands_when_wrapped, paragraphs)))


def paragraphs_of(mail):
    """As our reader and cruder programs make text of it, with paragraphs kept apart or run together."""
    blocks = re.sub(r"</(p|div|li|h\d|td)>", "\n", mail.html.partition("<body")[2])
    crude = [html.unescape(re.sub(r"<[^>]*>", gap, blocks)) for gap in ("", " ", "\n")]
    texts = [mail.subject, mail.text, reduced(mail.html), *crude]
    return [" ".join(mail.text.split()), *(line for whole in texts for line in whole.splitlines())]


def names_from(seed):
    chance = random.Random(seed)
    return [" ".join(chance.sample(NAME_WORDS, count))[:32].strip() for count in (1, 2, 4)]


def every_kind_of_mail(club, post, reply, names):
    mails = []

    def answer(mail, *lines):
        for typed in lines:
            assert reply(mail, typed), typed
            mails.extend(reply.mails)

    trio = [club.join(name, "human", f"p{seat}@example.org", confirmed=False) for seat, name in enumerate(names)]
    for member, mail in zip(trio, post(), strict=True):
        assert member.post("/v1/me/email/confirm", {"code": mail.code}).ok
        mails.append(mail)
    club.stranger.post("/v1/logins", {"email": "p0@example.org"})
    trio[0].start("new@example.org", "other@example.org")
    mails += post()
    new, other = (next(mail for mail in mails if mail.to == f"{who}@example.org") for who in ("new", "other"))
    answer(new, "help", "yes", f"name {names[0]} x")
    answer(other, "no", "stop")
    game = trio[0].start(*names[1:], rules={"target": 3}, setup={"first_dealer": 0, "decks": seeded_decks(2)})
    while movers := [member for member in trio if member.turn(game)]:
        mails += post()
        assert movers[0].send(game, movers[0].turn(game)["actions"][0]).ok
        if movers[0].turn(game) is None and len(movers) == 3:
            answer(next(mail for mail in reversed(mails) if mail.to == "p1@example.org"), "status", "TH", "KC\npass")
    mails += post()
    answer(mails[-1], "pass", f"{names[1]} {names[2]}?")
    filled = trio[1].start("late@example.org", "house:easy", turn_seconds=3600)
    mails += post()
    assert trio[1].post(f"/v1/games/{filled}/fill", {}).ok
    answer(mails[-1], "yes")
    club.wait(lambda: mails.extend(post()), hours=3)
    answer(mails[-1], "status", "back", "away 2d", "cancel")
    with club.store.write() as tx:
        player = player_named(tx, names[0])
        outbox.queue(tx, WebhookOff("it answered 410 Gone"), player.email, player.id)
    mails += post()
    return mails


def test_the_check_knows_a_command():
    assert commands_in("x" * 30 + " play K♣", "pass.", "(pass)") == ["K♣", "pass.", "play K♣"]


@pytest.mark.parametrize("names", [("pass", "KC", "yes"), *map(names_from, range(2))], ids="|".join)
@pytest.mark.slow
def test_no_line_of_any_mail_reads_as_a_command(club, post, reply, names):
    mails = every_kind_of_mail(club, post, reply, names)
    assert {notice.kind for notice in club.notices() if notice.state == "sent"} == set(KINDS) - {"test"}
    assert commands_in(*(paragraph for mail in mails for paragraph in paragraphs_of(mail))) == []
    for mail in mails:
        for read, quote in ((text, mail.text), (page, mail.html)):
            assert nothing(read(quote)) and nothing(read(quote.replace(MARKER, ""))), mail.subject
        assert page(f"KC{mail.html}") == text(f"KC\n\n{mail.text}") == KC, mail.subject


def test_no_line_reads_as_a_command_where_replies_have_no_route(club, post, monkeypatch):
    """Such mail shows whole commands for the terminal."""
    monkeypatch.setattr(type(club.store.settings), "takes_replies", False)
    game = club.playing(trio := club.trio(mail=True))
    trio[0].start("new@example.org", "bo")
    mails = post()
    assert any(f"pass --game {game}" in mail.text for mail in mails)
    assert commands_in(*(paragraph for mail in mails for paragraph in paragraphs_of(mail))) == []


@pytest.mark.parametrize("mark", ["> ", ""])
@pytest.mark.parametrize("marker", [MARKER, ""])
def test_only_what_was_typed_is_read_however_the_quote_is_wrapped(turn, mark, marker):
    mail = turn[2]
    for quote in (mail.text, reduced(mail.html)):
        assert quote.lstrip().startswith(MARKER)
        for width in WIDTHS:
            lines = [line for whole in quote.replace(MARKER, marker).splitlines() for line in wrapped(whole, width)]
            body = "".join(f"{mark}{line}\n" for line in lines)
            assert nothing(text(body)) and text(f"KC\n{body}") == KC, width


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(ANY_WORDS) | st.text(max_size=30), max_size=12).map(" ".join))
@example("(x pass :)")
def test_no_words_at_all_read_as_a_command(words):
    assert commands_in(inert(words), inert(f"{'x' * 80} {words} {'x' * 80}")) == []


def test_only_words_that_could_be_commands_get_brackets():
    assert inert("Jack and Mary Jane passed [K♣].") == "Jack and Mary Jane passed [K♣]."
    assert inert("a pass b, Yes and KC.") == "a (pass) b, (Yes) and (KC)."
    assert inert("Reply (9C 10H JS) or (name Jo).") == "Reply (9C 10H JS) or (name Jo)."


@pytest.mark.parametrize("name", ["Zoë Ångström-李小龍 " + "ж" * 15, "Bcc x", "محمد"])
def test_a_name_comes_through_the_subject_whole(club, post, name):
    club.join("bo", "human", "bo@example.org")
    game = club.join(name).start("bo", "house:easy")
    [mail] = post()
    assert mail.subject == f"{name} invites you to a game of Parcellus ({game}) [{mail.token}]"
    assert mail.raw.isascii()
    assert max(len(line) for line in mail.raw.splitlines() if not line.startswith(b"List-Unsubscribe:")) <= 78
    assert name in mail.text and name in mail.html


def test_markup_stays_text():
    name = '<img src="x">&'
    page = as_html(Letter(name, name, name, (Paragraph(name), Scores((Score(name, 1, name),), 30)), (name,)))
    assert "<img" not in page
    assert page.count(html.escape(name)) == 6
