"""A year of play, from the server's first start to the spring after."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.venue import OWNERS_LINK, PASSWORD
from tests.thorough import mostly_thorough

MARKS_AND_CHIPS = {"Checks": "Marks: / X ✳ become Glory", "Chips": True}
# The dice for a failure at 13, a critical at 15 and a fumble at 12.
DICE = {
    "classic": ([14], [15], [20]),
    "roll-high": ([7], [20], [1]),
    "3d6": ([6, 5, 3], [1, 2, 2], [6, 6, 5]),
}


def sign_up(person, link, button):
    person.visit(link)
    person.fill({"Name": person.name, "Password": PASSWORD, "Password again": PASSWORD})
    person.tap(button)


def outcome_of(style, level, faces):
    """By the tables in the rules, for a level from 7 to 14."""
    total = sum(faces)
    critical, fumble, success = {
        "classic": (total == level, total == 20, total < level),
        "roll-high": (total == 20, total == 1, total + level > 20),
        "3d6": (total <= 4, total >= 17, total <= level),
    }[style]
    return "Critical" if critical else "Fumble" if fumble else "Success" if success else "Failure"


@pytest.mark.parametrize("style", mostly_thorough(DICE))
def test_a_year_from_the_first_start_to_the_next_spring(new_venue, style):
    gm, player = new_venue.person("Gwen"), new_venue.person("Perrin", PHONE)
    failure, critical, fumble = DICE[style]

    sign_up(gm, new_venue.server.link(OWNERS_LINK), "Create the account")
    rules = "GURPS Pendragon" if style == "3d6" else "Pendragon 5th edition"
    gm.fill({"Name": "The Ford", rules: True})
    gm.tap("Start the campaign")
    if style != "3d6":
        gm.tap("Settings")
        gm.fill(MARKS_AND_CHIPS)
        gm.tap("Save settings")
    gm.tap("Invite your players")
    sign_up(player, gm.page.get_by_label("Invitation link").input_value(), "Join")

    player.use("Make your knight", {"Name": "Sir Cadoc", "Glory": 1900}, "Make the knight")
    player.edit({"Lance": 13, "Sword": 15, "Honest": 12, "Hate (Saxons)": 10})
    player.sees("Glory 1,900", "5 chips", "Age 21")
    sheet = player.page.url
    if style == "roll-high":
        player.tap("switch to roll-high")
    gm.tap("Screen")
    gm.use("New adventure", {"Title": "The Miller’s Bell"}, "Open the adventure")

    player.use_own_dice()
    player.roll("Lance", *failure)
    player.sees("Lance 13", "Failure", "mark /", "own dice", within=player.answer)
    before = player.taps
    player.buy("Critical", "Honor")
    assert player.taps - before == 2
    player.sees("For 3 chips, through Honor", "Honor: mark X", within=player.answer)
    player.roll("Sword", *critical)
    player.roll("Honest", *fumble)
    player.has("Lance", 13, "/")
    player.has("Honor", 15, "X")
    player.has("Sword", 15, "X")
    player.has("Honest", 12, "✳")
    player.sees("2 chips", within=player.page.locator("#knight"))

    gm.tap("The Miller’s Bell")
    expect(gm.cards).to_contain_text(["Fumble", "Critical", "For 3 chips, through Honor"])
    marks = 13 + 2 * 15 + 2 * 15 + 2 * 12
    gm.sees(f"Worth {marks} Glory so far")
    awards = {"Glory for each knight": 100, "Instead, for Sir Cadoc": 50}
    gm.use("Close the adventure", awards, "Close the adventure")
    player.sees("Glory 1,950")

    gm.tap("Winter")
    gm.tap("Open winter")
    gm.tap("Finish for everyone")
    glory = f"{1950 + marks:,}"
    gm.sees(f"Glory 1,950 → {glory}", "Age 21 → 22", "Glory Level 2 brings 2 chips")
    gm.tap("Close winter")
    gm.sees("486 has begun")

    def the_sheet_shows_the_new_year():
        player.sees(
            f"Glory {glory}", "4 chips", "Age 22", "486", within=player.page.locator("#knight")
        )
        for stat, score in {
            "Lance": 13,
            # On the d20, the GM's finishing puts the training and the bonus point into it.
            "Sword": 15 if style == "3d6" else 17,
            "Honor": 15,
            "Honest": 11,
            "Deceitful": 9,
        }.items():
            player.has(stat, score)

    the_sheet_shows_the_new_year()
    new_venue.restart()
    player.visit(sheet)
    the_sheet_shows_the_new_year()

    expect(player.stat("Lance")).to_have_accessible_name(re.compile("^Roll Lance 13"))
    before = player.taps
    player.roll("Lance")
    assert player.taps - before == 1
    faces = [int(face) for face in player.answer.locator(".die").all_text_contents()]
    assert len(faces) == len(failure)
    expect(player.answer.locator(".result strong")).to_have_text(outcome_of(style, 13, faces))


def test_a_ticked_skill_gains_a_point_if_winters_die_beats_it(venue):
    gm = venue.gm("fifth")
    player = venue.player(gm, "Perrin", "Sir Cadoc")
    player.visit()
    player.use_own_dice()
    player.roll("Sword", 10)
    player.roll("Lance", 9)
    player.has("Sword", 10, "✓")
    player.has("Lance", 10)

    gm.visit(f"{gm.home}winter/485/")
    gm.tap("Open winter")
    player.tap("Play the winter")
    player.tap("Roll all")
    checks = player.page.get_by_role("region", name="Checks")
    face = int(re.search(r"1d20: (\d+)", checks.inner_text())[1])
    player.tap("No training")
    gm.tap("Close winter")

    player.visit()
    player.sees("Age 22")
    player.has("Sword", 11 if face > 10 else 10)
    player.has("Lance", 10)
