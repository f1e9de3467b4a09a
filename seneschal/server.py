"""Django on a few threads, with the live streams held outside it.

Django's own ASGI handler keeps a thread and a database connection for each open stream.
"""

import asyncio
import contextlib
import socket
from io import BytesIO
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware

from campaign import limits
from campaign.stream.hub import hub
from campaign.stream.viewer import HANDOVER, Viewer

THREADS = 4
BODY = "http.response.body"
READ_BODY = "seneschal.body"

Message = dict[str, Any]


class Application:
    def __init__(self, django: Any) -> None:
        def with_body(environ: Any, start_response: Any) -> Any:
            environ["wsgi.input"] = BytesIO(environ["asgi.scope"].pop(READ_BODY))
            return django(environ, start_response)

        self.django: Any = WSGIMiddleware(with_body, workers=THREADS)

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        # a2wsgi would read the body on a thread, and four slow senders would hold them all.
        if (body := await _read_body(receive, send)) is None:
            return
        scope[READ_BODY] = body

        async def relay(message: Message) -> None:
            await send({**message, "more_body": True} if HANDOVER in scope else message)

        await self.django(scope, receive, relay)
        if viewer := scope.get(HANDOVER):
            await _keep(viewer, receive, send)


async def _read_body(receive: Any, send: Any) -> bytes | None:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message["body"]
        if len(body) > limits.REQUEST_BYTES:
            refusal = f"That is more than the {limits.REQUEST_BYTES:,} bytes that a request may be."
            headers = [(b"content-type", b"text/plain")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": BODY, "body": refusal.encode()})
            break
        if not message.get("more_body"):
            return bytes(body)
    return None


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


class Server(uvicorn.Server):
    async def main_loop(self) -> None:
        delivering = asyncio.create_task(hub.run())
        await super().main_loop()
        # uvicorn waits for open responses to end, and a stream never would by itself.
        hub.close_all()
        delivering.cancel()


def run(django: Any, listener: socket.socket) -> None:
    config = uvicorn.Config(
        Application(django),
        lifespan="off",
        ws="none",
        log_level="error",
        # Sign-in links and invitations are addresses, so addresses stay out of the log.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
    )
    # uvicorn raises the signal again once it has stopped.
    with contextlib.suppress(KeyboardInterrupt):
        Server(config).run([listener])
