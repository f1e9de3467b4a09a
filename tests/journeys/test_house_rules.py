from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.inspection import faults_in


def test_a_gm_changes_a_figure_on_a_phone_while_a_player_reads(venue):
    gm = venue.gm("fifth", PHONE)
    player = venue.player(gm, "Perrin", "Sir Cadoc")
    player.visit(f"{gm.home}rules/?find=heroic")
    gm.visit()
    gm.tap("Settings")
    gm.tap("House rules")
    gm.fill({"Find a figure": "heroic"})
    gm.tap("Find")

    gm.use("A heroic death", {"A heroic death": 2500}, "Save")
    for person in (gm, player):
        person.sees("2,500", "By the book: 1,000", within=person.page.locator(".differs"))
    assert faults_in(gm.page, "html") == []

    gm.use("A heroic death", {}, "Reset to the book")
    expect(player.page.locator(".differs")).to_have_count(0)
    player.sees("Everything is by the book.")
