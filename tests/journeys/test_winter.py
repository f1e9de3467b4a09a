"""Three players and a GM go through two winters at once."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.inspection import faults_in

MOST_TAPS = 5
KNIGHTS = {"Perrin": "Sir Cadoc", "Isaura": "Dame Elen", "Tam": "Sir Idwal"}


def each_does(players, *taps):
    """In step with one another, so that every page is redrawn under its player's finger."""
    for tap in taps:
        for player in players:
            player.tap(player.page.locator("summary", has_text=tap) if tap == "Passions" else tap)


def stable(player):
    return player.page.get_by_role("region", name="Stable").inner_text()


def on_board(gm, knight):
    return gm.page.get_by_role("region", name=knight)


@pytest.mark.parametrize("preset", ["fifth", "sixth", "gurps"])
def test_two_winters_with_a_restart_and_a_reopening(venue, preset):
    gm = venue.gm(preset)
    players = [venue.player(gm, name, knight, PHONE) for name, knight in KNIGHTS.items()]
    perrin, isaura, tam = players
    trains = preset != "gurps"
    training = ("Passions", "Honor 15 → 16") if trains else ()
    for player in players:
        player.visit()
    gm.visit(f"{gm.home}winter/485/")
    gm.use("Enter", {"Sir Cadoc": "sword, courtesy"}, "Enter them")
    gm.tap("Open winter")

    each_does(players, "Play the winter", "Roll all")
    gm.sees("Training: choosing" if trains else "Looking it over", within=on_board(gm, "Sir Idwal"))
    rolled = [stable(player) for player in players]
    assert all("1d20" in each for each in rolled)
    venue.restart()
    for person in (*players, gm):
        person.page.reload()
    assert [stable(player) for player in players] == rolled
    each_does(players, *training, "Ready")
    assert [player.taps for player in players] == [MOST_TAPS if trains else 3] * 3

    for knight in KNIGHTS.values():
        gm.sees("Ready", "Age 21 → 22", within=on_board(gm, knight))
    gm.tap("Close winter")
    perrin.sees("486 has begun")
    assert stable(perrin) == rolled[0]
    gm.tap("Reopen")
    tam.sees("Ready.")
    assert stable(tam) == rolled[2]
    if trains:
        tam.tap("Change This year’s training: Honor 15 → 16")
        tam.tap("No training", tam.panel)
        expect(on_board(gm, "Sir Idwal")).not_to_contain_text("Honor")
    gm.tap("Close winter")
    each_does(players, "Sheet")
    for player, honor in zip(players, [16, 16, 15] if trains else [15] * 3, strict=True):
        player.sees("Age 22")
        player.has("Honor", honor)

    # The second winter: Perrin as before, Isaura with her own dice, and Tam away.
    for person in (gm, perrin, isaura):
        person.taps = 0
    gm.visit(f"{gm.home}winter/486/")
    gm.tap("Open winter")
    each_does([perrin, isaura], "Play the winter")
    gm.tap("Finish for Sir Idwal")
    isaura.use_own_dice()
    if isaura.control("Enter 1d20").count():
        isaura.tap("Enter 1d20")
        isaura.show_dice(20)
        isaura.sees("is sound", "1d20: 20")
    # Last winter may have left him no horse to roll for.
    each_does([perrin], *["Roll all"] * perrin.control("Roll all").count())
    each_does([perrin], *(("Passions", "Honor 16 → 17") if trains else ()), "Ready")
    assert perrin.taps <= MOST_TAPS
    gm.sees("Ready", within=on_board(gm, "Sir Cadoc"))
    if gm.control("Finish for Dame Elen").count():
        gm.tap("Finish for Dame Elen")
    gm.tap("Close winter")
    gm.sees("487 has begun")
    tam.sees("Age 23")
    perrin.sees("487 has begun")
    perrin.tap("485")
    assert stable(perrin) == rolled[0]


def test_the_pages_are_accessible_and_work_without_javascript(venue):
    gm = venue.gm("fifth")
    player = venue.player(gm, "Perrin", "Sir Cadoc", PHONE)
    gm.post(f"{gm.home}winter/485/open/")
    plain = venue.person("Perrin", PHONE, java_script_enabled=False)
    plain.visit(player.home)
    for name in ("Play the winter", "Roll all"):
        plain.control(name).click()
    plain.sees("This year’s training")

    for person, address in (
        (player, plain.page.url),
        (gm, plain.page.url),
        (gm, f"{gm.home}winter/485/"),
    ):
        person.visit(address)
        assert faults_in(person.page) == []
    for name in ("No training", "Ready"):
        plain.control(name).click()
    plain.sees("Ready.")
