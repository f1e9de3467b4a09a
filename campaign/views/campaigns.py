from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign import limits
from campaign.access import for_gms, require_gm
from campaign.forms import CampaignForm, DeleteCampaignForm, SettingsForm
from campaign.models import Seat, User
from campaign.operations.campaigns import change_settings, found_campaign
from campaign.operations.deleting import delete_campaign, restore_campaign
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
        options = form.values()
        name = options.pop("name")
        with refusals_on(form):
            with even_if_unchanged():
                change_settings(
                    actor(request, seat), name, options, form.changes_in_words(), form.shown
                )
            return go_to(request, seat.campaign)
    hint = f"{seat.campaign.rules.preset.title}. A change never alters rolls already made."
    return panel(request, seat, "campaign/settings.html", "Settings", form=form, hint=hint)


@for_gms
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = DeleteCampaignForm(posted(request), seat.campaign)
    if form.is_valid():
        with even_if_unchanged():
            delete_campaign(actor(request, seat))
        return go_to(request, "home")
    hint = (
        f"It closes to everyone at once. For {limits.DELETED_CAMPAIGN_DAYS} days any of its GMs "
        "can restore it from their list of campaigns. After that it is erased."
    )
    return form_panel(request, seat, form, f"Delete {seat.campaign}", "Delete the campaign", hint)


@require_POST
@login_required
def restore(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The one address that finds a seat in a deleted campaign."""
    seat = get_object_or_404(Seat, campaign=campaign_id, user=request.user.pk)
    require_gm(seat, "Only a GM can restore a campaign.")
    with even_if_unchanged():
        restore_campaign(actor(request, seat))
    return go_to(request, seat.campaign)
