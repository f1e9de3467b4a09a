from django.urls import include, path

from campaign.views.campaigns import new_campaign
from chronicle.archive import views as archives
from seneschal.health import health

# Django tries them in order, so the app that takes the rolls comes first.
_campaign = [
    path("", include(f"{app}.urls"))
    for app in ("rolls", "campaign", "characters", "winter", "chronicle")
]

urlpatterns = [
    path("c/<id:campaign_id>/", include(_campaign)),
    path("", include("seneschal.accounts.urls")),
    path("health/", health, name="health"),
    path("new/", new_campaign, name="new_campaign"),
    path("import/", archives.import_campaign, name="import_campaign"),
    path("archive-progress/", archives.progress, name="archive_progress"),
]

handler400 = "seneschal.errors.unreadable"
handler404 = "seneschal.errors.not_found"
