"""Notes, arms, the portrait and the printed sheet."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import Shown, audience_of, for_members, for_players
from campaign.models import Audience, Seat
from campaign.responses import (
    actor,
    answer,
    even_if_unchanged,
    form_panel,
    go_to,
    panel,
    posted,
    refusals_on,
)
from characters.family import ties_of
from characters.forms.papers import ArmsForm, NotesForm, PortraitForm
from characters.holdings import estates_of
from characters.layout import printed_sections
from characters.ledgers import ledger_of
from characters.models import Character, GloryLine, Notes, Picture
from characters.models.people import family_of
from characters.operations import papers
from characters.pictures import shield_address
from characters.queries import (
    controlled_character,
    known_character,
    marks_of,
    sheet_of,
    visible_character,
)
from characters.views.leaves import leaf
from rulebook.heraldry import shield_svg

KEPT_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


@for_members
def notes(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = visible_character(seat, character_id)
    return leaf(request, seat, character, "notes", pages=_notes(seat, character).items())


@for_players
def write_notes(request: HttpRequest, seat: Seat, character_id: int, audience: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    if audience not in (written := _notes(seat, character)):
        raise Http404
    form = NotesForm(posted(request), {"text": written[audience]})
    if form.is_valid():
        with refusals_on(form):
            entry = papers.write_notes(
                actor(request, seat), character, Audience(audience), form.edits()
            )
            return answer(request, seat, entry)
    return form_panel(
        request, seat, form, "GM’s notes" if audience else "Shared notes", "Save notes"
    )


@for_players
def arms(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = ArmsForm(posted(request), character.coat)
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                papers.bear_arms(actor(request, seat), character, form.arms, form.shown)
            return go_to(request, character)
    shield = shield_address(seat.campaign_id, character.coat)
    return leaf(request, seat, character, "heraldry", form=form, arms=character.coat, shield=shield)


@for_players
def blazon(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The arms as they are chosen so far."""
    form = ArmsForm(request.GET)
    if not form.is_valid():
        return panel(
            request, seat, "characters/blazon.html", "Arms", errors=form.non_field_errors()
        )
    shield = shield_address(seat.campaign_id, form.arms)
    return panel(request, seat, "characters/blazon.html", "Arms", arms=form.arms, shield=shield)


@for_members
def shield(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not (form := ArmsForm(request.GET)).is_valid():
        raise Http404
    return HttpResponse(shield_svg(form.arms), "image/svg+xml", headers=KEPT_FOR_GOOD)


@for_players
def hang_portrait(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = PortraitForm(posted(request), request.FILES, character.portrait)
    if form.is_valid():
        picture = form.cleaned_data["picture"]
        with refusals_on(form):
            with even_if_unchanged():
                papers.hang_portrait(actor(request, seat), character, picture, form.shown)
            return go_to(request, character)
    return panel(request, seat, "characters/portrait.html", "Portrait", form=form)


@require_POST
@for_players
def take_down_portrait(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    seen = {"picture": request.POST.get("hanging", character.portrait)}
    papers.hang_portrait(actor(request, seat), character, None, seen)
    return go_to(request, character)


@for_members
def portrait(request: HttpRequest, seat: Seat, character_id: int, digest: str) -> HttpResponse:
    if known_character(seat, character_id).portrait != digest:
        raise Http404
    picture = get_object_or_404(Picture, campaign=seat.campaign_id, digest=digest)
    return HttpResponse(picture.webp, "image/webp", headers=KEPT_FOR_GOOD)


@for_members
def printed(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = visible_character(seat, character_id)
    sheet, signs = sheet_of(character), seat.campaign.rules.checks.signs
    marks = {name: signs[mark] for name, mark in marks_of(character, sheet).items()}
    return leaf(
        request,
        seat,
        character,
        "printed",
        sections=printed_sections(sheet, marks),
        estates=estates_of(character),
        # A GM prints sheets to hand out, so this holds only what the players know.
        ties=ties_of(family_of(seat.campaign_id, Shown.NAME, [character.pk]), character),
        ledger=ledger_of(GloryLine.objects.filter(character=character)),
        notes=_notes(seat, character)[Audience.TABLE],
    )


def _notes(seat: Seat, character: Character) -> dict[int, str]:
    """By audience, each page of notes that this seat may read."""
    written = Notes.objects.filter(character=character, audience__lte=audience_of(seat))
    blank = {each.value: "" for each in Audience if each <= audience_of(seat)}
    return blank | dict(written.values_list("audience", "text"))
