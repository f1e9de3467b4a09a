from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_players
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
    panel,
    posted,
    refusals_on,
)
from characters.deleted import may_delete
from characters.drafts import drafts_of
from characters.editing import EditForm
from characters.facts import Tally
from characters.forms.people import AwardForm, CharacterForm, CheckForm
from characters.models import IN_PLAY
from characters.operations import awards, checks, people
from characters.operations.edits import Felling
from characters.queries import controlled_character, knights_of, visible_people
from rulebook.checks import Mark
from rulebook.sheet import Kind


@for_players
def my_knight(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Or the next step toward one. A player with several, or none yet, picks up from the table."""
    own = [knight for knight in knights_of(seat.campaign_id) if knight.seat_id == seat.pk]
    if own:
        return go_to(request, own[0] if len(own) == 1 else seat.campaign)
    if draft := drafts_of(seat).filter(seat=seat).last():
        return go_to(request, "draft", seat.campaign_id, draft.pk)
    knights = visible_people(seat).filter(seat=seat, is_knight=True, heir=None)
    if fallen := knights.exclude(IN_PLAY).order_by("pk").last():
        return go_to(request, "family", seat.campaign_id, fallen.pk)
    return go_to(request, seat.campaign)


@for_players
def new_knight(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = CharacterForm(posted(request), seat)
    if form.is_valid():
        asked = dict(form.cleaned_data)
        player = seat.campaign.seats.filter(pk=asked.pop("seat_id", None)).first()
        entry = people.make_character(
            actor(request, seat), seat=player if seat.is_gm else seat, **asked
        )
        return go_to(request, "sheet", seat.campaign_id, entry.about or 0)
    return panel(request, seat, "characters/new_knight.html", "New knight", form=form)


@for_players
def edit(request: HttpRequest, seat: Seat, character_id: int, fell: Felling) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = EditForm(posted(request), seat, character)
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                people.edit_character(
                    actor(request, seat),
                    character,
                    details=form.edits(),
                    scores=form.scores,
                    checks=form.checks,
                    fell=fell,
                )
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
        request,
        seat,
        "characters/edit.html",
        character=character,
        form=form,
        sections=sections,
        may_delete=may_delete(seat, character),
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
