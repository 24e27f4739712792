"""Players who have a language, and the words that their mail offers."""

import re
from email.header import Header
from email.utils import make_msgid
from urllib.parse import unquote

from parcellus_service.wording.catalogues import language_codes, name_in_a_sentence

OFFER_OF_A_LANGUAGE = rf"^.*[“„«](?:{'|'.join(map(name_in_a_sentence, language_codes()))})[”“»]\.$"


def speak(member, language):
    if language != "en":
        assert member.patch("/v1/me", {"language": language}).ok["language"] == language
    return member


def offers(mail):
    """What its buttons send."""
    return [unquote(body).strip() for body in re.findall(r'href="mailto:[^"]*&amp;body=([^"]+)"', mail.html)]


def quoted_in(text):
    return re.findall("[“„«]([^“”„«»]+)[”“»]", text)


def in_charset(mail, typed, charset, name):
    """A reply from an old mail program, which has a question mark for each sign that its charset lacks."""
    subject = f"Re: {mail.subject}".encode(charset, "replace").decode(charset)
    quote = "".join(f"> {line}\n" for line in mail.text.splitlines())
    head = (
        f"From: {Header(name, charset).encode()} <{mail.to}>\nTo: {mail.message['Reply-To']}\n"
        f"Subject: {Header(subject, charset).encode()}\nMessage-ID: {make_msgid(domain='example.org')}\n"
        f"In-Reply-To: {mail.id}\nContent-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: 8bit\n"
    )
    return f"{head}\n{typed}\n\n{quote}".replace("\n", "\r\n").encode(charset, "replace")
