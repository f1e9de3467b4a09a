"""Taking an entry back. Undoing a roll and reopening a winter are both this."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from campaign.fact import KINDS
from campaign.facts import Undone
from campaign.journal.act import Act
from campaign.journal.threads import Line, lines_of
from campaign.models import Campaign, Change, Entry, Journaled
from rulebook.refusal import Refusal

_MOST_NAMED = 5


def settled_reason(campaign: Campaign, entry: Entry) -> str:
    """Why an entry can no longer be built on or undone, or "" if it can."""
    if entry.year < campaign.year:
        phase = campaign.rules.preset.winter.name.lower()
        return f"The {phase} of {entry.year} has settled that. The GM can reopen the {phase}."
    if entry.adventure and not entry.adventure.is_open:
        return f"“{entry.adventure}” is closed. The GM can reopen it."
    return ""


def refuse_if_settled(campaign: Campaign, line: Line) -> None:
    if not line.stands:
        raise Refusal("That has been undone.")
    if reason := settled_reason(campaign, line.entry):
        raise Refusal(reason)


def take_back(act: Act, line: Line, *, verb: str = "Undone", reason: str = "") -> Entry:
    """Reverse an entry, and whatever followed from it in its thread."""
    falling = [each.entry for each in line.walk() if each.stands]
    if not falling:
        raise Refusal("That has already been undone.")
    numbers = {entry.number for entry in falling}
    later = act.campaign.entries.filter(number__gt=line.entry.number).exclude(number__in=numbers)
    relying = later.filter(data__has_key="relies_on")
    refuse_for(relying.filter(pk__in=[e.pk for e in relying if numbers & {*e.fact.relies_on}]))

    if built_on := line.fact.built_on_by(line.entry):
        refuse_for(later.filter(built_on, kind__in=undoable_kinds()))

    along_with = tuple(entry.number for entry in falling[1:])
    undo = act.log(
        Undone(verb=verb, reason=reason, along_with=along_with),
        parent=line.entry,
        about=line.entry.about,
        year=line.entry.year,
    )
    by_model = defaultdict(list)
    for change in Change.objects.filter(entry__in=falling).order_by("-pk"):
        by_model[change.model].append(change)
    restored = [
        _reverse(act, undo, apps.get_model(label), changes, later)
        for label, changes in by_model.items()
    ]
    # Only now, since what one row may be can hang on another that has been restored with it.
    for rows, fields in restored:
        type(rows[0]).verify_restored(rows, fields)
    act.campaign.refresh_from_db(fields=Campaign.journaled)
    return undo


def undoable_kinds() -> list[str]:
    """The kinds of entry that are play, and not housekeeping."""
    return [kind for kind, fact in KINDS.items() if fact.undoable]


def refuse_for(dependants: QuerySet[Entry]) -> None:
    """Refuse, naming them, if any of these entries still stands."""
    entries = list(dependants.exclude(kind=Undone.kind).distinct().order_by("-number"))
    lines = lines_of(entries[0].campaign_id, {entry.root for entry in entries}) if entries else {}
    if standing := [entry for entry in entries if lines[entry.number].stands]:
        named = [f"#{entry.number} ({entry.fact.headline()})" for entry in standing[:_MOST_NAMED]]
        if len(standing) > _MOST_NAMED:
            named.append(f"{len(standing) - _MOST_NAMED} more")
        raise Refusal(f"Later entries depend on that. First undo {'; '.join(named)}.")


def _reverse(
    act: Act, undo: Entry, model: type[Journaled], changes: list[Change], later: QuerySet[Entry]
) -> tuple[list[Journaled], set[str]]:
    """Gives the rows, and the fields of theirs that were restored."""
    rows = model._default_manager.in_bulk({change.row for change in changes})
    restored: dict[int, dict[str, Any]] = defaultdict(dict)
    for change in changes:
        row, values = rows[change.row], restored[change.row]
        for field, after in change.after.items():
            now = values.get(field, getattr(row, field))
            if change.before is not None and field in model.tallies:
                values[field] = now - (after - change.before[field])
            elif now != after:
                _refuse_overtaken(later, change, field)
            elif change.before is not None:
                values[field] = change.before[field]
        if change.before is None:
            values["present"] = False
    for change in changes:
        for field in model.tallies:
            if restored[change.row].get(field, 0) < 0:
                _refuse_overtaken(later, change, field)
    for values, alike in _grouped(rows.values(), restored):
        act.change_all(undo, alike, **values)
    return list(rows.values()), {field for values in restored.values() for field in values}


def _grouped(
    rows: Iterable[Journaled], restored: dict[int, dict[str, Any]]
) -> Iterable[tuple[dict[str, Any], list[Journaled]]]:
    """Rows that get the same values, so that a winter's thousand checks take one update."""
    groups: dict[str, tuple[dict[str, Any], list[Journaled]]] = {}
    for row in rows:
        values = restored[row.pk]
        groups.setdefault(repr(values), (values, []))[1].append(row)
    return groups.values()


def _refuse_overtaken(later: QuerySet[Entry], change: Change, field: str) -> None:
    refuse_for(
        later.filter(
            changes__model=change.model, changes__row=change.row, changes__after__has_key=field
        )
    )
    raise Refusal("What that changed has been changed again since, so it can't be undone.")
