"""Errors only, to standard error, through one formatter that takes the secrets out."""

from typing import Any

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"class": "seneschal.logs.Discreet", "format": "%(asctime)s %(message)s"}
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "discreet"}
    },
    "root": {"handlers": ["console"]},
    "loggers": {"django": {"handlers": []}},
}
