"""The one folder that holds everything a server stores."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def location() -> Path:
    chosen = os.environ.get("SENESCHAL_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("seneschal", False)


def secret_key(folder: Path) -> str:
    """Make the folder and its key, unless an earlier start has."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / "secret-key"
    path.touch(mode=0o600)
    if not path.read_text():
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()
