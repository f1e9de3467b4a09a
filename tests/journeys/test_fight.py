"""Two knights meet three bandits, and one of them takes weeks to get over it."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.inspection import faults_in
from tests.journeys.person import DOUBLE_TAP_SECONDS
from tests.thorough import mostly_thorough

ELEN, CADOC = 0, 1
MOST_ROUNDS = 30


@dataclass(frozen=True)
class Tale:
    full: int
    miss: tuple
    blows: tuple
    """Each later roll of the round that fells Sir Cadoc, with what its dice show."""
    told: str
    ruled: int | None
    """What the GM makes the wound. GURPS Pendragon has no major wounds, so it takes all he has."""
    left: int
    aid: tuple
    aid_dice: tuple
    aided: int
    weeks: int


EIGHT_DICE = "8d6 for damage", 3, 3, 3, 3, 3, 3, 4, 4
MAJOR = "16 reaches Major wound 15"
TALES = {
    "fifth": Tale(
        27,
        (15,),
        (("Axe", 9), EIGHT_DICE, ("1d20", 12), ("1d6", 6)),
        MAJOR,
        None,
        11,
        (4,),
        (2,),
        13,
        5,
    ),
    "sixth": Tale(
        27, (15,), (("Hafted", 9), EIGHT_DICE, ("1d6", 6)), MAJOR, None, 11, (4,), (), 14, 5
    ),
    "gurps": Tale(
        12,
        (5, 5, 5),
        (("Axe", 1, 1, 1), ("1d6+2", 6)),
        "8 − 4 armour = 4",
        12,
        0,
        (2, 2, 2),
        (2,),
        2,
        4,
    ),
}


def bout(person, place):
    return person.page.locator(f"#fighter-{place}")


def tap_in(person, place, control):
    # The same button twice in quick succession would be taken for one double tap.
    person.page.wait_for_timeout(DOUBLE_TAP_SECONDS * 1000)
    person.tap(control, bout(person, place))


def play_a_round(gm, player, place, number):
    before = gm.taps + player.taps
    tap_in(player, place, "Strike")
    for person in player, gm:
        person.sees(f"Round {number}:", "Waiting for the GM", within=bout(person, place))
    gm.tap("Apply", bout(gm, place))
    for person in gm, player:
        person.sees(f"Round {number} is applied", within=bout(person, place))
    assert gm.taps + player.taps - before == 2


def sit_down(venue, preset):
    """Dame Elen can neither lose nor be hurt, so that her rounds can be left to real chance."""
    gm = venue.gm(preset)
    cadoc = venue.player(gm, "Perrin", "Sir Cadoc", PHONE)
    elen = venue.player(gm, "Isaura", "Dame Elen")
    for person in gm, cadoc, elen:
        person.visit()
    elen.edit({"Sword": 80})
    elen.post(f"{elen.home}belongings/armour/", name="A charm", protection=90, in_use="on")
    return gm, cadoc, elen


@pytest.mark.parametrize("preset", mostly_thorough(TALES))
def test_two_knights_against_three_foes(venue, preset):
    (gm, cadoc, elen), tale = sit_down(venue, preset), TALES[preset]

    gm.use("Fight", {"Foes": "Bandit", "How many": 3}, "Begin the fight")
    assert gm.taps == 4
    gm.sees("Faces Bandit 1 and Bandit 3", within=bout(gm, ELEN))
    gm.sees("HP", "Armour", within=gm.page.locator(".foes"))
    elen.tap(elen.page.locator("#fight-title a"))
    elen.sees("Bandit 2", within=elen.page.locator(".foes"))
    expect(elen.page.locator(".foes")).not_to_contain_text("HP")

    # From the sheet, on a phone. Whatever the dice did, undoing the round takes it back.
    play_a_round(gm, cadoc, CADOC, 1)
    gm.use("Undo", {}, "Undo", bout(gm, CADOC))
    expect(bout(cadoc, CADOC).locator(".line")).to_have_count(0)
    cadoc.sees(f"HP {tale.full} ", "faces Bandit 2")

    # Played again with the GM's real dice, it goes badly.
    gm.use_own_dice()
    tap_in(gm, CADOC, "Strike")
    gm.show_dice(*tale.miss)
    for roll, *faces in tale.blows:
        gm.tap(f"Roll {roll}", bout(gm, CADOC))
        gm.show_dice(*faces)
    gm.use_own_dice(own=False)
    cadoc.sees("Bandit 2 hits Sir Cadoc", tale.told, "Waiting for the GM")
    if tale.ruled:
        change = {"Sir Cadoc’s wound (Bandit 2’s axe)": tale.ruled}
        gm.use("Change", change, "Apply with these changes", bout(gm, CADOC))
    else:
        gm.tap("Apply", bout(gm, CADOC))
    cadoc.sees(f"HP {tale.left}/{tale.full}", "falls unconscious", "Out of the fight")

    # From the fight's page, Dame Elen beats her own foes and then his.
    for number in range(1, MOST_ROUNDS):
        play_a_round(gm, elen, ELEN, number)
        if elen.page.locator(".foes > .fallen").count() == 3:
            break
    expect(gm.page.locator(".foes > .fallen")).to_have_count(3)

    elen.use_own_dice()
    elen.use("First Aid", {}, "Dame Elen", bout(elen, CADOC))
    elen.show_dice(*tale.aid)
    if tale.aid_dice:
        elen.tap("Accept the success")
        elen.show_dice(*tale.aid_dice)
    cadoc.sees(f"HP {tale.aided}/{tale.full}", "had First Aid")

    before = gm.taps
    gm.use("End", {}, "End the fight")
    assert gm.taps - before == 2
    elen.sees("Over", within=elen.page.locator("h1"))
    card = cadoc.card("Fight: Bandit")
    cadoc.sees("Beaten: Bandit 1, Bandit 2, Bandit 3. Fallen: Sir Cadoc.", within=card)
    assert ("Glory: Dame Elen 25, Sir Cadoc 5" in card.inner_text()) == (preset != "gurps")
    expect(cadoc.cards.filter(has_text="Round 1:", visible=True)).to_have_count(0)
    cadoc.tap("Round by round", card)
    cadoc.sees("Undone", tale.told, within=cadoc.panel)

    leech = {"Or a leech’s skill": 25} if tale.told == MAJOR else {}
    before = gm.taps
    gm.use("Rest", {"Weeks": tale.weeks, **leech}, "Pass the weeks")
    assert gm.taps - before == 3 + len(leech)
    cadoc.sees(f"HP {tale.full} ")
    expect(cadoc.page.locator(".wounds")).to_have_count(0)


def test_a_fights_pages_can_be_used_by_anyone(venue):
    gm, cadoc, _ = sit_down(venue, "gurps")
    gm.use("Fight", {"Foes": "Veteran knight", "How many": 3}, "Begin the fight")
    gm.post(f"{cadoc.home}wounds/new/", points=1, cause="A thorn")
    cadoc.tap("Strike", bout(cadoc, CADOC))
    for person in cadoc, gm:
        person.sees("Waiting for the GM", "A thorn")
    faults = faults_in(cadoc.page)
    gm.tap("Change")
    gm.tap("Pair off")
    cadoc.tap(cadoc.page.locator("#fight-title a"))
    cadoc.tap("Stance")
    assert faults + faults_in(gm.page) + faults_in(cadoc.page) == []
