"""What the board and a knight's own page share."""

from collections import defaultdict
from collections.abc import Callable
from html import escape

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django_htmx.http import reselect, trigger_client_event

from campaign.models import Campaign
from campaign.responses import in_place
from campaign.templatetags.table import address
from rulebook.winter.account import Question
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
    action = address(
        "winter_pick", forecast.campaign.pk, forecast.house.year, forecast.character.pk
    )
    action += "?board" * on_board
    held = forecast.choices.get(question.key, question.default)
    # Not in the template, which took a quarter of a tap's time over a hundred buttons.
    start = f'<button type="submit" form="act" formaction="{escape(action)}" name="pick"'
    groups: dict[str, list[str]] = defaultdict(list)
    for value, label, group in question.options() if question.options else ():
        pick, current = escape(f"{question.key}={value}"), ' aria-current="true"' * (value == held)
        groups[group].append(f'{start} value="{pick}"{current}>{escape(label)}</button>')
    many = sum(map(len, groups.values())) > FEW and len(groups.keys() - {""}) > MOST_UNFOLDED
    buttons = [(group, SafeString("".join(each))) for group, each in groups.items()]
    context = {"key": question.key, "groups": buttons, "folded": many}
    return render_to_string("winter/options.html", context)


def _acted(response: HttpResponse) -> HttpResponse:
    return trigger_client_event(response, "acted", {"kind": "winter", "target": "body"})
