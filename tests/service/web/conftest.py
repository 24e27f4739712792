import shutil

import pytest

from tests.support.needs import missing, not_quick

# Ours takes the place of Playwright's list, so it repeats those of Playwright's that bear on our pages or the network.
_PLAYWRIGHTS = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning"
)
# Nearly half of Chromium's work goes on an address bar that nobody sees, and on new renderers for each page.
_COSTLY = (
    "PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,"
    "BackForwardCache,ProactivelySwapBrowsingInstance,RenderDocument,SpareRendererForSitePerProcess"
)
_FLAGS = ["--disable-background-networking", "--disable-gpu", f"--disable-features={_PLAYWRIGHTS},{_COSTLY}"]


@pytest.fixture(scope="package")
def browser():
    not_quick()
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        missing("Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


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
