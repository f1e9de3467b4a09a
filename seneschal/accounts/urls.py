from django.urls import path

from seneschal.accounts.views import entrances, own, owner

urlpatterns = [
    path("", own.home, name="home"),
    path("account/", own.account, name="account"),
    path("account/delete/", own.delete_account, name="delete_account"),
    path("password/", own.password, name="password"),
    path("accounts/", owner.accounts, name="all_accounts"),
    path("accounts/<id:user_id>/reset/", owner.issue_reset, name="issue_reset"),
    path("accounts/<id:user_id>/owner/", owner.set_owner, name="set_owner"),
    path("sign-in/", entrances.SignIn.as_view(), name="sign_in"),
    path("sign-out/", entrances.sign_out, name="sign_out"),
    path("set-up/<slug:token>/", entrances.set_up, name="set_up"),
    path("enter/<slug:token>/", entrances.enter, name="enter"),
    path("reset/<slug:token>/", entrances.reset_password, name="reset_password"),
    path("join/<slug:token>/", entrances.join, name="join"),
]
