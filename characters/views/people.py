from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_members, for_players, require_gm
from campaign.fragments import fragment
from campaign.models import Seat
from campaign.responses import (
    actor,
    answer,
    cleaned,
    even_if_unchanged,
    form_panel,
    go_to,
    page,
    posted,
    refusals_on,
)
from characters.editing import EditForm
from characters.facts import Tally
from characters.forms import AwardForm, CharacterForm, CheckForm
from characters.operations import awards, checks, people
from characters.queries import controlled_character, knights_of, visible_people
from rulebook.checks import Mark
from rulebook.sheet import Kind

ROSTER_PAGE = 40


@for_members
def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    everyone = visible_people(seat).order_by("-is_knight", "retired", "name", "pk")
    shown = Paginator(everyone.select_related("seat"), ROSTER_PAGE).get_page(
        request.GET.get("page")
    )
    return page(request, seat, "characters/roster.html", people=shown)


@for_players
def new_character(request: HttpRequest, seat: Seat, is_knight: bool) -> HttpResponse:
    if not is_knight:
        require_gm(seat, "Only a GM makes NPCs.")
    form = CharacterForm(posted(request), seat, is_knight=is_knight)
    if form.is_valid():
        asked = dict(form.cleaned_data)
        player = seat.campaign.seats.filter(pk=asked.pop("seat_id", None)).first()
        entry = people.make_character(
            actor(request, seat), seat=player if seat.is_gm else seat, is_knight=is_knight, **asked
        )
        return go_to(request, "sheet", seat.campaign_id, entry.about or 0)
    noun = "knight" if is_knight else "NPC"
    hint = "A name is enough. Fill in the rest for someone with a past, and edit the scores next."
    return form_panel(request, seat, form, f"New {noun}", f"Make the {noun}", hint)


@for_players
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = EditForm(posted(request), seat, character)
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                people.edit_character(actor(request, seat), character, **form.cleaned_data)
            return go_to(request, character)
    where = {"campaign": seat.campaign_id, "character": character.pk}
    sections = [
        (
            kind,
            [
                fragment(
                    "characters/edit_row.html",
                    stat=stat,
                    boxes=boxes,
                    fixed=kind is Kind.ATTRIBUTE,
                    **where,
                )
                for stat, boxes in rows
            ],
        )
        for kind, rows in form.sections()
    ]
    return page(
        request, seat, "characters/edit.html", character=character, form=form, sections=sections
    )


@for_gms
def award(request: HttpRequest, seat: Seat, tally: Tally) -> HttpResponse:
    form = AwardForm(posted(request), knights_of(seat.campaign_id), tally)
    if form.is_valid():
        with refusals_on(form):
            entry = awards.award(actor(request, seat), tally=tally, **form.cleaned_data)
            return answer(request, seat, entry)
    title = "Grant chips" if tally == "chips" else "Award Glory"
    return form_panel(request, seat, form, title, title, "A negative number takes away.")


@require_POST
@for_gms
def set_check(request: HttpRequest, seat: Seat, character_id: int, mark: int) -> HttpResponse:
    knight = controlled_character(seat, character_id)
    asked = cleaned(CheckForm({**request.POST.dict(), "mark": mark}))
    entry = checks.set_check(
        actor(request, seat),
        knight,
        asked["stat"],
        Mark(mark) if mark else None,
        asked["adventure"],
    )
    return answer(request, seat, entry)
