"""What is compiled or drawn once must still give today's answer."""

from datetime import datetime

from campaign.models import Entry, Seat
from campaign.operations.campaigns import change_settings
from campaign.prepared import prepared
from characters.operations.checks import set_check
from characters.operations.people import edit_character
from rolls.layout import Column, grid_sections, sheet_sections
from rolls.operations.rolling import seek_inspiration
from rulebook.checks import Mark
from tests.cast import now, score


def test_a_prepared_query_gives_what_its_queryset_does_for_any_arguments(fifth):
    def entries(campaign, after):
        rows = Entry.objects.filter(campaign=campaign, number__gt=after).order_by("number")
        return rows.values_list("number", "created", "data")

    compiled = prepared(entries)
    for after in (0, 2, 99):
        assert compiled(fifth.id, after=after) == list(entries(fifth.id, after))
    assert isinstance(compiled(fifth.id, 0)[0][1], datetime)


def test_a_prepared_query_brings_its_related_rows(fifth, django_assert_num_queries):
    seats = prepared(lambda pk: Seat.objects.filter(pk=pk).select_related("campaign"))
    with django_assert_num_queries(1):
        [seat] = seats(fifth.player.seat.pk)
        assert (seat.name, seat.campaign.year, seat.campaign.options) == ("Perrin", 485, {})


def inspire(table):
    table.dice.load(1)
    seek_inspiration(table.gm, table.cadoc, "Honor", "Sword")


def test_the_grid_and_sheet_are_drawn_again_after_anything_that_they_show_changes(fifth):
    gm, cadoc = fifth.gm, fifth.cadoc

    def drawn():
        column = Column.of(now(gm.seat), now(cadoc))
        return grid_sections(fifth.id, (column,)), sheet_sections(column, rolls=True)

    for change in (
        lambda: fifth.set_scores(cadoc, {"Sword": score(cadoc, "Sword") + 1}),
        lambda: set_check(gm, cadoc, "Sword", Mark.SLASH, None),
        lambda: change_settings(gm, "Salisbury", {"checks": "marks"}),
        lambda: inspire(fifth),
    ):
        grid, sheet = drawn()
        assert drawn()[0] is grid
        change()
        assert drawn()[0] != grid
        assert drawn()[1] != sheet

    edit_character(gm, cadoc, details={"name": ("Sir Cadoc", "Sir Cai")})
    assert "Sir Cai" in drawn()[0][0][1]
