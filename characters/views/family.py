from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import for_members, for_players, least_shown, sees
from campaign.fields import Form
from campaign.fragments import fragment
from campaign.models import Seat
from campaign.responses import actor, answer, form_panel, go_to, panel, posted, refusals_on
from characters.drafts import heirs_draft
from characters.family import heirs_of, known_family, relatives_of, ties_of
from characters.forms.kin import MarriageForm, SpouseForm, TieForm
from characters.forms.people import FateForm, HeirForm
from characters.models import Character, Marriage
from characters.operations import fates, kin
from characters.operations.kin import Tie
from characters.queries import controlled_character, known_character
from characters.views.leaves import leaf
from characters.views.making import NAME
from rulebook.family_chart import family_chart
from rulebook.family_tree import family_tree
from rulebook.refusal import Refusal


@for_members
def family(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    if not sees(seat, character := known_character(seat, character_id)):
        # A tree links to everyone in it, and some are known only by name.
        return redirect(character)
    known = known_family(seat, character)
    tree = family_tree(known.people.values(), known.marriages, character.pk)
    related = relatives_of(known, character)
    drawings = {
        name: fragment(
            "characters/tree.html",
            campaign=seat.campaign_id,
            name=character.name,
            tree=drawn,
            boxes=tuple((box, related.get(box.person.id, "")) for box in drawn.boxes),
        )
        for name, drawn in (("outline", tree), ("chart", family_chart(tree)))
    }
    ties, alone = ties_of(known, character), len(tree.boxes) == 1
    gone = character.died is not None or character.retired
    awaits_heir = character.is_knight and gone and not character.heir_id
    shown = {"ties": ties, "alone": alone, "awaits_heir": awaits_heir}
    return leaf(request, seat, character, "family", **shown, **drawings)


@for_players
def marry(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = SpouseForm(posted(request), seat, character)
    if form.is_valid():
        year, with_glory = form.cleaned_data["year"], form.cleaned_data.get("with_glory", False)
        with refusals_on(form):
            entry = kin.marry(
                actor(request, seat), character, form.relative(), year, with_glory=with_glory
            )
            return answer(request, seat, entry)
    return form_panel(request, seat, form, f"{character}’s spouse", "Record the marriage")


@for_players
def add_relative(request: HttpRequest, seat: Seat, character_id: int, tie: str) -> HttpResponse:
    if tie not in list(Tie):
        raise Http404
    character = controlled_character(seat, character_id)
    form = TieForm(posted(request), seat, character, Tie(tie))
    if form.is_valid():
        other_parent = form.cleaned_data.get("other_parent")
        with refusals_on(form):
            entry = kin.add_relative(
                actor(request, seat), character, Tie(tie), form.relative(), other_parent
            )
            return answer(request, seat, entry)
    return form_panel(request, seat, form, f"{character}’s {tie}", f"Add the {tie}")


@require_POST
@for_players
def cut_tie(request: HttpRequest, seat: Seat, character_id: int, other_id: int) -> HttpResponse:
    character, other = controlled_character(seat, character_id), known_character(seat, other_id)
    return answer(request, seat, kin.cut_tie(actor(request, seat), character, other))


@for_players
def change_marriage(
    request: HttpRequest, seat: Seat, character_id: int, marriage_id: int
) -> HttpResponse:
    character, marriage = _marriage(seat, character_id, marriage_id)
    form = MarriageForm(posted(request), {"year": marriage.year, "ended": marriage.ended})
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request,
                seat,
                kin.change_marriage(actor(request, seat), character, marriage, form.edits()),
            )
    title = f"Marriage to {marriage.spouse_of(character)}"
    return panel(
        request, seat, "characters/removable.html", title, form=form, remove="It never was"
    )


@require_POST
@for_players
def strike_marriage(
    request: HttpRequest, seat: Seat, character_id: int, marriage_id: int
) -> HttpResponse:
    entry = kin.strike_marriage(actor(request, seat), *_marriage(seat, character_id, marriage_id))
    return answer(request, seat, entry)


@for_players
def record_death(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = FateForm(posted(request), seat, character)
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request,
                seat,
                fates.record_death(actor(request, seat), character, **form.cleaned_data),
            )
    hint = "The sheet and its history are kept."
    return form_panel(request, seat, form, f"The death of {character}", "Record the death", hint)


@for_players
def retire(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    knight = controlled_character(seat, character_id)
    if request.method == "POST":
        return answer(request, seat, fates.retire(actor(request, seat), knight))
    hint = "The sheet and its history are kept, and only a GM can bring the knight back."
    return form_panel(request, seat, Form(), "Retirement", f"Retire {knight}", hint)


@for_players
def name_heir(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    knight, year = controlled_character(seat, character_id), seat.campaign.year
    form = HeirForm(posted(request))
    if form.is_valid():
        heir = known_character(seat, form.cleaned_data["heir"])
        with refusals_on(form):
            fates.succeed(actor(request, seat), knight, heir)
            if draft := heirs_draft(heir):
                return go_to(request, reverse("draft_step", args=[seat.campaign_id, draft, NAME]))
            return go_to(request, heir)
    heirs = [
        (each, f"{each}, {tie}, aged {each.age_in(year)}")
        for each, tie in heirs_of(seat, knight).items()
    ]
    if not heirs:
        raise Refusal(
            f"{knight} has no living relative of {seat.campaign.rules.preset.start.age} or more. "
            "Add one, or play another knight until a child comes of age. The inheritance waits."
        )
    form.offer(heirs)
    glory = seat.campaign.rules.preset.glory.inherited(knight.glory)
    hint = f"The heir takes the arms, manors, horses, money and {glory:,} Glory."
    if knight.died is None and not knight.retired:
        hint += f" {knight} retires."
    return form_panel(request, seat, form, f"{knight}’s heir", "Play on as the heir", hint)


def _marriage(seat: Seat, character_id: int, marriage_id: int) -> tuple[Character, Marriage]:
    character = controlled_character(seat, character_id)
    marriage = get_object_or_404(Marriage.of(character), pk=marriage_id)
    if marriage.spouse_of(character).shown < least_shown(seat):
        raise Http404
    return character, marriage
