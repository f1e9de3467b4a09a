"""Two players' knights who are married to each other."""

import pytest

from characters.operations.kin import marry
from characters.operations.people import edit_character
from rulebook.winter.passage import DIES
from tests.cast import now, score
from tests.winter.snow import TRAINING, ahead, child_of, children_of, pick, rule, settle
from winter.models import WinterDie
from winter.operations import close_winter, pass_whole_winter
from winter.operations.playing import choose
from winter.operations.whole import finish_everyone


def wed(table):
    """Gives their one child."""
    for knight, gender in ((table.cadoc, "man"), (table.elen, "woman")):
        edit_character(table.gm, knight, details={"gender": ("", gender)})
    marry(table.gm, table.cadoc, table.elen, 484)
    return child_of(table, table.cadoc, 484, table.elen)


def rolls(start):
    return WinterDie.objects.filter(key__startswith=start).count()


def dies(table, knight, in_winter_of, step):
    choose(table.gm, in_winter_of, 485, f"{step}/character#{knight.pk}", DIES)
    finish_everyone(table.gm)


def test_they_have_one_family_and_the_mother_rolls_for_the_birth(fifth):
    child = wed(fifth)
    finish_everyone(fifth.gm)
    assert (rolls("Childbirth/"), rolls(f"Child survival/character#{child.pk}/")) == (1, 1)
    assert "Childbirth/hope" in ahead(fifth, fifth.elen).course.questions
    assert "Marriage/suit" not in ahead(fifth, fifth.elen).course.questions


@pytest.mark.parametrize("who", ["cadoc", "elen"])
def test_when_either_dies_of_old_age_nobody_is_born_and_the_child_still_rolls(fifth, who):
    child, old = wed(fifth), getattr(fifth, who)
    edit_character(fifth.gm, old, details={"age": (21, 40)})
    fifth.set_scores(old, {"SIZ": 1})
    settle(fifth, fifth.elen, {"Childbirth/birth": 14})
    settle(fifth, fifth.cadoc, {f"Child survival/character#{child.pk}": 1})
    settle(fifth, old, {"Aging/rolls": 5, "Aging/loss/1": 1})
    dies(fifth, old, old, "Aging")
    close_winter(fifth.gm, 485)
    assert (now(old).died, now(child).died, children_of(fifth.elen)) == (485, 485, [])
    assert children_of(fifth.cadoc) == [child]
    assert rolls(f"Child survival/character#{child.pk}/") == 1


def test_one_who_dies_in_childbirth_does_not_train_and_the_newborn_still_rolls(fifth):
    wed(fifth)
    settle(fifth, fifth.elen, {"Childbirth/birth": 12})
    pick(fifth, fifth.other, fifth.elen, TRAINING, "Honor 15 → 16")
    dies(fifth, fifth.elen, fifth.elen, "Childbirth")
    assert "Child survival/character#-2" in ahead(fifth, fifth.elen).course.levers
    close_winter(fifth.gm, 485)
    assert (now(fifth.elen).died, score(fifth.elen, "Honor")) == (485, 15)


def test_the_gms_word_on_one_death_can_end_the_question_of_the_other(fifth):
    wed(fifth)
    edit_character(fifth.gm, fifth.cadoc, details={"age": (21, 40)})
    settle(fifth, fifth.cadoc, {"Aging/rolls": 5, "Aging/loss/1": 1})
    rule(fifth, fifth.elen, "Childbirth/birth", 12)
    fifth.set_scores(fifth.cadoc, {"SIZ": 1})
    pass_whole_winter(fifth.gm, DIES)
    assert (now(fifth.cadoc).died, now(fifth.elen).died) == (485, None)


def test_one_who_is_taken_in_the_mothers_place_takes_no_further_step(gurps):
    wed(gurps)
    settle(gurps, gurps.elen, {"Childbirth/birth": 12})
    dies(gurps, gurps.cadoc, gurps.elen, "Childbirth")
    father = ahead(gurps, gurps.cadoc)
    assert father.report.news == ("Sir Cadoc dies that same season",)
    assert "Glory" not in [chapter.step for chapter in father.course.chapters]
    close_winter(gurps.gm, 485)
    assert (now(gurps.cadoc).died, now(gurps.elen).died) == (485, None)
