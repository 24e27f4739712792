"""In every language, what a letter offers as a reply does what the English does, and the letter itself does nothing."""

import re
from dataclasses import replace

import pytest
from babel.messages.pofile import read_po

from parcellus_engine.rules.cards import DECK
from parcellus_service.clubs.tokens import ClubToken
from parcellus_service.mail.parsing.incoming import parse
from parcellus_service.mail.reading.commands import Mute, Rename, SetLanguage, Zone
from parcellus_service.mail.reading.reader import read_reply
from parcellus_service.mail.reading.situation import Situation
from parcellus_service.mail.replies.bounces import find_reply_token
from parcellus_service.mail.replies.take_club_reply import club_situation_of
from parcellus_service.mail.replies.take_reply import situation_of
from parcellus_service.wording.cards import with_sign
from parcellus_service.wording.catalogues import FOLDER, language_codes, language_of, name_in_a_sentence
from parcellus_service.wording.language import speaking
from tests.service.mail.every_letter import every_letter
from tests.service.mail.speakers import offers, quoted_in
from tests.support.mailbox import reply_to

OTHERS = language_codes()[1:]
# The words that a sentence tells its reader to type, and what must follow them.
IN_SENTENCES = {"say": " Jo", "name": " Jo", "unmute": " Jo"} | dict.fromkeys(
    ("help", "stop", "start", "back", "resign", "yes", "status"), ""
)


def messages_of(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def meaning(reading):
    """A name in an example is the translator's choice."""
    command = reading.command
    if isinstance(command, Mute):
        return "mute", command.on
    return type(command) if isinstance(command, Rename | Zone | SetLanguage) else command or bool(reading.said)


def meaning_of(typed, situation):
    return meaning(read_reply([typed], situation, None, "games@localhost"))


class Examiner:
    def __init__(self, club, code):
        self.club, self.code, self.faults, self.seen = club, code, [], set()
        self.english = {it.string: it.id for it in messages_of(code) if it.context == "reply word"}
        with speaking(language_of(code)):
            self.cards = {with_sign(card): card for card in DECK}

    def __call__(self, mail):
        assert mail.message["Content-Language"] == self.code.replace("_", "-"), mail.subject
        kind = re.sub(r"\[\w+\]", "", mail.subject), tuple(offers(mail))
        if not mail.message["Reply-To"] or kind in self.seen:
            return
        self.seen.add(kind)
        situation = self._situation(mail)
        # The examples in the help are for a game under way.
        lines = mail.text.splitlines() if situation.hand else []
        listed = [quoted_in(line)[:1] for line in lines if line.startswith("* ")]
        for typed in {*offers(mail), *(words for found in listed for words in found if self._in_english(words))}:
            wanted = meaning_of(self._in_english(typed) or "", replace(situation, languages=("en",)))
            if (got := meaning(self._parsed(reply_to(mail, typed)).read(situation))) != wanted or not wanted:
                self.faults.append(f"{typed!r} is {got}, not {wanted}, in reply to {mail.subject}")
        first_line, _, unmarked = mail.text.partition("\n")
        # An old mail program has a question mark for each sign that its charset lacks.
        charset = min(("koi8-r", "latin-1"), key=lambda it: first_line.encode(it, "replace").count(b"?"))
        for quote in (unmarked, unmarked.encode(charset, "replace").decode(charset)):
            reading = read_reply([quote], situation, None, "games@localhost")
            if reading.command or reading.talk:
                self.faults.append(f"{mail.subject} quoted back is {reading}")

    def _in_english(self, typed):
        cards = [self.cards[word] for word in typed.split() if word in self.cards]
        if len(cards) == len(typed.split()):
            return " ".join(cards)
        places = iter(["{card}", "{later}", ""])
        pattern = " ".join(next(places) if word in self.cards else word for word in typed.split())
        english = self.english.get(pattern.replace(name_in_a_sentence(self.code), "{name}"))
        return english and english.format(name=self.code, **dict(zip(["card", "later"], cards, strict=False)))

    def _parsed(self, raw):
        return parse(raw, self.club.store.settings.mail_address)

    def _situation(self, mail):
        with self.club.store.read() as tx:
            if isinstance(token := find_reply_token(tx, mail.token), ClubToken):
                return club_situation_of(tx, token)
            return situation_of(tx, token, self._parsed(reply_to(mail, "", quote=False)))


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize("code", OTHERS)
def test_each_button_and_example_is_understood_and_no_quotation_acts(club, code):
    examiner = Examiner(club, code)
    every_letter(club, title="Parcellus", each=examiner, language=code)
    assert len(examiner.seen) > 50
    assert not examiner.faults, "\n".join(examiner.faults)


@pytest.mark.parametrize("code", OTHERS)
def test_each_word_to_reply_with_that_stands_in_a_sentence_is_understood(code):
    english = Situation(fingerprints=("   .",), question=True, other_names=("Jo",))
    own, checked = replace(english, languages=(code, "en")), set()
    for message in messages_of(code):
        for word in set(quoted_in(str(message.id))) & set(IN_SENTENCES):
            wanted, rest = meaning_of(word + IN_SENTENCES[word], english), IN_SENTENCES[word]
            assert wanted and wanted in [meaning_of(it + rest, own) for it in quoted_in(str(message.string))], message
            checked.add(word)
    assert checked == set(IN_SENTENCES)


@pytest.mark.parametrize("code", OTHERS)
def test_the_reader_knows_the_first_line_whichever_the_senders_language(code):
    marker = language_of(code).messages.gettext("Parcellus: type your reply above this line")
    assert "reply" not in marker
    assert not meaning_of(f"{marker}\n\nstatus", Situation())
    assert meaning_of(f"status\n{marker}\n\nhelp", Situation()) == meaning_of("status", Situation())
