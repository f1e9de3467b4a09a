"""What the board and a knight's own page share."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django_htmx.http import reselect, trigger_client_event

from campaign.fragments import fragment
from campaign.models import Campaign
from campaign.responses import in_place
from campaign.templatetags.table import address
from rulebook.winter.account import Option, Question
from winter.forecasts import Forecast

MOST_UNFOLDED = 2
"""Past this many groups, a long list of stats is shown as its headings."""
FEW = 30


def redrawn(
    request: HttpRequest, draw: Callable[[], HttpResponse], *where: str | int
) -> HttpResponse:
    """The page again in place, since one die can change everything that follows it."""
    if not in_place(request):
        return redirect(str(where[0]), *where[1:])
    response = reselect(draw(), "#winter")
    # Not HX-Retarget, which searches from the button, and a live update may have removed that.
    response["Redraws"] = "winter"
    response.headers.setdefault("HX-Reswap", "outerHTML")
    return _acted(response)


def left_to_the_board(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The board is live, so the news of this action redraws it. The answer only empties a slot."""
    if not in_place(request):
        return redirect("winter", campaign.pk, campaign.year)
    return _acted(HttpResponse())


def options_of(forecast: Forecast, question: Question, *, on_board: bool = False) -> SafeString:
    options: list[Option] = list(question.options()) if question.options else []
    order = {
        group: place for place, group in enumerate(dict.fromkeys(each.group for each in options))
    }
    options.sort(key=lambda each: order[each.group])
    groups = tuple((name, tuple(same)) for name, same in groupby(options, attrgetter("group")))
    action = address(
        "winter_pick", forecast.campaign.pk, forecast.house.year, forecast.character.pk
    )
    return fragment(
        "winter/options.html",
        action=action + "?board" * on_board,
        key=question.key,
        held=forecast.choices.get(question.key, question.default),
        groups=groups,
        folded=len(options) > FEW and len(order.keys() - {""}) > MOST_UNFOLDED,
    )


def _acted(response: HttpResponse) -> HttpResponse:
    return trigger_client_event(response, "acted", {"kind": "winter", "target": "body"})
