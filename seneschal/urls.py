from django.contrib.auth import views as auth
from django.urls import include, path, reverse_lazy

from campaign.views.campaigns import new_campaign
from chronicle.archive import views as archives
from seneschal.accounts import views
from seneschal.accounts.forms import PasswordForm, SignInForm

_sign_in = auth.LoginView.as_view(
    template_name="seneschal/sign_in.html", authentication_form=SignInForm
)
_password = auth.PasswordChangeView.as_view(
    template_name="seneschal/password.html",
    form_class=PasswordForm,
    success_url=reverse_lazy("home"),
)
# Django tries them in order, so the app that takes the rolls comes first.
_campaign = [
    path("", include(f"{app}.urls"))
    for app in ("rolls", "campaign", "characters", "winter", "chronicle")
]

urlpatterns = [
    path("c/<id:campaign_id>/", include(_campaign)),
    path("", views.home, name="home"),
    path("new/", new_campaign, name="new_campaign"),
    path("import/", archives.import_campaign, name="import_campaign"),
    path("archive-progress/", archives.progress, name="archive_progress"),
    path("sign-in/", _sign_in, name="sign_in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign_out"),
    path("password/", _password, name="password"),
    path("set-up/<slug:token>/", views.set_up, name="set_up"),
    path("enter/<slug:token>/", views.enter, name="enter"),
    path("join/<slug:token>/", views.join, name="join"),
]

handler400 = "seneschal.errors.unreadable"
handler404 = "seneschal.errors.not_found"
