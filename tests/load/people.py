"""Someone with a page open. They do what its scripts would, and note what reaches them."""

import asyncio
import json
import re
from time import perf_counter

from httptools import HttpResponseParser

from tests.benchmark.client import Browser, Response, WrongAnswer

PATIENCE_SECONDS = 20
IDLE_SECONDS = 60
"""After this the server may hang up at any moment, so a new connection is made."""


class Person(Browser):
    def __init__(self, port, seat, knight, page, cursor):
        """`knight` is the id of the one whose sheet is open, or None for the GM's screen."""
        self.port, self.cookies = port, {}
        self.seat, self.knight, self.page, self.cursor = seat, knight, page, cursor
        self.cards = []
        """Each as its number, and when it came."""
        self.ready, self.stale = asyncio.Event(), asyncio.Event()
        self._idle = []

    async def ask(self, path, form=None, *, htmx=False, status=200):
        reader, writer = await self._connection()
        writer.write(self.message(path, form, htmx=htmx))
        parser = HttpResponseParser(response := Response())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not response.complete:
                parser.feed_data(await _more(reader))
        self._idle.append((reader, writer, perf_counter()))
        if parser.get_status_code() != status:
            raise WrongAnswer(f"status {parser.get_status_code()}")
        self.keep_cookies(response)

    async def watch(self):
        """Listen until the server asks for a new connection. Any other end is an error."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        query = f"after={self.cursor}&browser={self.seat.pk}"
        writer.write(self.message(f"/c/{self.seat.campaign_id}/stream/?{query}"))
        parser = HttpResponseParser(response := Response())
        try:
            while True:
                parser.feed_data(await _more(reader))
                *events, response.body = response.body.split(b"\n\n")
                for event in events:
                    name, data = re.fullmatch(rb"event: (\w+)\ndata: (.*)", event).groups()
                    if name == b"reconnect":
                        return
                    self._hear(name, json.loads(data))
                if response.complete:
                    raise WrongAnswer(f"ended, with status {parser.get_status_code()}")
        finally:
            writer.close()

    def _hear(self, name, news):
        if name == b"here":
            self.ready.set()
        elif name == b"entries":
            self.cursor = news["cursor"]
            for card in news["cards"]:
                self.cards.append((int(re.search(r'data-number="(\d+)"', card)[1]), perf_counter()))
            if None in (self.knight, news["about"]) or self.knight in news["about"]:
                self.stale.set()

    async def _connection(self):
        while self._idle:
            reader, writer, since = self._idle.pop()
            if perf_counter() - since < IDLE_SECONDS:
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)

    def close(self):
        for _, writer, _ in self._idle:
            writer.close()


async def _more(reader):
    if not (received := await reader.read(65536)):
        raise WrongAnswer("the server hung up")
    return received
