"""What the board and a knight's own page share."""

import re
from collections import defaultdict
from collections.abc import Callable
from html import escape
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django_htmx.http import reselect, trigger_client_event

from campaign.models import Campaign
from campaign.responses import in_place
from campaign.templatetags.table import address
from rulebook.sheet import Kind
from rulebook.winter.account import Option, Question
from winter.forecasts import Forecast

MOST_UNFOLDED = 2
"""Past this many groups, a long list of stats is shown as its headings."""
FEW = 30
_RAISE = re.compile(r"(.+) (\d+ → \d+)(.*)")
_BY_NAME = {kind.heading for kind in Kind if kind.is_skill}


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

    def button(option: Option) -> str:
        pick = escape(f"{question.key}={option.value}")
        current = ' aria-current="true"' * (option.value == held)
        return f'{start} value="{pick}"{current}>{_face_of(option)}</button>'

    groups: dict[str, list[Option]] = defaultdict(list)
    for option in question.options() if question.options else ():
        groups[option.group].append(option)
    for group in _BY_NAME & groups.keys():
        groups[group].sort(key=attrgetter("label"))
    many = sum(map(len, groups.values())) > FEW and len(groups.keys() - {""}) > MOST_UNFOLDED
    buttons = [
        (group, question.notes.get(group), SafeString("".join(map(button, options))))
        for group, options in groups.items()
    ]
    context = {"question": question, "groups": buttons, "folded": many}
    return render_to_string("winter/options.html", context)


def _face_of(option: Option) -> str:
    """A raise is set in two columns, and a sum of money doesn't repeat its heading."""
    label = escape(option.label)
    if parts := _RAISE.fullmatch(label):
        return f"<span>{parts[1]}</span> <small>{parts[2]}{parts[3]}</small>"
    heading, _, rest = label.partition(", ")
    return f'<span class="sr">{heading}, </span>{rest}' if heading == option.group else label


def _acted(response: HttpResponse) -> HttpResponse:
    return trigger_client_event(response, "acted", {"kind": "winter", "target": "body"})
