from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import Campaign


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """For a monitor or a load balancer. Anyone may ask, so it tells nothing but yes or no."""
    try:
        Campaign.objects.exists()
    except Error:
        return HttpResponse("The database doesn't answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
