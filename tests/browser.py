"""Chromium, wherever this machine keeps it."""

import shutil
from pathlib import Path

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}

# The shell has no browser around its pages, and does a third less work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_KEEP_TO_ITSELF = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Chromium reads only the last such list, so this one repeats what matters of Playwright's.
_UNWANTED = (
    "AimEnabled,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton"
)
# An emulated GPU and a toolbar for each window would double the work of every journey.
_TRAVEL_LIGHT = ["--disable-gpu", f"--disable-features={_UNWANTED}"]


def launch(playwright):
    """A browser, or None if there is none on the PATH and Playwright hasn't one of its own."""
    found = filter(None, [*map(shutil.which, _NAMES), playwright.chromium.executable_path])
    path = next((path for path in found if Path(path).exists()), None)
    arguments = _KEEP_TO_ITSELF + _TRAVEL_LIGHT
    return path and playwright.chromium.launch(executable_path=path, args=arguments)
