import pytest

from rulebook.dice import Dice
from rulebook.gear import KNIGHTS_KIT
from rulebook.presets import FIFTH, GURPS, PRESETS, SIXTH
from tests.rulebook.table import sheet_of


@pytest.mark.parametrize("preset", [FIFTH, SIXTH], ids=["fifth", "sixth"])
def test_d20_armour_and_horses(preset):
    gear = preset.gear
    assert list(gear.armour.values()) == [4, 10, 12, 14, 16]
    assert (gear.armour["Mail"], gear.shield) == (10, 6)
    horses = ("Charger", "Courser", "Rouncy")
    charges = [str(gear.damage("Lance", "3d6", gear.horses[horse])) for horse in horses]
    assert charges == ["6d6", "5d6", "4d6"]


@pytest.mark.parametrize(
    ("preset", "weapon", "wielder", "damage"),
    [
        (FIFTH, "Sword", "4d6", Dice(4)),
        (FIFTH, "Dagger", "4d6+2", Dice(3, 6, 2)),
        (FIFTH, "Dagger", "1d6", Dice(1)),
        (FIFTH, "Sword", "0d6", None),
        (FIFTH, "Lance", "4d6", None),
        (FIFTH, "Frying pan", "4d6", None),
        (SIXTH, "Great axe", "5d6", Dice(6)),
        (GURPS, "Sword", "2d", Dice(2)),
        (GURPS, "Dagger", "1d+1", Dice(1, 6, -2)),
        (GURPS, "Axe", "1d−1", Dice(1)),
        (GURPS, "Mace", "2d+1", Dice(2, 6, 3)),
        (GURPS, "Great axe", "2d", Dice(2, 6, 2)),
        (GURPS, "Spear", "2d", None),
    ],
)
def test_weapon_damage(preset, weapon, wielder, damage):
    assert preset.gear.damage(weapon, wielder) == damage


def test_a_gurps_lance_from_a_charger():
    assert GURPS.gear.damage("Lance", "1d+1", GURPS.gear.horses["Charger"]) == Dice(2, 6, 3)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_knight_has_a_skill_for_every_weapon_and_a_kit_that_the_preset_knows(preset):
    gear, sheet = preset.gear, sheet_of(preset)
    assert all(weapon.skill in sheet for weapon in gear.weapons.values())
    assert gear.weapons.keys() >= set(KNIGHTS_KIT.weapons)
    assert gear.horses.keys() >= set(KNIGHTS_KIT.horses)
    assert KNIGHTS_KIT.armour in gear.armour
