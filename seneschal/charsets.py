"""Django reads a request in whatever charset it names, and does so before any middleware runs.

Some charsets give text that can't be stored, and others make it fail as it builds the request.
"""

import codecs
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils.http import parse_header_parameters


def only_utf8(django: WSGIApplication) -> WSGIApplication:
    def check(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _is_utf8(environ.get("CONTENT_TYPE", "")):
            return django(environ, start_response)
        start_response("400 Bad Request", [("Content-Type", "text/plain")])
        return [b"Requests are sent in UTF-8."]

    return check


def _is_utf8(content_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type)
        return codecs.lookup(parameters.get("charset", "utf-8")).name == "utf-8"
    except (LookupError, TypeError, ValueError):
        return False
