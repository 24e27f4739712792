"""What must hold of any reply to any of our real mails. Each is read in the situation that the server gives it."""

import gzip
import json
import random
import re
from dataclasses import replace
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill

import pytest

from parcellus_engine.rules.actions import Give, Pass, Play
from parcellus_engine.rules.prompt import GiveThree, PlayOrPass
from parcellus_service.clubs.tokens import find_club_token
from parcellus_service.games.seat_tokens import find_seat_token
from parcellus_service.mail.parsing.html_text import reduced
from parcellus_service.mail.parsing.incoming import parse
from parcellus_service.mail.reading.books import in_any_book
from parcellus_service.mail.reading.commands import Rename, TypedMove
from parcellus_service.mail.reading.fingerprint import fingerprint_of
from parcellus_service.mail.replies.take_club_reply import club_situation_of
from parcellus_service.mail.replies.take_reply import situation_of
from parcellus_service.settings import load_settings
from tests.service.mail.every_letter import every_letter
from tests.service.mail.reading.layouts import layouts
from tests.service.mail.reading.replies import HTML, OURS, TURNS, WROTE, marked, raw, reading
from tests.support.club import Clock, Club
from tests.support.live import MAIL_AT_ONCE
from tests.support.mailbox import reply_to
from tests.support.reuse import quick_app

pytestmark = pytest.mark.slow

TABLES = {
    "plain": {},
    "all like moves": {
        "names": ("pass", "play AC", "King"),
        "title": "I'll play the queen",
        "talk": "yes. QC then pass. resign. I'll go with the ace of clubs! name Bob. away 2 weeks. say no. AC JD 10H",
    },
    "ru": {"language": "ru", "talk": "да. Д♣ потом пас. сдаюсь. Хожу тузом треф! отпуск 2 недели"},
    "de": {"language": "de", "talk": "ja. D♣ dann passe. aufgeben. Ich spiele das Kreuz Ass! abwesend 2 Wochen"},
}
PLAIN_ONLY = pytest.mark.parametrize("letters", ["plain"], indirect=True)
EACH_LANGUAGE = pytest.mark.parametrize("letters", ["plain", "ru", "de"], indirect=True)
MARKERS = re.compile("|".join(map(re.escape, in_any_book("quotes", "marker"))))
SAMPLED = 5
RELEASED = Path(__file__).parents[3] / "released" / "0005" / "mails.json.gz"


@pytest.fixture(scope="module", params=TABLES)
def letters(request):
    """Each mail that can be replied to, with the situation of a reply that comes at once."""
    found = []

    def note(mail):
        incoming = parse(reply_to(mail, "", quote=False), club.store.settings.mail_address)
        with club.store.read() as tx:
            if incoming.token and (seat_token := find_seat_token(tx, incoming.token)):
                found.append((mail, situation_of(tx, seat_token, incoming)))
            elif incoming.token and (club_token := find_club_token(tx, incoming.token)):
                found.append((mail, club_situation_of(tx, club_token)))

    with TemporaryDirectory() as folder:
        clock = Clock()
        club = Club(*quick_app(load_settings({"PARCELLUS_DATA_DIR": f"{folder}/data", **MAIL_AT_ONCE}), clock), clock)
        every_letter(club, each=note, **TABLES[request.param])
        club.store.engine.dispose()
    assert len(found) > 50
    return found


def acts(message, situation):
    found = reading(message, situation)
    return found.command or found.away or found.talk


def wrapped(text, width):
    return "\n".join(fill(line, width, break_long_words=False, break_on_hyphens=False) for line in text.splitlines())


def as_texts(text, html):
    """As it was sent, and as our reader and cruder programs make text of the HTML."""
    blocks = re.sub(r"</(p|div|li|h\d|td)>", "\n", html.partition("<body")[2].partition(">")[2])
    return [text, reduced(html), *(unescape(re.sub(r"<[^>]*>", gap, blocks)) for gap in ("", " "))]


