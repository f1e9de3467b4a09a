"""Passwords, leaving, deleting an account, and owning the server."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign import access
from campaign.models import Audience, Role, User
from campaign.operations.deleting import delete_campaign
from campaign.operations.seats import accept_invitation, change_seat, invite
from campaign.stream.news import news
from rolls.operations.rolling import roll
from seneschal.accounts.operations import delete_account, save_password, set_owner
from seneschal.models import SignInLink
from tests.cast import Table, account, browser_of, now, words
from tests.seneschal.signing_in import (
    PASSWORD,
    is_in,
    owning,
    sign_in,
    signed_in,
    twice,
    with_password,
)

NEW = "the ford at dawn"


@pytest.fixture
def perrin(fifth):
    return with_password(fifth.player.seat.user)


@pytest.fixture
def owner(db):
    return owning(with_password(account("Olwen")))


def deleting(user, password=PASSWORD):
    return signed_in(user).post(reverse("delete_account"), {"password": password})


def also_seated(user, table):
    invite(table.gm)
    return accept_invitation(table.campaign.invitations.get(), user)


def test_a_new_password_ends_every_other_way_in(fifth, perrin):
    here, elsewhere = signed_in(perrin), signed_in(perrin)
    link, before = SignInLink.objects.issue_reset(perrin), fifth.campaign.last_entry
    wrong = here.post(reverse("password"), {"old_password": "a guess", **twice(NEW)})
    assert "That isn't your password" in words(wrong)
    done = here.post(reverse("password"), {"old_password": PASSWORD, **twice(NEW)}, follow=True)
    assert "Your password is changed" in words(done)
    assert (is_in(here), is_in(elsewhere), Client().get(link).status_code) == (True, False, 403)
    assert now(perrin).check_password(NEW)
    told = news(fifth.id, Audience.TABLE, before, fifth.campaign.last_entry)
    assert (told.reseats, told.events) == (True, b"")
    for reader in fifth.gm, fifth.other:
        assert "signed out" not in words(browser_of(reader).get(fifth.url("log")))


def test_a_stream_that_opens_as_the_password_changes_is_refused(fifth, perrin, monkeypatch):
    page, find_seat = signed_in(perrin), access._seat

    def overtaken(*args):
        perrin.set_password(NEW)
        save_password(perrin)
        return find_seat(*args)

    monkeypatch.setattr(access, "_seat", overtaken)
    assert page.get(fifth.url("stream")).status_code == 403


def test_the_owners_reset_link_survives_a_preview_and_works_once(perrin, owner, client):
    elsewhere, page = signed_in(perrin), signed_in(owner)
    older, link = (
        re.search(r"/reset/[\w-]+/", page.post(reverse("issue_reset", args=[perrin.pk])).text)[0]
        for _ in range(2)
    )
    assert (client.get(older).status_code, is_in(elsewhere)) == (403, True)
    assert (client.head(link).status_code, client.get(link).status_code) == (200, 200)
    assert client.get(link.replace("reset", "enter")).status_code == 403
    assert (client.post(link, twice("short")).status_code, is_in(client)) == (422, False)
    assert client.post(link, twice(NEW)).url == reverse("home")
    assert (is_in(client), is_in(elsewhere)) == (True, False)
    assert "has been used" in words(Client().post(link, twice("Mordred's own")))
    assert sign_in(Client(), perrin.username, NEW).status_code == 302


def test_only_a_fresh_reset_link_sets_a_password(perrin, client):
    entrance = SignInLink.objects.issue(perrin)
    assert client.post(entrance.replace("enter", "reset"), twice(NEW)).status_code == 403
    link = SignInLink.objects.issue_reset(perrin)
    SignInLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.post(link, twice(NEW)).status_code == 403


def test_the_command_prints_a_reset_link(perrin, client, settings):
    settings.PUBLIC_URL = "https://hall.example"
    call_command("reset_password", "perrin OF salisbury", stdout=(printed := StringIO()))
    client.post(re.search(r"https://hall.example(\S+)", printed.getvalue())[1], twice(NEW))
    assert now(perrin).check_password(NEW)
    with pytest.raises(CommandError, match=r"No account is called “Perin”.*Perrin of Salisbury"):
        call_command("reset_password", "Perin")


@pytest.mark.parametrize("way", ["leaving", "deleting the account"])
def test_the_log_and_the_knight_outlast_their_player(fifth, perrin, way):
    page, entry = signed_in(perrin), roll(fifth.player, fifth.cadoc, "Sword")
    elsewhere = also_seated(perrin, Table("gurps", "Lothian"))
    log = list(fifth.campaign.entries.order_by("number").values())
    if way == "leaving":
        page.post(fifth.url("leave"))
        assert page.get(fifth.url("table")).status_code == 404
    else:
        deleting(perrin)
        assert (is_in(page), User.objects.filter(pk=perrin.pk).exists()) == (False, False)
    assert now(elsewhere).removed == (way != "leaving")
    assert list(fifth.campaign.entries.order_by("number").values())[:-1] == log
    assert fifth.latest().fact.headline() == "Perrin has left the table."
    gm = browser_of(fifth.gm)
    assert "Sir Cadoc" in words(gm.get(entry.get_absolute_url()))
    assert gm.post(fifth.url("roll", fifth.cadoc.pk), {"stat": "Sword"}).status_code == 302


def test_deleting_an_account_takes_its_password(perrin):
    assert "That isn't your password" in words(deleting(perrin, "a guess"))
    assert now(perrin).seats.exists()


def test_the_only_gm_can_neither_leave_nor_delete_their_account(fifth):
    theirs = Table("gurps", "Lothian")
    gm = with_password(theirs.gm.seat.user)
    also_seated(gm, fifth)
    assert "Lothian needs a GM" in words(signed_in(gm).post(theirs.url("leave")))
    assert "Lothian needs a GM" in words(deleting(gm))
    assert gm.seats.count() == 2
    change_seat(theirs.gm, theirs.player.seat, "Perrin", Role.GM)
    assert deleting(gm).url == reverse("sign_in")


def test_the_only_gm_can_go_once_the_campaign_is_deleted(fifth):
    delete_campaign(fifth.gm)
    assert deleting(with_password(fifth.gm.seat.user)).url == reverse("sign_in")


def test_the_server_keeps_an_owner(perrin, owner):
    page = signed_in(owner)
    assert "needs an owner" in words(deleting(owner))
    assert "needs an owner" in words(page.post(reverse("set_owner", args=[owner.pk])))
    page.post(reverse("set_owner", args=[perrin.pk]), {"owns": "on"})
    assert deleting(owner).url == reverse("sign_in")
    assert list(User.objects.filter(is_superuser=True)) == [perrin]


@pytest.mark.parametrize("way", ["unmade", "deleted"])
def test_a_former_owner_keeps_no_link_and_no_say(perrin, owner, client, way):
    kept = SignInLink.objects.issue_reset(owning(perrin))
    if way == "unmade":
        set_owner(perrin, owner, owns=False)
    else:
        delete_account(owner)
    assert client.get(kept).status_code == 403
    with pytest.raises(PermissionDenied):
        set_owner(owner, perrin, owns=False)
