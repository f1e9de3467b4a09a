from django.http import HttpRequest, HttpResponse

from campaign.access import for_gms, for_members, visible_line
from campaign.forms import UndoForm
from campaign.journal.undo import settled_reason
from campaign.models import Seat
from campaign.operations import entries as operations
from campaign.responses import (
    actor,
    answer,
    answer_context,
    form_panel,
    panel,
    posted,
    refusals_on,
    shareable,
)


@for_members
def entry(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """An entry's permanent address, with everything that its reader can do about it."""
    line = visible_line(seat, number)
    context = answer_context(request, seat, line)
    if "brief" not in request.GET:
        context |= {"chosen": line, "link": shareable(request, line.entry.get_absolute_url())}
    return panel(request, seat, "campaign/answer.html", f"Entry {number}", **context)


@for_gms
def undo(request: HttpRequest, seat: Seat, number: int, watch: operations.Watch) -> HttpResponse:
    line, form = visible_line(seat, number), UndoForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            undone = operations.undo(
                actor(request, seat), line.entry, watch=watch, **form.cleaned_data
            )
            return answer(request, seat, undone)
    hint = settled_reason(seat.campaign, line.entry) or line.fact.headline()
    return form_panel(request, seat, form, f"Undo #{number}", "Undo", hint)
