"""Looking back over a campaign that has been played, and bringing a knight into it."""

from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.inspection import faults_in

SIR_BRYN = """Sir Bryn of the Marsh
Glory 1,200
ST 13, DX 12, IQ 10, HT 12
Skills: Sword 16, Lance 11, Awareness 9
"""


def test_finding_a_chip_spend_reading_the_recap_and_pasting_in_a_knight(venue):
    gm = venue.gm("gurps")
    player = venue.player(gm, "Perrin", "Sir Cadoc", PHONE)
    venue.player(gm, "Isaura", "Dame Elen")
    gm.visit()
    gm.use("New adventure", {"Title": "The Miller’s Bell"}, "Open the adventure")
    player.visit()
    player.edit({"Lance": 13, "Sword": 12, "Honor": 14})
    player.use_own_dice()
    player.roll("Lance", 6, 5, 3)
    player.buy("Critical", "Honor")
    player.use("Tell how it went", {"Note": "Unhorsed the Red Knight"}, "Add", player.answer)
    for _ in range(25):
        player.post(f"{player.home}roll/", stat="Sword", faces="3 3 3")

    gm.tap("Log")
    expect(gm.cards.filter(has_text="Lance 13")).to_have_count(0)
    gm.fill({"Knight": "Sir Cadoc", "Kind": "Chips", "Outcome": "Critical", "Words": "unhorse"})
    gm.tap("Filter")
    expect(gm.cards).to_have_count(1)
    gm.sees("Lance 13", "For 3 chips, through Honor", "Unhorsed the Red Knight", within=gm.cards)
    with gm.page.expect_download() as saving:
        gm.tap("CSV")
    assert "spends 3 chips through Honor" in saving.value.path().read_text(encoding="utf-8-sig")

    player.tap(player.page.get_by_role("link", name="2 chips"))
    player.sees("For 3 chips, through Honor", within=player.cards.first)

    gm.tap("Clear")
    gm.tap("The Miller’s Bell")
    gm.tap("Recap")
    # Lance 13 and Sword 12 count once, and Honor 14 twice.
    gm.sees("26 rolls", "Worth 53 Glory", "53 to 106", "Hardly rolled: Dame Elen")
    gm.sees("turned a failure at Lance into a critical", "Unhorsed the Red Knight")
    assert faults_in(gm.page) == []
    gm.tap("Are my dice cursed?")
    gm.sees("Real dice, typed in", "Lopsided. The 3 came up 76 times")
    assert faults_in(gm.page) == []

    gm.tap("People")
    gm.tap("Import a sheet")
    gm.fill({"Paste a sheet": SIR_BRYN})
    gm.tap("Preview")
    gm.tap("Import")
    gm.has("Sword", 16)
    gm.use_own_dice()
    gm.roll("Sword", 1, 2, 3)
    gm.sees("Sir Bryn of the Marsh", "Sword 16", "Critical", within=gm.answer)
    gm.tap("Sword so far", gm.answer)
    expect(gm.cards).to_have_count(1)
    gm.sees("Sir Bryn of the Marsh", "Critical", within=gm.cards)


def test_only_what_matches_joins_a_filtered_log(venue):
    gm = venue.gm("gurps")
    player = venue.player(gm, "Perrin", "Sir Cadoc")
    gm.visit(f"{gm.home}log/?outcome=fumble")
    gm.sees("Nothing matches")
    gm.fill({"Words": "half typed"})
    for stat, faces in [
        ("Lance", "3 3 3"),
        ("Sword", "6 6 6"),
        ("Lance", "3 3 3"),
        ("DX", "6 6 6"),
    ]:
        player.post(f"{player.home}roll/", stat=stat, faces=faces)
    gm.sees("DX", within=gm.cards.first)
    expect(gm.cards).to_have_count(2)
    gm.sees("Sword", "Fumble", within=gm.cards.last)
    expect(gm.page.get_by_label("Words")).to_have_value("half typed")
