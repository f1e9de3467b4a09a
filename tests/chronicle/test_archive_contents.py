"""Nothing can be left out of an archive, or keep its old id, without one of these failing."""

import re

from django.apps import apps
from django.db import connection
from django.db.models import AutoField

from campaign.fact import KINDS
from campaign.models import Campaign, User
from chronicle.archive.contents import LEFT_OUT, SHAPES
from chronicle.archive.shapes import adapter_of
from chronicle.archive.tables import tables
from seneschal import demo
from tests.cast import account
from tests.chronicle.archives import exported, files_in, imported
from tests.chronicle.everything import play_everything

MODELS = apps.get_models(include_auto_created=True)


def test_every_model_is_archived_or_left_out_for_a_reason():
    labels = {each._meta.label_lower for each in MODELS if each._meta.app_label not in LEFT_OUT}
    accounts_own = {label for label in labels if label.startswith("campaign.user_")}
    assert labels - accounts_own - LEFT_OUT.keys() == tables().keys()
    assert all(LEFT_OUT.values())


def test_no_archived_row_points_outside_the_archive():
    targets = {label for table in tables().values() for label in table.references.values()}
    assert targets <= tables().keys()


def test_every_column_that_is_described_exists():
    columns = {f"{t.label}.{field.name}" for t in tables().values() for field in t.fields.values()}
    assert SHAPES.keys() <= columns


def test_a_number_that_is_named_like_a_row_is_marked_as_an_id():
    names = "|".join(each._meta.model_name for each in MODELS)
    like_a_row = re.compile(rf"({names}|knight|heir|npc|foe|spouse|child|squire|.*_id|id|pk)s?")
    unmarked = set()
    for shape in (*KINDS.values(), *SHAPES.values()):
        schema = adapter_of(shape).json_schema()
        for part in (schema, *schema.get("$defs", {}).values()):
            for name, field in part.get("properties", {}).items():
                is_plain = "'integer'" in repr(field) and "id_of" not in repr(field)
                if is_plain and like_a_row.fullmatch(name):
                    unmarked.add(f"{part['title']}.{name}")
    assert unmarked == set()


def start_ids_far_apart():
    """Gives each table nine-digit ids of its own, which nothing else in a campaign looks like."""
    with connection.cursor() as cursor:
        for place, model in enumerate(MODELS):
            row = [model._meta.db_table, 700_000_000 + place * 1_000_000]
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", row[:1])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", row)
            elif isinstance(model._meta.pk, AutoField):
                # Unlike setval, this is undone with the test's transaction.
                cursor.execute(f"ALTER TABLE {row[0]} ALTER id RESTART {row[1] + 1}")


def ids_left_in(archive):
    text = {name: content.decode("latin-1") for name, content in files_in(archive).items()}
    ids = {str(pk) for each in MODELS for pk in each._base_manager.values_list("pk", flat=True)}
    lines = (line for content in text.values() for line in content.splitlines())
    return [line for line in lines if ids & set(re.findall(r"(?<!\d)7\d{8}(?!\d)", line))]


def test_whatever_is_played_every_id_is_renumbered_and_the_archive_comes_back_the_same(db):
    start_ids_far_apart()
    campaign = play_everything()
    archive = exported(campaign)
    assert ids_left_in(archive) == []
    # The rows set some scenes by hand, which the audit would report.
    assert exported(imported(archive, account("Nimue"), audited=False)) == archive

    played = set(campaign.entries.values_list("kind", flat=True))
    assert KINDS.keys() - played == set(), "Play these in tests/chronicle/everything.py."


def test_the_demo_comes_back_the_same_with_a_clean_audit(db):
    start_ids_far_apart()
    demo.links()
    for campaign in list(Campaign.objects.all()):
        archive = exported(campaign)
        assert ids_left_in(archive) == []
        assert exported(imported(archive, User.objects.first())) == archive
