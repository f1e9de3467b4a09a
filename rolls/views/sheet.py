from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import controls, for_members, for_players, sees
from campaign.forms import style_choices
from campaign.models import Seat
from campaign.queries import latest_log
from campaign.responses import (
    actor,
    answer,
    form_panel,
    page,
    posted,
    refusals_on,
    tapped,
)
from characters.drafts import heirs_draft
from characters.parties import open_adventures
from characters.queries import controlled_character, known_character, sheet_of, visible_character
from characters.roster import listing
from characters.standing import Standing
from rolls.fights.scenes import fights_of
from rolls.forms.sheet import DiceForm, InspirationForm, InvokeForm, ModifierForm, RollForm
from rolls.layout import Column, sheet_sections, usual_rows
from rolls.levels import Roller, style_of
from rolls.models import Effect
from rolls.odds import odds_rows
from rolls.operations import moods, rolling
from rolls.queries import most_used, open_summonses, wanted_of


@for_members
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    campaign, character = seat.campaign, known_character(seat, character_id)
    if not sees(seat, character):
        return page(request, seat, "characters/glimpse.html", known=listing(seat, character, {}))
    column, in_hand = Column.of(seat, character), controls(seat, character)
    rolls = in_hand and character.died is None and bool(column.roller.sheet.stats)
    # A page that refreshes itself says when it was opened, so that its rows don't move about.
    since = request.GET.get("since", "")
    as_of = int(since) if since.isdecimal() and len(since) < 10 else campaign.last_entry
    return page(
        request,
        seat,
        "rolls/sheet.html",
        character=character,
        column=column,
        standing=column.standing,
        leaf="sheet",
        in_hand=in_hand,
        draft=heirs_draft(character) if in_hand else None,
        age=character.age_in(campaign.year),
        rolls=rolls,
        rows=sheet_sections(column, rolls=rolls),
        usual=usual_rows(column, most_used(character, as_of)) if rolls else "",
        wanted=wanted_of(seat, open_summonses(campaign.pk), [column.roller], only=True),
        fights=fights_of(seat, character),
        adventures=open_adventures(campaign, character),
        style=style_of(campaign, character, seat),
        styles=style_choices(campaign) if rolls and character.seat_id else [],
        chances=",".join(map(str, column.chances)),
        log=latest_log(seat),
    )


@for_members
def odds(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = visible_character(seat, character_id)
    form = ModifierForm(request.GET)
    modifier = form.cleaned_data["modifier"] if form.is_valid() else 0
    rows = odds_rows(Roller.of(character), seat.campaign.rules.style(), modifier)
    return page(request, seat, "rolls/odds.html", character=character, form=form, sections=rows)


@require_POST
@for_players
def roll(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    entry = rolling.roll(actor(request, seat), character, **tapped(request, RollForm))
    return answer(request, seat, entry, roller=character)


@for_players
def invoke(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    form = InvokeForm(posted(request), sheet_of(character))
    if form.is_valid():
        with refusals_on(form):
            entry = rolling.invoke(actor(request, seat), character, **form.cleaned_data)
            return answer(request, seat, entry)
    hint = "No dice are rolled, and it earns a check only if the GM gives one."
    return form_panel(request, seat, form, "Invoke a motive", "Invoke", hint)


@for_players
def inspire(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    if not (inspiration := seat.campaign.rules.preset.inspiration):
        raise Http404
    standing = Standing(seat.campaign.rules, character, sheet_of(character))
    form = InspirationForm(posted(request), standing, inspiration)
    if form.is_valid():
        with refusals_on(form):
            entry = rolling.seek_inspiration(actor(request, seat), character, **form.cleaned_data)
            return answer(request, seat, entry)
    hint = "A success raises the stat until you end it. A failure can cost you dearly."
    return form_panel(request, seat, form, "Seek inspiration", "Roll for inspiration", hint)


@require_POST
@for_players
def end_mood(request: HttpRequest, seat: Seat, character_id: int, effect_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    effect = get_object_or_404(Effect, character=character, pk=effect_id)
    return answer(request, seat, moods.end_mood(actor(request, seat), effect))


@for_players
def dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = DiceForm(posted(request), for_gm=seat.is_gm)
    if form.is_valid():
        with refusals_on(form):
            return answer(
                request, seat, rolling.throw_dice(actor(request, seat), **form.cleaned_data)
            )
    return form_panel(request, seat, form, "Loose dice", "Roll the dice")
