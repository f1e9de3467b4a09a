from tempfile import TemporaryFile
from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase

from campaign import limits
from campaign.access import for_gms
from campaign.fields import Form
from campaign.models import Seat, User
from campaign.responses import go_to, panel, posted, refusals_on, request_key
from chronicle.archive import exporting, importing, jobs

TOO_LARGE = (
    f"That is over {limits.ARCHIVE_BYTES // 1_000_000} MB. "
    "The server's owner can import it with the command “seneschal import”."
)


class ArchiveForm(Form):
    archive = forms.FileField(
        label="Archive",
        help_text=f"A .seneschal.zip file, up to {limits.ARCHIVE_BYTES // 1_000_000} MB.",
        widget=forms.FileInput(
            {"accept": ".zip", "data-most": limits.ARCHIVE_BYTES, "data-too-large": TOO_LARGE}
        ),
    )


@for_gms
def export_campaign(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    if request.method != "POST":
        return panel(request, seat, "chronicle/export.html", "Export the campaign")
    # Written whole before it is sent, so that a failure is a message and never half a file.
    file = TemporaryFile()  # noqa: SIM115 (The response closes it.)
    with jobs.job_for(seat.user_id or 0) as progress:
        exporting.export_campaign(seat.campaign_id, file, progress)
    file.seek(0)
    return FileResponse(
        file,
        as_attachment=True,
        filename=exporting.file_name(seat.campaign),
        # Compressed again, it would lose the length that a browser shows its progress against.
        headers={"Content-Encoding": "identity"},
    )


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    form, user = ArchiveForm(posted(request), request.FILES or None), cast(User, request.user)
    if form.is_valid():
        with refusals_on(form), jobs.job_for(user.pk) as progress:
            file = form.cleaned_data["archive"]
            campaign = importing.import_campaign(file, user, progress, request_key(request))
            return go_to(request, "seats", campaign.pk)
    return panel(request, None, "chronicle/import.html", "Import a campaign", form=form)


@login_required
def progress(request: HttpRequest) -> HttpResponse:
    stage = jobs.stage_for(request.user.pk or 0)
    return JsonResponse(stage._asdict() if stage else {})
