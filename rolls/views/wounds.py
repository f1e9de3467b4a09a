"""Damage, wounds and healing, outside a round."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import Shown, for_gms, for_players
from campaign.models import Seat
from campaign.responses import actor, answer, cleaned, form_panel, panel, posted, refusals_on
from characters.models import IN_PLAY, Character, Stat, Wound
from characters.queries import controlled_character, controlled_people, sheet_of, visible_character
from characters.standing import Standing
from rolls.forms.fights import AidForm, DamageForm, HealerForm, RestForm, WoundForm
from rolls.operations import tending, wounds
from rulebook.fights.healing import CHIRURGERY, FIRST_AID
from rulebook.refusal import Refusal

MOST_OFFERED = 8


@require_POST
@for_players
def damage(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character, asked = controlled_character(seat, character_id), cleaned(DamageForm(request.POST))
    return answer(request, seat, tending.roll_damage(actor(request, seat), character, **asked))


@for_gms
def new_wound(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character, form = controlled_character(seat, character_id), WoundForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            entry = wounds.give_wound(actor(request, seat), character, **form.cleaned_data)
            return answer(request, seat, entry)
    return form_panel(request, seat, form, f"A wound for {character}", "Add the wound")


@for_players
def first_aid(request: HttpRequest, seat: Seat, character_id: int, wound_id: int) -> HttpResponse:
    patient = visible_character(seat, character_id)
    wound = get_object_or_404(Wound, character=patient, pk=wound_id)
    if request.method == "POST":
        asked = cleaned(AidForm(request.POST))
        healer = controlled_character(seat, asked["healer"])
        entry = tending.give_first_aid(actor(request, seat), wound, healer, asked["modifier"])
        return answer(request, seat, entry)
    able = _skilled(seat, FIRST_AID).exclude(pk=patient.pk)
    knights = able.filter(is_knight=True, spare=False)[:MOST_OFFERED]
    return panel(
        request,
        seat,
        "rolls/fights/first_aid.html",
        f"First Aid for {patient}",
        wound=wound,
        form=AidForm(),
        knights=[(each, sheet_of(each).score(FIRST_AID)) for each in knights],
        others=HealerForm(able.exclude(pk__in=[each.pk for each in knights])),
    )


@for_gms
def rest(request: HttpRequest, seat: Seat) -> HttpResponse:
    hurt = Wound.objects.filter(present=True).values("character")
    of_the_party = Q(is_knight=True) | Q(seat__isnull=False)
    patients = list(controlled_people(seat).filter(of_the_party, pk__in=hurt, died=None))
    if not (patients or request.POST):
        raise Refusal("No knight has a wound to heal.")
    standings = [Standing(seat.campaign.rules, each, sheet_of(each)) for each in patients]
    grave = any(each.needs_chirurgery for each in standings)
    form = RestForm(posted(request), patients, _skilled(seat, CHIRURGERY) if grave else None)
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request, seat, wounds.pass_weeks(actor(request, seat), **form.cleaned_data)
            )
    hint = " ".join(_prognosis(seat, each) for each in standings)
    return form_panel(request, seat, form, "Weeks of rest", "Pass the weeks", hint)


def _prognosis(seat: Seat, standing: Standing) -> str:
    rate = seat.campaign.rules.preset.fighting.healing_rate(standing.figures)
    lost = sum(wound.points for wound in standing.wounds)
    grave = ", but worsens each week until a Chirurgery roll succeeds"
    outlook = grave if standing.needs_chirurgery else ""
    return f"{standing.character} has {lost} to heal, at {rate} a week{outlook}."


def _skilled(seat: Seat, skill: str) -> QuerySet[Character]:
    """Of those who might be at hand: whoever the players know of, and this year's newcomers."""
    at_hand = Q(shown__gte=Shown.NAME) | Q(first_year__gte=seat.campaign.year)
    has_it = Stat.objects.filter(character=OuterRef("pk"), name=skill, present=True)
    # Every 5th edition knight has Chirurgery 0, which could only fail.
    has_it = has_it.exclude(value=0, base="")
    return controlled_people(seat).filter(IN_PLAY, at_hand).filter(Exists(has_it))
