from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_members
from campaign.journal import Actor
from campaign.models import Entry, Seat
from campaign.responses import actor, go_to, page
from characters.parties import open_adventures
from winter import operations
from winter.facts import WinterClosed
from winter.queries import fingerprint, forecasts, standing_entry


@for_members
def winter(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    campaign = seat.campaign
    if year == campaign.year:
        ahead = forecasts(campaign)
        return page(
            request,
            seat,
            "winter/ahead.html",
            forecasts=ahead,
            unrolled=any(forecast.unrolled for forecast in ahead),
            shown=fingerprint(ahead),
            adventures=[] if campaign.winter_open else open_adventures(campaign),
            has_last=bool(standing_entry(campaign, WinterClosed.kind, year - 1)),
        )
    if not (closing := standing_entry(campaign, WinterClosed.kind, year)):
        raise Http404
    is_last = year == campaign.year - 1
    return page(request, seat, "winter/past.html", winter=closing.fact, is_last=is_last)


@require_POST
@for_gms
def turn(
    request: HttpRequest, seat: Seat, year: int, step: Callable[[Actor, int], Entry]
) -> HttpResponse:
    step(actor(request, seat), year)
    return go_to(request, "winter", seat.campaign_id, year)


@require_POST
@for_gms
def close(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    operations.close_winter(actor(request, seat), year, request.POST.get("shown", ""))
    return go_to(request, "winter", seat.campaign_id, year)
