"""The time to read a message in the shapes that slow parsers down, and the longest that it keeps others waiting.

Given a file of typed replies and their right outcomes, it scores the reader on them instead.
"""

import gc
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace

import click

from parcellus_engine.rules.prompt import PlayOrPass
from parcellus_service.mail.giving_way import Pace
from parcellus_service.mail.languages import understood
from parcellus_service.mail.parsing.incoming import parse
from parcellus_service.mail.reading.fingerprint import fingerprint_of
from parcellus_service.mail.reading.marks import MARKER
from parcellus_service.mail.reading.situation import Situation
from parcellus_service.wording.catalogues import language_codes

LARGEST = 10 * 2**20
# Also just within the limits on typed text and on a part, past which a long line is not read at all.
SIZES = (15_000, 125_000, LARGEST)
TEXT, HTML = b"Content-Type: text/plain", b"Content-Type: text/html\n\n"
BOUNCE, MIXED = (
    b"From: postmaster@example.org\nSubject: Undeliverable\n",
    b"Content-Type: multipart/mixed; boundary=b\n\n",
)
TURN = Situation(
    PlayOrPass("JS", "black", ("Q", "K", "A"), ("QC", "KC"), 1, False), fingerprints=(fingerprint_of("", MARKER, ""),)
)
Shape = Callable[[int], bytes]


