from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django_htmx.http import reswap

from campaign.responses import UNPROCESSABLE, in_place, panel
from campaign.typed_dice import DiceWanted
from rulebook.dice import Dice
from rulebook.refusal import Refusal

NOT_FOUND = "There is nothing here, or it belongs to a table where you have no seat."
SIGNED_OUT = "You are signed out. Reload the page to sign in again."


class AnswersMiddleware:
    """Turns what stops a request into something that its sender can read and act on."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 302 and in_place(request) and not request.user.is_authenticated:
            # htmx would follow the redirect, and put the whole sign-in page beside the stat.
            response = problem(request, SIGNED_OUT, 403)
        patch_vary_headers(response, ["HX-Request"])
        # A page brought back from the cache would show old scores and hold a spent key.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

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
        return None


def problem(request: HttpRequest, message: str, status: int) -> HttpResponse:
    response = panel(request, None, "campaign/problem.html", "That didn't work", message=message)
    response.status_code = status
    # Added to the slot, and not replacing it, so that whatever was typed there stays.
    return reswap(response, "beforeend")


def _dice_pad(request: HttpRequest, dice: Dice) -> HttpResponse:
    asked = [(name, value) for name, values in request.POST.lists() for value in values]
    keys = range(1, dice.sides + 1) if dice.sides <= 20 else ()
    return panel(request, None, "campaign/pad.html", "Your dice", dice=dice, keys=keys, asked=asked)
