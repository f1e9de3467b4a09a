import pytest

from rulebook.ideals import Bonus
from rulebook.presets import PRESETS
from rulebook.rules import Rules
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind, Sheet, Stat

FIFTH, SIXTH, GURPS = (PRESETS[key] for key in ("fifth", "sixth", "gurps"))
BODY = {"SIZ": 10, "DEX": 10, "STR": 13, "CON": 19}
CHIVALROUS = ("Energetic", "Generous", "Just", "Merciful", "Modest", "Valorous")


def sheet_of(preset, scores):
    return preset.starting_sheet(SeededDice(0)).with_scores(scores)


def famous(virtues):
    return dict.fromkeys(virtues.split(), 16)


@pytest.mark.parametrize(
    ("faith", "virtues", "changes"),
    [
        (
            "Roman Christian",
            "Chaste Forgiving Merciful Modest Temperate",
            {"Hit points": 35, "Unconscious": 9},
        ),
        (
            "British Christian",
            "Chaste Energetic Generous Modest Temperate",
            {"Hit points": 32, "Unconscious": 8, "Damage": "4d6+2"},
        ),
        ("Pagan", "Energetic Generous Honest Lustful Proud", {"Healing rate": 5}),
        ("Wotanic", "Generous Indulgent Proud Reckless Worldly", {"Damage": "5d6"}),
        (
            "Jewish",
            "Chaste Energetic Just Prudent Temperate",
            {"Hit points": 32, "Unconscious": 8, "Healing rate": 4},
        ),
    ],
)
def test_a_faiths_bonus_needs_every_virtue_at_16(faith, virtues, changes):
    sheet = sheet_of(FIFTH, BODY | famous(virtues))
    plain = FIFTH.derived(sheet)
    assert Rules.of(FIFTH).derived(sheet, faith) == plain | changes
    for virtue in virtues.split():
        assert Rules.of(FIFTH).derived(sheet.with_score(virtue, 15), faith) == plain


def test_chivalry_at_80_gives_three_armour():
    sheet = sheet_of(FIFTH, dict.fromkeys(CHIVALROUS, 13) | {"Valorous": 14})
    (chivalry,) = FIFTH.ideals.progress(sheet, "")
    assert (chivalry.title, chivalry.short, chivalry.reached) == ("Chivalrous", 1, False)
    assert Rules.of(FIFTH).armour(sheet, "", worn=10) == 10
    assert Rules.of(FIFTH).armour(sheet.with_score("Just", 14), "", worn=10) == 13


def test_sixth_edition_chivalry_needs_its_passions_too():
    sheet = sheet_of(SIXTH, dict.fromkeys(CHIVALROUS, 16))
    assert SIXTH.ideals.progress(sheet, "")[0].short == 15
    sheet = Sheet([*sheet.stats, Stat(Kind.PASSION, "Chivalry", 15)])
    assert SIXTH.ideals.bonus(sheet, "").armour == 4
    for name, score in {"Station": 9, "Hospitality": 9, "Just": 15}.items():
        assert SIXTH.ideals.bonus(sheet.with_score(name, score), "").armour == 0


@pytest.mark.parametrize(
    ("faith", "virtues", "bonus"),
    [
        ("Christian", "Chaste Forgiving Merciful Modest Temperate", Bonus(hit_points=4)),
        ("Pagan", "Energetic Generous Honest Lustful Proud", Bonus(damage=2, healing_rate=2)),
    ],
)
def test_sixth_edition_faiths_need_devotion_and_religion(faith, virtues, bonus):
    sheet = sheet_of(SIXTH, famous(f"{virtues} Spiritual Devotion") | {"Religion": 10})
    assert SIXTH.ideals.bonus(sheet, faith) == bonus
    for name in ("Spiritual", "Devotion", "Religion"):
        assert SIXTH.ideals.bonus(sheet.moved({name: -1}), faith) == Bonus()


def test_both_ideals_add_up():
    sheet = sheet_of(FIFTH, famous("Chaste Energetic Generous Modest Temperate"))
    assert (
        str(FIFTH.ideals.bonus(sheet, "British Christian")) == "+3 hit points, +2 damage, +3 armour"
    )


def test_gurps_has_virtues_but_no_ideals_to_reach():
    assert "Lustful" in GURPS.ideals.virtues("Pagan")
    assert GURPS.ideals.progress(sheet_of(GURPS, {}), "Pagan") == ()


def test_an_unlisted_faith_and_a_short_sheet_earn_nothing():
    assert FIFTH.ideals.virtues("Mithraic") == ()
    assert FIFTH.ideals.bonus(Rules.of(FIFTH).foe("bandit").sheet, "Pagan") == Bonus()
