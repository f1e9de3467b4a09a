import pytest

from campaign.operations.entries import undo
from characters.holdings import estates_of, holdings_of
from characters.ledgers import ledger_of
from characters.models import GloryLine, Horse, Improvement, Item, Manor
from characters.operations import holdings
from characters.operations.awards import award, enter_payment
from rulebook.refusal import Refusal
from tests.cast import browser_of, now, words

POUND = 240


def send(table, name, /, *args, **fields):
    return browser_of(table.player, htmx=True).post(table.url(name, table.cadoc.pk, *args), fields)


def read(table, name, *args):
    return words(browser_of(table.spectator).get(table.url(name, table.cadoc.pk, *args)))


def test_a_usual_weapon_takes_its_skill_and_damage_from_the_rules(gurps):
    gurps.set_scores(gurps.cadoc, {"ST": 14})
    send(gurps, "acquire", "weapon", name="mace")
    assert "Mace Skill 8 · 2d6+3" in read(gurps, "belongings")


def test_a_horse_is_gained_changed_and_lost_and_each_is_undone(any_table):
    table = any_table
    send(table, "acquire", "horse", name="Bayard", kind="Charger", birth_year=480)
    horse, gained = Horse.objects.get(name="Bayard"), table.latest()
    assert "Bayard Charger · Age 5" in read(table, "belongings")
    altered = holdings.alter(table.player, horse, {"name": ("Bayard", "Passelande")})
    send(table, "part_with", "horse", horse.pk)
    assert horse not in holdings_of(Horse, table.cadoc)
    undo(table.gm, table.latest())
    undo(table.gm, altered)
    assert (now(horse).name, now(horse).present) == ("Bayard", True)
    undo(table.gm, gained)
    assert not now(horse).present


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("horse", {"kind": "Charger", "birth_year": 490}, "still to come"),
        ("armour", {}, "give its protection"),
        ("manor", {"income": "£999999"}, "The most is"),
        ("weapon", {"damage": "lots"}, "Write dice like"),
    ],
)
def test_a_bad_figure_keeps_the_form(fifth, kind, fields, reason):
    response = send(fifth, "acquire", kind, name="Wonder", **fields)
    assert (response.status_code, reason in words(response)) == (422, True)
    assert 'value="Wonder"' in response.text


def test_anothers_goods_are_out_of_reach(fifth):
    sword = holdings_of(Item, fifth.elen)[0]
    assert send(fifth, "part_with", sword.kind, sword.pk).status_code == 404
    url = fifth.url("part_with", fifth.elen.pk, sword.kind, sword.pk)
    assert browser_of(fifth.player).post(url).status_code == 403


def test_an_improvement_is_paid_for_and_adds_to_the_income(fifth):
    send(fifth, "acquire", "manor", name="Tisbury", income="£6")
    manor, mill = Manor.objects.get(), {"name": "a mill", "cost": "£3", "income": "£1"}
    refused = send(fifth, "improve", manor.pk, **mill)
    assert ("has only" in words(refused), 'value="a mill"' in refused.text) == (True, True)
    send(fifth, "enter_payment", amount="£5", reason="The harvest", manor=manor.pk)
    send(fifth, "improve", manor.pk, **mill)
    assert (now(fifth.cadoc).money, estates_of(fifth.cadoc)[0].income) == (2 * POUND, 7 * POUND)
    assert "485 £2 Building a mill" in read(fifth, "manor", manor.pk)
    send(fifth, "pull_down", Improvement.objects.get().pk)
    assert estates_of(fifth.cadoc)[0].income == 6 * POUND


def test_money_that_has_been_spent_cannot_be_undone(fifth):
    ransom = enter_payment(fifth.player, fifth.cadoc, 500, "A ransom")
    feast = enter_payment(fifth.player, fifth.cadoc, -400, "A feast")
    with pytest.raises(Refusal, match="A feast"):
        undo(fifth.gm, ransom)
    undo(fifth.gm, feast)
    assert (now(fifth.cadoc).money, "feast" in read(fifth, "accounts")) == (500, False)


def test_the_ledger_gives_year_reason_source_and_the_way_to_the_next_level(gurps):
    entry = award(gurps.gm, [gurps.cadoc], "glory", 340, "The white hart")
    page = read(gurps, "glory")
    assert "660 more to the next Glory Level" in page
    assert f"485 +1,340 The white hart #{entry.number} +340" in page


def test_a_long_ledger_comes_ten_years_at_a_time(fifth):
    for year in range(473, 485):
        GloryLine.objects.create(character=fifth.cadoc, year=year, amount=0, reason="", number=1)
    lines = GloryLine.objects.filter(character=fifth.cadoc)
    first = ledger_of(lines)
    rest = ledger_of(lines, first.older_than)
    assert [each.year for each in first.years] == list(range(485, 475, -1))
    assert ([each.year for each in rest.years], rest.older_than) == ([475, 474, 473], None)
    lines.filter(year__lt=485).delete()  # The audit would miss their entries.