def repeated(start: bytes, piece: bytes, end: bytes = b"") -> Shape:
    return lambda size: start + piece * (size // len(piece)) + end


def nested_parts(size: int) -> bytes:
    return b"".join(b"Content-Type: multipart/mixed; boundary=%07d\n\n--%07d\n" % (n, n) for n in range(size // 58))


SHAPES: dict[str, Shape] = {
    "quoted text": repeated(TEXT + b"\r\n\r\n", b"> Your turn: play on the parcel\r\n", b"KC"),
    "empty quoted lines": repeated(TEXT + b"; format=flowed\n\n", b">\n", b"KC"),
    "quotes and talk in turn": repeated(TEXT + b"\n\n", b">\nk c\n"),
    "near misses of the marker": repeated(TEXT + b"\n\n", b"Parcellus" + b"." * 70 + b"type\n"),
    "near misses of commands": repeated(TEXT + b"\n\n", b"' " * 60 + b"k c and " * 20 + b"then\n\n"),
    "moves in long clauses": repeated(TEXT + b"\n\n", (b"KC " + b"so " * 300) * 8 + b"\n"),
    "moves in many sentences": repeated(TEXT + b"\n\n", b"K. " * 500 + b"\n"),
    "a move on each line": repeated(TEXT + b"\n\n", b"KC, ok KC, KC, ok KC, hi\n"),
    "talk and signs": repeated(TEXT + b"\n\nKC\n", b"x,;" * 300 + b"\n"),
    "blank lines": repeated(TEXT + b"\n\n", b"\n"),
    "one long line": repeated(TEXT + b"\n\n", b"KC "),
    "one long word": repeated(TEXT + b"\n\n", b"a"),
    "bytes of no charset": repeated(TEXT + b"; charset=shift_jis\n\n", b"\x81\xff"),
    "bytes of no named charset": repeated(TEXT + b"\n\n", b"\xd0\xc1\xd3 "),
    "base64 in short lines": repeated(b"Content-Transfer-Encoding: base64\n\n", b"S0\n"),
    "quoted-printable": repeated(b"Content-Transfer-Encoding: quoted-printable\n\n", b"=3E=\n"),
    "nested HTML": repeated(HTML, b"<div>", b"KC"),
    "nested HTML quotes": repeated(HTML + b"KC", b"<blockquote>"),
    "styled HTML": repeated(HTML, b'<i style="' + b"color:red;" * 16 + b'">'),
    "unclosed tags": repeated(HTML, b'<a b="'),
    "unclosed comments": repeated(HTML, b"<!--"),
    "angle brackets": repeated(HTML, b"<"),
    "entities": repeated(HTML, b"&amp"),
    "nested multiparts": nested_parts,
    "near misses of boundaries": repeated(nested_parts(600), b"\n--000000"),
    "sibling parts": repeated(b"Content-Type: multipart/mixed; boundary=b\n\n", b"--b\n\n"),
    "many fields": repeated(b"", b"To: a\n"),
    "empty fields": repeated(b"To: a\n", b"a\n"),
    "one folded field": repeated(b"Subject: ", b"=?utf-8?q?a?=\n "),
    "nested comments in From": repeated(b"From: ", b"("),
    "many parameters": repeated(TEXT, b';"'),
    "a bounce": repeated(b"From: postmaster@example.org\n\n", b"Action: failed\nFinal-Recipient: a@example.org\n\n"),
    "a bounce in short base64": repeated(BOUNCE + b"Content-Transfer-Encoding: base64\n\n", b"S0\r\n"),
    "a bounce of addresses": repeated(BOUNCE + b"\n", b"a@b.c " + b"a" * 99 + b" "),
    "a bounce of short lines": repeated(BOUNCE + b"\n", b"[\n"),
    "a bounce in HTML": repeated(BOUNCE + HTML, b"&amp"),
    "a bounce in many parts": repeated(BOUNCE + MIXED, b"--b\n\n" + b"<" * 100_000 + b"\n"),
    "many long part headers": repeated(MIXED, b"--b\n" + (TEXT + b';"' * 500 + b"\n") * 90 + b"\nKC\n"),
    "many long recipients": repeated(b"", b"To: " + b"games+ " * 800 + b"\n"),
    "encoded words": repeated(b"Subject: ", b"=?utf-7?b?YQ?= "),
    "long attributes": repeated(HTML + b"<a ", b"= "),
    "many styles": repeated(HTML, b".a{" + b"font-size " * 45 + b"}"),
    "flowed lines": repeated(TEXT + b"; format=flowed\n\n", b"\n"),
    "carriage returns": repeated(TEXT + b"\r\n\r\n", b"\r\n\r"),
    "uuencoding": repeated(b"Content-Transfer-Encoding: x-uue\n\nbegin 644 a\n", b"!\n"),
}


class Watched(Pace):
    """Notes the longest stretch of work, and does not rest."""

    def __init__(self, timer: Callable[[], float] = time.process_time) -> None:
        super().__init__(timer)
        self.longest = 0.0

    def wait_for_slice(self) -> float:
        return self.timer()

    def end_slice(self, began: float) -> None:
        self.longest = max(self.longest, self.timer() - began)


def read_every_way(raw: bytes, language: str = "en") -> None:
    mail = parse(raw, "games@example.org")
    mail.read(replace(TURN, languages=understood(language, ())))
    mail.text_digest()
    mail.bounce()


def seconds(raw: bytes, language: str = "en") -> tuple[float, float]:
    """In all, and at a stretch."""
    start, pace = time.process_time(), Watched()
    with pace.working():
        read_every_way(raw, language)
    return time.process_time() - start, pace.longest


@click.command()
@click.argument("cases", required=False, type=click.Path(exists=True, dir_okay=False))
@click.option("--language", type=click.Choice(language_codes()), default="en", help="The sender's.")
def main(cases: str | None, language: str) -> None:
    """Each figure is CPU time, and the worst of three sizes up to 10 MiB.

    CASES has the columns of tests/service/mail/replies/cases/phrases.tsv, and may have `clear` too.
    """
    if cases:
        sys.exit(subprocess.call([sys.executable, "-m", "tests.service.mail.replies.trying", cases, language]))
    # As in a server that has been running.
    read_every_way(TEXT + b"\n\nKC", language)
    gc.freeze()
    print(f"{'':28} in all  at a stretch")
    for name, shape in SHAPES.items():
        whole, stretch = map(max, zip(*(seconds(shape(size), language) for size in SIZES), strict=True))
        print(f"{name:28}{whole * 1000:4.0f} ms  {stretch * 1000:3.0f} ms")


if __name__ == "__main__":
    main()
