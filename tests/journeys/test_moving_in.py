"""A player pastes in a knight on a phone, plays her, and takes her out again as text."""

from tests.browser import PHONE
from tests.importers.sheets import BLOCK
from tests.journeys.inspection import faults_in


def test_a_pasted_knight_is_corrected_rolled_for_and_imported_again(venue):
    player = venue.player(venue.gm("fifth"), "Isaura", "Dame Elen", PHONE)
    player.may_be_refused()
    player.visit()
    player.tap("People")
    player.tap("Import a sheet")
    player.fill({"Paste a sheet": BLOCK})
    player.tap("Preview")
    player.sees("Modest (sometimes)", "Could it be Sword?")
    player.fill({"What is Broadsword?": "It is Axe", "SIZ": 12})
    player.tap("Import")
    player.sees("Say which is right")
    player.fill({"Hunting 11": True})
    player.tap("Import")
    player.has("Axe", 12)
    player.use_own_dice()
    player.roll("Sword", 19)
    player.sees("Critical", within=player.answer)

    player.tap("Text")
    text = player.page.get_by_label("The sheet as text").input_value()
    assert "\nSIZ 12\n" in text
    player.tap("Import over this sheet")
    player.fill({"Paste a sheet": text.replace("Hunting 11", "Hunting 13")})
    player.tap("Preview")
    player.sees("1 difference", "Hunting (was 11)")
    assert faults_in(player.page) == []
    player.tap("Apply the differences")
    player.has("Hunting", 13)
    player.has("Sword", 19, "✓")
