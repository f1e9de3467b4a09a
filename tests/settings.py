"""Settings that keep the tests away from anyone's real campaigns."""

import os
import tempfile

for name in [name for name in os.environ if name.startswith("SENESCHAL_")]:
    del os.environ[name]
_folder = tempfile.TemporaryDirectory(prefix="seneschal-tests-")
os.environ["SENESCHAL_DATA"] = _folder.name

from seneschal.settings.base import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
