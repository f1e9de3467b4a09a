from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import for_members, for_players
from campaign.forms import PlaceForm
from campaign.models import Seat
from campaign.responses import actor, answer, cleaned, form_panel, panel, posted, refusals_on
from characters.forms.holdings import HOLDING_FORMS, HoldingForm, ImprovementForm, PaymentForm
from characters.holdings import estates_of, holdings_of
from characters.ledgers import Ledger, ledger_of
from characters.models import Character, GloryLine, Holding, Improvement, Manor, Payment
from characters.operations import awards, holdings
from characters.queries import controlled_character, visible_character
from characters.views.leaves import leaf


@for_members
def belongings(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = visible_character(seat, character_id)
    return leaf(request, seat, character, "belongings", estates=estates_of(character))


@for_members
def glory(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = visible_character(seat, character_id)
    ledger = _ledger(request, GloryLine.objects.filter(character=character))
    return leaf(request, seat, character, "glory", ledger=ledger)


@for_members
def accounts(
    request: HttpRequest, seat: Seat, character_id: int, manor_id: int | None = None
) -> HttpResponse:
    character = visible_character(seat, character_id)
    estate = next((each for each in estates_of(character) if each.manor.pk == manor_id), None)
    if manor_id and not estate:
        raise Http404
    # A manor's account runs on under each of its lords.
    lines = estate.manor.payments.all() if estate else Payment.objects.filter(character=character)
    return leaf(request, seat, character, "accounts", ledger=_ledger(request, lines), estate=estate)


@for_players
def enter_payment(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = PaymentForm(posted(request), holdings_of(Manor, character))
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request,
                seat,
                awards.enter_payment(actor(request, seat), character, **form.cleaned_data),
            )
    return form_panel(request, seat, form, "Money in or out", "Enter it")


@for_players
def acquire(request: HttpRequest, seat: Seat, character_id: int, kind: str) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = _form_for(kind)(posted(request), seat.campaign)
    if form.is_valid():
        with refusals_on(form):
            entry = holdings.acquire(
                actor(request, seat), character, form.model, form.values() | form.fixed
            )
            return answer(request, seat, entry)
    return form_panel(request, seat, form, f"New {kind}", "Add")


@for_players
def alter(
    request: HttpRequest, seat: Seat, character_id: int, kind: str, holding_id: int
) -> HttpResponse:
    holding = _holding(controlled_character(seat, character_id), kind, holding_id)
    form = _form_for(kind)(posted(request), seat.campaign, holding)
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request, seat, holdings.alter(actor(request, seat), holding, form.edits())
            )
    return panel(
        request, seat, "characters/removable.html", holding.name, form=form, remove="Remove"
    )


@require_POST
@for_players
def part_with(
    request: HttpRequest, seat: Seat, character_id: int, kind: str, holding_id: int
) -> HttpResponse:
    holding = _holding(controlled_character(seat, character_id), kind, holding_id)
    return answer(request, seat, holdings.part_with(actor(request, seat), holding))


@for_players
def improve(request: HttpRequest, seat: Seat, character_id: int, manor_id: int) -> HttpResponse:
    manor = get_object_or_404(
        Manor, character=controlled_character(seat, character_id), pk=manor_id
    )
    form = ImprovementForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request, seat, holdings.improve(actor(request, seat), manor, **form.cleaned_data)
            )
    return form_panel(request, seat, form, f"Improve {manor}", "Build it")


@require_POST
@for_players
def pull_down(
    request: HttpRequest, seat: Seat, character_id: int, improvement_id: int
) -> HttpResponse:
    character = controlled_character(seat, character_id)
    improvement = get_object_or_404(Improvement, manor__character=character, pk=improvement_id)
    return answer(request, seat, holdings.pull_down(actor(request, seat), improvement))


def _ledger(request: HttpRequest, lines: QuerySet[Any]) -> Ledger:
    return ledger_of(lines, cleaned(PlaceForm(request.GET))["before"])


def _form_for(kind: str) -> type[HoldingForm]:
    if kind not in HOLDING_FORMS:
        raise Http404
    return HOLDING_FORMS[kind]


def _holding(character: Character, kind: str, holding_id: int) -> Holding:
    form = _form_for(kind)
    return get_object_or_404(form.model, character=character, pk=holding_id, **form.fixed)
