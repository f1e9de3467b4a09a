from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from campaign.access import for_gms
from campaign.forms import CampaignForm, SettingsForm
from campaign.models import Seat, User
from campaign.operations.campaigns import change_settings, found_campaign
from campaign.responses import (
    actor,
    even_if_unchanged,
    form_panel,
    go_to,
    panel,
    posted,
    refusals_on,
    request_key,
)


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(posted(request))
    if form.is_valid():
        founder = cast(User, request.user)
        seat = found_campaign(founder, **form.cleaned_data, key=request_key(request))
        return go_to(request, seat.campaign)
    return form_panel(request, None, form, "New campaign", "Start the campaign")


@for_gms
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SettingsForm(posted(request), seat.campaign)
    if form.is_valid():
        options = dict(form.cleaned_data)
        name = options.pop("name")
        with refusals_on(form):
            with even_if_unchanged():
                change_settings(actor(request, seat), name, options, form.changes_in_words())
            return go_to(request, seat.campaign)
    hint = f"{seat.campaign.rules.preset.title}. A change never alters rolls already made."
    return panel(request, seat, "campaign/settings.html", "Settings", form=form, hint=hint)
