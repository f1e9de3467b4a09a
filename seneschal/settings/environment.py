"""The variables that a host can set."""

import os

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
