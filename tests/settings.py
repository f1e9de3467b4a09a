"""Settings that keep the tests away from anyone's real campaigns."""

import os
import tempfile

for name in [name for name in os.environ if name.startswith("SENESCHAL_")]:
    del os.environ[name]
_folder = tempfile.TemporaryDirectory(prefix="seneschal-tests-")
os.environ["SENESCHAL_DATA"] = _folder.name
# `.ci/with-postgres` sets this. A DATABASE_URL that is already set may hold real campaigns.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from seneschal.settings.base import *  # noqa: E402, F403

del os.environ["DATABASE_URL"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
