"""Neither a change of household nor a change of mind gets anyone a second roll."""

import pytest
from django.core.exceptions import PermissionDenied

from characters.models import Character, Horse, Manor
from characters.operations.fates import record_death, retire, succeed
from characters.operations.holdings import acquire, part_with
from characters.operations.kin import Stranger, Tie, add_relative, marry
from characters.operations.people import edit_character, make_character
from rulebook.winter.passage import DIES
from tests.cast import browser_of, words
from tests.winter.snow import TRAINING, ahead, child_of, pick, rule, settle, wife_of
from winter.models import WinterDie
from winter.operations import open_winter
from winter.operations.playing import choose, roll_winter
from winter.operations.whole import finish_everyone

HOPE, SUIT, LIVING = "Childbirth/hope", "Marriage/suit", "Upkeep/spending"
DROPPED = "Rolled, and no longer counted"


def rolls(start):
    return WinterDie.objects.filter(key__startswith=start).count()


def news(table, knight):
    finish_everyone(table.gm)
    return ahead(table, knight).report.news


def with_sisters(table, *knights):
    """Gives three grown sisters, whom these knights share."""
    entry = add_relative(table.gm, knights[0], Tie.PARENT, Stranger("Owain", 430, "man"))
    father = Character.objects.get(pk=entry.fact.newcomer)
    for knight in knights[1:]:
        add_relative(table.gm, knight, Tie.PARENT, father)
    return [child_of(table, father, born) for born in (460, 461, 462)]


def test_a_birth_its_override_and_its_name_pass_to_the_other_parent(fifth):
    edit_character(fifth.gm, fifth.elen, details={"gender": ("", "woman")})
    marry(fifth.gm, fifth.cadoc, fifth.elen, 484)
    settle(fifth, fifth.elen, {"Childbirth/birth": 13, "Child survival/character#-2": 1})
    choose(fifth.other, fifth.elen, 485, "Childbirth/name/CHILD", "Tegid")
    twin = ahead(fifth, fifth.elen).report.news[1].split()[0]
    retire(fifth.gm, fifth.elen)
    assert news(fifth, fifth.cadoc) == (
        "Tegid is born to Sir Cadoc and Dame Elen",
        f"{twin} is born to Sir Cadoc and Dame Elen",
        "Tegid dies in infancy",
    )
    assert (rolls("Childbirth/"), rolls("Child survival/")) == (1, 2)


def test_a_marriage_by_editing_keeps_the_childbirth_die_of_either(fifth):
    edit_character(fifth.gm, fifth.elen, details={"gender": ("", "woman")})
    wife = wife_of(fifth, fifth.cadoc)
    settle(fifth, fifth.cadoc, {"Childbirth/birth": 14, "Child survival/character#-2": 20})
    record_death(fifth.gm, wife, 485)
    marry(fifth.gm, fifth.cadoc, fifth.elen, 485)
    assert " is born to Dame Elen and Sir Cadoc" in news(fifth, fifth.elen)[0]
    assert rolls("Childbirth/") == 1


def test_an_heir_takes_on_the_family_event_and_the_horses_dice_with_their_overrides(fifth):
    heir = fifth.made(make_character(fifth.gm, "Sir Idwal", seat=fifth.player.seat))
    with_sisters(fifth, fifth.cadoc, heir)
    horse = f"Stable/horse#{Horse.objects.filter(character=fifth.cadoc).first().pk}"
    settle(fifth, fifth.cadoc, {"Family event/event": 1, horse: 1})
    before, dice = news(fifth, fifth.cadoc), WinterDie.objects.count()
    succeed(fifth.gm, fifth.cadoc, heir)
    assert set(before) <= set(news(fifth, heir))
    assert WinterDie.objects.count() == dice
    assert DROPPED not in board(fifth, fifth.gm)
    rule(fifth, heir, horse, None)
    assert horse not in ahead(fifth, heir).rulings


def test_a_family_event_stays_on_whom_it_fell_when_the_family_changes(fifth):
    sisters = with_sisters(fifth, fifth.cadoc)
    settle(fifth, fifth.cadoc, {"Family event/event": 1})
    (death,) = [each for each in news(fifth, fifth.cadoc) if " dies at " in each]
    for sister in sisters:
        if not death.endswith(str(sister.age_in(485))):
            record_death(fifth.gm, sister, 485)
            child_of(fifth, sister.first_parent, sister.birth_year - 5)
            assert death in news(fifth, fifth.cadoc)


