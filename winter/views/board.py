"""The whole table's winter, and the GM's tools for it."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.access import controls, for_gms, for_members
from campaign.journal import Actor
from campaign.models import Entry, Seat
from campaign.responses import (
    actor,
    even_if_unchanged,
    form_panel,
    go_to,
    page,
    posted,
    refusals_on,
)
from characters.parties import open_adventures
from characters.queries import visible_character
from characters.standing import Standing
from winter.census import hearths_of
from winter.dropped import dropped_dice
from winter.facts import WinterClosed
from winter.forecasts import Forecast, fingerprint, forecasts_for
from winter.forms import MarkForm, PaperForm
from winter.operations import close_winter
from winter.operations.marking import enter_checks, mark_household
from winter.operations.playing import finish_winters
from winter.queries import standing_entry, unmarked_npcs, winterings
from winter.reports import FullReport
from winter.views.drawing import left_to_the_board, options_of, redrawn


@for_members
def winter(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    if year == seat.campaign.year:
        return _board(request, seat)
    if year == seat.campaign.year + 1:
        # It was this year's page until the GM reopened last winter.
        return redirect("winter", seat.campaign_id, seat.campaign.year)
    if not (closing := standing_entry(seat.campaign, WinterClosed.kind, year)):
        raise Http404
    return page(
        request,
        seat,
        "winter/past.html",
        winter=closing.fact,
        reports=[(row.character, FullReport(**row.report)) for row in winterings(seat, year)],
        is_last=year == seat.campaign.year - 1,
    )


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
    close_winter(actor(request, seat), year, request.POST.get("shown", ""))
    return go_to(request, "winter", seat.campaign_id, year)


@require_POST
@for_gms
def finish(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    everyone = request.POST.get("whom") != "npcs"
    with even_if_unchanged():
        finish_winters(actor(request, seat), year, lambda head: everyone or not head.is_knight)
    return board_again(request, seat)


@require_POST
@for_gms
def finish_one(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight = visible_character(seat, character_id)
    with even_if_unchanged():
        finish_winters(actor(request, seat), year, lambda head: head == knight)
    return left_to_the_board(request, seat.campaign)


@for_gms
def paper(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    checks = seat.campaign.rules.checks
    knights = [each.head for each in hearths_of(seat.campaign) if each.head.is_knight]
    form = PaperForm(posted(request), knights, checks)
    if form.is_valid():
        with refusals_on(form):
            enter_checks(actor(request, seat), year, form.by_knight())
            return left_to_the_board(request, seat.campaign)
    hint = "List the stats with commas. The start of a name is enough."
    if checks.worth_glory:
        hint += " Put X after a critical and * after a fumble."
    return form_panel(request, seat, form, f"The {checks.noun}s on paper", "Enter them", hint)


@for_gms
def mark(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    npcs = list(unmarked_npcs(seat.campaign).values_list("pk", "name"))
    form = MarkForm(posted(request), npcs)
    if form.is_valid():
        with refusals_on(form):
            mark_household(actor(request, seat), visible_character(seat, form.cleaned_data["npc"]))
            return left_to_the_board(request, seat.campaign)
    hint = "Each year from now on, they age, marry and have children."
    if not npcs:
        hint = "There is no NPC left to mark. Make one under People."
    return form_panel(request, seat, form, "An NPC’s household", "Mark it", hint)


@require_POST
@for_gms
def unmark(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    with even_if_unchanged():
        mark_household(actor(request, seat), visible_character(seat, character_id), marked=False)
    return left_to_the_board(request, seat.campaign)


def board_again(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redrawn(
        request, lambda: _board(request, seat), "winter", seat.campaign_id, seat.campaign.year
    )


def _board(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, ahead = seat.campaign, forecasts_for(seat)
    rows = [
        {
            "forecast": each,
            "checks": () if campaign.winter_open else _checks(each),
            "dying": _is_dying(each),
            "mine": not seat.is_gm and controls(seat, each.character),
            "verdicts": options_of(each, asked, on_board=True)
            if seat.is_gm and (asked := each.question) and asked.for_gm
            else "",
        }
        for each in ahead
    ]
    unfinished = [each for each in ahead if each.step]
    return page(
        request,
        seat,
        "winter/board.html",
        rows=sorted(rows, key=lambda row: not row["mine"]),
        unfinished=unfinished,
        unready=[each.character.name for each in ahead if not each.is_ready],
        turned=[each.character for each in ahead if each.course.turned],
        dropped=dropped_dice(campaign, ahead) if seat.is_gm and campaign.winter_open else (),
        npcs_unfinished=any(not each.character.is_knight for each in unfinished),
        shown=fingerprint(ahead) if seat.is_gm and not unfinished else "",
        adventures=[] if campaign.winter_open else open_adventures(campaign),
        has_last=bool(standing_entry(campaign, WinterClosed.kind, campaign.year - 1)),
    )


def _is_dying(forecast: Forecast) -> bool:
    """Winter heals every wound, so this is the GM's last chance to let such a one die."""
    house = forecast.house
    standing = Standing(forecast.campaign.rules, forecast.character, house.sheet)
    return bool(house.wounds) and standing.is_dying


def _checks(forecast: Forecast) -> list[str]:
    signs = forecast.campaign.rules.checks.signs
    return [f"{signs[mark]} {name}" for name, mark in sorted(forecast.house.marks.items())]