def mangled(text, html, chance, narrowest):
    """Unmarked copies: whole, with no first line, wrapped anew, in part, and with marks that wrapping has parted."""
    for whole in as_texts(text, html):
        whole = re.sub(r"\n\s*\n", "\n\n", MARKERS.sub("", whole))
        lines = wrapped(chance.choice([whole, " ".join(whole.split())]), chance.randint(narrowest, 78)).splitlines()
        worded = [at for at, line in enumerate(lines) if re.search(r"\w", line)]
        first = chance.randrange(max(len(worded) - 3, 1))
        yield whole
        yield "\n".join(lines)
        yield "\n".join(lines[worded[first] : chance.choice(worded[first + 3 :] or worded[-1:]) + 1])
    yield wrapped(marked(text), chance.randint(narrowest, 60))


def test_a_blank_reply_does_nothing_however_our_mail_is_quoted(letters):
    chance, faults = random.Random(1), []
    for mail, situation in letters:
        copies = chance.sample(list(mangled(mail.text, mail.html, chance, narrowest=20)), SAMPLED)
        quotes = [raw(quote) for quote in (mail.subject, *copies)]
        for quote in (*quotes, raw(mail.html, HTML), raw(MARKERS.sub("", mail.html), HTML)):
            if did := acts(quote, situation):
                faults.append((did, mail.subject))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("letters", ["plain", "all like moves"], indirect=True)
def test_a_blank_reply_does_nothing_in_any_public_layout(letters):
    chance, faults = random.Random(2), []
    every = layouts()
    chance.shuffle(every)
    for at in range(max(len(every), len(letters))):
        layout, (mail, situation) = every[at % len(every)], letters[at % len(letters)]
        quote = (MARKERS.sub(chance.choice([r"\g<0>", ""]), part) for part in (mail.text, mail.html))
        did = acts(layout.message("", *quote), situation)
        # Some layouts are signed, which does answer "What shall we call you?".
        if did and not (isinstance(did, Rename) and did.name in layout.form):
            faults.append((layout.name, did))
    assert not faults, "\n".join(map(str, faults))


@PLAIN_ONLY
def test_a_command_is_played_in_each_public_layout(letters):
    mail, situation = next(pair for pair in letters if isinstance(pair[1].asked, PlayOrPass))
    commands = [("QC", Play("QC")), ("play A♣", Play("AC")), ("pass", Pass())]
    missed = []
    for at, layout in enumerate(layouts()):
        typed, action = commands[at % len(commands)]
        # The public headings name other people, where a reply to our mail names us.
        layout = replace(layout, form=re.sub(r"[\w.+-]+@[\w.-]+", OURS, layout.form))
        found = reading(layout.message(typed, mail.text, mail.html), situation)
        if (found.command, found.talk) != (TypedMove(action), ""):
            missed.append((layout.name, found))
    assert not missed, "\n".join(map(str, missed))


@EACH_LANGUAGE
def test_no_line_of_ours_is_an_answer_even_if_we_had_not_sent_it(letters):
    seen, faults = set(), []
    for mail, situation in letters:
        unknown = replace(situation, fingerprints=(fingerprint_of("Lunch", "At noon?", ""),))
        for line in {mail.subject, *mail.text.splitlines(), *reduced(mail.html).splitlines()}:
            key = (line.strip(), type(situation.asked), situation.question, situation.asked_name, situation.in_club)
            if key not in seen and (command := reading(line, unknown).command):
                faults.append((line, command))
            seen.add(key)
    assert not faults, "\n".join(map(str, faults))


@PLAIN_ONLY
def test_whoever_types_one_of_our_examples_is_heard(letters):
    tried = set()
    for mail, situation in letters:
        for example in re.findall(r"[Rr]eply “([^”]+)”(?! and| with)", mail.text) + re.findall(
            r"[?;&]body=(\w+)[\"&]", mail.html
        ):
            if (key := (example, situation.asked, situation.question, situation.in_club)) not in tried:
                tried.add(key)
                alone = reading(example, situation)
                assert alone.command or alone.said, (example, mail.subject)
                for body in (f"{example}\n{mail.text}", f"{WROTE}\n{mail.text}{example}"):
                    assert reading(body, situation).command == alone.command, (example, mail.subject)
    assert len(tried) > 15


