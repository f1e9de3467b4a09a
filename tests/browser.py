"""Chromium, wherever this machine keeps it."""

import shutil
from pathlib import Path

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_KEEP_TO_ITSELF = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def launch(playwright):
    """A browser, or None if there is none on the PATH and Playwright hasn't one of its own."""
    found = filter(None, [*map(shutil.which, _NAMES), playwright.chromium.executable_path])
    path = next((path for path in found if Path(path).exists()), None)
    return path and playwright.chromium.launch(executable_path=path, args=_KEEP_TO_ITSELF)
