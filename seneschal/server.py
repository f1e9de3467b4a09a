"""uvicorn, with the hub of live streams running beside it."""

import asyncio
import gc
import socket
from typing import Any

import uvicorn
from django.core.wsgi import get_wsgi_application
from django.db import connection

from campaign.stream.hub import hub
from campaign.stream.viewer import HANDOVER
from seneschal.gateway import gateway_to
from seneschal.stopping import stop

TICKS_A_SECOND = 10


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, *, alone: bool) -> None:
        super().__init__(config)
        self.alone = alone

    async def main_loop(self) -> None:
        delivering = asyncio.create_task(hub.run(alone=self.alone))
        await super().main_loop()
        # uvicorn waits for open responses to end, and a stream never would by itself.
        hub.close_all()
        self._hang_up_on_the_deaf()
        delivering.cancel()

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_A_SECOND == 0:
            self._hang_up_on_the_deaf()
        # uvicorn hears only of the signals that come once it is running.
        return stop.is_asked or await super().on_tick(counter)

    def _hang_up_on_the_deaf(self) -> None:
        """A stream can't end until it is read to its end, and ASGI has no way to cut one off."""
        for each in list(self.server_state.connections):
            viewer = (getattr(each, "scope", None) or {}).get(HANDOVER)
            if viewer and viewer.closed and each.transport.get_write_buffer_size():
                each.transport.abort()


def serve_django(listener: socket.socket, *, alone: bool) -> None:
    """`alone` is whether this machine runs no other worker."""
    django = get_wsgi_application()
    # What is loaded by now stays for good, so the collector need never walk it again.
    gc.freeze()
    # Other machines may be using a PostgreSQL database, and nothing here would know.
    run(django, listener, alone=alone and connection.vendor == "sqlite")


def run(django: Any, listener: socket.socket, *, alone: bool = True) -> None:
    config = uvicorn.Config(
        gateway_to(django),
        interface="asgi3",
        lifespan="off",
        ws="none",
        # Its errors go through Django's logging, which takes the secrets out.
        log_config=None,
        log_level="error",
        # Sign-in links and invitations are addresses, so addresses stay out of the log.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    Server(config, alone=alone).run([listener])
