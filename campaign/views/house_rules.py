import json

from django.http import Http404, HttpRequest, HttpResponse

from campaign import limits
from campaign.access import for_gms, for_members
from campaign.edits import Overtaken
from campaign.house_rules.forms import AdditionForm, form_for
from campaign.house_rules.listing import Line, listing
from campaign.models import Seat
from campaign.operations.house_rules import (
    add_house_rule,
    change_house_rule,
    leave_out,
    parts_of,
    reset_house_rule,
)
from campaign.responses import (
    UNPROCESSABLE,
    actor,
    answer,
    cleaned,
    form_panel,
    page,
    panel,
    posted,
    refusals_on,
)
from campaign.seen import SeenForm
from rulebook.refusal import Refusal
from rulebook.rulings import rulings_in_force

_BUTTONS = {"reset": reset_house_rule, "leave_out": leave_out}


@for_members
def house_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    find, only_changed = request.GET.get("find", "")[: limits.NAME], "changed" in request.GET
    listed = listing(
        campaign.pk, campaign.figures, find, only_changed=only_changed, editable=seat.is_gm
    )
    context = {"find": find, "only_changed": only_changed, "listing": listed}
    return page(request, seat, "campaign/house_rules.html", **context)


@for_gms
def change(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if not (clause := seat.campaign.figures.clauses.get(key)):
        raise Http404
    held, refused = parts_of(clause, clause.value), ""
    seen = cleaned(SeenForm(request.POST, held))["seen"]
    pressed = next((each for name, each in _BUTTONS.items() if name in request.POST), None)
    shown = clause.by_the_book if clause.left_out else clause.value
    form = form_for(None if pressed else posted(request), clause.sort, shown)
    try:
        if pressed:
            return answer(request, seat, pressed(actor(request, seat), key, seen))
        if form.is_valid():
            entry = change_house_rule(actor(request, seat), key, form.stored, seen)
            return answer(request, seat, entry)
    except Overtaken as overtaken:
        seen, now = seen | dict(overtaken.now), clause.words(clause.value)
        refused = f"While you were editing, this became {now}. Send again to replace it."
    except Refusal as refusal:
        refused = str(refusal)
    line = Line(clause)
    context = {"form": form, "line": line, "seen": json.dumps(seen), "refused": refused}
    hint = " ".join(clause.place.hints[-1:])
    response = panel(request, seat, "campaign/house_rule.html", line.label, hint=hint, **context)
    if refused:
        response.status_code = UNPROCESSABLE
    return response


@for_gms
def add(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if not (listed := seat.campaign.figures.lists.get(key)):
        raise Http404
    form = AdditionForm(posted(request), listed.sort)
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            return answer(
                request, seat, add_house_rule(actor(request, seat), key, name, form.stored)
            )
    title = f"Add to {listed.place.titles[-1]}"
    return form_panel(request, seat, form, title, "Add it")


@for_members
def rulings(request: HttpRequest, seat: Seat) -> HttpResponse:
    topics = rulings_in_force(seat.campaign.rules)
    return page(request, seat, "campaign/rulings.html", topics=topics)
