"""A browser's side of HTTP, on a bare socket so that little of the time measured is its own."""

import gzip
import socket
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from select import select
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from httptools import HttpResponseParser

HEADERS = {
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Language": "en-GB,en;q=0.5",
    "Accept-Encoding": "gzip, deflate",
    "Connection": "keep-alive",
    "Sec-Fetch-Site": "same-origin",
}


class WrongAnswer(Exception):
    """The server didn't do what was being timed."""


@dataclass
class Response:
    status: int = 0
    seconds: float = 0
    size: int = 0
    """Bytes on the wire, headers included."""
    headers: list = field(default_factory=list)
    body: bytes = b""
    complete: bool = False

    def on_header(self, name, value):
        self.headers.append((name, value))

    def on_body(self, body):
        self.body += body

    def on_message_complete(self):
        self.complete = True

    def header(self, wanted):
        return [value.decode() for name, value in self.headers if name.decode().lower() == wanted]

    @property
    def content(self):
        zipped = self.header("content-encoding") == ["gzip"]
        return gzip.decompress(self.body) if zipped else self.body


class Browser:
    """One person's cookies, and a connection that is kept alive."""

    def __init__(self, port):
        self.port, self.cookies = port, {}
        self.connection = self.connect()

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def close(self):
        self.connection.close()

    def message(self, path, form=None, *, htmx=False):
        origin = f"http://127.0.0.1:{self.port}"
        headers = {"Host": f"127.0.0.1:{self.port}", **HEADERS, "Referer": f"{origin}/"}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if htmx:
            headers |= {"HX-Request": "true", "HX-Current-URL": f"{origin}/"}
        body = b""
        if form is not None:
            hidden = {"csrfmiddlewaretoken": self.cookies["csrftoken"], "key": uuid4().hex}
            headers["Content-Type"], body = _encoded(hidden | form)
            headers["Origin"], headers["Content-Length"] = origin, len(body)
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body

    def ask(self, path, form=None, *, htmx=False, status=200):
        """GET, or POST if there is a form. The clock stops at the answer's last byte."""
        message, response = self.message(path, form, htmx=htmx), Response()
        parser = HttpResponseParser(response)
        if select([self.connection], [], [], 0)[0]:
            # The server has hung up on a connection that stood idle.
            self.close()
            self.connection = self.connect()
        start = perf_counter()
        self.connection.sendall(message)
        while not response.complete:
            if not (received := self.connection.recv(65536)):
                raise WrongAnswer(f"The server hung up on {path}.")
            response.size += len(received)
            parser.feed_data(received)
        response.seconds, response.status = perf_counter() - start, parser.get_status_code()
        if response.status != status:
            raise WrongAnswer(f"{path} gave {response.status}: {response.content[-1500:]}")
        self.keep_cookies(response)
        return response

    def keep_cookies(self, response):
        for cookie in response.header("set-cookie"):
            self.cookies |= {name: each.value for name, each in SimpleCookie(cookie).items()}


def _encoded(form):
    if uploads := uploads_in(form):
        return MULTIPART_CONTENT, encode_multipart(BOUNDARY, form | uploads)
    return "application/x-www-form-urlencoded", urlencode(form, doseq=True).encode()


def uploads_in(form):
    """A value that is bytes stands for a file."""
    return {
        name: SimpleUploadedFile(name, value)
        for name, value in form.items()
        if isinstance(value, bytes)
    }
