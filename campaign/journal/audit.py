"""Replays a campaign's history, and reports wherever the present disagrees with it."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import Count, Max

from campaign.models import Campaign, Change, Journaled


def audit(campaign: Campaign) -> Iterator[str]:
    entries = campaign.entries.aggregate(count=Count("pk"), last=Max("number"))
    if not entries["count"] == entries["last"] == campaign.last_entry:
        yield f"The log has {entries['count']} entries, but should have {campaign.last_entry}."
    for model in apps.get_models():
        if issubclass(model, Journaled):
            yield from _audit_model(campaign, model)
            yield from model.disagreements(campaign)


def _audit_model(campaign: Campaign, model: type[Journaled]) -> Iterator[str]:
    label = model._meta.label_lower
    changes = Change.objects.filter(entry__campaign=campaign, model=label).order_by("pk")
    replayed: dict[int, dict[str, Any]] = {}
    for number, row, before, after in changes.values_list(
        "entry__number", "row", "before", "after"
    ).iterator():
        values = replayed.setdefault(row, {})
        for field, value in (before or {}).items():
            if values.get(field) != value:
                yield (
                    f"Entry {number} changed {field} of {label} {row} from {value!r}, "
                    f"but its history gives {values.get(field)!r}."
                )
        values.update(after)

    rows = model._default_manager.filter(**{model.campaign_path: campaign.pk})
    for stored in rows.values("pk", *model.journaled).iterator():
        values = replayed.pop(stored["pk"], {})
        for field in model.journaled:
            if stored[field] != values.get(field):
                yield (
                    f"{label} {stored['pk']} has {field} {stored[field]!r}, "
                    f"but its history gives {values.get(field)!r}."
                )
    for row in replayed:
        yield f"{label} {row} is in the history, but is gone."
