from dataclasses import replace

from rulebook.checks import Mark
from rulebook.dice import Dice
from rulebook.presets import FIFTH, GURPS, PRESETS
from rulebook.rules import Rules
from rulebook.winter import LevelReached, pass_winter
from tests.rulebook.table import knight_of, no_dice, scores_of, sheet_of


def test_a_quiet_winter_only_makes_a_knight_a_year_older():
    for preset in PRESETS.values():
        before = knight_of(preset)
        passage = pass_winter(Rules.of(preset), before, {}, no_dice)
        after = passage.knight
        assert (after.age, after.glory, after.chips) == (22, before.glory, before.chips)
        assert after.sheet.stats == before.sheet.stats
        assert passage.checks == passage.levels == ()


def test_marks_are_settled_before_levels_so_their_glory_counts():
    knight = replace(knight_of(GURPS, glory=1931), sheet=sheet_of(GURPS, Sword=14, Courtesy=11))
    marks = {"Sword": Mark.CROSS, "Courtesy": Mark.SLASH, "Valorous": Mark.STAR}
    passage = pass_winter(Rules.of(GURPS), knight, marks, no_dice)
    assert (passage.knight.glory, passage.knight.chips) == (2000, 5 + 2)
    assert scores_of(passage.knight.sheet, "Valorous", "Cowardly") == (14, 6)
    assert passage.levels == (LevelReached(2, 2, ("3 skill points", "1 attribute point")),)


def test_each_tick_has_its_own_d20():
    asked = []

    def dice(step, subject, dice):
        asked.append((subject, dice))
        return {"Sword": 11, "Lance": 10}[subject]

    marks = {"Sword": Mark.SLASH, "Lance": Mark.CROSS}
    passage = pass_winter(Rules.of(FIFTH), knight_of(FIFTH), marks, dice)
    assert scores_of(passage.knight.sheet, "Sword", "Lance") == (11, 10)
    assert set(asked) == {("Sword", Dice(1, 20)), ("Lance", Dice(1, 20))}


def test_the_same_dice_give_the_same_winter():
    knight, marks = knight_of(FIFTH), {"Sword": Mark.SLASH}
    preview, closing = (
        pass_winter(Rules.of(FIFTH), knight, marks, lambda *asked: 20) for _ in range(2)
    )
    assert preview.checks == closing.checks
    assert preview.knight.sheet.stats == closing.knight.sheet.stats
    assert (knight.age, knight.sheet.score("Sword")) == (21, 10)


def test_several_levels_are_paid_in_one_winter():
    knight = replace(knight_of(GURPS), glory=4000)
    passage = pass_winter(Rules.of(GURPS), knight, {}, no_dice)
    assert [(each.level, each.chips) for each in passage.levels] == [(2, 2), (3, 2), (4, 3)]
    assert passage.levels[-1].to_spend == (
        "3 skill points",
        "1 attribute point",
        "1 Reputation point",
        "5 advantage points",
    )
    assert (passage.knight.chips, passage.knight.level_rewarded) == (5 + 7, 4)


def test_a_d20_knight_gains_a_point_a_level_and_chips_only_where_they_are_on():
    knight = replace(knight_of(FIFTH, glory=1800), glory=3010)
    for chips, each in ((False, 0), (True, 2)):
        passage = pass_winter(Rules.of(FIFTH, chips=chips), knight, {}, no_dice)
        assert passage.levels == tuple(LevelReached(n, each, ("1 bonus point",)) for n in (2, 3))


def test_later_winters_start_fresh_and_pay_no_level_twice():
    knight, paid = knight_of(GURPS), []
    for glory in (2100, 1900, 2500, 3000):
        passage = pass_winter(Rules.of(GURPS), replace(knight, glory=glory), {}, no_dice)
        knight = passage.knight
        paid.append([each.level for each in passage.levels])
    assert paid == [[2], [], [], [3]]
    assert (knight.age, knight.chips) == (25, 5 + 2 + 2)
