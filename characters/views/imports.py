"""Sheets in and out as text. Nothing is stored until a preview is confirmed."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaign.access import for_members, for_players
from campaign.models import Seat
from campaign.responses import actor, even_if_unchanged, go_to, page, posted, refusals_on
from characters.forms.imports import SourceForm
from characters.forms.previews import ArrivalsPreview, DifferencesPreview, Preview
from characters.importers import Reading
from characters.importers.names import DETAILS, letters
from characters.importers.writing import as_text, found_on
from characters.models import Character
from characters.operations import imports
from characters.operations.edits import Felling
from characters.queries import controlled_character, sheet_of, visible_character
from characters.views.leaves import leaf
from rulebook.refusal import Refusal


@for_players
def move_in(request: HttpRequest, seat: Seat) -> HttpResponse:
    source, preview = _source(request), None
    if source.is_valid():
        with refusals_on(source):
            preview = ArrivalsPreview(_confirmed(request), seat, source.readings)
    if preview and preview.is_valid():
        with refusals_on(preview):
            return _bring_in(request, seat, preview)
    return _page(request, seat, source, preview, "characters/import_arrivals.html")


@for_players
def import_over(request: HttpRequest, seat: Seat, character_id: int, fell: Felling) -> HttpResponse:
    character = controlled_character(seat, character_id)
    source, preview = _source(request), None
    if source.is_valid():
        with refusals_on(source):
            reading = _reading_of(character, source.readings)
            preview = DifferencesPreview(_confirmed(request), seat, reading, sheet_of(character))
    if preview and preview.is_valid():
        with refusals_on(preview):
            with even_if_unchanged():
                seen = preview.cleaned_data["seen"]
                imports.import_over(actor(request, seat), character, preview.wanted, seen, fell)
            return go_to(request, character)
    template = "characters/import_differences.html"
    return _page(request, seat, source, preview, template, character=character)


@for_members
def sheet_text(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = visible_character(seat, character_id)
    reading = Reading(
        character.name,
        character.glory,
        character.age_in(seat.campaign.year),
        found_on(sheet_of(character)),
        {field: getattr(character, field) for field in DETAILS if getattr(character, field)},
        whole_in=seat.campaign.rules.preset.title,
    )
    text = as_text(reading)
    if "download" not in request.GET:
        return leaf(request, seat, character, "text", text=text)
    disposition = content_disposition_header(True, f"{' '.join(character.name.split())}.txt") or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


def _source(request: HttpRequest) -> SourceForm:
    return SourceForm(posted(request), request.FILES or None)


def _confirmed(request: HttpRequest) -> Any:
    return request.POST if "confirmed" in request.POST else None


def _reading_of(character: Character, readings: Sequence[Reading]) -> Reading:
    theirs = [each for each in readings if letters(each.name) == letters(character.name)]
    if len(readings) > 1 and len(theirs) != 1:
        raise Refusal(f"That holds {len(readings)} people. Exactly one must be called {character}.")
    return (theirs or readings)[0]


def _bring_in(request: HttpRequest, seat: Seat, preview: ArrivalsPreview) -> HttpResponse:
    asked = preview.cleaned_data
    entry = imports.move_in(
        actor(request, seat),
        preview.arrivals,
        seat=seat.campaign.seats.filter(pk=asked["seat_id"]).first() if seat.is_gm else seat,
        is_knight=asked.get("role") != "npc",
        shown=asked.get("shown", 0),
    )
    if len(preview.arrivals) > 1:
        return go_to(request, "roster", seat.campaign_id)
    return go_to(request, "sheet", seat.campaign_id, entry.about or 0)


def _page(
    request: HttpRequest,
    seat: Seat,
    source: SourceForm,
    preview: Preview | None,
    template: str,
    **context: Any,
) -> HttpResponse:
    if not preview:
        return page(request, seat, "characters/import.html", source=source, **context)
    again = SourceForm(initial={"source": source.text})
    return page(request, seat, template, source=again, text=source.text, form=preview, **context)
