import time
from collections.abc import Callable
from threading import Lock

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaign.middleware import problem
from seneschal.accounts.throttle import TooMany

UNCOUNTED = {"sign_in", "sign_out", "password", "reset_password"}
"""Or someone who had stolen a session could spend the allowance, and so never be put out."""


class PaceMiddleware:
    """Holds each account to its writes a minute, and answers whoever is over any allowance.

    Writes are counted in this process's memory, because a query would slow every roll.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._minutes: dict[int, tuple[float, int]] = {}
        """By account: when its current minute ends, and its writes so far."""
        self._lock = Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        # Here, after the CSRF check, so that another site can't spend a player's allowance.
        if request.method != "POST" or not (account := request.user.pk):
            return None
        if request.resolver_match and request.resolver_match.url_name in UNCOUNTED:
            return None
        now = time.monotonic()
        with self._lock:
            ends, writes = self._minutes.get(account, (now, 0))
            if ends <= now:
                ends, writes = now + 60, 0
            self._minutes[account] = ends, writes + 1
        if writes < settings.WRITES_A_MINUTE:
            return None
        what = f"changes: the most is {settings.WRITES_A_MINUTE:,} a minute, so this wasn't made"
        return self.process_exception(request, TooMany(what, ends - now))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooMany):
            return None
        return with_retry_after(problem(request, str(error), 429), error)


def with_retry_after(response: HttpResponse, error: TooMany) -> HttpResponse:
    response.status_code = 429
    response.headers["Retry-After"] = error.seconds
    return response
