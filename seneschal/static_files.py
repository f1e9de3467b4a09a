import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

STYLES = "css/site.css"
_IMPORT = re.compile(rb'@import "(.+)";')
_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        """Join the styles: apart, they take a dozen requests and compress to twice the size."""
        source = Path(paths[STYLES][0].path(STYLES))
        joined = _IMPORT.sub(
            lambda found: source.with_name(found[1].decode()).read_bytes(), source.read_bytes()
        )
        self._save(STYLES, ContentFile(_COMMENT.sub(b"", joined)))
        yield from super().post_process(paths | {STYLES: (self, STYLES)}, **options)

    def _save(self, name: str, content: "File[bytes]") -> str:
        """A file that a full disk or a kill had cut short would pass for collected ever after."""
        unfinished = super()._save(f"{name}.unfinished", content)
        Path(self.path(unfinished)).replace(self.path(name))
        return name


def collect() -> None:
    # django-htmx also ships htmx 4 and its extensions. Compressing them would slow every start.
    unused = ["*-4.js", "*-4.min.js", "ext", "htmx-2.js"]
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
