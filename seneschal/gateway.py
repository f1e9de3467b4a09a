"""Django on a few threads, with the live streams held outside it.

Django's own ASGI handler keeps a thread and a database connection for each open stream.
"""

import asyncio
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaign import limits
from campaign.middleware import UNAVAILABLE, report_trouble
from campaign.stream.hub import hub
from campaign.stream.viewer import HANDOVER, Viewer
from seneschal.charsets import only_utf8

THREADS = 4
BODY = "http.response.body"
READ_BODY = "seneschal.body"
ARCHIVE_PATH = "/import/"

Message = dict[str, Any]


def gateway_to(django: Any) -> Any:
    """The ASGI application that serves this WSGI one."""
    return _behind_any_proxy(Application(only_utf8(django)))


class Application:
    def __init__(self, django: Any) -> None:
        def with_body(environ: Any, start_response: Any) -> Any:
            environ["wsgi.input"] = environ["asgi.scope"].pop(READ_BODY)
            return django(environ, start_response)

        self.django: Any = WSGIMiddleware(with_body, workers=THREADS)

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        try:
            await self._answer(scope, receive, send)
        except OSError as error:
            # An archive is written to a file here, before Django could explain a full disk.
            if not (message := report_trouble(error)):
                raise
            await _refuse(send, UNAVAILABLE, message)
        if viewer := scope.get(HANDOVER):
            await _keep(viewer, receive, send)

    async def _answer(self, scope: Message, receive: Any, send: Any) -> None:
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
            await _refuse(send, 413, f"That is more than the {most:,} bytes that a request may be.")
            break
        if not message.get("more_body"):
            body.seek(0)
            return True
    return False


async def _refuse(send: Any, status: int, message: str) -> None:
    headers = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": BODY, "body": message.encode()})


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
