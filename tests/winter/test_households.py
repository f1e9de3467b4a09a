import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Audience
from campaign.operations.entries import undo
from campaign.stream.news import news
from characters.models import GloryLine, Horse, Manor, Marriage, Payment, Wound
from characters.operations.fates import record_death, retire, succeed
from characters.operations.holdings import acquire
from characters.operations.kin import Stranger, Tie, add_relative, marry
from characters.operations.people import edit_character
from rolls.operations.wounds import give_wound
from rulebook.refusal import Refusal
from tests.cast import account, browser_of, now, words
from tests.chronicle.archives import exported, imported
from tests.winter.snow import ahead, child_of, children_of, everything, pick, rule, settle, wife_of
from winter.forecasts import forecasts
from winter.models import WinterDie
from winter.operations import close_winter, open_winter, reopen_winter
from winter.operations.marking import mark_household
from winter.operations.playing import choose, finish_winters, set_ready
from winter.operations.whole import finish_everyone


def test_a_wedding_twins_and_a_dowry_reach_the_books_and_reopening_restores_all(fifth):
    knight = fifth.cadoc
    acquire(fifth.gm, knight, Manor, {"name": "Tisbury", "income": 1440})
    finish_everyone(fifth.gm)
    pick(fifth, fifth.player, knight, "Marriage/suit", "Court, and marry")
    rulings = {"Marriage/courtesy": 1, "Marriage/match": 20, "Marriage/dowry": 10}
    settle(fifth, knight, rulings | {"Childbirth/birth": 13, "Child survival/character#-3": 1})
    choose(fifth.player, knight, 485, "Marriage/name/SPOUSE", "Enid")
    before, dice = everything(), WinterDie.objects.count()

    first = close_winter(fifth.gm, 485)
    wife = Marriage.of(knight).get().spouse_of(knight)
    twins = children_of(knight)
    assert [(each.birth_year, each.second_parent, each.seat) for each in twins] == [
        (485, wife, knight.seat)
    ] * 2
    assert (wife.name, wife.glory, twins[1].died) == ("Enid", 250, 485)
    ledger = GloryLine.objects.filter(character=knight, number=first.number)
    assert dict(ledger.values_list("reason", "amount")) == {"Married Enid": 250, "Land": 6}
    payments = Payment.objects.order_by("pk").values_list("amount", "manor__name")
    assert list(payments) == [(1440, "Tisbury"), (-1440, None), (2400, None)]
    assert Manor.objects.filter(character=knight).count() == 3

    reopen_winter(fifth.gm, 485)
    assert everything() == before
    assert close_winter(fifth.gm, 485).fact.reports == first.fact.reports
    assert WinterDie.objects.count() == dice


def test_reopening_names_what_must_be_undone_first(fifth):
    fifth.pass_winter()
    played = fifth.roll(fifth.cadoc, "Sword", 5)
    with pytest.raises(Refusal, match=f"First undo #{played.number}"):
        reopen_winter(fifth.gm, 485)
    undo(fifth.gm, played)
    reopen_winter(fifth.gm, 485)


def test_a_dead_knights_child_rolls_with_whoever_carries_on_the_house(fifth):
    def rolls_for_the_child(knight):
        finish_everyone(fifth.gm)
        return f"Child survival/character#{child.pk}" in ahead(fifth, knight).course.levers

    marry(fifth.gm, fifth.cadoc, fifth.elen, 485)
    child = child_of(fifth, fifth.cadoc, 483)
    record_death(fifth.gm, fifth.cadoc, 485)
    assert not rolls_for_the_child(fifth.elen)
    edit_character(
        fifth.gm, fifth.elen, details={"seat_id": (fifth.elen.seat_id, fifth.cadoc.seat_id)}
    )
    succeed(fifth.gm, fifth.cadoc, fifth.elen)
    assert rolls_for_the_child(fifth.elen)
    settle(fifth, fifth.elen, {f"Child survival/character#{child.pk}": 1})
    close_winter(fifth.gm, 485)
    assert now(child).died == 485


