from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.access import for_members, for_members_writing
from campaign.models import Entry, Seat
from campaign.prepared import prepared
from campaign.queries import adventures_of, visible_adventure
from campaign.responses import cleaned, page
from chronicle.review import exports
from chronicle.review.changes import open_knights
from chronicle.review.charts import drawn
from chronicle.review.filters import Filter, page_of
from chronicle.review.forms import KINDS, OUTCOMES, FilterForm
from chronicle.review.index import catch_up
from chronicle.review.markdown import recap_as_markdown
from chronicle.review.recaps import recap_of
from chronicle.review.tallies import hands_in
from rulebook.luck import FALSE_ALARMS
from rulebook.rules import Preset
from rulebook.seeded import SeededDice

FORMATS = {
    "csv": (exports.as_csv, "text/csv; charset=utf-8"),
    "json": (exports.as_json, "application/json"),
}


@for_members_writing
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, campaign = FilterForm(request.GET, seat), seat.campaign
    wanted, before = form.wanted, form.cleaned_data.get("before")
    year = wanted.adventure.year if wanted.adventure else wanted.year
    knights = dict(open_knights(campaign.pk))
    if wanted.knight:
        knights[wanted.knight.pk] = wanted.knight.name
    ((first_year,),) = _first_year(campaign.pk)
    return page(
        request,
        seat,
        "chronicle/review/log.html",
        form=form,
        wanted=wanted,
        log=page_of(seat, wanted, before) if form.is_valid() else None,
        before=before,
        year=year,
        earlier=(year or campaign.year_in_play + 1) - 1 if year != first_year else None,
        later=year + 1 if year and year < campaign.year_in_play else None,
        adventures=adventures_of(campaign.pk, year or campaign.year_in_play),
        knights=tuple(knights.items()),
        stats=_usual_stats(campaign.rules.preset),
        outcomes=OUTCOMES,
        kinds=KINDS,
    )


@for_members_writing
def export(request: HttpRequest, seat: Seat, ending: str) -> StreamingHttpResponse:
    write, content_type = FORMATS[ending]
    return StreamingHttpResponse(
        write(exports.records(seat, _wanted(request, seat))),
        content_type=content_type,
        headers=_saved_as(f"{seat.campaign} log", ending),
    )


@for_members_writing
def dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    wanted = _wanted(request, seat)
    catch_up(seat.campaign)
    hands = hands_in(seat, wanted.scope)
    return page(
        request,
        seat,
        "chronicle/review/dice.html",
        wanted=wanted,
        rolled=[drawn(hand) for hand in hands if not hand.typed],
        typed=[drawn(hand) for hand in hands if hand.typed],
        odds=round(1 / FALSE_ALARMS),
    )


@for_members
def recap(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    adventure = visible_adventure(seat, adventure_id)
    told = recap_of(seat.campaign, adventure)
    return page(request, seat, "chronicle/review/recap.html", adventure=adventure, recap=told)


@for_members
def recap_markdown(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    adventure = visible_adventure(seat, adventure_id)
    return HttpResponse(
        recap_as_markdown(adventure, recap_of(seat.campaign, adventure)),
        content_type="text/markdown; charset=utf-8",
        headers=_saved_as(f"{adventure} recap", "md"),
    )


def _wanted(request: HttpRequest, seat: Seat) -> Filter:
    cleaned(form := FilterForm(request.GET, seat))
    return form.wanted


def _saved_as(name: str, ending: str) -> dict[str, Any]:
    filename = f"{slugify(name, allow_unicode=True)}.{ending}"
    return {"Content-Disposition": content_disposition_header(True, filename)}


@cache
def _usual_stats(preset: Preset) -> tuple[str, ...]:
    return tuple(sorted(preset.starting_sheet(SeededDice(0)).names()))


@prepared
def _first_year(campaign: int) -> QuerySet[Entry, tuple[int]]:
    return Entry.objects.filter(campaign=campaign, number=1).values_list("year")
