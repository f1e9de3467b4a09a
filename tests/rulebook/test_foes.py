import pytest

from rulebook import Refusal
from rulebook.presets import PRESETS
from rulebook.rules import Rules
from rulebook.sheet import Kind

pytestmark = pytest.mark.parametrize("rules", [Rules.of(p) for p in PRESETS.values()], ids=PRESETS)

KEYS = ["bandit", "saxon-raider", "young-knight", "veteran", "lady", "priest"]


def test_every_preset_has_the_six_templates(rules):
    assert list(rules.preset.foes) == KEYS


def test_a_block_is_short_but_enough_to_play(rules):
    for foe in map(rules.foe, KEYS):
        assert len(foe.sheet.stats) <= 15
        assert all(3 <= foe.sheet.score(stat.name) <= 20 for stat in foe.sheet.stats)
        assert foe.sheet.of_kind(Kind.TRAIT)
        assert rules.derived(foe.sheet)["Hit points"] > 0


def test_every_weapon_comes_with_its_skill_and_its_damage(rules):
    gear = rules.preset.gear
    for foe in map(rules.foe, KEYS):
        kit = foe.role.kit
        horse = gear.horses[kit.horses[0]] if kit.horses else None
        for weapon in kit.weapons:
            assert gear.weapons[weapon].skill in foe.sheet
            assert gear.damage(weapon, rules.derived(foe.sheet)["Damage"], horse)


def test_a_veteran_outfights_a_young_knight(rules):
    veteran, youth, bandit = map(rules.foe, ("veteran", "young-knight", "bandit"))
    assert veteran.sheet.score("Sword") > youth.sheet.score("Sword")
    best, middling, least = (
        rules.preset.gear.armour[foe.role.kit.armour] for foe in (veteran, youth, bandit)
    )
    assert best > middling > least


def test_a_trait_brings_its_opposite(rules):
    sheet = rules.foe("bandit").sheet
    assert sheet.score("Valorous") + sheet.score("Cowardly") == 20


def test_an_unknown_template_is_refused(rules):
    with pytest.raises(Refusal, match="dragon"):
        rules.foe("dragon")
