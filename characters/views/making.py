"""The guided path: a name, the preset's steps, and a last look."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_players
from campaign.edits import Overtaken
from campaign.journal.act import SYSTEM_DICE, first_answer
from campaign.models import Change, Seat
from campaign.responses import actor, cleaned, go_to, page, posted, refusals_on, request_key
from campaign.seen import SeenForm
from characters.drafts import drafts_of
from characters.forms.making import NameForm, answers_to
from characters.layout import scores_of
from characters.models import KnightDraft
from characters.operations import making
from rulebook.creation import drafts
from rulebook.creation.chance import fill_in
from rulebook.creation.drafts import Draft, review
from rulebook.creation.names import random_homeland, random_name, styled
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.sheet import Kind

NAME, LAST = "name", "knighting"
SHARED = "Someone else has changed this step too. This is how it stands now, so look it over."
_CHANCE = SYSTEM_DICE.randomness


@require_POST
@for_players
def roll_knight(request: HttpRequest, seat: Seat) -> HttpResponse:
    entry = making.roll_knight(actor(request, seat))
    return go_to(request, "sheet", seat.campaign_id, entry.about or 0)


@require_POST
@for_players
def begin(request: HttpRequest, seat: Seat) -> HttpResponse:
    entry = making.begin_draft(actor(request, seat))
    return go_to(request, "draft", seat.campaign_id, Change.objects.get(entry=entry).row)


@for_players
def resume(request: HttpRequest, seat: Seat, draft_id: int) -> HttpResponse:
    draft = _draft(seat, draft_id)
    unfinished = review(seat.campaign.rules, draft.choices).next_page
    begun = draft.choices.name and draft.choices.answers
    return _to_step(draft, (unfinished.key if unfinished else LAST) if begun else NAME)


@for_players
def step(request: HttpRequest, seat: Seat, draft_id: int, key: str) -> HttpResponse:
    draft, rules = _draft(seat, draft_id), seat.campaign.rules
    order = [NAME, *(each.key for each in rules.preset.creation_steps), LAST]
    if key not in order:
        raise Http404
    form = NameForm(posted(request), seat, draft) if key == NAME else None
    errors: list[str] = []
    if request.method == "POST":
        if form:
            form, errors = _save_name(seat, draft, form)
        else:
            errors = _save_answers(request, rules, draft, key)
        match None if errors or (form and form.errors) else request.POST.get("then"):
            case "next":
                return _to_step(draft, order[min(order.index(key) + 1, len(order) - 1)])
            case "chance":
                making.revise_draft(draft, partial(_leave_to_chance, rules, key))
                return _to_step(draft, key)

    made = review(rules, draft.choices)
    shown = made.page(key)
    return page(
        request,
        seat,
        "characters/making.html",
        draft=draft,
        name=draft.choices.name,
        made=made,
        key=key,
        form=form,
        errors=errors,
        overtaken=SHARED in errors or bool(form and form.non_field_errors()),
        step=shown,
        seen=json.dumps(shown.answers) if shown else "",
        scores=_scores(made) if key == LAST else (),
        derived=rules.derived(made.knight.sheet, draft.choices.chosen("faith")),
    )


@require_POST
@for_gms
def waive(request: HttpRequest, seat: Seat, draft_id: int) -> HttpResponse:
    draft = _draft(seat, draft_id)
    making.waive(actor(request, seat), draft, request.POST.get("problem", ""))
    return go_to(request, _step_address(draft, LAST))


@require_POST
@for_players
def finish(request: HttpRequest, seat: Seat, draft_id: int) -> HttpResponse:
    # Sent again, this finds its draft gone, and should still lead to the knight.
    entry = first_answer(request_key(request))
    entry = entry or making.finish_draft(actor(request, seat), _draft(seat, draft_id))
    return go_to(request, "sheet", seat.campaign_id, entry.about or 0)


@require_POST
@for_players
def give_up(request: HttpRequest, seat: Seat, draft_id: int) -> HttpResponse:
    making.give_up_draft(actor(request, seat), _draft(seat, draft_id))
    return go_to(request, "roster", seat.campaign_id)


def _save_name(seat: Seat, draft: KnightDraft, form: NameForm) -> tuple[NameForm, list[str]]:
    """The form to show, which once saved starts from what is now held, and any news."""
    if form.is_valid():
        with refusals_on(form):
            making.name_draft(draft, form.edits())
            as_typed = form.values().items() <= draft.identity.items()
            return NameForm(None, seat, draft), [] if as_typed else [SHARED]
    return form, []


def _save_answers(request: HttpRequest, rules: Rules, draft: KnightDraft, key: str) -> list[str]:
    """Keep all that makes sense, and say what didn't."""
    if not (shown := review(rules, draft.choices).page(key)):
        return []
    answers, errors = answers_to(shown, request.POST)
    seen = cleaned(SeenForm(request.POST, {}))["seen"]
    with suppress(Overtaken):
        if making.answer_step(rules, draft, key, answers, seen):
            return errors
    return [SHARED]


def _leave_to_chance(rules: Rules, key: str, choices: Draft) -> Draft:
    if key in (NAME, LAST):
        choices = _named(choices)
    if key == NAME:
        return choices
    return fill_in(rules, choices, _CHANCE, step="" if key == LAST else key)


def _named(choices: Draft) -> Draft:
    name = choices.name or styled(random_name(_CHANCE, choices.gender), choices.gender)
    return replace(choices, name=name, homeland=choices.homeland or random_homeland(_CHANCE))


def _scores(made: drafts.Review) -> list[tuple[str, list[tuple[str, int]]]]:
    sections = ((kind.heading, scores_of(made.knight.sheet, kind)) for kind in Kind)
    return [(heading, scores) for heading, scores in sections if scores]


def _draft(seat: Seat, draft_id: int) -> KnightDraft:
    if draft := drafts_of(seat).filter(pk=draft_id).first():
        return draft
    # The back button leads here from a finished knight.
    get_object_or_404(KnightDraft, campaign=seat.campaign_id, pk=draft_id, present=False)
    raise Refusal(making.GONE)


def _step_address(draft: KnightDraft, key: str) -> str:
    return reverse("draft_step", args=[draft.campaign_id, draft.pk, key])


def _to_step(draft: KnightDraft, key: str) -> HttpResponse:
    return redirect(_step_address(draft, key))
