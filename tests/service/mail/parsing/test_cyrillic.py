"""Mail in KOI8-R and Windows-1251, labelled well, badly or not at all."""

import binascii
from email.header import Header

import pytest

from parcellus_service.mail.parsing.body import body_versions
from parcellus_service.mail.parsing.charsets import as_text
from parcellus_service.mail.parsing.headers import split
from parcellus_service.mail.parsing.incoming import parse
from parcellus_service.mail.parsing.parts import take_apart

OWN = "games@example.org"
LABELS = {
    "koi8-r": ["KOI8-R", "koi8r", "koi8", "csKOI8R", "koi-8", '"koi8-ru"'],
    "cp1251": ["windows-1251", "CP1251", "win-1251", "x-cp1251", "cp-1251", "Windows1251", "ansi-1251"],
}
TEXTS = ["да", "нет", "пас", "Да", "Пас", "король треф", "туз пик", "дама бубен", "Хожу валетом червей, ещё посмотрим"]
ENCODERS = {"base64": binascii.b2a_base64, "quoted-printable": binascii.b2a_qp, "8bit": bytes}


def text_of(kind, data, encoding="8bit"):
    raw = f"Content-Type: {kind}\nContent-Transfer-Encoding: {encoding}\n\n".encode() + ENCODERS[encoding](data)
    return next(body_versions(take_apart(*split(memoryview(raw))))).strip()


@pytest.mark.parametrize("codec", LABELS)
def test_each_name_part_and_transfer_encoding(codec):
    for label in LABELS[codec]:
        for encoding in ENCODERS:
            assert text_of(f"text/plain; charset={label}", "Т".encode(codec), encoding) == "Т"
            assert text_of(f"text/html; charset={label}", "<p>Т&spades;".encode(codec), encoding) == "Т♠"
    assert text_of("text/html", f'<meta charset="{codec}"><p>Т'.encode(codec)) == "Т"


@pytest.mark.parametrize("codec", LABELS)
@pytest.mark.parametrize("label", ["", "us-ascii", "iso-8859-1", "utf-8", "unknown-8bit"])
def test_text_with_no_true_label(codec, label):
    assert [as_text(text.encode(codec), label) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("codec", [*LABELS, "utf-8"])
@pytest.mark.parametrize("label", LABELS)
def test_text_with_the_label_of_another(codec, label):
    texts = ["король треф", TEXTS[-1]]
    assert [as_text(text.encode(codec), label) for text in texts] == texts


@pytest.mark.parametrize("codec", LABELS)
def test_a_true_label_stands_even_for_capitals_and_cards(codec):
    texts = [*TEXTS, *map(str.upper, TEXTS), "ВЧ ДБ КТ", "вп дт тб", "Её", "кч", "КП"]
    assert [as_text(text.encode(codec), codec) for text in texts] == texts


@pytest.mark.parametrize("text", ["Kreuz König, schöne Grüße", "à côté, déjà créé", "Það er þú", "Ö", "päällä", "É"])
def test_western_text_is_not_taken_for_it(text):
    assert as_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("codec", LABELS)
def test_a_name_and_a_subject_encoded_or_raw(codec):
    token, name = "abcdefghjkmnpqrstvwx", "Ольга Петрова"
    subject = f"Re: Ваш ход: отдайте три карты игроку Вячеслав, партия с Аней [{token}]"
    for write in (lambda text: Header(text, codec).encode().encode(), lambda text: text.encode(codec)):
        mail = parse(b"From: %b <o@example.org>\nSubject: %b\n\n" % (write(name), write(subject)), OWN)
        assert (mail.sender_name, mail.token, mail.machine) == (name, token, False)


@pytest.mark.parametrize(
    ("subject", "codec", "machine"),
    [
        ("Автоответ", "koi8-r", True),
        ("Автоответ: Ваш ход", "cp1251", True),
        ("Re: [Автоответ] Ваш ход", "utf-8", True),
        ("Автоматический ответ: Ваш ход", "koi8-r", True),
        ("Abwesenheitsnotiz: Du bist dran", "utf-8", True),
        ("Automatische Antwort: Du bist dran", "iso-8859-1", True),
        ("AW: Du bist dran · „Abwesenheitsnotiz“", "utf-8", False),
        ("Re: Автоответчик приглашает вас сыграть", "utf-8", False),
    ],
)
def test_an_automatic_reply_is_known_by_its_subject(subject, codec, machine):
    raw = f"From: o@example.org\nSubject: {Header(subject, codec).encode()}\n\npass"
    assert parse(raw.encode(), OWN).machine is machine
