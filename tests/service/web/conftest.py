import shutil

import pytest

from tests.support.needs import missing


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        missing("Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def open_page(browser):
    """Opens a page in a phone's browser of its own. The test fails on a script error or a breach of the policy."""
    contexts, faults = [], []

    def opener(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 375, "height": 667}, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        return page

    yield opener
    for context in contexts:
        context.close()
    assert faults == []
