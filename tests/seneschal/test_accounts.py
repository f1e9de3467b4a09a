"""The ways in."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.models import User
from campaign.operations.seats import invite, revoke_invitation
from seneschal.accounts.forms import SignUpForm
from seneschal.models import SignInLink
from tests.cast import account, browser_of, words
from tests.seneschal.signing_in import PASSWORD, sign_in


def sign_up(url, name, password=PASSWORD):
    return Client().post(url, {"username": name, "password1": password, "password2": password})


def a_moment_ago():
    return timezone.now() - timedelta(seconds=1)


@pytest.fixture
def invitation(gurps):
    invite(gurps.gm)
    return gurps.campaign.invitations.get()


def test_the_set_up_link_makes_one_owner(db):
    stale, link = SignInLink.objects.issue(None), SignInLink.objects.issue(None)
    assert sign_up(stale, "Mordred").status_code == 403
    assert sign_up(link, "Gwen", "short").status_code == 422
    assert sign_up(link, "Gwen").url == reverse("new_campaign")
    assert "has been used" in words(sign_up(link, "Mordred"))
    assert list(User.objects.values_list("username", "is_superuser")) == [("Gwen", True)]


def test_a_sign_in_link_works_once_and_makes_no_owner(db, client):
    user = account("Gwen")
    link = SignInLink.objects.issue(user, "/new/")
    assert sign_up(link.replace("enter", "set-up"), "Mordred").status_code == 403
    assert (client.get(link).url, get_user(client)) == ("/new/", user)
    assert Client().get(link).status_code == 403


def test_a_sign_in_link_expires(db, client):
    link = SignInLink.objects.issue(account("Gwen"))
    SignInLink.objects.update(expires=a_moment_ago())
    assert client.get(link).status_code == 403


def test_an_invitation_makes_an_account_that_signs_in_in_any_case(gurps, invitation, client):
    assert sign_up(invitation.get_absolute_url(), "Tom of Sarum").url == gurps.url("table")
    wrong = client.post(reverse("sign_in"), {"username": "Tom of Sarum", "password": "a guess"})
    assert "don't match an account" in words(wrong)
    asked = {"username": "tom of sarum", "password": PASSWORD, "next": "https://elsewhere.invalid/"}
    assert client.post(reverse("sign_in"), asked).url == reverse("home")
    assert "Salisbury" in words(client.get(reverse("home")))
    client.post(reverse("sign_out"))
    assert not get_user(client).is_authenticated


def test_an_accented_name_is_one_name_in_any_case(invitation, client):
    sign_up(invitation.get_absolute_url(), "Éowyn")
    assert "already has that name" in words(sign_up(invitation.get_absolute_url(), "éowyn"))
    assert sign_in(client, "éOWYN").url == reverse("home")


def test_opening_an_invitation_does_not_accept_it(gurps, invitation, client):
    client.force_login(account("Tom"))
    client.get(invitation.get_absolute_url())
    assert client.get(gurps.url("table")).status_code == 404
    client.post(invitation.get_absolute_url())
    assert client.get(gurps.url("table")).status_code == 200


@pytest.mark.parametrize("fate", ["revoked", "expired"])
def test_a_closed_invitation_makes_no_account(gurps, invitation, fate):
    if fate == "revoked":
        revoke_invitation(gurps.gm, invitation)
    else:
        gurps.campaign.invitations.update(expires=a_moment_ago())
    assert "no longer open" in words(sign_up(invitation.get_absolute_url(), "Tom"))
    assert not User.objects.filter(username="Tom").exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [("PERRIN of Salisbury", "already has that name"), ("T\0m", "Null"), ("T" * 81, "at most 80")],
)
def test_a_bad_name_is_explained(invitation, name, message):
    assert message in words(sign_up(invitation.get_absolute_url(), name))


def test_a_sign_up_overtaken_by_its_own_double_click_is_told_to_sign_in(invitation, monkeypatch):
    hash_password = SignUpForm.save

    def overtaken(form, commit):
        account("Tom")
        return hash_password(form, commit)

    monkeypatch.setattr(SignUpForm, "save", overtaken)
    assert "If it is you, sign in" in words(sign_up(invitation.get_absolute_url(), "Tom"))


def test_an_expired_session_or_a_disabled_account_is_signed_out(gurps):
    expired = browser_of(gurps.player)
    Session.objects.update(expire_date=a_moment_ago())
    disabled = browser_of(gurps.other)
    User.objects.filter(pk=gurps.other.seat.user_id).update(is_active=False)
    assert [page.get(gurps.url("table")).status_code for page in (expired, disabled)] == [302, 302]
