from zlib import crc32

from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.http import require_GET, require_POST

from campaign.access import audience_of, for_members, for_members_writing
from campaign.forms import PlaceForm
from campaign.models import Seat
from campaign.operations.seats import mark_read
from campaign.responses import cleaned
from campaign.stream.news import event, news
from campaign.stream.viewer import HANDOVER, Viewer


@require_GET
@for_members_writing
def stream(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    """Authorise a stream and send what it has missed. The server then keeps it, off any thread."""
    # This was read in the same query as the seat, so the seat was good for every entry up to it.
    last_entry = seat.campaign.last_entry
    # The account was read before that, and a new password in between would go unnoticed.
    if not get_user(request).is_authenticated:
        raise PermissionDenied("You are signed out.")
    after = cleaned(PlaceForm(request.GET))["after"]
    audience = audience_of(seat)
    missed = news(seat.campaign_id, audience, last_entry if after is None else after, last_entry)
    events = event("ready") + missed.events
    if scope := request.META.get("asgi.scope"):
        browser = crc32(request.GET.get("browser", "").encode())
        scope[HANDOVER] = Viewer(seat.campaign_id, seat.name, audience, last_entry, browser)
    else:
        # A plain WSGI server, such as `manage.py runserver`, can't keep it.
        events += event("poll")
    headers = {
        "Content-Type": "text/event-stream",
        # These stop Django from compressing events, and nginx from holding them back.
        "Content-Encoding": "identity",
        "X-Accel-Buffering": "no",
    }
    return StreamingHttpResponse([events], headers=headers)


@require_POST
@for_members
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    mark_read(seat, cleaned(PlaceForm(request.POST))["after"] or 0)
    return HttpResponse(status=204)
