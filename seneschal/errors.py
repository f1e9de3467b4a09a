from django.http import HttpRequest, HttpResponse

from campaign.middleware import NOT_FOUND, problem


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, NOT_FOUND, 404)


def unreadable(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Plain, because the request may be one that nothing else can be worked out from."""
    message = "The server couldn't read that request, or doesn't answer at this address."
    return HttpResponse(message, content_type="text/plain", status=400)


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, "This page is out of date, and nothing was changed. Reload it.", 403)
