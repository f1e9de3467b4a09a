"""One household's winter: the page that its player plays on, which afterwards is its report."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from campaign.access import controls, for_gms, for_members, for_players
from campaign.fragments import fragment
from campaign.models import Seat
from campaign.responses import (
    actor,
    answer,
    cleaned,
    even_if_unchanged,
    form_panel,
    page,
    panel,
    posted,
    refusals_on,
)
from characters.models import Character
from characters.queries import controlled_character, sheet_of, visible_character
from rulebook.refusal import Refusal
from rulebook.winter.account import Chapter
from rulebook.words import figure
from winter.forecasts import Forecast, forecast_of
from winter.forms import PickForm, RulingForm, SoloForm, WordsForm
from winter.operations import playing
from winter.queries import winterings
from winter.reports import FullReport
from winter.views.board import board_again
from winter.views.drawing import options_of, redrawn


@for_members
def own_winter(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight = visible_character(seat, character_id)
    if year == seat.campaign.year:
        return _playing(request, seat, knight)
    if not (row := winterings(seat, year).filter(character=knight).first()):
        raise Http404
    report = FullReport(**row.report)
    years = winterings(seat, year - 1, year + 1).filter(character=knight)
    return page(
        request,
        seat,
        "winter/report.html",
        character=knight,
        year=year,
        report=report,
        chapters=[_chapter(seat, knight, year, each) for each in report.chapters],
        neighbours=sorted(years.values_list("year", flat=True)),
    )


@require_POST
@for_players
def roll(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight, only = controlled_character(seat, character_id), request.POST.get("only", "")
    with even_if_unchanged():
        playing.roll_winter(actor(request, seat), knight, year, only)
    return _again(request, seat, knight)


@require_POST
@for_players
def pick(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight = controlled_character(seat, character_id)
    key, _, value = cleaned(PickForm(request.POST))["pick"].partition("=")
    with even_if_unchanged():
        playing.choose(actor(request, seat), knight, year, key, value)
    if "board" in request.GET:
        return board_again(request, seat)
    return _again(request, seat, knight)


@for_players
def choice(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    """A choice that has been made, opened to be changed."""
    forecast = _forecast(seat, year, character_id)
    question = playing.open_question(forecast, (posted(request) or request.GET).get("question", ""))
    if question.options:
        options = options_of(forecast, question)
        return panel(request, seat, "winter/choice.html", question.title, options=options)
    held = forecast.choices.get(question.key) or question.default or ""
    form, knight = WordsForm(posted(request), question, held), forecast.character
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                words = form.cleaned_data["words"]
                playing.choose(actor(request, seat), knight, year, question.key, words)
            return _again(request, seat, knight)
    return form_panel(request, seat, form, question.key.partition("/")[0], "Save")


@for_gms
def ruling(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight, form = controlled_character(seat, character_id), RulingForm(posted(request))
    key = (posted(request) or request.GET).get("lever", "")
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                value, reason = form.cleaned_data["value"], form.cleaned_data["reason"]
                playing.overrule(actor(request, seat), knight, year, key, value, reason)
            return _again(request, seat, knight)
    forecast = _forecast(seat, year, character_id)
    lever = playing.open_lever(forecast, key)
    value, reason = forecast.plan.rulings.get(key, (None, ""))
    form.initial = {"lever": key, "value": value, "reason": reason}
    rows = "; ".join(f"{row.span}: {row.value}" for row in lever.table.rows) if lever.table else ""
    hint = f"It came to {figure(lever.value)}. {rows}"
    if lever.words:
        form.offer(lever)
        hint = ""
    return form_panel(
        request, seat, form, lever.label[:1].upper() + lever.label[1:], "Override", hint
    )


@for_players
def solo(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight = controlled_character(seat, character_id)
    form = SoloForm(posted(request), sheet_of(knight))
    if form.is_valid():
        with refusals_on(form):
            entry = playing.ride_solo(actor(request, seat), knight, year, **form.cleaned_data)
            return answer(request, seat, entry)
    hint = "One roll. Any check that it earns is settled with this year’s."
    return form_panel(request, seat, form, "The solo", "Roll", hint)


@require_POST
@for_players
def ready(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight = controlled_character(seat, character_id)
    with even_if_unchanged():
        playing.set_ready(actor(request, seat), knight, year, request.POST.get("ready") != "no")
    return _again(request, seat, knight)


def _forecast(seat: Seat, year: int, character_id: int) -> Forecast:
    knight = controlled_character(seat, character_id)
    if year != seat.campaign.year or not (forecast := forecast_of(seat.campaign, knight.pk)):
        raise Refusal(f"{knight} has nothing left to decide in {year}.")
    return forecast


def _again(request: HttpRequest, seat: Seat, knight: Character) -> HttpResponse:
    address = ("own_winter", seat.campaign_id, seat.campaign.year, knight.pk)
    return redrawn(request, lambda: _playing(request, seat, knight), *address)


def _playing(request: HttpRequest, seat: Seat, knight: Character) -> HttpResponse:
    campaign = seat.campaign
    forecast = forecast_of(campaign, knight.pk) if campaign.winter_open else None
    if not forecast:
        return page(request, seat, "winter/own.html", character=knight)
    plays, asked = controls(seat, knight), forecast.question
    mine = {
        key
        for key, question in forecast.course.questions.items()
        if plays and (seat.is_gm or not question.for_gm)
    }
    chapters = [
        _chapter(seat, knight, campaign.year, each, mine) for each in forecast.course.chapters
    ]
    response = page(
        request,
        seat,
        "winter/own.html",
        character=knight,
        forecast=forecast,
        report=forecast.report,
        chapters=chapters,
        plays=plays,
        options=options_of(forecast, asked) if asked and asked.key in mine else "",
    )
    if asked:
        # On a phone, a choice that follows a screenful of results would go unseen.
        response["HX-Reswap"] = "outerHTML show:#so-far:top"
    return response


def _chapter(
    seat: Seat, knight: Character, year: int, chapter: Chapter, mine: set[str] | None = None
) -> SafeString:
    """`mine` holds the keys of the choices that the reader may change, while any can be."""
    changeable = tuple(line.question for line in chapter.lines if line.question in (mine or ()))
    # A question in words that was left unanswered is only for whoever might answer it.
    lines = tuple(line for line in chapter.lines if line.question in changeable or not line.idle)
    return fragment(
        "winter/chapter.html",
        campaign_id=seat.campaign_id,
        year=year,
        character_id=knight.pk,
        step=chapter.step.value,
        lines=lines,
        changeable=changeable,
        overrides=seat.is_gm and mine is not None,
    )
