"""The GM's tools for asking things of the knights."""

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms
from campaign.models import Seat
from campaign.responses import actor, answer, cleaned, panel, posted, refusals_on
from characters.models import IN_PLAY, Character
from characters.parties import adventure_for, party_of
from characters.queries import knights_of, stat_names_among, visible_people, without_extras
from rolls.facts.calls import Meeting
from rolls.forms.screen import AskForm, ContestForm, PassiveForm, ReactionForm, RequestForm
from rolls.operations import calls, reactions
from rolls.queries import contest_chances
from rulebook.refusal import Refusal


@require_POST
@for_gms
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked = cleaned(AskForm(request.POST))
    party = party_of(seat.campaign_id, adventure_for(seat.campaign, None, asked["adventure"]))
    entry = calls.request_rolls(actor(request, seat), party, [asked.pop("stat")], **asked)
    return answer(request, seat, entry)


@for_gms
def request_rolls(request: HttpRequest, seat: Seat) -> HttpResponse:
    knights, stats = _knights_and_stats(seat)
    everyone_rolls = seat.campaign.rules.preset.everyone_rolls
    form = RequestForm(posted(request), knights, stats, everyone_rolls=everyone_rolls)
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request, seat, calls.request_rolls(actor(request, seat), **form.cleaned_data)
            )
    hint = "" if everyone_rolls else "If you ask several knights, one of them rolls for all."
    return _tool(request, seat, form, stats, "Ask for a roll", "Ask", hint=hint)


@for_gms
def passive(request: HttpRequest, seat: Seat) -> HttpResponse:
    knights, stats = _knights_and_stats(seat)
    form = PassiveForm(posted(request), knights, stats)
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request, seat, calls.roll_passive(actor(request, seat), **form.cleaned_data)
            )
    return _tool(request, seat, form, stats, "Passive roll", "See who passes")


@for_gms
def reaction(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = ReactionForm(
        posted(request), *_knights_and_stats(seat), seat.campaign.rules.preset.influence
    )
    if form.is_valid():
        asked, gm = form.cleaned_data, actor(request, seat)
        knight, adventure = asked["knight"], asked["adventure"]
        meeting = Meeting(npc=asked["npc"], modifier=asked["modifier"])
        with refusals_on(form):
            if skill := asked["influence"]:
                entry = calls.request_rolls(
                    gm, [knight], [skill], meeting=meeting, adventure=adventure
                )
            else:
                entry = reactions.roll_reaction(
                    gm, knight, meeting, secret=asked["secret"], adventure=adventure
                )
            return answer(request, seat, entry)
    hint = "3d6 against 10, with the knight's Reputation and Status."
    return _tool(request, seat, form, [], "Reaction", "Roll the reaction", hint=hint)


@for_gms
def contest(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, stats = _contest_form(seat, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request, seat, calls.start_contest(actor(request, seat), **form.cleaned_data)
            )
    return _tool(request, seat, form, stats, "Contest", "Start the contest", previews=True)


@for_gms
def contest_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The chances of the contest as it is filled in so far, if that is far enough."""
    form, _ = _contest_form(seat, request.GET)
    sides = []
    if form.is_valid():
        asked = form.cleaned_data["first"], form.cleaned_data["second"]
        with refusals_on(form):
            sides = list(zip(asked, contest_chances(seat.campaign, *asked), strict=True))
    return panel(request, seat, "rolls/chances.html", "Chances", sides=sides)


def _contest_form(seat: Seat, data: object) -> tuple[ContestForm, list[str]]:
    knights, stats = _knights_and_stats(seat)
    people = without_extras(seat.campaign, visible_people(seat).filter(IN_PLAY))
    return ContestForm(data, knights, people.order_by("-is_knight", "name"), stats), stats


def _knights_and_stats(seat: Seat) -> tuple[list[Character], list[str]]:
    if not (knights := knights_of(seat.campaign_id)):
        raise Refusal("There are no knights yet. Make one first.")
    return knights, stat_names_among(knights)


def _tool(
    request: HttpRequest,
    seat: Seat,
    form: BaseForm,
    stats: list[str],
    title: str,
    submit: str,
    **context: object,
) -> HttpResponse:
    return panel(
        request, seat, "rolls/tool.html", title, form=form, stats=stats, submit=submit, **context
    )