def test_a_child_who_passes_to_the_other_parent_mid_winter_keeps_the_die(fifth):
    marry(fifth.gm, fifth.cadoc, fifth.elen, 484)
    key = f"Child survival/character#{child_of(fifth, fifth.cadoc, 484, fifth.elen).pk}"
    finish_everyone(fifth.gm)
    rolled = ahead(fifth, fifth.cadoc).course.levers[key].value
    retire(fifth.gm, fifth.cadoc)
    finish_everyone(fifth.gm)
    assert ahead(fifth, fifth.elen).course.levers[key].value == rolled
    assert WinterDie.objects.filter(key__startswith=key).count() == 1


def test_what_fell_by_lot_falls_the_same_way_in_an_imported_archive(fifth):
    wife = wife_of(fifth, fifth.cadoc)
    for born in range(466, 470):
        edit_character(
            fifth.gm,
            child_of(fifth, fifth.cadoc, born, wife),
            details={"name": ("Nest", f"Nest {born}")},
        )
    settle(fifth, fifth.cadoc, {"Childbirth/birth": 13, "Family event/event": 3})
    here, there = (
        [each.report.news for each in forecasts(campaign)]
        for campaign in (fifth.campaign, imported(exported(fifth.campaign), account("Nimue")))
    )
    assert here == there
    assert sum(" is born " in text or " marries " in text for text in here[0]) == 3


def test_the_gm_keeps_on_a_squire_who_is_due_to_leave(fifth):
    entry = add_relative(fifth.gm, fifth.cadoc, Tie.SQUIRE, Stranger("Beli", 465))
    finish_everyone(fifth.gm)
    page, url = browser_of(fifth.gm, htmx=True), fifth.url("winter_ruling", 485, fifth.cadoc.pk)
    lever = {"lever": f"Squires/character#{entry.fact.newcomer}"}
    assert '<option value="0">void' in page.get(url, lever).text
    page.post(url, lever | {"value": 0, "reason": "Not ready"})
    assert "“Beli is a squire no longer” becomes void (Not ready)" in fifth.latest().fact.headline()
    close_winter(fifth.gm, 485)
    assert fifth.cadoc.squires.count() == 1


def test_the_gm_overrides_a_manors_income_in_pounds_and_can_take_that_back(fifth):
    acquire(fifth.gm, fifth.cadoc, Manor, {"name": "Tisbury", "income": 1440})
    finish_everyone(fifth.gm)
    page, url = browser_of(fifth.gm, htmx=True), fifth.url("winter_ruling", 485, fifth.cadoc.pk)
    lever = {"lever": f"Upkeep/manor#{Manor.objects.get().pk}"}
    assert "It came to £6." in words(page.get(url, lever))
    for typed, left in (("10", 4 * 240), ("", 0)):
        page.post(url, lever | {"money": typed, "reason": "The harvest"})
        assert ahead(fifth, fifth.cadoc).course.money == left


def test_the_board_names_those_who_have_yet_to_say_ready(fifth):
    page = browser_of(fifth.gm)
    finish_everyone(fifth.gm)
    set_ready(fifth.player, fifth.cadoc, 485, False)
    assert "Yet to say Ready: Sir Cadoc." in words(page.get(fifth.url("winter", 485)))


def test_with_no_npc_to_mark_the_gm_is_told_where_to_make_one(fifth):
    panel = browser_of(fifth.gm, htmx=True).get(fifth.url("mark_household", 485))
    assert "Make one under People" in words(panel)


def test_spare_knights_winter_too(fifth):
    edit_character(fifth.gm, fifth.elen, details={"spare": (False, True)})
    assert [report.who for report in fifth.pass_winter().fact.reports] == ["Sir Cadoc", "Dame Elen"]


def test_no_more_children_holds_in_later_winters_until_it_is_reopened(sixth):
    wife_of(sixth, sixth.cadoc)
    settle(sixth, sixth.cadoc, {"Childbirth/conception": 20, "Childbirth/fumble": 5})
    sixth.pass_winter()
    assert ahead(sixth, sixth.cadoc).house.spouse.barren
    reopen_winter(sixth.gm, 485)
    settle(sixth, sixth.cadoc, {"Childbirth/conception": 1})
    sixth.pass_winter()
    house = ahead(sixth, sixth.cadoc).house
    assert (house.spouse.barren, house.recent_birth) == (False, True)


