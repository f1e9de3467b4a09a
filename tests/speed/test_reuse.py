"""What is compiled or drawn once must still give today's answer."""

from datetime import datetime

from campaign.fragments import fragment
from campaign.models import Entry, Seat
from campaign.operations.campaigns import change_settings
from campaign.prepared import ROWS_AT_ONCE, insert, prepared, update
from characters.operations.checks import set_check
from characters.operations.people import edit_character
from rolls.layout import Column, grid_sections, sheet_sections
from rolls.operations.rolling import seek_inspiration
from rulebook.checks import Mark
from tests.cast import Table, browser_of, now, score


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


def test_rows_are_drawn_once_for_every_table_that_has_them(fifth):
    def screen(table):
        columns = (Column.of(now(table.gm.seat), now(table.cadoc)),)
        return (
            grid_sections(table.id, columns)[0][1] + sheet_sections(*columns, rolls=True)["skill"]
        )

    other = Table("fifth", "Logres")
    edit_character(other.gm, other.cadoc, details={"name": ("Sir Cadoc", "<Sir> Cai")})
    screen(fifth)
    drawn = fragment.cache_info().misses
    html = screen(other)
    assert fragment.cache_info().misses == drawn
    assert other.url("roll", other.cadoc.pk) in html
    assert ("&lt;Sir&gt; Cai" in html, "Cadoc" in html, f"/c/{fifth.id}/" in html) == (
        True,
        False,
        False,
    )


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


def test_a_prepared_row_is_the_row_that_django_would_load(fifth):
    def seat_of(campaign, name):
        return Seat.objects.filter(campaign=campaign, name=name).select_related("user")

    Seat.objects.create(campaign_id=fifth.id, name="Nobody yet")
    for name in ("Perrin", "Nobody yet"):
        [ours], [djangos] = prepared(seat_of)(fifth.id, name), seat_of(fifth.id, name)
        assert vars(ours._state) == vars(djangos._state)
        assert vars(ours) | {"_state": None} == vars(djangos) | {"_state": None}


def test_inserted_rows_each_learn_their_own_id_and_can_be_updated_together(fifth):
    seats = [Seat(campaign_id=fifth.id, name=f"Guest {n}") for n in range(ROWS_AT_ONCE + 1)]
    insert(seats)
    stored = Seat.objects.filter(name__startswith="Guest").values_list("pk", "name")
    assert dict(stored) == {seat.pk: seat.name for seat in seats}

    update(seats, removed=True, name="Gone")
    assert set(Seat.objects.filter(removed=True, name="Gone")) == set(seats)


def test_like_rolls_share_their_buttons_but_each_button_leads_to_its_own_roll(fifth):
    phone = browser_of(fifth.player, htmx=True)
    for _ in range(2):
        answer = phone.post(fifth.url("roll", fifth.cadoc.pk), {"stat": "Sword", "faces": "3"})
        assert fifth.url("flag", fifth.latest().number) in answer.text
        assert "\0" not in answer.text
