"""What entries did to sheets. It is read from their changes, so it holds for every kind."""

from collections import defaultdict
from collections.abc import Sequence

from campaign.models import Change, Entry
from characters.facts import Edited
from characters.models import Character, Check, Stat
from chronicle.review.terms import Subject, Topic

CHARACTER, CHECK, STAT = (model._meta.label_lower for model in (Character, Check, Stat))
TALLIES = {"chips": Topic.CHIP, "glory": Topic.GLORY}


def subjects_changed(campaign: int, entries: Sequence[Entry]) -> dict[int, list[Subject]]:
    """By entry number, the scores, checks, chips and Glory that each entry moved."""
    by_id = {entry.pk: entry for entry in entries}
    changes = Change.objects.filter(entry__in=list(by_id))
    # A new sheet has every stat, and would turn up under each of them.
    new_sheets = changes.filter(model=STAT, before__isnull=True).exclude(entry__kind=Edited.kind)
    changes = changes.filter(model__in=[CHARACTER, CHECK, STAT]).exclude(pk__in=new_sheets)
    rows = list(changes.values_list("entry", "model", "row", "after"))
    checks = _checks([row for _, model, row, _ in rows if model == CHECK])
    stats = _stats([row for _, model, row, _ in rows if model == STAT])
    knights = {*Character.objects.filter(campaign=campaign, is_knight=True).values_list("pk")}

    subjects: dict[int, list[Subject]] = defaultdict(list)
    for entry_id, model, row, after in rows:
        if model == CHARACTER:
            moved = [topic for field, topic in TALLIES.items() if field in after]
            found = [Subject(row, topic) for topic in moved]
        else:
            found = (checks if model == CHECK else stats).get(row, [])
        entry = by_id[entry_id]
        # An open entry, such as a winter, may also change someone whose sheet is hidden.
        subjects[entry.number] += [
            each for each in found if each.character == entry.about or (each.character,) in knights
        ]
    return subjects


def _checks(ids: list[int]) -> dict[int, list[Subject]]:
    rows = Check.objects.filter(pk__in=set(ids)).values_list(
        "pk", "character", "on_opposite", "stat__name", "stat__opposite"
    )
    return {
        pk: [Subject(character, Topic.CHECK, opposite if on_opposite else name)]
        for pk, character, on_opposite, name, opposite in rows
    }


def _stats(ids: list[int]) -> dict[int, list[Subject]]:
    rows = Stat.objects.filter(pk__in=set(ids)).values_list("pk", "character", "name", "opposite")
    return {
        pk: [Subject(character, Topic.SCORE, name) for name in names if name]
        for pk, character, *names in rows
    }
