"""Django's database sessions, with the query that every request makes compiled once."""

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
                return self.decode(session.session_data)
        # Django also forgets the key, so that no new session gets one that a visitor chose.
        return super().load()


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
