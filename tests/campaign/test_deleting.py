"""A deleted campaign is shut, can be restored for 30 days, and is then erased."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.apps import apps
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaign.models import Audience, Campaign, Role
from campaign.operations import deleting
from campaign.operations.deleting import delete_campaign, purge_deleted_campaigns
from campaign.operations.seats import accept_invitation, change_seat, invite
from campaign.stream.news import news
from chronicle.archive.exporting import export_campaign
from chronicle.archive.importing import import_campaign
from chronicle.review.index import catch_up
from rulebook.refusal import Refusal
from seneschal.accounts.operations import delete_account
from tests.campaign.routes import campaign_urls
from tests.cast import Table, account, browser_of, words
from tests.chronicle.everything import play_everything

A_MINUTE = timedelta(minutes=1)
THIRTY_DAYS = timedelta(days=30)


def time_passes(span):
    Campaign.objects.update(deleted=F("deleted") - span)


def unwatched(*stage):
    pass


def test_deleting_takes_the_campaigns_name(fifth):
    page = browser_of(fifth.gm)
    assert "type “Salisbury”" in words(page.post(fifth.url("delete_campaign"), {"name": "Sarum"}))
    assert not fifth.campaign.deleted
    assert page.post(fifth.url("delete_campaign"), {"name": "salisbury"}).url == reverse("home")
    assert fifth.campaign.deleted


def test_a_deleted_campaign_is_shut_to_everyone(fifth):
    invite(fifth.gm)
    invitation, before = fifth.campaign.invitations.get(), fifth.campaign.last_entry
    urls = campaign_urls(fifth)
    del urls["restore_campaign"]
    delete_campaign(fifth.gm)
    page = browser_of(fifth.gm, htmx=True)
    for name, url in urls.items():
        assert {page.get(url).status_code, page.post(url).status_code} - {405} == {404}, name
    assert Client().get(invitation.get_absolute_url()).status_code == 403
    with pytest.raises(Refusal, match="no longer open"):
        accept_invitation(invitation, account("Tom"))
    assert news(fifth.id, Audience.TABLE, before, fifth.campaign.last_entry).reseats
    home = words(browser_of(fifth.player).get(reverse("home")))
    assert ("A GM can restore it until" in home, "Cadoc" in home) == (True, False)


def test_any_of_its_gms_restores_it_on_the_last_day(fifth):
    change_seat(fifth.gm, fifth.other.seat, "Isaura", Role.GM)
    invite(fifth.gm)
    delete_campaign(fifth.gm)
    time_passes(THIRTY_DAYS - A_MINUTE)
    purge_deleted_campaigns()
    player, gm = browser_of(fifth.player), browser_of(fifth.other)
    assert player.post(fifth.url("restore_campaign")).status_code == 403
    assert fifth.url("restore_campaign") in gm.get(reverse("home")).text
    assert gm.post(fifth.url("restore_campaign")).url == fifth.url("table")
    assert "Sir Cadoc" in words(player.get(fifth.cadoc.get_absolute_url()))
    assert fifth.campaign.invitations.open().exists()


def test_a_gm_who_went_meanwhile_cannot_come_back_by_an_old_link(fifth):
    change_seat(fifth.gm, fifth.other.seat, "Isaura", Role.GM)
    invite(fifth.gm, Role.GM)
    delete_campaign(fifth.gm)
    delete_account(fifth.gm.seat.user)
    browser_of(fifth.other).post(fifth.url("restore_campaign"))
    assert (fifth.campaign.deleted, fifth.campaign.invitations.open().exists()) == (None, False)


def test_after_thirty_days_it_cannot_be_restored(fifth):
    delete_campaign(fifth.gm)
    time_passes(THIRTY_DAYS + A_MINUTE)
    page = browser_of(fifth.gm)
    assert "too long ago" in words(page.post(fifth.url("restore_campaign")))
    assert "Restore" not in words(page.get(reverse("home")))


def test_purging_erases_all_of_it_and_nothing_else_and_frees_no_id(db, monkeypatch):
    monkeypatch.setattr(deleting, "PURGED_AT_ONCE", 100)

    def rows():
        models = apps.get_models(include_auto_created=True)
        kept = {"campaign.User", "sessions.Session"}
        return {each: each._base_manager.count() for each in models if each._meta.label not in kept}

    other = Table("gurps", "Lothian")
    export_campaign(other.id, archive := BytesIO(), unwatched)
    before, campaign = rows(), play_everything()
    catch_up(campaign)
    Campaign.objects.filter(pk=campaign.pk).update(deleted=campaign.entries.first().created)
    time_passes(THIRTY_DAYS)
    purge_deleted_campaigns()
    purge_deleted_campaigns()
    assert (rows(), list(Campaign.objects.all()), other.faults()) == (before, [other.campaign], [])
    assert import_campaign(archive, other.gm.seat.user, unwatched).pk > campaign.pk
    assert Table("fifth", "Gorre").id > campaign.pk
