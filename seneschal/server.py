"""Django on a few threads, with the live streams held outside it.

Django's own ASGI handler keeps a thread and a database connection for each open stream.
"""

import asyncio
import gc
import socket
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaign import limits
from campaign.stream.hub import hub
from campaign.stream.viewer import HANDOVER, Viewer

THREADS = 4
TICKS_A_SECOND = 10
BODY = "http.response.body"
READ_BODY = "seneschal.body"
ARCHIVE_PATH = "/import/"

Message = dict[str, Any]


class Application:
    def __init__(self, django: Any) -> None:
        def with_body(environ: Any, start_response: Any) -> Any:
            environ["wsgi.input"] = environ["asgi.scope"].pop(READ_BODY)
            return django(environ, start_response)

        self.django: Any = WSGIMiddleware(with_body, workers=THREADS)

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        async def relay(message: Message) -> None:
            await send({**message, "more_body": True} if HANDOVER in scope else message)

        is_archive = await self._brings_an_archive(scope, receive)
        most = limits.ARCHIVE_BYTES + limits.FORM_BYTES if is_archive else limits.REQUEST_BYTES
        with TemporaryFile() if is_archive else BytesIO() as body:
            # a2wsgi would read the body on a thread, and four slow senders would hold them all.
            if not await _read_into(body, most, receive, send):
                return
            scope[READ_BODY] = body
            await self.django(scope, receive, relay)
        if viewer := scope.get(HANDOVER):
            await _keep(viewer, receive, send)

    async def _brings_an_archive(self, scope: Message, receive: Any) -> bool:
        """Only someone whom Django would show the import page may send that much."""
        if (scope["path"], scope["method"]) != (ARCHIVE_PATH, "POST"):
            return False
        answer: list[Message] = []

        async def note(message: Message) -> None:
            answer.append(message)

        await self.django({**scope, "method": "GET", READ_BODY: BytesIO()}, receive, note)
        return bool(answer[0]["status"] == 200)


async def _read_into(body: IO[bytes], most: int, receive: Any, send: Any) -> bool:
    """Whether all of the request came."""
    while (message := await receive())["type"] == "http.request":
        body.write(message["body"])
        if body.tell() > most:
            refusal = f"That is more than the {most:,} bytes that a request may be."
            headers = [(b"content-type", b"text/plain")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": BODY, "body": refusal.encode()})
            break
        if not message.get("more_body"):
            body.seek(0)
            return True
    return False


async def _keep(viewer: Viewer, receive: Any, send: Any) -> None:
    # The request has been read, so the only message left to come says that the viewer has gone.
    leaving = asyncio.create_task(receive())
    leaving.add_done_callback(lambda _: viewer.close())
    try:
        with hub.watching(viewer):
            async for events in viewer:
                await send({"type": BODY, "body": events, "more_body": True})
        await send({"type": BODY})
    finally:
        leaving.cancel()


def _behind_any_proxy(application: Any) -> Any:
    """Believe a request's word on who sent it, and how, only if a trusted proxy passed it on."""
    if settings.TRUSTED_PROXIES:
        application = ProxyHeadersMiddleware(application, settings.TRUSTED_PROXIES)

    async def over_tls(scope: Message, receive: Any, send: Any) -> None:
        # This server speaks no TLS, so an https address means that something in front of it does.
        scope["scheme"] = "https"
        await application(scope, receive, send)

    return over_tls if settings.PUBLIC_HTTPS else application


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
        return await super().on_tick(counter)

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
        _behind_any_proxy(Application(django)),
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
