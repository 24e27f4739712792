"""The time to read a reply of 10 MiB, in the shapes that slow parsers down, and how it grows with size.

Given a file of typed replies and their right outcomes, it scores the reader on them instead.
"""

import subprocess
import sys
import time
from collections.abc import Callable

import click

from parcellus_engine.rules.prompt import PlayOrPass
from parcellus_service.mail.parsing.incoming import parse
from parcellus_service.mail.reading.fingerprint import fingerprint_of
from parcellus_service.mail.reading.marks import MARKER
from parcellus_service.mail.reading.situation import Situation

LARGEST = 10 * 2**20
TEXT, HTML = b"Content-Type: text/plain", b"Content-Type: text/html\n\n"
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
}


def seconds(raw: bytes) -> float:
    start = time.process_time()
    mail = parse(raw, "games@example.org")
    mail.read(TURN)
    mail.text_digest()
    mail.bounce()
    return time.process_time() - start


@click.command()
@click.argument("cases", required=False, type=click.Path(exists=True, dir_okay=False))
def main(cases: str | None) -> None:
    """A ratio near 4 is linear, and one near 16 quadratic.

    CASES has the columns of tests/service/mail/replies/cases/phrases.tsv, and may have `clear` too.
    """
    if cases:
        sys.exit(subprocess.call([sys.executable, "-m", "tests.service.mail.replies.trying", cases]))
    print(f"{'':28}10 MiB  against 2.5 MiB")
    for name, shape in SHAPES.items():
        small, large = (seconds(shape(size)) for size in (LARGEST // 4, LARGEST))
        print(f"{name:28}{large:4.2f} s  {large / small:.1f} times")


if __name__ == "__main__":
    main()
