"""Keeps out of the log whatever would let its reader in.

A secret can turn up anywhere in an error: in the path, an exception's message or a database's
reply. So this reads the finished text, and goes by what secrets look like.
"""

import logging
import re
from collections.abc import Iterator

from django.conf import settings

HIDDEN = "[hidden]"
SHORTEST_PASSWORD = 8

_AS_LONG_AS_A_TOKEN = re.compile(r"[\w-]{20,}", re.ASCII)
_A_NAME_IN_CODE = re.compile(r"[a-z_]+|[A-Z_]+|(?:[A-Z][a-z]+)+")
# PostgreSQL quotes the statement or the row that it refused, and may cut a secret short.
_QUOTED_DATA = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*", re.MULTILINE)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in _known_secrets(record):
            # A shorter one would be found inside other words, and break up a token.
            if len(secret) >= SHORTEST_PASSWORD:
                text = text.replace(secret, HIDDEN)
        text = _QUOTED_DATA.sub(rf"\1: {HIDDEN}", text)
        return _AS_LONG_AS_A_TOKEN.sub(_unless_a_name, text)


def _known_secrets(record: logging.LogRecord) -> Iterator[str]:
    """Those that people choose, and so may look like anything."""
    yield settings.SECRET_KEY
    yield str(settings.DATABASES["default"].get("PASSWORD", ""))
    # Only a form that has been read already, since reading it may be what failed.
    form = getattr(getattr(record, "request", None), "_post", {})
    yield from (value for name, value in form.items() if "password" in name)


def _unless_a_name(word: re.Match[str]) -> str:
    return word[0] if _A_NAME_IN_CODE.fullmatch(word[0]) else HIDDEN
