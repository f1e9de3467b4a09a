"""No name, note or figure that the limits allow pushes a page off a phone."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.tour import Tour, kind_of
from tests.server import environment

pytestmark = pytest.mark.thorough

SHELL = "manage.py", "shell", "--settings=seneschal.settings.base", "--verbosity=0"
PLAY = "from tests.journeys.long_names import play; play()"
SPILL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


class Fitting(Tour):
    """Leaves axe out, which has seen the same templates with the demo's names."""

    def inspect(self):
        if spill := self.page.evaluate(SPILL):
            self.faults.append(f"{self.page.url} is {spill} px too wide")


def test_every_page_and_panel_fits_a_phone_with_the_longest_names(demo, request):
    printed = subprocess.check_output(
        [sys.executable, *SHELL, "--command", PLAY],
        cwd=request.config.rootpath,
        env=environment(demo.server.data / "demo"),
        text=True,
    )
    screen, *_ = scenes = printed.split()
    gm = demo.guest("Demo GM", PHONE)
    tour = Fitting(gm)
    # The list of campaigns comes last, or the tour would stray into the others.
    tour.claimed.update(map(kind_of, [*scenes, "/"]))
    for address in scenes:
        tour.explore(address)
    tour.explore("/")
    assert not tour.faults, "\n".join(tour.faults)
    assert {"belongings", "family", "recap", "book", "pair_off", "name_heir"} <= tour.inspected

    gm.visit(screen)
    stat_names = gm.page.locator("#grid [data-find] > th").first
    expect(stat_names).to_be_visible()
    assert stat_names.bounding_box()["width"] < PHONE["viewport"]["width"] / 2
