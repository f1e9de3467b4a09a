from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Annotated

import pytest

from rulebook.creation.chance import random_knight
from rulebook.creation.drafts import Draft, review
from rulebook.dice import D6, D20, Dice
from rulebook.glory import gain_at
from rulebook.house_rules import Figure, Table
from rulebook.house_rules.amending import amend
from rulebook.knights import new_knight
from rulebook.presets import FIFTH, GURPS, PRESETS, SIXTH
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.rulings import rulings_in_force
from tests.rulebook.table import Always
from tests.rulebook.whims import any_house_rules

every_preset = pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)


class Fate(StrEnum):
    DIES = "dies"
    LIVES = "lives"


@dataclass(frozen=True)
class Omen:
    text: Annotated[str, Figure("What happens")]
    glory: Annotated[int, Figure("Glory", -100, 100)] = 0


FATES, NO_OMENS = Table.of(D20, (1, 2, Fate.DIES), (3, 20, Fate.LIVES)), Table(D6)


@dataclass(frozen=True)
class Stable:
    fate: Annotated[Table[Fate], Figure("Survival")] = FATES
    omens: Annotated[Table[Omen], Figure("Omens", may_be_empty=True)] = NO_OMENS


def with_fates(*rows):
    return amend(Stable(), {"fate": {"dice": "d20", "rows": list(rows)}}).preset


def test_a_total_past_either_end_of_a_table_reads_as_that_end():
    fates = [FATES.lookup(total) for total in (-14, 1, 2, 3, 20, 25)]
    assert fates == [Fate.DIES] * 3 + [Fate.LIVES] * 3


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ([5, 20, "lives"], r"Row 2 \(5–20\) leaves a gap: no row covers 3–4"),
        ([2, 20, "lives"], r"Row 2 \(2–20\) overlaps row 1 \(1–2\)"),
        ([3, 19, "lives"], r"Row 2 \(3–19\) leaves a gap: 1d20 goes up to 20"),
        ([20, 3, "lives"], r"Row 2 \(20–3\) ends before it starts"),
        ([3, 20, "flies"], "Row 2: Choose one of these: dies, lives"),
    ],
)
def test_a_faulty_table_is_refused_naming_the_row(second, message):
    with pytest.raises(Refusal, match=message):
        with_fates([1, 2, "dies"], second)


def test_a_table_starts_where_its_dice_do():
    with pytest.raises(Refusal, match=r"Row 1 \(2–20\) leaves a gap: 1d20 starts at 1"):
        with_fates([2, 20, "lives"])


def test_a_changed_table_is_told_by_the_rows_that_differ():
    sort = amend(Stable(), {}).clauses["fate"].sort
    harder = with_fates([1, 2, "dies"], [3, 3, "dies"], [4, 20, "lives"]).fate
    assert sort.words(harder, unlike=FATES) == "1d20, 3 rows (3 → dies; 4–20 → lives)"


def test_only_a_table_marked_for_it_can_be_empty():
    assert not amend(Stable(), {"omens": {"dice": "d20", "rows": []}}).preset.omens
    with pytest.raises(Refusal, match="at least one row"):
        with_fates()


def test_a_gm_can_fill_a_table_of_their_own():
    omens = {"dice": "2d6", "rows": [[2, 12, {"text": "A comet", "glory": -5}]]}
    table = amend(Stable(), {"omens": omens}).preset.omens
    assert (table.dice, table.lookup(7)) == (Dice(2), Omen("A comet", -5))


@every_preset
def test_every_figure_of_the_book_can_be_saved_as_it_stands(preset):
    for key, clause in amend(preset, {}).clauses.items():
        assert clause.sort.load(clause.sort.dump(clause.value)) == clause.value, key


@every_preset
def test_no_two_figures_are_worded_alike(preset):
    places = [str(clause.place) for clause in amend(preset, {}).clauses.values()]
    assert len(set(places)) == len(places)


@pytest.mark.parametrize(
    ("key", "stored", "message"),
    [
        ("glory.knightng", 5, "no figure called “glory.knightng”"),
        ("start.traits.Punctual", 5, "no figure called"),
        ("start.age", 9, "Age: Give a whole number from 10 to 80"),
        ("start.age", "21", "whole number"),
        ("start.age", None, "whole number"),
        ("land.manor_yield", "£1001", "from £0 to £1,000"),
        ("gear.horses.Charger", "40d6", "40d6 runs from 40 to 240"),
        ("gear.weapons.Sword", {"bonus": 1}, "Give each of these"),
        ("gear.armour.mail", 3, "in this list already"),
        ("creation.attribute_total", 27, "least scores add up to 28"),
    ],
)
def test_a_figure_that_the_rules_cannot_use_is_refused(key, stored, message):
    with pytest.raises(Refusal, match=message):
        Rules.of(FIFTH, {key: stored})