def test_years_running_are_counted_from_winter_to_winter(fifth):
    acquire(fifth.gm, fifth.cadoc, Manor, {"name": "Stony Field", "income": 3 * 240})
    fifth.pass_winter()
    fifth.pass_winter()
    carried = ahead(fifth, fifth.cadoc).house.carried
    assert (carried.grade, carried.years_running) == ("Poor", 2)


def test_winter_heals_wounds_unless_the_gm_says_otherwise(fifth):
    for knight in (fifth.cadoc, fifth.elen):
        give_wound(fifth.gm, knight, 5, "A fall")
    finish_everyone(fifth.gm)
    choose(fifth.gm, fifth.elen, 485, "Healing/wounds", "stay")
    fifth.pass_winter()
    assert [wound.character for wound in Wound.objects.filter(present=True)] == [fifth.elen]


def test_a_hidden_npcs_household_winters_in_one_action_and_in_secret(fifth):
    bruce, unmarked = fifth.npc(), fifth.npc("Sir Idle")
    mark_household(fifth.gm, bruce)
    open_winter(fifth.gm, 485)
    start = fifth.campaign.last_entry
    fifth.dice.load(1, 10, 14, 20)
    browser_of(fifth.gm).post(fifth.url("finish_winters", 485), {"whom": "npcs"})
    assert ahead(fifth, fifth.cadoc).step == "Stable"
    fifth.dice.load(1, 10, 14, 20)
    finish_winters(fifth.gm, 485)
    rule(fifth, bruce, "Marriage/courtesy", 1)
    settle(fifth, bruce, {"Childbirth/birth": 14})
    player, gm = browser_of(fifth.player), browser_of(fifth.gm)
    board, own = fifth.url("winter", 485), fifth.url("own_winter", 485, bruce.pk)
    for _ in ("while it is open", "once it has closed"):
        assert ("Bruce" in words(gm.get(board)), "Bruce" in words(player.get(board))) == (
            True,
            False,
        )
        assert (gm.get(own).status_code, player.get(own).status_code) == (200, 404)
        if fifth.campaign.winter_open:
            close_winter(fifth.gm, 485)
    assert b"Bruce" not in news(fifth.id, Audience.TABLE, start, fifth.campaign.last_entry).events
    assert [child.shown for child in children_of(bruce)] == [0]
    assert not Marriage.of(unmarked)


def test_a_knights_secret_child_or_spouse_is_in_no_report(fifth):
    marry(fifth.gm, fifth.cadoc, fifth.npc("Morgan"), 484)
    child = fifth.npc("Mordred")
    edit_character(fifth.gm, child, details={"age": (21, 1)})
    add_relative(fifth.gm, fifth.cadoc, Tie.CHILD, now(child))
    house = ahead(fifth, fifth.cadoc).house
    assert (house.married, house.spouse, house.children, house.relatives) == (False, None, (), ())


def test_winters_pages_take_no_more_queries_as_households_and_years_grow(fifth):
    wife, page, costs = wife_of(fifth, fifth.cadoc), browser_of(fifth.gm), []
    for _ in range(2):
        fifth.pass_winter()
        for _ in range(3):
            child_of(fifth, fifth.cadoc, 484, wife)
            acquire(
                fifth.gm, fifth.cadoc, Horse, {"name": "Bay", "kind": "Rouncy", "birth_year": 484}
            )
            acquire(fifth.gm, fifth.cadoc, Manor, {"name": "Ham", "income": 1440})
        year = finish_everyone(fifth.gm)
        for each in (year, year - 1):
            for url in (fifth.url("winter", each), fifth.url("own_winter", each, fifth.cadoc.pk)):
                cache.clear()
                with CaptureQueriesContext(connection) as queries:
                    assert page.get(url).status_code == 200
                costs.append(len(queries))
    assert costs[:4] == costs[4:]