@pytest.mark.parametrize("turn", ["play", "take", "give"])
def test_a_reply_that_names_a_second_legal_answer_never_moves(turn):
    chance, situation = random.Random(3), TURNS[turn]
    spellings = {"QC": "QC|q♣|queen of clubs", "KC": "KC|K♣|king of clubs", "AS": "AS|the ace|ace of spades"}
    if isinstance(situation.asked, GiveThree):
        firsts = [("JD QD KD", Give(("JD", "QD", "KD")), None)]
    else:
        spellings |= {"QC": "QC|q♣|the queen|my black queen", "pass": "pass"}
        firsts = [(card, Play(card), card) for card in situation.asked.fits] + [("pass", Pass(), "pass")]
    leads = ["{}", "I'll go with {}", "Hi Bob, {}", "{} please"]
    asides = ["{}", "or {}", "I love {}", "not {}", "{} is nice too", "({})", "hmm, {}?", "*{}", "Bob wants {}!"]
    joints = ["\n", "\n\n", ", ", ". ", " - ", "\nWhat a day.\n", f"\n\n{WROTE}\n{marked()}\n"]
    for _ in range(200):
        typed, action, own = chance.choice(firsts)
        first = chance.choice(leads).format(typed)
        other = chance.choice(spellings[chance.choice([name for name in spellings if name != own])].split("|"))
        parts = chance.sample([first, chance.choice(asides).format(other)], 2)
        assert reading(first, situation).command == TypedMove(action)
        assert reading(body := chance.choice(joints).join(parts), situation).command is None, body


SECOND_ANSWERS = {
    "ru": (
        {"QC": "Д♣|дамой|трефовую даму", "KC": "Кт|король треф", "AS": "Т♠|туза пик", "pass": "пас|пасую"},
        ["{}", "Привет, {}", "{} пожалуйста"],
        ["{}", "или {}", "не {}", "а может {}", "{} тоже неплохо", "хм, {}?"],
    ),
    "de": (
        {"QC": "D♣|die Dame|Kreuzdame", "KC": "Kreuz-König|♣K", "AS": "Pik As|das Ass", "pass": "passe|ich passe"},
        ["{}", "Hallo Bob, {}", "{} bitte"],
        ["{}", "oder {}", "nicht {}", "vielleicht {}", "{} wäre auch gut", "hm, {}?"],
    ),
}


@pytest.mark.parametrize("code", SECOND_ANSWERS)
def test_a_second_legal_answer_stops_a_move_in_other_languages_too(code):
    chance, situation = random.Random(5), replace(TURNS["play"], languages=(code, "en"))
    spellings, leads, asides = SECOND_ANSWERS[code]
    for _ in range(150):
        own, other = chance.sample(list(spellings), 2)
        first = chance.choice(leads).format(chance.choice(spellings[own].split("|")))
        second = chance.choice(asides).format(chance.choice([other, *spellings[other].split("|")]))
        assert reading(first, situation).command == TypedMove(Pass() if own == "pass" else Play(own)), first
        body = chance.choice(["\n", "\n\n", ", ", ". ", " - "]).join(chance.sample([first, second], 2))
        assert reading(body, situation).command is None, body


def test_a_blank_reply_to_a_mail_of_the_released_version_does_nothing():
    chance, faults = random.Random(4), []
    situations = [replace(it, fingerprints=(), other_names=("King", "pass", "Sure")) for it in TURNS.values()]
    for mail in json.loads(gzip.decompress(RELEASED.read_bytes())):
        copies = chance.sample(list(mangled(mail["text"], mail["html"], chance, narrowest=30)), SAMPLED)
        quotes = [raw(quote) for quote in (mail["text"], *copies)]
        for quote in (*quotes, raw(mail["html"], HTML), raw(MARKERS.sub("", mail["html"]), HTML)):
            faults += [(did, quote[:400]) for it in chance.sample(situations, 1) if (did := acts(quote, it))]
        assert reading(f"KC\n\n{mail['text']}", situations[-1]).command == TypedMove(Play("KC"))
    assert not faults, "\n".join(map(str, faults))
