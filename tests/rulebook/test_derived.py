from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.sheet import Sheet
from tests.rulebook.table import sheet_of


def derived(preset, **scores):
    return preset.derived(sheet_of(preset, **scores))


def test_fifth_edition_derives_seven_values():
    assert derived(FIFTH, SIZ=10, DEX=10, STR=13, CON=19) == {
        "Hit points": 29,
        "Damage": "4d6",
        "Healing rate": 3,
        "Move": 2,
        "Unconscious": 7,
        "Knockdown": 10,
        "Major wound": 19,
    }


def test_sixth_edition_differs_in_healing_rate_and_move():
    scores = {"SIZ": 10, "DEX": 10, "STR": 13, "CON": 19}
    assert derived(SIXTH, **scores) == derived(FIFTH, **scores) | {"Healing rate": 4, "Move": 17}


def test_halves_round_up():
    assert derived(FIFTH, SIZ=16, CON=18)["Unconscious"] == 9
    assert derived(FIFTH, SIZ=14, STR=13)["Damage"] == "5d6"
    assert derived(FIFTH, STR=12, CON=13)["Healing rate"] == 3
    assert derived(FIFTH, STR=12, DEX=13)["Move"] == 3
    assert derived(SIXTH, STR=12, DEX=13)["Move"] == 18


def test_less_than_a_half_rounds_down():
    assert derived(FIFTH, SIZ=14, STR=12)["Damage"] == "4d6"
    assert derived(SIXTH, CON=12)["Healing rate"] == 2


def test_gurps_pendragon_rounds_down():
    values = derived(GURPS, ST=14, DX=14, HT=13, Shield=13)
    assert values == {"Hit points": 14, "Damage": "2d+1", "Dodge": 7, "Block": 11}


def test_sword_damage_gains_1_a_point_of_strength_and_4_become_a_die():
    damage = [derived(GURPS, ST=strength)["Damage"] for strength in range(7, 19)]
    assert " ".join(damage) == "1d−2 1d−1 1d 1d+1 1d+2 1d+3 2d 2d+1 2d+2 2d+3 3d 3d+1"


def test_a_knight_without_the_shield_skill_blocks_at_5():
    sheet = Sheet(stat for stat in sheet_of(GURPS).stats if stat.name != "Shield")
    assert GURPS.derived(sheet)["Block"] == 5
