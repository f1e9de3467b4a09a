"""One household's winter: the page that its player plays on, which afterwards is its report."""

from collections.abc import Callable
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from campaign.access import controls, for_gms, for_members, for_players
from campaign.fragments import fragment
from campaign.models import Entry, Seat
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
from rulebook.winter.account import Line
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
    if year == seat.campaign.year + 1:
        # It was this year's page until the GM reopened last winter.
        return redirect("own_winter", seat.campaign_id, seat.campaign.year, knight.pk)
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
        chapters=[
            _lines(seat, knight, year, each.step.value, each.lines) for each in report.chapters
        ],
        neighbours=sorted(years.values_list("year", flat=True)),
    )


@require_POST
@for_players
def roll(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight, only = controlled_character(seat, character_id), request.POST.get("only", "")
    return _act(request, seat, knight, playing.roll_winter, year, only)


@require_POST
@for_players
def pick(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight = controlled_character(seat, character_id)
    key, _, value = cleaned(PickForm(request.POST))["pick"].partition("=")
    if "board" not in request.GET:
        return _act(request, seat, knight, playing.choose, year, key, value)
    with even_if_unchanged():
        playing.choose(actor(request, seat), knight, year, key, value)
    return board_again(request, seat)


@for_players
def choice(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    """A choice that has been made, opened to be changed."""
    knight, form = controlled_character(seat, character_id), WordsForm(posted(request))
    key = (posted(request) or request.GET).get("question", "")
    if form.is_valid():
        with refusals_on(form):
            words = form.cleaned_data["words"]
            return _act(request, seat, knight, playing.choose, year, key, words)
    forecast = _forecast(seat, year, knight)
    question = playing.open_question(forecast, key)
    if question.options:
        options = options_of(forecast, question)
        return panel(request, seat, "winter/choice.html", question.title, options=options)
    form.ask(question, forecast.choices.get(key) or question.default or "")
    return form_panel(request, seat, form, question.key.partition("/")[0], "Save")


@for_gms
def ruling(request: HttpRequest, seat: Seat, year: int, character_id: int) -> HttpResponse:
    knight, form = controlled_character(seat, character_id), RulingForm(posted(request))
    key = (posted(request) or request.GET).get("lever", "")
    if form.is_valid():
        with refusals_on(form):
            value, reason = form.ruled, form.cleaned_data["reason"]
            return _act(request, seat, knight, playing.overrule, year, key, value, reason)
    forecast = _forecast(seat, year, knight)
    lever = playing.open_lever(forecast, key)
    value, reason = forecast.rulings.get(key) or (None, "")
    form.initial = {"lever": key, "value": value, "money": value, "reason": reason}
    rows = "; ".join(f"{row.span}: {row.value}" for row in lever.table.rows) if lever.table else ""
    hint = "" if lever.words else f"It came to {lever.written(lever.value)}. {rows}"
    form.offer(lever)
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
    return _act(request, seat, knight, playing.set_ready, year, request.POST.get("ready") != "no")


def _forecast(seat: Seat, year: int, knight: Character) -> Forecast:
    if year != seat.campaign.year or not (forecast := forecast_of(seat.campaign, knight.pk)):
        raise Refusal(f"{knight} has nothing left to decide in {year}.")
    return forecast


def _act(
    request: HttpRequest, seat: Seat, knight: Character, act: Callable[..., Entry], *args: object
) -> HttpResponse:
    """Perform one of `playing`'s operations, and draw the page as it left the winter."""
    seen: list[Forecast] = []
    with even_if_unchanged():
        act(actor(request, seat), knight, *args, watch=seen.append)
    # The seat gets the operation's campaign only if that went through, and wasn't rolled back.
    forecast = next((each for each in seen if each.campaign is seat.campaign), None)
    address = ("own_winter", seat.campaign_id, seat.campaign.year, knight.pk)
    return redrawn(request, lambda: _playing(request, seat, knight, forecast), *address)


def _playing(
    request: HttpRequest, seat: Seat, knight: Character, forecast: Forecast | None = None
) -> HttpResponse:
    campaign = seat.campaign
    if campaign.winter_open and not forecast:
        forecast = forecast_of(campaign, knight.pk)
    if not forecast:
        return page(request, seat, "winter/own.html", character=knight)
    plays, asked = controls(seat, knight), forecast.question
    mine = {
        key
        for key, question in forecast.course.questions.items()
        if plays and (seat.is_gm or not (question.for_gm or question.sealed))
    }
    chapters = [
        _lines(seat, knight, campaign.year, each.step.value, each.lines, mine)
        for each in forecast.course.chapters
    ]
    # With their hints, since one tap would otherwise risk a mother's life with no warning.
    in_time = tuple(
        replace(line, working=forecast.course.questions[line.question].hint)
        for line in forecast.course.in_time
        if line.question in mine
    )
    response = page(
        request,
        seat,
        "winter/own.html",
        character=knight,
        forecast=forecast,
        report=forecast.report,
        chapters=chapters,
        in_time=_lines(seat, knight, campaign.year, "Before the dice", in_time, mine),
        plays=plays,
        options=options_of(forecast, asked) if asked and asked.key in mine else "",
    )
    if asked:
        # On a phone, a choice that follows a screenful of results would go unseen.
        response["HX-Reswap"] = "outerHTML show:#so-far:top"
    return response


def _lines(
    seat: Seat,
    knight: Character,
    year: int,
    heading: str,
    lines: tuple[Line, ...],
    mine: set[str] | None = None,
) -> SafeString:
    """`mine` holds the keys of the choices that the reader may change, while any can be."""
    changeable = tuple(line.question for line in lines if line.question in (mine or ()))
    overrides = seat.is_gm and mine is not None
    lines = tuple(
        line
        for line in lines
        if not line.idle or line.question in changeable or (overrides and line.lever)
    )
    return fragment(
        "winter/chapter.html",
        campaign_id=seat.campaign_id,
        year=year,
        character_id=knight.pk,
        heading=heading,
        lines=lines,
        changeable=changeable,
        overrides=overrides,
    )
