"""Three players and a GM go through two winters at once."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.inspection import faults_in
from tests.thorough import mostly_thorough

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


def open_winter(gm, year):
    gm.post(f"{gm.home}winter/{year}/open/")
    gm.visit(f"{gm.home}winter/{year}/")


@pytest.mark.parametrize("preset", mostly_thorough(["fifth", "sixth", "gurps"]))
def test_two_winters_with_a_restart_and_a_reopening(venue, preset):
    gm = venue.gm(preset)
    players = [venue.player(gm, name, knight, PHONE) for name, knight in KNIGHTS.items()]
    perrin, isaura, tam = players
    trains = preset != "gurps"
    training = ("Passions", "Honor 15 → 16") if trains else ()
    open_winter(gm, 485)
    gm.use("Enter", {"Sir Cadoc": "sword, courtesy"}, "Enter them")
    for player in players:
        player.visit()

    each_does(players, "Play the winter", "Roll all")
    gm.sees("Training: choosing" if trains else "Looking it over", within=on_board(gm, "Sir Idwal"))
    rolled = [stable(player) for player in players]
    assert all("1d20" in each for each in rolled)
    venue.restart()
    gm.page.reload()
    # Each tap has the restarted server draw the whole winter again.
    each_does(players, *training, "Ready")
    assert [stable(player) for player in players] == rolled
    assert [player.taps for player in players] == [MOST_TAPS if trains else 3] * 3

    for knight in KNIGHTS.values():
        gm.sees("Ready", "Age 21 → 22", within=on_board(gm, knight))
    gm.tap("Close winter")
    gm.sees("486 has begun")
    gm.tap("Reopen")
    tam.page.reload()
    tam.sees("Ready.")
    assert stable(tam) == rolled[2]
    if trains:
        tam.tap("Change This year’s training: Honor 15 → 16")
        tam.tap("No training", tam.panel)
        expect(on_board(gm, "Sir Idwal")).not_to_contain_text("Honor")
    gm.tap("Close winter")
    tam.sees("486 has begun")
    assert stable(tam) == rolled[2]

    # The second winter: Perrin as before, Isaura with her own dice, and Tam away.
    tam.page.close()
    open_winter(gm, 486)
    perrin.visit()
    perrin.sees("Age 22")
    perrin.has("Honor", 16 if trains else 15)
    perrin.taps = 0
    perrin.tap("Play the winter")
    isaura.visit(isaura.page.url.replace("/485/", "/486/"))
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
    for knight in KNIGHTS.values():
        gm.sees("Age 22 → 23", within=on_board(gm, knight))
    perrin.sees("487 has begun")


def test_the_pages_are_accessible_and_work_without_javascript(venue):
    gm = venue.gm("fifth")
    player = venue.player(gm, "Perrin", "Sir Cadoc", PHONE)
    gm.visit(f"{gm.home}winter/485/")
    gm.tap("Open winter")
    plain = venue.person("Perrin", PHONE, java_script_enabled=False)
    plain.visit(player.home)
    for name in ("Play the winter", "Roll all"):
        plain.control(name).click()
    plain.sees("This year’s training")

    gm.sees("Training: choosing")
    assert faults_in(gm.page) == []
    # The GM's view of a knight's page has all that the player's has, and the overrides too.
    gm.page.set_viewport_size(PHONE["viewport"])
    gm.visit(plain.page.url)
    assert faults_in(gm.page) == []
    for name in ("No training", "Ready"):
        plain.control(name).click()
    plain.sees("Ready.")


def test_a_slow_update_does_not_put_back_what_a_tap_has_changed(venue):
    gm = venue.gm("gurps")
    player = venue.player(gm, "Perrin", "Sir Cadoc", PHONE)
    gm.post(f"{gm.home}winter/485/open/")
    player.visit()
    player.tap("Play the winter")
    updates = []

    def hold(route):
        updates.append((route, route.fetch()))
        player.page.evaluate("count => document.body.dataset.held = count", len(updates))

    player.page.route("**/?since=*", hold)
    gm.post(f"{player.home}check/2/", stat="Sword")
    expect(player.page.locator("body")).to_have_attribute("data-held", "1")
    player.tap("Roll all")
    route, before_the_tap = updates[0]
    route.fulfill(response=before_the_tap)
    # The page asks for the next only once it has dealt with that one.
    expect(player.page.locator("body")).to_have_attribute("data-held", "2")
    expect(player.control("Roll all")).to_have_count(0)
