"""Someone at a real server, over loopback, with no browser."""

import json
import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

PASSWORD = "a white hart at dusk"


class Visitor:
    def __init__(self, server, link=None, address="127.0.0.1"):
        self.server, self.address, self.cookies = server, address, SimpleCookie()
        if link:
            self.home = self.get(urlsplit(link).path).headers["Location"]
            self.html = self.get(self.home).text

    @property
    def cookie(self):
        return "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())

    def connect(self):
        source = (self.address, 0)
        return HTTPConnection("127.0.0.1", self.server.port, timeout=20, source_address=source)

    def open(self, method, path, body=None, **headers):
        connection = self.connect()
        headers["Cookie"] = self.cookie
        connection.request(method, path, body, headers | {"Connection": "close"})
        response = connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def get(self, path, **headers):
        return _read(self.open("GET", path, **headers))

    def post(self, path, **asked):
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **asked})
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return _read(self.open("POST", path, body, **kind))

    def watch(self, table, **query):
        return Stream(self.open("GET", f"{table}stream/?{urlencode(query)}"))

    def sign_up(self, link, name):
        self.get(path := urlsplit(link).path)
        assert self.post(path, username=name, password1=PASSWORD, password2=PASSWORD).status == 302

    def found_a_campaign(self, owners_link):
        """Become Gwen, the owner, and give the address of her table."""
        self.sign_up(owners_link, "Gwen")
        founded = self.post("/new/", name="Salisbury", preset="fifth", year=485)
        return re.match(r"/c/\d+/", founded.headers["Location"])[0]

    def bring_a_player(self, table, name):
        self.post(f"{table}invitations/", role="player")
        player = Visitor(self.server)
        player.sign_up(re.search(r"/join/[\w-]+/", self.get(f"{table}seats/").text)[0], name)
        return player


class Stream:
    def __init__(self, response):
        self.response = response

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.response.close()

    def __iter__(self):
        """Each event's name and data, until the server ends the stream."""
        for line in self.response:
            if line.startswith(b"event: "):
                data = self.response.readline().removeprefix(b"data: ")
                yield line.decode().split()[1], json.loads(data)

    def next(self, wanted):
        return next(data for name, data in self if name == wanted)


def _read(response):
    with response:
        response.text = response.read().decode()
    return response
