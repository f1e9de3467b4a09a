"""A fight's page, and the GM's tools for arranging it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django_htmx.http import trigger_client_event

from campaign.access import for_gms, for_members, for_players, require_control
from campaign.models import Seat
from campaign.queries import latest_log
from campaign.responses import (
    actor,
    answer,
    cleaned,
    even_if_unchanged,
    form_panel,
    go_to,
    in_place,
    page,
    panel,
    posted,
    refusals_on,
)
from characters.models import Character
from characters.parties import adventure_for, party_of
from characters.queries import knights_of, visible_people, without_extras
from rolls.facts.fights import Shifted
from rolls.fights.arming import Armed
from rolls.fights.melee import Melee, find_fight
from rolls.fights.scenes import Scene, tell
from rolls.forms.fights import EndingForm, FightForm, MusterForm, PairsForm, RoundForm, StanceForm
from rolls.models import Turn
from rolls.operations import fights

M = TypeVar("M", bound=MusterForm)

_NAMES_ONLY = "Players see a foe’s name, but none of their numbers until you show them."


@for_members
def fight(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    scene = Scene(seat, find_fight(seat.campaign_id, number))
    return page(request, seat, "rolls/fight.html", scene=scene, log=latest_log(seat))


@for_members
def rounds(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """One round at a time, so that a long fight opens as quickly as a short one."""
    found = find_fight(seat.campaign_id, number)
    turns, shown = Turn.objects.filter(fight=found), cleaned(RoundForm(request.GET))["round"]
    last = turns.order_by("-round").values_list("round", flat=True).first() or 0
    return panel(
        request,
        seat,
        "rolls/fights/rounds.html",
        f"{found}: round {shown}",
        fight=found,
        told=[tell(seat, turn) for turn in turns.filter(round=shown).order_by("number")],
        earlier=min(shown - 1, last),
        later=shown + 1 if shown < last else None,
        last=last if shown + 1 < last else None,
    )


@for_gms
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    # The party is only ticked to begin with, so a form that has been sent has no use for it.
    party = (
        [] if posted(request) else party_of(seat.campaign_id, adventure_for(seat.campaign, None))
    )
    form = _muster_form(FightForm, posted(request), seat, knights_of(seat.campaign_id), party)
    if form.is_valid():
        title, adventure = form.cleaned_data["title"], form.cleaned_data["adventure"]
        with refusals_on(form):
            entry = fights.start_fight(actor(request, seat), title, form.muster, adventure)
            return go_to(request, "fight", seat.campaign_id, entry.number)
    hint = f"{_NAMES_ONLY} For a duel, take one of the knights from the roster."
    return form_panel(request, seat, form, "A fight", "Begin the fight", hint)


@for_gms
def join(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    melee = _melee(seat, number)
    there = {each.character for each in melee.fighters}
    absent = [knight for knight in knights_of(seat.campaign_id) if knight not in there]
    form = _muster_form(MusterForm, posted(request), seat, absent, [])
    if form.is_valid():
        with refusals_on(form):
            fights.join_fight(actor(request, seat), melee.fight, form.muster)
            return _done(request, melee)
    return form_panel(request, seat, form, "Add to the fight", "Add", _NAMES_ONLY)


@for_gms
def pair_off(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    melee = _melee(seat, number)
    form = PairsForm(posted(request), melee)
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                fights.pair_off(actor(request, seat), melee.fight, *form.pairs())
            return _done(request, melee)
    return form_panel(request, seat, form, "Who faces whom", "Save the pairs")


@for_players
def stance(request: HttpRequest, seat: Seat, number: int, place: int) -> HttpResponse:
    melee = _melee(seat, number)
    fighter = melee[place]
    require_control(seat, fighter.character)
    form = StanceForm(
        posted(request), melee, Armed(seat.campaign.rules, fighter), for_gm=seat.is_gm
    )
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                fights.change_stance(
                    actor(request, seat), melee.fight, place, form.values(), form.shown
                )
            return _done(request, melee)
    return form_panel(request, seat, form, f"How {fighter} fights", "Save")


@for_gms
def end(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    melee, spoils = _melee(seat, number), seat.campaign.rules.preset.fighting.spoils
    form = EndingForm(posted(request), melee, melee.glory_earned(spoils) if spoils else {})
    if form.is_valid():
        with refusals_on(form):
            entry = fights.end_fight(actor(request, seat), melee.fight, form.glory)
            return answer(request, seat, entry)
    beaten = [foe for foe in melee.foes if not foe.is_up]
    worth = (f"{foe} {spoils.glory(foe.character.glory)}" for foe in beaten if spoils)
    hint = (
        f"Glory for the beaten, shared by who faced them: {', '.join(worth)}."
        if spoils and beaten
        else ""
    )
    if not form.is_bound:
        # Said before the Glory is filled in, since a waiting round may change who is beaten.
        hint = fights.why_unfinished(melee) or hint
    return form_panel(request, seat, form, f"End “{melee.fight}”", "End the fight", hint)


def _melee(seat: Seat, number: int) -> Melee:
    return Melee(find_fight(seat.campaign_id, number))


def _muster_form(
    form: type[M], data: Any, seat: Seat, knights: Sequence[Character], party: Sequence[Character]
) -> M:
    people = without_extras(seat.campaign, visible_people(seat).filter(died=None))
    return form(data, knights, party, people, seat.campaign.rules.preset.foes)


def _done(request: HttpRequest, melee: Melee) -> HttpResponse:
    """The page shows what changed, so in place the form only has to close."""
    if not in_place(request):
        return go_to(request, melee.fight)
    return trigger_client_event(HttpResponse(), "acted", {"kind": Shifted.kind, "target": "body"})
