"""Pictures of the pages in one language, 320 px wide, for a person to look at. It runs only when it is named:

    SHEETS=de .venv/bin/pytest -s tests/service/wording/sheets.py

They go to build/sheets/de. A page is kept if it has a message that no earlier one of its route had. TOURS=a,b runs only
the tours of those names.
"""

import os
import re
import shutil
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from flask import g, request, request_finished
from playwright.sync_api import sync_playwright

from parcellus_service.web import languages
from parcellus_service.wording.catalogues import FOLDER, language_of
from parcellus_service.wording.language import speak
from parcellus_service.wording.upkeep import read_catalogue
from tests.service.web.browsers import launch_chromium
from tests.service.wording import page_tours
from tests.service.wording.made_up import ROOT, texts_of
from tests.service.wording.test_translated_pages import Noting

_SIDE_BY_SIDE = 6
_LAYOUT = """() => {
  const found = document.documentElement.scrollWidth > 320 ? ["scrolls sideways"] : [];
  const bottom = (selector) => Math.round(document.querySelector(selector)?.getBoundingClientRect().bottom + scrollY);
  if (bottom(".bar nav > a") > 46) found.push("the top bar has wrapped");
  if (bottom(".seat .controls") > 568) found.push(`the move's button ends at ${bottom(".seat .controls")} px of 568`);
  for (const it of document.querySelectorAll("input[placeholder]:placeholder-shown")) {
    it.value = it.placeholder;
    if (it.scrollWidth > it.clientWidth) found.push(`cut placeholder: ${it.placeholder}`);
    it.value = "";
  }
  for (const it of document.querySelectorAll("body *:not(.unseen, .unseen *, .brand, svg *, option)")) {
    const text = [...it.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data).join("").trim();
    if (!text || !it.checkVisibility() || it.clientWidth === 1) continue;
    const box = it.getBoundingClientRect();
    // The felt's older lines wrap out of sight on purpose.
    if (it.closest(".recap") && box.left > it.closest(".recap").getBoundingClientRect().right) continue;
    const spills = it.clientWidth && it.scrollWidth > it.clientWidth + 1;
    const cut = getComputedStyle(it).overflowY !== "visible" && it.scrollHeight > it.clientHeight + 2;
    if (spills || cut || box.right > 321 || box.left < -1) found.push(`clipped: ${text.slice(0, 50)}`);
    for (const node of [...it.childNodes].filter((each) => each.nodeType === 3)) {
      for (const word of node.data.matchAll(/\\p{L}{2,30}/gu)) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        if (range.getClientRects().length > 1) found.push(`broken across lines: ${word[0]}`);
      }
    }
  }
  return found;
}"""


@pytest.fixture
def database():
    return {}


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{[^}]*\}|<[^>]*>|\S+@\S+", " ", str(text)).lower()))


def toured(open_club, code, monkeypatch):
    """Every page is in `code`, whoever reads it."""
    noting, pages, seen = Noting(language_of(code).messages), [], set()

    def read_in(_code):
        speak(replace(language_of(code), messages=noting))
        g.language = code

    def note(app, response):
        asked = {(request.endpoint, message) for message in noting.asked}
        noting.asked.clear()
        html = response.get_data(as_text=True) if response.mimetype == "text/html" else ""
        if "<body" in html and asked - seen:
            seen.update(asked)
            pages.append(((request.endpoint or "lost").rpartition(".")[2], html))

    monkeypatch.setattr(languages, "read_in", read_in)
    private, club = open_club(PARCELLUS_SIGNUP_CODE="ключ"), open_club(PARCELLUS_RATE_LIMITS="off")
    wanted = os.environ.get("TOURS", "")
    with request_finished.connected_to(note):
        for tour in (page_tours.arriving, *page_tours.TOURS):
            if not wanted or tour.__name__ in wanted.split(","):
                tour(private if tour is page_tours.arriving else club)
    return club, pages


def serve(route, client, html):
    """Nothing leaves the browser. A table's request for news is left waiting, as on a quiet day."""
    url = urlsplit(route.request.url)
    if route.request.is_navigation_request():
        route.fulfill(body=html, content_type="text/html; charset=utf-8")
    elif url.path.startswith(("/static/", "/faces.")):
        with client.get(f"{url.path}?{url.query}") as answer:
            route.fulfill(body=answer.data, content_type=answer.content_type)


def gather(browser, folder, names):
    page = browser.new_page(viewport={"width": 330 * _SIDE_BY_SIDE, "height": 600})
    for start in range(0, len(names), _SIDE_BY_SIDE):
        cells = (f'<div>{it}<br><img src="{it}.png" width=320></div>' for it in names[start : start + _SIDE_BY_SIDE])
        (sheet := folder / "sheet.html").write_text(f'<body style="display:flex;gap:10px;margin:0">{"".join(cells)}')
        page.goto(sheet.as_uri())
        page.screenshot(path=folder / f"sheet-{start // _SIDE_BY_SIDE:02}.png", full_page=True)


def test_sheets(open_club, monkeypatch):
    code = os.environ["SHEETS"]
    shutil.rmtree(folder := ROOT / "build/sheets" / code, ignore_errors=True)
    folder.mkdir(parents=True)
    catalogue = [it for it in read_catalogue(FOLDER / f"{code}.po") if it.id]
    english = words_in([it.id for it in catalogue]) - words_in([it.string for it in catalogue])
    club, pages = toured(open_club, code, monkeypatch)
    names, report, staged = [], [], False
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        page = browser.new_page(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
        page.route("**", lambda route: serve(route, club.app.test_client(), html))
        for number, (endpoint, html) in enumerate(pages):
            names.append(name := f"{number:03}-{endpoint}")
            page.goto(f"http://localhost/{name}")
            page.evaluate("document.querySelectorAll('details').forEach((it) => { it.open = true; })")
            page.screenshot(path=folder / f"{name}.png", full_page=True)
            left = sorted(words_in(" ".join(texts_of(html))) & english)
            report += [f"{name}: {it}" for it in (*page.evaluate(_LAYOUT), *(f"English: {word}" for word in left))]
            if not staged and page.locator("#step-through").is_visible():
                staged = True
                page.click("#step-through")
                names.append(f"{name}-playback")
                page.locator("#stage").screenshot(path=folder / f"{names[-1]}.png")
        gather(browser, folder, names)
        browser.close()
    (folder / "report.txt").write_text("".join(f"{line}\n" for line in report))
    print(f"\n{len(names)} pages and {len(report)} findings are in {folder}")
