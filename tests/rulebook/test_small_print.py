"""Rules that no ordinary knight or fight happens to meet."""

import pytest

from rulebook.derived import Formula
from rulebook.dice import Dice
from rulebook.fights.fighting import FIFTH_FIGHTING, GURPS_FIGHTING
from rulebook.kinship import Person
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.refusal import Refusal
from rulebook.relations import relations
from rulebook.rules import Rules
from rulebook.rulings import rulings_in_force
from tests.rulebook.table import CRITICAL, FUMBLE, SUCCESS
from tests.rulebook.test_fights import FOE, KNIGHT, Script, gurps, play


@pytest.mark.parametrize(("foes_pips", "first"), [(2, KNIGHT), (3, KNIGHT), (4, FOE)])
def test_of_two_equal_knights_the_higher_roll_goes_first_and_a_tie_to_whoever_began(
    foes_pips, first
):
    script = Script(style="3d6")
    script.throw = lambda key, who, dice: (foes_pips if who == FOE else 3,) * dice.count
    reckoning = play("gurps", script, gurps(KNIGHT), gurps(FOE, duels=True))
    assert [who for who, _, _ in script.trials] == [first]
    (own,) = (each.working for each in reckoning.consequences if each.who == KNIGHT)
    assert (own.startswith("Speed 6"), own.endswith("make 15")) == (True, True)


def test_on_3d6_dying_is_as_far_below_0_as_the_full_hit_points():
    dying = [GURPS_FIGHTING.round.is_dying(left, {"Hit points": 12}) for left in (-11, -12)]
    assert dying == [False, True]


def test_the_dice_of_first_aid_in_5th():
    thrown = []
    for outcome in (CRITICAL, SUCCESS, FUMBLE):
        FIFTH_FIGHTING.healing.first_aid(outcome, 9, 3, lambda dice: thrown.append(dice) or 1)
    assert thrown == [Dice.parse(each) for each in ("1d3+3", "1d3", "1d3")]


def test_in_6th_a_rolled_attribute_is_2d6_and_5():
    assert SIXTH.creation.attribute_dice == Dice.parse("2d6+5")


def test_a_house_formula_never_comes_to_less_than_0():
    harsh = Formula(divisor=2, plus=-5)
    assert (harsh(4), harsh(9)) == (0, 0)


def test_a_table_covers_what_its_dice_add():
    table = {"dice": "d6+2", "rows": [[3, 7, 1]]}
    with pytest.raises(Refusal, match="goes up to 8"):
        Rules.of(FIFTH, {"winter.aging.decline.rolls": table})


@pytest.mark.parametrize(
    ("words", "presets"),
    [("can't fumble", [FIFTH, SIXTH]), ("A 3 or a 4", [GURPS]), ("with Brawling", [SIXTH])],
)
def test_a_ruling_is_listed_only_where_it_applies(words, presets):
    listed = (p for p in (FIFTH, SIXTH, GURPS) if words in str(rulings_in_force(Rules.of(p))))
    assert list(listed) == presets


def test_a_cousin_more_than_twice_removed_is_distant():
    parents = {1: (), 2: (1,), 3: (2,), 4: (1,), 5: (4,), 6: (5,), 7: (6,), 8: (7,)}
    named = relations([Person(each, "Ash", parents=of) for each, of in parents.items()], [], 3)
    assert (named[7], named[8]) == ("cousin twice removed", "distant cousin")
