"""Every letter in one language, for proof-reading: `python -m tests.service.mail.proofs ru FOLDER`.

It writes letters.txt and sheets of screenshots at 320 px, and lists the letters that scroll sideways or have English.
"""

import re
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.pofile import read_po
from playwright.sync_api import sync_playwright

from parcellus_service.settings import load_settings
from parcellus_service.wording.catalogues import FOLDER
from tests.service.mail.every_letter import every_letter
from tests.service.mail.speakers import OFFER_OF_A_LANGUAGE, offers, quoted_in
from tests.service.web.browsers import launch_chromium
from tests.support.club import Clock, Club
from tests.support.live import MAIL_AT_ONCE
from tests.support.reuse import quick_app

WIDTH, COLUMNS, HEIGHT = 320, 6, 1500
_SAME_ANYWHERE = re.compile(r"^Code: .*|^  parcellus .*|http\S+|\S+@\S+|\[\w{20}\]|" + OFFER_OF_A_LANGUAGE, re.M)
_TOURS_OWN = re.compile("That was a fine game last week|Good luck with that one|Europe/Oslo")
_WORD = re.compile(r"\b[A-Za-z]{3,}\b")
_TOO_WIDE = """() => document.documentElement.scrollWidth > innerWidth
    || [...document.querySelectorAll('.sheet, span')].some(it => it.scrollWidth > it.clientWidth + 1)"""


def letters_in(code):
    """Less those that say nothing new."""
    with TemporaryDirectory() as folder:
        clock = Clock()
        club = Club(*quick_app(load_settings({"PARCELLUS_DATA_DIR": f"{folder}/data", **MAIL_AT_ONCE}), clock), clock)
        mails = every_letter(club, ("Anna", "Boris", "Vera"), talk="Hurra!", language=code)
        club.store.engine.dispose()
    seen, kept = set(), []
    for mail in mails:
        lines = {re.sub(r"\w+[♣♦♥♠]|\d|Anna|Boris|Vera|\W", "", line) for line in _prose(mail).splitlines()}
        if not lines <= seen:
            kept.append(mail)
        seen |= lines
    return kept


def only_english(code):
    """The words of our English that the catalogue nowhere uses in a translation."""
    if code == "en":
        return set()
    with (FOLDER / f"{code}.po").open("rb") as file:
        messages = [it for it in read_po(file) if it.id]
    english, own = (
        set(_WORD.findall(re.sub(r"\{.*?\}|<code>.*?</code>|<.*?>", "", " ".join(map(str, texts))).lower()))
        for texts in ([it.id for it in messages], [it.string for it in messages if it.string != it.id])
    )
    return english - own


def _prose(mail):
    return _SAME_ANYWHERE.sub("", f"{mail.subject}\n{mail.text}")


def _english_in(mail, words):
    """The tour's players write English, which comes back in quotation marks."""
    text = _TOURS_OWN.sub("", _prose(mail))
    for quote in set(quoted_in(text)) - set(offers(mail)):
        text = text.replace(quote, "")
    return sorted(set(_WORD.findall(text.lower())) & words)


def _sheets(page, shots, folder):
    """Letters run on from one column to the next, so a long one is not cut off."""
    pictures = "".join(
        f'<div style="height:24px;font:bold 18px sans-serif">{number}</div>'
        f'<img style="display:block" src="data:image/png;base64,{b64encode(shot).decode()}">'
        for number, shot, _height in shots
    )
    columns = -(-sum(height + 24 for _number, _shot, height in shots) // HEIGHT)
    page.set_viewport_size({"width": (WIDTH + 8) * COLUMNS, "height": HEIGHT})
    frame = f'<div style="float:left;width:{WIDTH + 8}px;height:{HEIGHT}px;overflow:hidden"></div>'
    page.set_content(f'<body style="margin:0;background:#888"><template>{pictures}</template>{frame * COLUMNS}')
    page.evaluate(
        "() => document.querySelectorAll('body > div')"
        ".forEach(it => it.append(document.querySelector('template').content.cloneNode(true)))"
    )
    page.wait_for_function("[...document.images].every(it => it.complete)")
    for sheet, first in enumerate(range(0, columns, COLUMNS), 1):
        page.evaluate(
            "([first, height]) => document.querySelectorAll('body > div')"
            ".forEach((it, at) => it.firstChild.style.marginTop = `${-(first + at) * height}px`)",
            [first, HEIGHT],
        )
        page.screenshot(path=folder / f"sheet-{sheet:02}.png")


def main(code, folder):
    folder.mkdir(parents=True, exist_ok=True)
    mails, words, shots = dict(enumerate(letters_in(code), 1)), only_english(code), []
    texts = (f"===== {number}. {mail.subject}\n{mail.text}" for number, mail in mails.items())
    (folder / "letters.txt").write_text("\n".join(texts), encoding="utf-8")
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": WIDTH, "height": 200})
        for number, mail in mails.items():
            page.set_content(mail.html)
            if page.evaluate(_TOO_WIDE):
                print(f"{number} is too wide: {mail.subject}")
            if left := _english_in(mail, words):
                print(f"{number} has English: {' '.join(left)}")
            shot = page.screenshot(full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": 20_000})
            shots.append((number, shot, page.evaluate("document.documentElement.scrollHeight")))
        _sheets(page, shots, folder)
    print(f"{len(mails)} letters are in {folder}.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
