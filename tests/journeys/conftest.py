import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import launch
from tests.journeys.person import PATIENCE_MS
from tests.journeys.venue import Venue
from tests.server import Server

NO_BROWSER = "No Chromium was found. Install it, or run `uv run playwright install chromium`."


@pytest.fixture(scope="module")
def browser():
    # Not for the session: Django's ORM refuses to run while Playwright's event loop does.
    with sync_playwright() as playwright:
        if not (browser := launch(playwright)):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_BROWSER)
        expect.set_options(timeout=PATIENCE_MS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def _shared_venue(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data") as server:
        yield Venue(browser, server)
    audit = server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


@pytest.fixture
def venue(_shared_venue):
    """A server that the module's journeys share, each with a campaign of its own."""
    with _shared_venue:
        yield _shared_venue


@pytest.fixture
def new_venue(browser, tmp_path):
    """A server on its very first start."""
    with Server(tmp_path / "data", brand_new=True) as server, Venue(browser, server) as venue:
        yield venue


@pytest.fixture(scope="module")
def _shared_demo(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo") / "data", "--demo") as server:
        yield Venue(browser, server)


@pytest.fixture
def demo(_shared_demo):
    """The sample campaigns, shared by the module's journeys."""
    with _shared_demo:
        yield _shared_demo
