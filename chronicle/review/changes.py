"""What entries did to sheets. It is read from their changes, so it holds for every kind."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.access import Shown
from campaign.models import Change, Entry
from campaign.prepared import prepared
from characters.facts import Edited
from characters.models import Character, Check, Stat
from chronicle.review.terms import Subject, Topic

CHARACTER, CHECK, STAT = (model._meta.label_lower for model in (Character, Check, Stat))
_COLUMNS = ("entry", "model", "row", "before", "after")
TALLIES = {"chips": Topic.CHIP, "glory": Topic.GLORY}


def subjects_changed(campaign: int, entries: Sequence[Entry]) -> dict[int, list[Subject]]:
    """By entry number, the scores, checks, chips and Glory that each entry moved."""
    by_id = {entry.pk: entry for entry in entries}
    changes = Change.objects.filter(entry__in=list(by_id))
    rows = [
        (entry, model, row, after)
        for entry, model, row, before, after in changes.values_list(*_COLUMNS)
        # A new sheet has every stat, and would turn up under each of them.
        if model != STAT or before or by_id[entry].kind == Edited.kind
    ]
    named = {
        (label, pk): found
        for label, look_up in ((CHECK, _checks), (STAT, _stats))
        if (ids := {row for _, model, row, _ in rows if model == label})
        for pk, found in look_up(ids).items()
    }
    knights = dict(open_knights(campaign))

    subjects: dict[int, list[Subject]] = defaultdict(list)
    for entry_id, model, row, after in rows:
        if model == CHARACTER:
            moved = [topic for field, topic in TALLIES.items() if field in after]
            found = [Subject(row, topic) for topic in moved]
        else:
            found = named.get((model, row), [])
        entry = by_id[entry_id]
        # An open entry, such as a winter, may also change someone whose sheet is hidden.
        subjects[entry.number] += [
            each for each in found if each.character == entry.about or each.character in knights
        ]
    return subjects


def _checks(ids: set[int]) -> dict[int, list[Subject]]:
    rows = Check.objects.filter(pk__in=ids).values_list(
        "pk", "character", "on_opposite", "stat__name", "stat__opposite"
    )
    return {
        pk: [Subject(character, Topic.CHECK, opposite if on_opposite else name)]
        for pk, character, on_opposite, name, opposite in rows
    }


def _stats(ids: set[int]) -> dict[int, list[Subject]]:
    rows = Stat.objects.filter(pk__in=ids).values_list("pk", "character", "name", "opposite")
    return {
        pk: [Subject(character, Topic.SCORE, name) for name in names if name]
        for pk, character, *names in rows
    }


@prepared
def open_knights(campaign: int) -> QuerySet[Character, tuple[int, str]]:
    """Every knight whose sheet the table sees, the dead and the retired too."""
    knights = Character.objects.filter(campaign=campaign, is_knight__in=[True], present=True)
    return knights.filter(shown=Shown.EVERYTHING).order_by("name", "pk").values_list("pk", "name")
