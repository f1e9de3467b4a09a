import logging
from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django_htmx.http import reswap

from campaign.responses import UNPROCESSABLE, in_place, panel
from campaign.troubles import Trouble, trouble_behind
from campaign.typed_dice import DiceWanted
from rulebook.dice import Dice
from rulebook.refusal import Refusal

logger = logging.getLogger(__name__)

UNAVAILABLE = 503
NOT_FOUND = "There is nothing here, or it belongs to a table where you have no seat."
SIGNED_OUT = "You are signed out. Reload the page to sign in again."
WHAT_TO_DO = {
    Trouble.FULL: "Everything before this is safe. Ask whoever runs the server to make room.",
    Trouble.BUSY: "Everything before this is safe. Wait a moment.",
    Trouble.UNREACHABLE: "Everything before this is safe. Tell whoever runs the server.",
    Trouble.DAMAGED: "Ask whoever runs the server to restore a backup.",
}


class AnswersMiddleware:
    """Turns what stops a request into something that its sender can read and act on."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._unstored_upload(request) or self.get_response(request)
        if response.status_code == 302 and in_place(request) and not request.user.is_authenticated:
            # htmx would follow the redirect, and put the whole sign-in page beside the stat.
            response = problem(request, SIGNED_OUT, 403)
        patch_vary_headers(response, ["HX-Request"])
        # A page brought back from the cache would show old scores and hold a spent key.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _unstored_upload(self, request: HttpRequest) -> HttpResponse | None:
        """The CSRF check would be the first to store it, and its errors aren't handed on."""
        try:
            _ = request.content_type == "multipart/form-data" and request.FILES
        except OSError as error:
            if not (message := report_trouble(error)):
                raise
            return _unavailable(request, message)
        return None

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Later middleware asks who is writing, and its errors never reach `process_exception`."""
        try:
            _ = request.method == "POST" and request.user.pk
        except Error as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case DiceWanted(dice=dice):
                return _dice_pad(request, dice)
            case Refusal():
                return problem(request, str(error), UNPROCESSABLE)
            case PermissionDenied():
                return problem(request, str(error), 403)
            case Http404():
                return problem(request, NOT_FOUND, 404)
        message = report_trouble(error)
        return _unavailable(request, message) if message else None


def report_trouble(error: Exception) -> str | None:
    """Log any trouble with the storage, and give what the visitor is to be told of it."""
    if not (trouble := trouble_behind(error)):
        return None
    logger.error("%s (%s)", trouble, error)
    return f"{trouble} {WHAT_TO_DO[trouble]}"


def problem(request: HttpRequest, message: str, status: int) -> HttpResponse:
    response = panel(request, None, "campaign/problem.html", "That didn't work", message=message)
    response.status_code = status
    # Added to the slot, and not replacing it, so that whatever was typed there stays.
    return reswap(response, "beforeend")


def _unavailable(request: HttpRequest, message: str) -> HttpResponse:
    if in_place(request):
        # The page shows it beside a button that sends the same request again.
        return HttpResponse(message, content_type="text/plain", status=UNAVAILABLE)
    return problem(request, message, UNAVAILABLE)


def _dice_pad(request: HttpRequest, dice: Dice) -> HttpResponse:
    asked = [(name, value) for name, values in request.POST.lists() for value in values]
    keys = range(1, dice.sides + 1) if dice.sides <= 20 else ()
    hint = "Give each die, not their total." if dice.count > 1 else ""
    pad = {"dice": dice, "keys": keys, "asked": asked, "hint": hint}
    return panel(request, None, "campaign/pad.html", "Your dice", **pad)
