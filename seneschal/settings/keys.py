"""The key that signs sessions, which every machine of one server must share."""

import os
import zlib

from django.core.exceptions import ImproperlyConfigured

from seneschal import data_folder

_SHORTEST = 50

# Not through django-environ, which takes a value that starts with $ for another variable's name.
_shared = os.environ.get("SENESCHAL_SECRET_KEY")
if _shared and len(_shared) < _SHORTEST:
    raise ImproperlyConfigured(f"SENESCHAL_SECRET_KEY needs {_SHORTEST} random characters or more.")

_folder = data_folder.location()
_own = data_folder.secret_key(_folder)
SECRET_KEY = _shared or _own
# Cookies ignore ports, so the demo would otherwise sign people out of their real campaign.
SESSION_COOKIE_NAME = (
    "seneschal" if _shared else f"seneschal_{zlib.crc32(os.fsencode(_folder)):08x}"
)
