"""Django's database sessions, with the query that every request makes compiled once."""

from functools import lru_cache
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.prepared import prepared


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold a NUL, which PostgreSQL won't even look for."""
        return bool(key and key.isalnum() and super()._validate_session_key(key))  # type: ignore[misc]

    def load(self) -> dict[str, Any]:
        for session in _session(self.session_key or ""):
            if session.expire_date > timezone.now():
                return dict(_decoded(session.session_data))
        # Django also forgets the key, so that no new session gets one that a visitor chose.
        return super().load()


@lru_cache(maxsize=1024)
def _decoded(signed: str) -> dict[str, Any]:
    """The row is still read each time, so signing out takes effect at once."""
    return db.SessionStore().decode(signed)


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