def test_a_child_can_be_put_off_before_the_dice_and_afterwards_only_by_the_gm(fifth):
    wife_of(fifth, fifth.cadoc)
    open_winter(fifth.gm, 485)
    page, url = browser_of(fifth.player), fifth.url("own_winter", 485, fifth.cadoc.pk)
    assert "Yes Enid would be the mother, and childbirth can kill. Change" in words(page.get(url))
    choose(fifth.player, fifth.cadoc, 485, HOPE, "no")
    roll_winter(fifth.player, fifth.cadoc, 485)
    assert rolls("Childbirth/") == 0
    fifth.dice.load(11)
    choose(fifth.player, fifth.cadoc, 485, HOPE, "yes")
    assert "Hoping for a child: Yes Change" not in words(page.get(url))
    with pytest.raises(PermissionDenied, match="die has been rolled"):
        choose(fifth.player, fifth.cadoc, 485, HOPE, "no")
    choose(fifth.gm, fifth.cadoc, 485, HOPE, "no")
    assert not any(DIES in each for each in ahead(fifth, fifth.cadoc).report.news)


@pytest.mark.parametrize(
    ("key", "first", "second"),
    [
        (SUIT, "Court, and marry", "Court, and wait"),
        (TRAINING, "1d6+1 skill points", "Sword"),
        (LIVING, "Impoverished, £0", "Ordinary, £6"),
    ],
)
def test_a_choice_that_led_to_a_die_is_no_way_out_of_it(fifth, key, first, second):
    acquire(fifth.gm, fifth.cadoc, Manor, {"name": "Tisbury", "income": 1440})
    open_winter(fifth.gm, 485)
    roll_winter(fifth.player, fifth.cadoc, 485)
    fifth.dice.load(1, 1, 1)
    pick(fifth, fifth.player, fifth.cadoc, key, first)
    with pytest.raises(PermissionDenied, match="die has been rolled"):
        pick(fifth, fifth.player, fifth.cadoc, key, second)


def test_a_suitor_who_chose_to_wait_can_still_roll_for_a_match(fifth):
    finish_everyone(fifth.gm)
    fifth.dice.load(1)
    for answer in ("wait", "marry"):
        choose(fifth.player, fifth.cadoc, 485, SUIT, answer)
    assert rolls("Marriage/match/") == 1


def test_the_board_flags_a_die_that_a_later_choice_has_turned(fifth):
    wife_of(fifth, fifth.cadoc)
    acquire(fifth.gm, fifth.cadoc, Manor, {"name": "Tisbury", "income": 9 * 240})
    open_winter(fifth.gm, 485)
    fifth.dice.load(10, 10, 11, 20)
    finish_everyone(fifth.gm)
    gm, flag = browser_of(fifth.gm), "was “mother and child die” when rolled, and is now “a child”"
    for living, flagged in (("Ordinary, £8", False), ("Rich, £9", True)):
        pick(fifth, fifth.player, fifth.cadoc, LIVING, living)
        assert (flag in words(gm.get(fifth.url("winter", 485)))) == flagged
    rule(fifth, fifth.cadoc, "Childbirth/birth", 14)
    assert flag not in words(gm.get(fifth.url("winter", 485)))


def board(table, actor):
    return words(browser_of(actor).get(table.url("winter", 485)))


def test_the_gm_is_told_of_a_die_whose_horse_has_gone(fifth):
    open_winter(fifth.gm, 485)
    fifth.dice.load(1, 20)
    roll_winter(fifth.player, fifth.cadoc, 485)
    assert DROPPED not in board(fifth, fifth.gm)
    part_with(fifth.player, Horse.objects.get(character=fifth.cadoc, name="Charger"))
    assert f"{DROPPED} for Sir Cadoc: Stable (Charger) 1." in board(fifth, fifth.gm)
    assert DROPPED not in board(fifth, fifth.player)


def test_the_gm_is_told_of_the_dice_of_a_knight_who_has_made_way_for_a_new_heir(fifth):
    heir, *_ = with_sisters(fifth, fifth.cadoc)
    open_winter(fifth.gm, 485)
    fifth.dice.load(2, 20, 17)
    roll_winter(fifth.player, fifth.cadoc, 485)
    succeed(fifth.player, fifth.cadoc, heir)
    dice = "Stable (Charger) 2, Stable (Rouncy) 20, Family event 17."
    assert f"{DROPPED} for Sir Cadoc: {dice}" in board(fifth, fifth.gm)


def test_a_newlywed_is_asked_before_any_die_for_a_child(fifth):
    open_winter(fifth.gm, 485)
    roll_winter(fifth.player, fifth.cadoc, 485)
    fifth.dice.load(1)
    choose(fifth.player, fifth.cadoc, 485, SUIT, "marry")
    assert (ahead(fifth, fifth.cadoc).question.key, rolls("Childbirth/")) == (HOPE, 0)
    choose(fifth.player, fifth.cadoc, 485, HOPE, "no")
    assert (ahead(fifth, fifth.cadoc).question.key, rolls("Childbirth/")) == (TRAINING, 0)


def test_a_title_says_who_the_mother_is_where_no_gender_was_given(sixth):
    marry(sixth.gm, sixth.elen, Stranger("Sir Bran", 460), 484)
    open_winter(sixth.gm, 485)
    hint = ahead(sixth, sixth.elen).course.questions[HOPE].hint
    assert hint.startswith("Dame Elen would be the mother")
