from typing import Any

from django.db import migrations, models


def give_the_field_a_history(apps: Any, schema_editor: Any) -> None:
    """The audit replays every journaled field from the entry that founded its campaign."""
    changes = apps.get_model("campaign", "Change").objects
    for founding in changes.filter(model="campaign.campaign", before__isnull=True):
        founding.after["house_rules"] = {}
        founding.save(update_fields=["after"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="campaign", name="house_rules", field=models.JSONField(default=dict)
        ),
        migrations.RunPython(give_the_field_a_history, migrations.RunPython.noop),
    ]
