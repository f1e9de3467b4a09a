"""The taps of one knight's round."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_players
from campaign.journal.threads import Line, line_of
from campaign.models import Seat
from campaign.responses import actor, answer, cleaned, form_panel, posted, refusals_on
from rolls.facts.fights import Applied, Squared, Struck
from rolls.fights.exchanges import Exchange
from rolls.fights.melee import find_fight
from rolls.forms.fights import AmendForm, ApplyForm, StrikeForm
from rolls.operations import blows
from rolls.views.results import line_of_kind
from rulebook.refusal import Refusal


@require_POST
@for_players
def strike(request: HttpRequest, seat: Seat, number: int, place: int) -> HttpResponse:
    fight, asked = find_fight(seat.campaign_id, number), cleaned(StrikeForm(request.POST))
    return answer(request, seat, blows.strike(actor(request, seat), fight, place, **asked))


@require_POST
@for_players
def roll_on(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    struck = line_of_kind(seat, number, Struck).entry
    blows.roll_on(actor(request, seat), struck)
    return answer(request, seat, struck)


@require_POST
@for_gms
def apply(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    struck, asked = line_of_kind(seat, number, Struck).entry, cleaned(ApplyForm(request.POST))
    first = blows.apply_round(actor(request, seat), struck, **asked)
    # A round that was only worked out again is shown as it now stands.
    return answer(request, seat, first if first.kind == Applied.kind else struck)


@for_gms
def amend(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    line = line_of_kind(seat, number, Struck)
    form = _amend_form(request, line)
    if form.is_valid():
        gm, seen = actor(request, seat), form.cleaned_data["seen"]
        with refusals_on(form):
            first = blows.apply_round(gm, line.entry, form.rulings, seen)
            if first.kind == Applied.kind:
                return answer(request, seat, first)
            form = _amend_form(request, line_of(line.entry))
    hint = "Whatever follows from a changed wound is worked out again."
    return form_panel(request, seat, form, line.fact.headline(), "Apply with these changes", hint)


def _amend_form(request: HttpRequest, struck: Line) -> AmendForm:
    exchange = Exchange(struck)
    if not (exchange.current and exchange.worked):
        raise Refusal("That round still has dice to be rolled.")
    return AmendForm(
        posted(request),
        exchange.squared.fact_as(Squared).combatants,
        exchange.worked.consequences,
        exchange.current.entry.number,
    )
