"""The variables that a host can set."""

import os
import re

import environ
from django.core.exceptions import ImproperlyConfigured

from campaign import limits

env = environ.Env(
    DATABASE_URL=(str, ""),
    SENESCHAL_DAILY_BACKUPS=(bool, True),
    SENESCHAL_DATA=str,
    SENESCHAL_DEBUG=(bool, False),
    SENESCHAL_DEMO_DATABASE_URL=(str, ""),
    SENESCHAL_HOSTS=(list, []),
    SENESCHAL_PROXIES=(list, []),
    SENESCHAL_SECRET_KEY=str,
    SENESCHAL_URL=(str, ""),
    SENESCHAL_WRITES_A_MINUTE=(int, limits.WRITES_A_MINUTE),
)
if unknown := {name for name in os.environ if name.startswith("SENESCHAL_")} - env.scheme.keys():
    raise ImproperlyConfigured(
        f"There is no setting called {min(unknown)}. The settings are {', '.join(env.scheme)}."
    )

# django-environ takes any word that it doesn't know for off, and a slip mustn't stop the backups.
_SWITCH = "on or off", "on|off|true|false|yes|no|1|0"
for _name, (_wanted, _pattern) in {
    "SENESCHAL_DAILY_BACKUPS": _SWITCH,
    "SENESCHAL_DEBUG": _SWITCH,
    "SENESCHAL_WRITES_A_MINUTE": ("a whole number above 0", "[1-9][0-9]{0,8}"),
}.items():
    if _name in os.environ and not re.fullmatch(_pattern, os.environ[_name], re.IGNORECASE):
        raise ImproperlyConfigured(f"{_name} is {_wanted}.")
