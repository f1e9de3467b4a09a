"""Every page and panel in the URL configuration, for those who can reach it."""

import json
import re
from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest
from PIL import Image

from tests.browser import LAPTOP, PHONE
from tests.campaign.routes import ANYONE, SERVERS_OWNER
from tests.journeys.tour import Tour
from tests.journeys.venue import OWNERS_LINK
from tests.thorough import mostly_thorough

# The GM reaches every page and a phone is the tightest fit, so two readers see nearly all of it.
READERS = {
    "GM, phone": ("Demo GM", "gm", PHONE, "dark"),
    "player, laptop": ("Demo player", "player", LAPTOP, "light"),
}
GURPS, FIFTH = "/c/1/", "/c/2/"


def knight_of(player, campaign):
    sheet = player.context.request.get(f"{campaign}people/mine/").url
    return re.search(r"/people/(\d+)/", sheet)[1]


@pytest.fixture(scope="module")
def scenes(_shared_demo):
    """The addresses that the first link of each kind doesn't lead to, such as a fight's."""
    with _shared_demo as demo:
        gm, player = demo.guest("Demo GM"), demo.guest("Demo player")
        knight = knight_of(player, GURPS)
        gm.post(f"{GURPS}invitations/", role="player")
        fight = gm.post(f"{GURPS}fights/new/", template="bandit", knights=knight).url
        player.post(f"{fight}0/strike/", way="strike")
        draft = player.post(f"{FIFTH}drafts/new/").url

        knight = knight_of(player, FIFTH)
        screen = gm.context.request.get(FIFTH).text()
        gm.post(re.search(rf"{FIFTH}adventures/\d+/close/", screen)[0])
        winter = re.search(rf"{FIFTH}winter/\d+/", screen)[0]
        gm.post(f"{winter}open/")
        player.post(f"{winter}{knight}/roll/")
        sheet, own_winter = f"{FIFTH}people/{knight}/", f"{winter}{knight}/"
        player.visit(f"{sheet}family/")
        kin = player.page.locator('.tree a[href$="/family/"]:not(.focus, .dead)').last
        looking_back = f"{GURPS}chronicle/486/", f"{GURPS}search/?q=ford"
        return [fight, draft, sheet, winter, own_winter, kin.get_attribute("href"), *looking_back]


@pytest.mark.parametrize("who", mostly_thorough(READERS))
def test_every_page_and_panel_is_accessible_and_fits(demo, scenes, who):
    label, role, size, scheme = READERS[who]
    reader = demo.guest(label, size, color_scheme=scheme)
    tour, start = Tour(reader), reader.page.url
    tour.explore()
    for address in scenes:
        tour.explore(address)

    reader.visit(start)
    reader.use_own_dice()
    reader.tap("Roll Sword")
    tour.inspect(".panel")
    reader.show_dice(6, 6, 5)
    tour.look_at()
    assert not tour.faults, "\n".join(tour.faults)
    missed = tour.missed(lambda admitted: role in admitted and admitted != ANYONE)
    assert not missed, f"Link to these, or add a scene that does: {', '.join(missed)}"


def test_the_ways_in_and_the_owners_pages_are_accessible_and_fit(new_venue):
    stranger = Tour(new_venue.person("A stranger", PHONE))
    stranger.look_at(new_venue.server.link(OWNERS_LINK))
    gm = new_venue.gm("sixth")
    gm.page.emulate_media(color_scheme="dark")
    owner = Tour(gm)
    owner.look_at(gm.home)
    owner.look_at("/accounts/")
    assert owner.missed(lambda admitted: admitted == SERVERS_OWNER) == []

    invitation = gm.post(f"{gm.home}invitations/", role="player")
    reset = gm.post("/accounts/1/reset/")
    for page in invitation, reset:
        stranger.look_at(re.search(r'value="\S+(/(join|reset)/[\w-]+/)"', page.text())[1])
    stranger.look_at("/")
    stranger.person.may_be_refused(404)
    stranger.person.visit("/nowhere/")
    stranger.inspect()
    assert stranger.faults + owner.faults == []
    assert stranger.missed(lambda admitted: admitted == ANYONE) == []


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
