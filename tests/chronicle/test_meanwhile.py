"""Long work on one connection, while people play on others."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.db import connection

from campaign.journal.audit import audit
from campaign.models import Audience, Campaign
from characters.operations.people import make_character
from chronicle.archive.exporting import export_campaign
from chronicle.archive.importing import import_campaign
from chronicle.review import postings, tallies
from chronicle.review.index import catch_up
from chronicle.review.models import Bookmark
from chronicle.review.terms import outcome_term, scope_term
from rulebook.refusal import Refusal
from tests.cast import Table, account
from tests.chronicle.archives import exported, imported, with_row
from tests.databases import postgres_only

pytestmark = pytest.mark.django_db(transaction=True)


def elsewhere(*jobs):
    """Each on a connection of its own, all at once."""

    def run(job):
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        list(threads.map(run, jobs))


def test_a_table_plays_on_at_every_stage_of_an_import_and_neither_takes_the_others_ids():
    table, stages = Table("fifth"), set()
    archive = exported(table.campaign)

    def play(stage, done, total):
        stages.add(stage)
        elsewhere(lambda: make_character(table.gm, f"Sir {stage}", is_knight=False))

    campaign = import_campaign(BytesIO(archive), account("Nimue"), play)
    assert stages == {"Checking", "Storing", "Auditing", "Indexing"}
    assert exported(campaign) == archive
    assert Bookmark.objects.get(campaign=campaign).number == campaign.last_entry
    table.npc()
    assert (table.faults(), list(audit(campaign))) == ([], [])


def test_an_import_never_takes_the_id_of_an_erased_campaign():
    archive, nimue = exported(Table("fifth").campaign), account("Nimue")
    # Its cards may still be in a cache, under that id.
    erased = imported(archive, nimue).pk
    Campaign.objects.get(pk=erased).delete()
    assert imported(archive, nimue).pk > erased


@postgres_only
def test_an_archive_with_text_that_postgresql_cannot_store_is_refused():
    archive = with_row(exported(Table("fifth").campaign), "campaign.seat", {}, name="G\0wen")
    with pytest.raises(Refusal, match="cannot contain NUL"):
        imported(archive, account("Nimue"))


# The tests' SQLite is in memory, where a reader does hold up a writer.
@postgres_only
def test_an_export_is_of_the_moment_that_it_began():
    table = Table("fifth")
    before = exported(table.campaign)
    export_campaign(table.id, file := BytesIO(), lambda *stage: elsewhere(table.npc))
    assert file.getvalue() == before != exported(table.campaign)


@postgres_only
def test_readers_who_index_at_once_count_each_roll_once():
    table = Table("fifth")

    def roll():
        for _ in range(10):
            table.roll(table.cadoc, "Sword", 1)

    def read():
        for _ in range(10):
            catch_up(table.campaign)

    def index():
        catch_up(table.campaign)
        found = postings.having(table.id, Audience.GMS, outcome_term("success"))
        return list(found), tallies.hands_in(table.gm.seat, scope_term())

    elsewhere(roll, read, read, read)
    contended = index()
    Bookmark.objects.all().delete()
    assert (contended, len(contended[0])) == (index(), 10)
