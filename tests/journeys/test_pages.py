"""Every kind of page and panel that links lead to in the demo, for those who can reach it."""

import json
import re
from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest
from PIL import Image

from tests.browser import LAPTOP, PHONE
from tests.journeys.inspection import faults_in

_LINKS = """links => links
  .filter((link) => link.checkVisibility() && link.origin === location.origin)
  .filter((link) => !link.hasAttribute("download"))
  .map((link) => [link.pathname, link.getAttribute("hx-get")])"""

# The GM reaches every page and a phone is the tightest fit, so two readers see nearly all of it.
READERS = {
    "GM, phone": ("Demo GM", PHONE, "dark"),
    "player, laptop": ("Demo player", LAPTOP, "light"),
}
FOR_EVERYONE = {"log/", "seats/", "people/N/", "people/N/edit/", "people/N/odds/", "dice/"}
FOR_EVERYONE |= {
    f"people/N/{leaf}/"
    for leaf in ("belongings", "family", "family/marry", "glory", "notes", "arms", "print")
}
FOR_GMS = {"settings/", "contest/", "log/N/undo/", "adventures/N/close/", "seats/N/"}


def kind_of(address):
    return re.sub(r"\d+", "N", re.sub(r"^/c/\d+/", "", urlsplit(address).path))


class Tour:
    """Follows one link of each kind, so that a new page is inspected as soon as it is linked."""

    def __init__(self, person):
        self.person, self.page = person, person.page
        self.seen, self.faults = {kind_of(self.page.url)}, []

    def inspect(self, part="html"):
        self.faults += faults_in(self.page, part)

    def explore(self):
        self.inspect()
        onward = []
        for path, panel in self.page.locator("a[href]").evaluate_all(_LINKS):
            if (kind := kind_of(path)) in self.seen:
                continue
            self.seen.add(kind)
            if panel:
                self.open(self.page.locator(f'a[hx-get="{panel}"]:visible').first)
            else:
                onward.append(path)
        for path in onward:
            self.person.visit(path)
            self.explore()

    def open(self, control):
        self.person.tap(control)
        self.inspect("[data-slot]:not(:empty)")
        self.page.keyboard.press("Escape")


@pytest.mark.parametrize(("label", "size", "scheme"), READERS.values(), ids=READERS)
def test_every_page_and_panel_is_accessible_and_fits(demo, label, size, scheme):
    reader = demo.guest(label, size, color_scheme=scheme)
    tour, start, is_gm = Tour(reader), reader.page.url, label == "Demo GM"
    if is_gm:
        reader.post(f"{start}invitations/", role="player")
    tour.explore()
    assert tour.seen >= FOR_EVERYONE | (FOR_GMS if is_gm else set())

    reader.visit(start)
    reader.use_own_dice()
    reader.tap("Roll Sword")
    tour.inspect(".panel")
    reader.show_dice(6, 6, 5)
    tour.inspect(".answer")
    tour.open(reader.control("Failure for", reader.answer))

    reader.visit("/c/2/")
    reader.tap(reader.page.get_by_role("link", name="Dame Sulwen"))
    reader.use_own_dice()
    reader.roll("Sword")
    tour.inspect()
    tour.open(reader.control("Seek inspiration"))
    assert not tour.faults, "\n".join(tour.faults)


@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "dark"), (PHONE, "light")])
def test_the_ways_in_are_accessible_and_fit(demo, size, scheme):
    gm, stranger = demo.guest("Demo GM"), demo.person("A stranger", size, color_scheme=scheme)
    gm.tap("Players")
    gm.tap("Invite spectators")
    stranger.may_be_refused(404)
    for address in gm.page.get_by_label("Invitation link").first.input_value(), "/", "/nowhere/":
        stranger.visit(address)
        assert faults_in(stranger.page) == []


def test_a_phone_can_add_it_to_its_home_screen(demo):
    page = demo.guest("Demo player", PHONE).page
    chromium = page.context.new_cdp_session(page)
    manifest = chromium.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    assert urlsplit(manifest["manifest"]["startUrl"]).path == "/"
    icons = json.loads(manifest["data"])["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    for icon in icons:
        picture = Image.open(
            BytesIO(page.request.get(urljoin(manifest["url"], icon["src"])).body())
        )
        assert f"{picture.width}x{picture.height}" == icon["sizes"]
