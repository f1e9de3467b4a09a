"""Makes archives, looks inside them and tampers with them."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from PIL import Image

from characters.pictures import portrait_from
from chronicle.archive.exporting import export_campaign
from chronicle.archive.importing import import_campaign


def unheard(*progress):
    pass


def exported(campaign):
    export_campaign(campaign.pk, file := BytesIO(), unheard)
    return file.getvalue()


def imported(archive, user, **options):
    return import_campaign(BytesIO(archive), user, unheard, **options)


def files_in(archive):
    with ZipFile(BytesIO(archive)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_row(archive, label, where, **values):
    """The archive with new values in the first row that has those of `where`."""
    files, name = files_in(archive), f"tables/{label}.jsonl"
    rows = [json.loads(line) for line in files[name].splitlines()]
    next(row for row in rows if where.items() <= row.items()).update(values)
    return zipped(files | {name: "".join(f"{json.dumps(row)}\n" for row in rows)})


def with_manifest(archive, change):
    files = files_in(archive)
    change(manifest := json.loads(files["manifest.json"]))
    return zipped(files | {"manifest.json": json.dumps(manifest)})


def portrait():
    Image.new("RGB", (40, 48), "crimson").save(file := BytesIO(), "PNG")
    return portrait_from(file)


def census():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model._base_manager.count() for model in models}
