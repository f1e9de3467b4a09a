from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_members
from campaign.fragments import fragment
from campaign.models import Seat
from campaign.responses import actor, cleaned, form_panel, go_to, page, panel, posted
from characters.drafts import drafts_of
from characters.forms.people import NpcForm, RosterForm
from characters.operations import arrivals
from characters.queries import sheet_of, visible_character
from characters.roster import listing, search, tags_in_use
from characters.standing import Standing

ROSTER_PAGE = 30


@for_members
def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, asked = seat.campaign, cleaned(RosterForm(request.GET))
    people = Paginator(search(seat, **asked), ROSTER_PAGE).get_page(request.GET.get("page"))
    players = dict(campaign.seats.values_list("pk", "name"))
    rows = [
        fragment("characters/listing.html", campaign=campaign.pk, each=listing(seat, each, players))
        for each in people
    ]
    return page(
        request,
        seat,
        "characters/roster.html",
        asked=asked,
        groups=RosterForm.GROUPS,
        people=people,
        rows=rows,
        tags=tags_in_use(seat),
        drafts=drafts_of(seat),
    )


@for_members
def stat_block(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = visible_character(seat, character_id)
    standing = Standing(seat.campaign.rules, character, sheet_of(character))
    return panel(
        request,
        seat,
        "characters/block.html",
        character.name,
        standing=standing,
        character=character,
    )


@for_gms
def new_npc(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NpcForm(posted(request), seat.campaign)
    if not form.is_valid():
        return form_panel(request, seat, form, "New NPC", "Make the NPC")
    entry = arrivals.make_npcs(actor(request, seat), **form.cleaned_data)
    return go_to(request, "sheet", seat.campaign_id, entry.about or 0)


@require_POST
@for_gms
def copy_npc(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    entry = arrivals.copy_npc(actor(request, seat), visible_character(seat, character_id))
    return go_to(request, "sheet", seat.campaign_id, entry.about or 0)
