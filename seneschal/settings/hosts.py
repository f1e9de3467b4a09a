"""What follows from the address that people reach the server at."""

import re
from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from seneschal.settings.environment import env

_ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:.]+\])(?P<port>:[0-9]{1,5})?/*"
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}

PUBLIC_URL = ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(str.strip, env("SENESCHAL_HOSTS"))]
if _url := env("SENESCHAL_URL"):
    if not (_origin := _ORIGIN.fullmatch(_url.lower())):
        raise ImproperlyConfigured(
            "SENESCHAL_URL is an address with no path, "
            "like https://table.example.org or http://hall.local:8000."
        )
    # As a browser writes it, or no form's origin would match.
    PUBLIC_URL = _origin[0].rstrip("/").removesuffix(_USUAL_PORTS[_origin["scheme"]])
    ALLOWED_HOSTS.append(_origin["host"])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

PUBLIC_HTTPS = PUBLIC_URL.startswith("https://")
if PUBLIC_HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers' preload list takes whole domains and months to leave, so that is the owner's choice.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

try:
    TRUSTED_PROXIES = [str(ip_network(each.strip())) for each in env("SENESCHAL_PROXIES")]
except ValueError as error:
    raise ImproperlyConfigured(
        f"SENESCHAL_PROXIES lists addresses or networks, like 127.0.0.1,10.0.0.0/24: {error}."
    ) from error
