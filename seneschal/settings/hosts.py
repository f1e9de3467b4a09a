"""What follows from the address that people reach the server at."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from seneschal.settings.environment import env

PUBLIC_URL: str = env("SENESCHAL_URL").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", *env("SENESCHAL_HOSTS")]
if PUBLIC_URL:
    if not (public_host := urlsplit(PUBLIC_URL).hostname):
        raise ImproperlyConfigured("SENESCHAL_URL is a whole address, like http://hall.local:8000.")
    ALLOWED_HOSTS.append(public_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
