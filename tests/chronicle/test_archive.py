"""Moving a campaign to another server."""

import json
from io import BytesIO, StringIO
from uuid import uuid4
from zipfile import ZIP_BZIP2

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaign import limits
from campaign.journal import Actor
from campaign.journal.audit import audit
from campaign.models import Audience, Campaign, Invitation, User
from campaign.operations.entries import undo
from campaign.operations.house_rules import add_house_rule, change_house_rule, leave_out
from campaign.operations.seats import accept_invitation, invite
from characters.models import Picture
from characters.operations.awards import award
from characters.operations.kin import Stranger, Tie, add_relative
from characters.operations.papers import hang_portrait, write_notes
from chronicle.archive import jobs
from chronicle.archive.exporting import export_campaign
from rolls.operations.calls import answer_call, request_rolls
from rolls.operations.rolling import roll
from rulebook.refusal import Refusal
from tests.cast import Table, account, browser_of, now, words
from tests.chronicle.archives import (
    census,
    exported,
    files_in,
    imported,
    portrait,
    with_manifest,
    with_row,
    zipped,
)
from tests.server import run
from winter.forecasts import forecasts
from winter.operations.whole import finish_everyone


@pytest.fixture
def played(fifth):
    hang_portrait(fifth.gm, fifth.cadoc, portrait())
    write_notes(fifth.gm, fifth.cadoc, Audience.GMS, {"text": ("", "A changeling")})
    fifth.pass_winter()
    fifth.roll(fifth.cadoc, "Sword", 5)
    award(fifth.gm, [fifth.elen], "glory", 40)
    request_rolls(fifth.gm, [fifth.elen], ["Hunting"])
    return fifth


@pytest.fixture
def archive(played):
    return exported(played.campaign)


@pytest.fixture
def nimue(db):
    return account("Nimue")


def test_what_a_house_leaves_out_or_lists_goes_with_it(fifth, nimue):
    leave_out(fifth.gm, "start.skills.Read")
    add_house_rule(fifth.gm, "start.skills", "St. Bride’s Lore", 2)
    change_house_rule(fifth.gm, "influence", "st. bride’s lore and orate")
    preset = imported(exported(fifth.campaign), nimue).rules.preset
    assert preset.influence == ("St. Bride’s Lore", "Orate")
    assert "Read" not in preset.start.skills


def test_play_goes_on_where_it_left_off(played, archive, nimue):
    campaign = imported(archive, nimue)
    gm, elen = Actor(campaign.seats.get(user=nimue)), campaign.characters.get(name="Dame Elen")
    assert (gm.seat.is_gm, campaign.year, elen.glory) == (True, 486, now(played.elen).glory)

    assert answer_call(gm, campaign.entries.get(kind="request"), 0, "Hunting").about == elen.pk
    undo(gm, campaign.entries.get(kind="award"))
    assert now(elen).glory == now(played.elen).glory - 40
    assert list(audit(now(campaign))) == []


def test_a_winter_goes_on_with_the_same_dice_and_choices(played, nimue):
    add_relative(played.gm, played.cadoc, Tie.CHILD, Stranger("Bran", 484))
    finish_everyone(played.gm)
    campaign = imported(exported(played.campaign), nimue)
    here, there = (
        [(each.step, each.report.shifts) for each in forecasts(now(either))]
        for either in (played.campaign, campaign)
    )
    assert here == there
    assert not any(step for step, _ in there)


def test_everyone_keeps_their_arms_and_portrait(played, archive, nimue):
    campaign = imported(archive, nimue)
    cadoc, elen = campaign.characters.order_by("pk")
    assert (cadoc.coat, elen.coat) == (played.cadoc.coat, played.elen.coat)
    assert Picture.objects.get(campaign=campaign, digest=cadoc.portrait).webp == portrait()


def test_other_campaigns_on_the_server_leave_no_trace(played, nimue):
    neighbours = Table("sixth", "Lothian")
    for _ in range(3):
        neighbours.roll(neighbours.cadoc, "Sword")
        played.roll(played.cadoc, "Sword")
    archive = exported(played.campaign)
    assert b"Lothian" not in b"".join(files_in(archive).values())
    assert exported(imported(archive, nimue)) == archive


def test_a_player_is_invited_back_to_their_knight(played, archive, nimue):
    campaign = imported(archive, nimue)
    assert list(campaign.seats.exclude(user=None).values_list("user", flat=True)) == [nimue.pk]
    assert browser_of(played.player).get(campaign.get_absolute_url()).status_code == 404

    invite(Actor(campaign.seats.get(user=nimue)), seat=campaign.seats.get(name="Perrin"))
    seat = accept_invitation(campaign.invitations.get(), account("Perrin"))
    cadoc = campaign.characters.get(name="Sir Cadoc")
    assert roll(Actor(seat), cadoc, "Sword").author == "Perrin"