def test_a_new_knight_starts_with_the_houses_figures_and_the_book_keeps_its_own():
    house_rules = {
        "start.age": 18,
        "start.attributes.SIZ": 14,
        "start.traits.Valorous": 12,
        "start.rolled_passions.Hate (Saxons)": "1d6",
        "start.combat.Sword": 13,
        "glory.knighting": 500,
        "glory.before_knighting": None,
        "chips.1": {"amount": 9, "first": 1, "every": 0},
    }
    knight = new_knight(Rules.of(FIFTH, house_rules, chips=True), Always(4))
    scores = [knight.sheet.score(name) for name in ("SIZ", "Cowardly", "Hate (Saxons)", "Sword")]
    assert (knight.age, knight.glory, knight.chips, scores) == (18, 500, 9, [14, 8, 4, 13])
    assert new_knight(Rules.of(FIFTH), Always(4)).glory == 1000 + 150 + 6 * 4


def test_skills_come_from_the_houses_attributes():
    sword = {"attribute": "DX", "default": -2, "first_point": 6, "chips": 0}
    sixth = Rules.of(SIXTH, {"start.attributes.DEX": 15}).preset.starting_sheet(Always(1))
    gurps = Rules.of(GURPS, {"start.combat.Sword": sword}).preset.starting_sheet(Always(1))
    assert (sixth.score("Sword"), gurps.score("Sword")) == (8, 10)


def test_the_guided_path_has_the_houses_points_and_says_so():
    rules = Rules.of(FIFTH, {"creation.attribute_total": 70, "glory.heirs_share": 2})
    reviewed = review(rules, Draft(1, parent_glory=3001))
    page = next(page for page in reviewed.pages if page.key == "attributes")
    assert (page.questions[0].total, reviewed.knight.glory) == (70 - 28, 1501 + 1000)
    assert "total 70" in page.hint


def test_ideals_ask_and_give_what_the_house_says():
    pagan = {"virtues": "Energetic, Generous, Honest, Lustful, Proud", "also": ""}
    bonus = {"hit_points": 0, "damage_dice": 0, "damage": 0, "healing_rate": 0, "armour": 1}
    house_rules = {"ideals.virtuous": 11, "ideals.faiths.Pagan": pagan | bonus}
    rules = Rules.of(FIFTH, house_rules | {"ideals.chivalry.total": 66})
    plain = FIFTH.starting_sheet(Always(1))
    pagan = plain.with_scores(dict.fromkeys(FIFTH.ideals.virtues("Pagan"), 11))
    assert [rules.armour(sheet, "Pagan", 10) for sheet in (plain, pagan)] == [10, 10 + 3 + 1]


def test_a_gm_can_add_a_weapon_and_change_what_a_glory_level_brings():
    halberd = {"skill": "Great Axe", "force": "wielder", "more_dice": 1, "bonus": 2}
    points = {"amount": 2, "first": 3, "every": 2}
    house_rules = {"gear.weapons.Halberd": halberd, "advancement.bonus point.1": points}
    preset = Rules.of(FIFTH, house_rules).preset
    assert preset.gear.damage("Halberd", "4d6") == Dice(5, 6, 2)
    gains = preset.advancement["bonus point"]
    assert [gain_at(gains, level) for level in range(2, 6)] == [0, 2, 0, 2]


@every_preset
@pytest.mark.parametrize("seed", range(20))
def test_any_house_rules_still_make_a_legal_knight_and_every_foe(preset, seed):
    rules = Rules.of(preset, any_house_rules(preset, Random(seed)))
    reviewed = review(rules, random_knight(rules, Random(seed))[0])
    assert reviewed.problems == ()
    foes = [rules.foe(key).sheet for key in preset.foes]
    for sheet in (reviewed.knight.sheet, new_knight(rules, Always(1)).sheet, *foes):
        assert all(0 <= sheet.score(name) <= 99 for name in sheet.names())
        damage = rules.derived(sheet, "Pagan")["Damage"]
        blows = (rules.preset.gear.damage(name, damage) for name in rules.preset.gear.weapons)
        assert all(Dice.parse(str(blow)) == blow for blow in blows if blow)


def test_rulings_are_listed_only_while_they_are_in_force():
    fifth = rulings_in_force(Rules.of(FIFTH))
    assert ("Chips" in fifth, "Chips" in rulings_in_force(Rules.of(GURPS))) == (False, True)
    assert "From level 20 up, a knight can't fumble." in fifth["Dice"]
    assert rulings_in_force(Rules.of(FIFTH, masters_fumble=True))["Dice"] == fifth["Dice"][1:]
