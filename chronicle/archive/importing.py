"""Makes a new campaign from an archive, wholly or not at all."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, Any
from uuid import UUID

from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.models import Exists, F, OuterRef, Q

from campaign.ids import Renumber
from campaign.journal.act import first_answer
from campaign.journal.audit import audit
from campaign.journal.threads import FOLDED
from campaign.models import Campaign, Entry, Role, User
from characters.models import Picture
from characters.models.people import family_of
from chronicle.archive.databases import adding_to, reserve_ids
from chronicle.archive.layout import BATCH, Progress, Tally
from chronicle.archive.reading import Archive, damaged
from chronicle.archive.tables import Table, tables
from chronicle.review.index import catch_up
from rulebook.refusal import Refusal

_STORED_AS_THEY_ARE = (
    models.IntegerField,
    models.CharField,
    models.TextField,
    models.BooleanField,
    models.ForeignKey,
)


def import_campaign(
    file: IO[bytes],
    user: User,
    progress: Progress,
    key: UUID | None = None,
    *,
    audited: bool = True,
) -> Campaign:
    """The user takes a GM's seat, and the other seats are free. `key` names the request."""
    if first := first_answer(key):
        return first.campaign
    archive = Archive(file)
    archive.verify(progress)
    try:
        campaign = _store(archive, user, progress, key, audited=audited)
    except (IntegrityError, DataError, OverflowError) as error:
        # The same request may have been sent again, and have finished first in another process.
        if first := first_answer(key):
            return first.campaign
        raise damaged(f"its rows don't fit together ({str(error).splitlines()[0]})") from error
    # Now, while someone is watching its progress, and not under their first search.
    catch_up(campaign, partial(progress, "Indexing"))
    return campaign


def _store(
    archive: Archive, user: User, progress: Progress, key: UUID | None, *, audited: bool
) -> Campaign:
    counts = archive.manifest.rows
    ids = {label: reserve_ids(each.model, counts.get(label, 0)) for label, each in tables().items()}

    def renumber(label: str, place: int) -> int:
        return ids[label][place - 1]

    tally = Tally(progress, "Storing", archive.manifest)
    with adding_to(table.model for table in tables().values()):
        for table in tables().values():
            _insert(table, _values(archive, table, renumber, tally))
        campaign = Campaign.objects.get(pk=renumber(Campaign._meta.label_lower, 1))
        progress("Auditing", 0, 1)
        # Not kept, so that a cursor which the search leaves open is closed before the rollback.
        if fault := next(_faults(campaign, audited=audited), None):
            raise damaged(fault)
        _seat(user, campaign)
        campaign.entries.filter(number=1).update(key=key)
    progress("Auditing", 1, 1)
    return campaign


def _values(archive: Archive, table: Table, renumber: Renumber, tally: Tally) -> Iterator[Any]:
    """Each row as the database takes it."""
    fields = table.model._meta.concrete_fields
    left_out = {each.attname: each.get_default() for each in fields}
    converted = [each for each in fields if not isinstance(each, _STORED_AS_THEY_ARE)]
    database = transaction.get_connection()
    for row in archive.rows(table):
        table.renumber(row, renumber)
        if table.model is Picture:
            row["webp"] = archive.picture(row["digest"])
        row = left_out | row
        for field in converted:
            row[field.attname] = field.get_db_prep_save(row[field.attname], database)
        tally.add_one()
        yield tuple(row.values())


def _insert(table: Table, values: Iterator[Any]) -> None:
    """`bulk_create` takes several times as long."""
    meta, quoted = table.model._meta, connection.ops.quote_name
    columns = [quoted(field.column or "") for field in meta.concrete_fields]
    blanks = ", ".join(["%s"] * len(columns))
    statement = f"INSERT INTO {quoted(meta.db_table)} ({', '.join(columns)}) VALUES ({blanks})"
    with connection.cursor() as cursor:
        while batch := list(islice(values, BATCH // 10)):
            cursor.executemany(statement, batch)


def _faults(campaign: Campaign, *, audited: bool) -> Iterator[str]:
    """What no single row shows and the audit takes for granted, and then what the audit finds."""
    try:
        campaign.rules.style()
        _ = campaign.rules.checks
    except (Refusal, TypeError, KeyError, ValueError) as error:
        yield f"its rules are impossible ({error})"
    parent = Entry.objects.filter(
        campaign=campaign,
        number=OuterRef("parent"),
        root=OuterRef("root"),
        audience=OuterRef("audience"),
    )
    begins = Q(parent=None) | Q(parent=FOLDED)
    threaded = Q(begins, root=F("number")) | Q(Exists(parent), parent__lt=F("number"))
    for number in campaign.entries.exclude(threaded).values_list("number", flat=True)[:1]:
        yield f"entry {number} is in no thread"
    pictures = Picture.objects.filter(campaign=campaign).values("digest")
    for character in campaign.characters.exclude(portrait="").exclude(portrait__in=pictures)[:1]:
        yield f"the portrait of {character} is missing"
    if audited:
        yield from _disagreements(campaign)


def _disagreements(campaign: Campaign) -> Iterator[str]:
    yield from audit(campaign)
    try:
        family_of(campaign.pk).verify()
    except Refusal as refusal:
        yield str(refusal)


def _seat(user: User, campaign: Campaign) -> None:
    """The GM's seat that has their name, or else the first."""
    seats = campaign.seats.filter(role=Role.GM, removed=False).order_by("pk")
    if not (seat := seats.filter(name=user.get_username()).first() or seats.first()):
        raise damaged("it has no GM's seat")
    seat.user, seat.last_read = user, campaign.last_entry
    seat.save()