def test_it_holds_nothing_that_lets_anyone_in(played):
    user = played.player.seat.user
    user.set_password("a hind with a silver collar")
    user.save()
    invite(Actor(played.gm.seat, key := uuid4()))
    text = b"".join(files_in(exported(played.campaign)).values()).decode("latin-1")
    secrets = [user.password, user.username, Invitation.objects.get().token, key.hex, str(key)]
    assert [each for each in [*secrets, "user_id"] if each in text] == []


def test_an_archive_from_before_a_column_was_added_gets_its_default(archive, nimue):
    files = files_in(archive)
    older = {name: content.replace(b'"house_rules":{},', b"") for name, content in files.items()}
    assert older != files
    assert imported(zipped(older), nimue).house_rules == {}


def test_progress_ends_at_every_row(played):
    heard = []
    export_campaign(played.id, file := BytesIO(), lambda *stage: heard.append(stage))
    tables = [rows for name, rows in files_in(file.getvalue()).items() if name.endswith(".jsonl")]
    total = sum(rows.count(b"\n") for rows in tables)
    assert (heard[0], heard[-1]) == (("Writing", 0, total), ("Writing", total, total))


def row(label, where=None, **values):
    return lambda archive: with_row(archive, label, where or {}, **values)


def replacing(name, content):
    return lambda archive: zipped(files_in(archive) | {name: content})


def without(part):
    return lambda archive: zipped({k: v for k, v in files_in(archive).items() if part not in k})


def manifest(change):
    return lambda archive: with_manifest(archive, change)


def repainted(archive):
    files = files_in(archive)
    return zipped(files | {name: b"<script>" for name in files if name.endswith(".webp")})


ENTRY, CHANGE, PERSON = "campaign.entry", "campaign.change", "characters.character"
ENTRIES = f"tables/{ENTRY}.jsonl"
ASKED = {"asked": [{"who": "X", "stats": ["Sword"], "character": 77}]}
DAMAGE = {
    "empty": (lambda archive: b"", "isn't a whole Seneschal archive"),
    "cut short": (lambda archive: archive[:-200], "isn't a whole Seneschal archive"),
    "another zip": (lambda archive: zipped({"a.txt": "a"}), "isn't a whole Seneschal archive"),
    "bzip2": (lambda archive: zipped(files_in(archive), ZIP_BZIP2), "isn't a whole Seneschal"),
    "a bomb": (replacing("zeros", bytes(30_000_000)), "would unpack to"),
    "newer": (manifest(lambda m: m.update(version=2)), "version 2 of the format, so a newer"),
    "a new table": (manifest(lambda m: m["rows"].update(grail=1)), "a table called “grail”"),
    "accounts": (manifest(lambda m: m["rows"].update({"campaign.user": 1})), "“campaign.user”"),
    "a new kind": (row(ENTRY, kind="joust"), "a kind of entry called “joust”"),
    "a link to an account": (row("campaign.seat", user_id=1), "a field called “user_id”"),
    "a change to an account": (row(CHANGE, model="campaign.user"), "changes to “campaign.user”"),
    "a lost table": (without("characters.stat"), "characters.stat.jsonl is missing"),
    "lost rows": (replacing(ENTRIES, ""), r"should have \d+ rows, and has 0"),
    "not JSON": (replacing(ENTRIES, "{"), "campaign.entry.jsonl: EOF"),
    "deep JSON": (replacing(ENTRIES, "[" * 9000), "recursion limit"),
    "a dangling key": (row(PERSON, seat_id=77), "campaign.seat 77, which isn't there"),
    "a dangling subject": (row(ENTRY, about=0), "character 0, which isn't there"),
    "a dangling change": (row(CHANGE, row=77), "77, which isn't there"),
    "a dangling value": (row(CHANGE, {"model": PERSON}, after={"heir_id": 77}), "character 77"),
    "a dangling fact": (row(ENTRY, {"kind": "request"}, data=ASKED), "character 77"),
    "ids out of order": (row(PERSON, id=2), "its id should be 1"),
    "half a fact": (row(ENTRY, {"kind": "roll"}, data={"who": "X"}), "style: Field required"),
    "a long name": (row(PERSON, name="x" * 81), "at most 80 characters"),
    "a huge number": (row(PERSON, glory=10**30), "glory: Input should be less"),
    "a number as text": (row(PERSON, chips="3"), "chips: Input should be a valid integer"),
    "no such arms": (row(PERSON, arms={"field": "tartan"}), "“tartan” isn't one"),
    "no such rules": (row("campaign.campaign", preset="ninth"), "preset: Input should be"),
    "no such option": (row("campaign.campaign", options={"x": True}), "rules are impossible"),
    "no such figure": (row("campaign.campaign", house_rules={"x": 1}), "no figure called “x”"),
    "no such year": (row(ENTRY, year=0), "year: Input should be greater"),
    "no such time": (row(ENTRY, created="yesterday"), "created: Input should be"),
    "a number twice": (row(ENTRY, number=2), "rows don't fit together"),
    "an orphan": (row(ENTRY, {"kind": "roll"}, parent=900), "is in no thread"),
    "Glory from nowhere": (row(PERSON, glory=50_000), "has glory 50000, but its history"),
    "no GM": (row("campaign.seat", role="player"), "no GM's seat"),
    "a lost picture": (without("pictures/"), "webp is missing"),
    "a false picture": (repainted, "isn't the picture that its name says"),
}


