"""Plays a little of everything under all three presets, and writes down what came of it."""

import json
import shutil
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from campaign.fact import KINDS
from campaign.models import Campaign, Entry, Seat, User
from characters.operations.papers import hang_portrait
from chronicle.review.index import catch_up
from seneschal.demo import tales
from seneschal.demo.playing import play
from seneschal.models import SignInLink
from tests.cast import Table
from tests.chronicle.archives import census, exported, portrait
from tests.chronicle.everything import play_everything
from tests.releases.facts import OWNER, PASSWORD, SCORES, SIXTH, facts_of, pages_of
from tests.winter.snow import settle, wife_of


def make(folder):
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        _play()
    call_command("audit")
    _say_what_is_missing()

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    campaigns = list(Campaign.objects.order_by("pk"))
    for campaign in campaigns:
        (folder / f"archive-{campaign.pk}.zip").write_bytes(exported(campaign))
    expected = {
        "campaigns": {each.pk: facts_of(each) for each in campaigns},
        "pages": [page for each in campaigns for page in pages_of(each)],
        "rows": census(),
    }
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, sort_keys=True) + "\n")
    call_command("backup", folder / "backup.zip")
    connection.close()
    with ZipFile(folder / "data-folder.zip", "w", ZIP_DEFLATED, compresslevel=9) as zipped:
        for name in ("secret-key", "seneschal.sqlite3"):
            zipped.write(settings.DATA / name, name)


def _play():
    # The benchmark wipes a winter's plan behind the journal's back, which the audit would report.
    with patch("tests.benchmark.rows.winter.Plan"), patch("tests.benchmark.rows.winter.WinterDie"):
        play_everything()
    owner = User.objects.get(username=OWNER)
    owner.is_superuser = True
    owner.set_password(PASSWORD)
    owner.save()
    player = User.objects.create_user(tales.PLAYER)
    for tale in tales.TALES:
        play(tale, owner, player)

    sixth = Table("sixth", SIXTH)
    sixth.roll(sixth.elen, "Sword", 3)
    wife_of(sixth, sixth.cadoc)
    settle(sixth, sixth.cadoc, {"Childbirth/conception": 20, "Childbirth/fumble": 5})
    sixth.pass_winter()
    sixth.set_scores(sixth.cadoc, SCORES)
    hang_portrait(sixth.gm, sixth.cadoc, portrait())
    Seat.objects.filter(pk=sixth.gm.seat.pk).update(user=owner)

    SignInLink.objects.issue(player)
    Client().post(reverse("sign_in"), {"username": tales.PLAYER, "password": "a wrong guess"})
    for campaign in Campaign.objects.all():
        catch_up(campaign)


def _say_what_is_missing():
    kinds = KINDS.keys() - set(Entry.objects.values_list("kind", flat=True))
    models = [label for label, rows in census().items() if not rows]
    print(f"Kinds of entry that were never played: {', '.join(sorted(kinds)) or 'none'}")
    print(f"Models with no rows: {', '.join(models) or 'none'}")
