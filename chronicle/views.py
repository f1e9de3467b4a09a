from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from campaign.access import audience_of, for_members, for_players
from campaign.fragments import fragment
from campaign.models import Audience, Seat
from campaign.responses import (
    actor,
    cleaned,
    even_if_unchanged,
    form_panel,
    go_to,
    page,
    posted,
    refusals_on,
)
from chronicle import annals, operations
from chronicle.as_markdown import chronicle_as_markdown
from chronicle.forms import AdditionForm, SearchForm, StruckForm
from chronicle.glory_chart import glory_chart
from chronicle.models import Addition
from chronicle.reader import Reader
from chronicle.search import search


@for_members
def contents(request: HttpRequest, seat: Seat) -> HttpResponse:
    reader, campaign = _reader(seat), seat.campaign_id
    listed, first = annals.contents(reader), annals.first_year(reader)
    rows = [
        fragment("chronicle/year_row.html", campaign=campaign, year=year, titles=titles)
        for year, titles in reversed(listed)
        if year >= first or titles
    ]
    earlier = tuple(year for year, titles in listed if year < first and not titles)
    context = {"rows": rows, "earlier": earlier, "chart": glory_chart(reader)}
    return page(request, seat, "chronicle/contents.html", **context)


@for_members
def annal(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    years = annals.years(reader := _reader(seat))
    if year > years[-1]:
        raise Http404
    struck = cleaned(StruckForm(request.GET))["struck"]
    return page(
        request,
        seat,
        "chronicle/year.html",
        reader=reader,
        annal=annals.annal(reader, year),
        earlier=max((each for each in years if each < year), default=None),
        later=min((each for each in years if each > year), default=None),
        struck=struck and reader.additions.filter(pk=struck, present=False).first(),
    )


@for_members
def book(request: HttpRequest, seat: Seat) -> HttpResponse:
    reader = _reader_of_a_copy(request, seat)
    context = {"annals": list(annals.all_annals(reader)), "chart": glory_chart(reader)}
    return page(request, seat, "chronicle/book.html", reader=reader, **context)


@for_members
def markdown(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    name = f"{slugify(f'{seat.campaign} chronicle')}.md"
    return StreamingHttpResponse(
        chronicle_as_markdown(_reader_of_a_copy(request, seat)),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@for_members
def find(request: HttpRequest, seat: Seat) -> HttpResponse:
    query = cleaned(SearchForm(request.GET))["q"]
    return page(request, seat, "chronicle/search.html", query=query, found=search(seat, query))


@for_players
def add(request: HttpRequest, seat: Seat, year: int) -> HttpResponse:
    form = AdditionForm(posted(request), seat, {"year": year, "audience": Audience.TABLE.value})
    if form.is_valid():
        with refusals_on(form):
            operations.add_to_chronicle(actor(request, seat), **form.values())
            return go_to(request, "annal", seat.campaign_id, form.cleaned_data["year"])
    return form_panel(request, seat, form, "Add to the chronicle", "Write it in")


@for_players
def rewrite(request: HttpRequest, seat: Seat, addition_id: int) -> HttpResponse:
    addition = get_object_or_404(_reader(seat).additions, pk=addition_id, seat=seat, present=True)
    held = {field: getattr(addition, field) for field in ("title", "year", "text", "audience")}
    form = AdditionForm(posted(request), seat, held)
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                operations.rewrite(actor(request, seat), addition, form.edits())
            return go_to(request, "annal", seat.campaign_id, addition.year)
    return form_panel(request, seat, form, "Rewrite", "Save changes")


@require_POST
@for_players
def strike_out(request: HttpRequest, seat: Seat, addition_id: int, struck: bool) -> HttpResponse:
    addition: Addition = get_object_or_404(_reader(seat).additions, pk=addition_id)
    with even_if_unchanged():
        operations.strike_out(actor(request, seat), addition, struck=struck)
    query = {"struck": addition.pk} if struck else None
    return go_to(request, reverse("annal", args=[seat.campaign_id, addition.year], query=query))


def _reader(seat: Seat) -> Reader:
    return Reader(seat.campaign, audience_of(seat))


def _reader_of_a_copy(request: HttpRequest, seat: Seat) -> Reader:
    """A copy gets handed round, so even a GM's has no secrets unless they ask for them."""
    return _reader(seat) if "secrets" in request.GET else Reader(seat.campaign, Audience.TABLE)