def test_a_damaged_archive_is_explained_and_changes_nothing(archive, nimue, subtests):
    before = census()
    for name, (damage, message) in DAMAGE.items():
        with subtests.test(name):
            with pytest.raises(Refusal, match=message):
                imported(damage(archive), nimue)
            assert census() == before


def test_a_row_that_never_ends_is_not_read(archive, nimue, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ROW_BYTES", 5000)
    with pytest.raises(Refusal, match="a row is over 5,000 bytes"):
        imported(with_row(archive, ENTRY, {}, data={"text": "x" * 5000}), nimue)


def test_any_spoiled_byte_is_refused_or_does_no_harm(archive, nimue):
    refused = 0
    for place in range(0, len(archive), len(archive) // 60):
        spoiled = bytearray(archive)
        spoiled[place] ^= 0x55
        try:
            assert exported(imported(spoiled, nimue)) == archive
        except Refusal:
            refused += 1
    assert refused > 30


def upload(page, content, **fields):
    (file := BytesIO(content)).name = "salisbury.seneschal.zip"
    return page.post(reverse("import_campaign"), {"archive": file, **fields})


def test_only_a_gm_exports(played, archive):
    url = played.url("export_campaign")
    others = [browser_of(each).post(url).status_code for each in (played.player, played.spectator)]
    assert others == [403, 403]
    response = browser_of(played.gm).post(url, headers={"Accept-Encoding": "gzip"})
    assert "salisbury-486.seneschal.zip" in response["Content-Disposition"]
    assert (response.getvalue(), int(response["Content-Length"])) == (archive, len(archive))


def test_an_upload_that_is_sent_twice_imports_once(played, archive):
    page = browser_of(played.player)
    first, second = (upload(page, archive, key="once").url for _ in range(2))
    assert (first, Campaign.objects.count()) == (second, 2)
    assert "Invite to this seat" in words(page.get(first))


def test_an_upload_is_refused_in_place(played, archive):
    page = browser_of(played.gm, htmx=True)
    assert "isn't a whole Seneschal archive" in words(upload(page, b"A letter"))
    with jobs.job_for(played.gm.seat.user_id) as progress:
        progress("Storing", 1, 4)
        assert "Another archive is being made or read" in words(upload(page, archive))
        asking = (played.gm, played.player)
        stages = [browser_of(each).get(reverse("archive_progress")).json() for each in asking]
    assert stages == [{"stage": "Storing", "done": 1, "total": 4}, {}]
    assert upload(Client(), archive).url.startswith(reverse("sign_in"))
    assert Campaign.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_the_commands(tmp_path):
    def call(*arguments):
        call_command(*arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    table, path = Table("gurps"), tmp_path / "salisbury.zip"
    assert "Writing: 100%" in call("export", "--to", path)
    assert json.loads(files_in(path.read_bytes())["manifest.json"])["version"] == 1
    with pytest.raises(CommandError, match="is there already"):
        call("export", "--to", path)
    with pytest.raises(CommandError, match="create the owner's account"):
        call("import", path)
    User.objects.create_superuser("Owner")
    assert "and Owner is its GM" in call("import", path)
    with pytest.raises(CommandError, match=rf"Say which campaign, by its number:\n  {table.id}  "):
        call("export", "Salisbury")

    path.write_bytes(with_row(path.read_bytes(), PERSON, {}, chips=77))
    with pytest.raises(CommandError, match="has chips 77"):
        call("import", path)
    assert "is its GM" in call("import", path, "--unaudited")


def test_the_seneschal_command_hands_on_their_arguments(archive, tmp_path):
    (path := tmp_path / "salisbury.zip").write_bytes(archive)
    answer = run(tmp_path / "data", "import", str(path), "--gm", "Nimue")
    assert (answer.returncode, "No account here is called “Nimue”" in answer.stderr) == (1, True)
