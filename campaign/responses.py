"""How views take a request to act, and how they answer: in place for htmx, or as a whole page."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ValidationError
from django.forms import BaseForm, Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

from campaign.access import audience_of
from campaign.edits import Overtaken
from campaign.journal import Actor, NothingToDo
from campaign.journal.cards import thread_html
from campaign.journal.threads import Line, line_of
from campaign.models import Entry, Seat
from campaign.seen import SeenForm
from campaign.typed_dice import TypedDice
from rulebook.refusal import Refusal

UNPROCESSABLE = 422


def in_place(request: HttpRequest) -> bool:
    """Whether the answer goes into a page. htmx also asks for whole pages, to restore history."""
    htmx = HtmxDetails(request)
    return bool(htmx) and not htmx.history_restore_request


def request_key(request: HttpRequest) -> UUID | None:
    """The page's key, bound to who asked for what. So a tap on another stat is a new request."""
    if not request.POST.get("key"):
        return None
    asked = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    digest = hashlib.blake2b(ascii((request.user.pk, request.path, asked)).encode(), digest_size=16)
    return UUID(bytes=digest.digest())


def actor(request: HttpRequest, seat: Seat) -> Actor:
    by_hand = request.POST.get("own_dice") or "faces" in request.POST
    typed = TypedDice(request.POST.get("faces")) if by_hand else None
    return Actor(seat, request_key(request), typed=typed)


def posted(request: HttpRequest) -> Any:
    """A form's data: None, leaving it unbound, unless this is a POST."""
    return request.POST if request.method == "POST" else None


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The values sent by a button, which has no form of its own to show errors in."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal(f"{form[name].label}: {errors[0]}" if name in form.fields else errors[0])
    return form.cleaned_data


def tapped(request: HttpRequest, form: type[Form]) -> dict[str, Any]:
    """Like `cleaned`, for a form that is only its fields, without the cost of copying them."""
    try:
        return {
            name: field.clean(field.widget.value_from_datadict(request.POST, request.FILES, name))
            for name, field in form.base_fields.items()
        }
    except ValidationError:
        return cleaned(form(request.POST))


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal on the form that asked, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, Overtaken) and isinstance(form, SeenForm):
            form.catch_up(refusal)
        else:
            form.add_error(None, str(refusal))


@contextmanager
def even_if_unchanged() -> Iterator[None]:
    try:
        yield
    except NothingToDo:
        return


def page(request: HttpRequest, seat: Seat | None, template: str, **context: Any) -> HttpResponse:
    forms = (value for value in context.values() if isinstance(value, BaseForm))
    status = UNPROCESSABLE if any(form.errors for form in forms) else 200
    context |= {"seat": seat, "campaign": seat.campaign if seat else None}
    return render(request, template, context, status=status)


def panel(
    request: HttpRequest, seat: Seat | None, template: str, title: str, **context: Any
) -> HttpResponse:
    """A fragment that opens in place, or stands as a page of its own without JavaScript."""
    if in_place(request):
        return page(request, seat, template, title=title, in_place=True, **context)
    return page(request, seat, "campaign/panel.html", panel=template, title=title, **context)


def form_panel(
    request: HttpRequest, seat: Seat | None, form: BaseForm, title: str, submit: str, hint: str = ""
) -> HttpResponse:
    return panel(request, seat, "campaign/form.html", title, form=form, submit=submit, hint=hint)


def answer(request: HttpRequest, seat: Seat, entry: Entry, **context: Any) -> HttpResponse:
    """Show what an operation did, where it was asked for."""
    if not in_place(request):
        return redirect(entry)
    alone = entry.parent is None and entry.number == seat.campaign.last_entry
    line = Line(entry) if alone else line_of(entry)
    context |= answer_context(request, seat, line)
    response = page(request, seat, "campaign/answer.html", **context)
    # On the body, because a live update may have taken away the button that asked.
    return trigger_client_event(response, "acted", {"kind": entry.kind, "target": "body"})


def answer_context(request: HttpRequest, seat: Seat, line: Line) -> dict[str, Any]:
    # A spend or a note has nothing to offer, but the roll that it follows may.
    while line.parent and not line.fact.offers_template:
        line = line.parent
    # In the log, the card above the answer is already showing the thread.
    beside_card = (HtmxDetails(request).target or "").startswith("card-")
    return {
        "line": line,
        "thread": "" if beside_card else thread_html(line.root, audience_of(seat)),
    }


def go_to(request: HttpRequest, destination: Any, *args: int) -> HttpResponse:
    response = redirect(destination, *args)
    return HttpResponseClientRedirect(response.url) if in_place(request) else response


def shareable(request: HttpRequest, path: str) -> str:
    """An address for other devices, even when the GM is browsing on localhost."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
