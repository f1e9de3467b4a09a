"""The log as HTML: one card for each thread.

A card depends only on its entries and on whether a GM is reading, and entries never change. So it
is rendered once, whether it goes to a page or to five hundred streams, and holds nothing personal.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import OuterRef, QuerySet, Subquery
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.journal.threads import Line, lines_of
from campaign.models import Audience, Entry
from campaign.prepared import prepared

PAGE = 20
GLIMPSE = 12
"""How many cards stand beside a sheet or the GM's screen, or under an adventure."""

Stamp = tuple[int, int]
"""A thread's root, and its latest entry."""


@dataclass(frozen=True)
class Log:
    cards: list[SafeString]
    older_than: int | None
    """Where the next page starts, if there is one."""


def cards(campaign: int, audience: Audience, stamps: Sequence[Stamp]) -> list[SafeString]:
    keys = {root: f"card:{campaign}:{audience}:{latest}" for root, latest in stamps}
    found = cache.get_many(keys.values())
    if missing := [root for root, key in keys.items() if key not in found]:
        lines = lines_of(campaign, missing)
        fresh = {keys[root]: render_card(lines[root], audience) for root in missing}
        cache.set_many(fresh)
        found |= fresh
    return [mark_safe(found[key]) for key in keys.values()]


def render_card(root: Line, audience: Audience) -> str:
    context = {"entry": root.entry, "latest": root.latest, "thread": thread_html(root, audience)}
    return render_to_string("campaign/card.html", context)


def thread_html(root: Line, audience: Audience) -> SafeString:
    """What a card says. Whoever acted is shown it first, and the streams then find it ready."""
    key = f"thread:{root.entry.campaign_id}:{audience}:{root.latest.number}"
    if (html := cache.get(key)) is None:
        context = {"line": root, "for_gm": audience == Audience.GMS}
        cache.set(key, html := render_to_string("campaign/line.html", context))
    return SafeString(html)


def log_page(campaign: int, audience: Audience, stamps: Sequence[Stamp], size: int = PAGE) -> Log:
    shown = stamps[:size]
    return Log(cards(campaign, audience, shown), shown[-1][0] if len(stamps) > size else None)


def roots(audience: int, before: int, size: int, **where: int) -> QuerySet[Entry, Stamp]:
    """The newest threads that a reader may see, with one extra to tell whether there are more."""
    thread = Entry.objects.filter(campaign=OuterRef("campaign"), root=OuterRef("number"))
    visible = Entry.objects.filter(parent=None, audience__lte=audience, number__lt=before, **where)
    latest = Subquery(thread.order_by("-number").values("number")[:1])
    return visible.order_by("-number").values_list("number", latest)[: size + 1]


@prepared
def newest(campaign: int, audience: int, before: int) -> QuerySet[Entry, Stamp]:
    return roots(audience, before, GLIMPSE, campaign=campaign)
