from pathlib import Path

from django.core.files import File
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def _save(self, name: str, content: "File[bytes]") -> str:
        """A file that a full disk or a kill had cut short would pass for collected ever after."""
        unfinished = super()._save(f"{name}.unfinished", content)
        Path(self.path(unfinished)).replace(self.path(name))
        return name


def collect() -> None:
    # django-htmx also ships htmx 4 and its extensions. Compressing them would slow every start.
    unused = ["*-4.js", "*-4.min.js", "ext", "htmx-2.js"]
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
