"""Serves the page on loopback, and accepts WebSocket connections only from local pages.

`/` is the page and `/link` is its WebSocket. `/index.html` is viser's client, which the page shows
in an iframe. viser has no setting for extra routes or allowed origins, so it listens on a private
port, and this server proxies the client's WebSocket to it.
"""

import asyncio
import errno
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from http import HTTPStatus
from importlib.resources import files
from logging import getLogger
from typing import Any

import viser
from viser.infra import WebsockClientConnection
from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import Server as WebSocketServer
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from ...errors import InputError
from .form import page_html
from .link import Link

HOST = "127.0.0.1"

_LOCAL_PAGE = re.compile(r"http://(127\.0\.0\.1|localhost)(:\d+)?")
_MAX_MESSAGE_BYTES = 64 * 1024  # from a browser

# websockets logs a handshake error for each idle connection that a browser opens and then drops.
_LOGGER = getLogger(__name__)
_LOGGER.addFilter(lambda record: record.getMessage() != "opening handshake failed")


class _PrivateViserServer(viser.ViserServer):
    """Accepts only the proxy's connections, which have no Origin header, unlike a browser's."""

    def __init__(self) -> None:
        super().__init__(HOST, 0, verbose=False)
        self._websock_server.on_client_connect(self._reject_browser)

    async def _reject_browser(self, client: WebsockClientConnection) -> None:
        connection = self._websock_server._live_connections[client.client_id]
        if connection.request is None or "Origin" in connection.request.headers:
            await connection.close(CloseCode.POLICY_VIOLATION)
            with suppress(ConnectionClosed):
                async for _ in connection:  # discards buffered messages before viser reads them
                    pass

    def request_share_url(self, *_: Any, **__: Any) -> None:
        """Opens no public tunnel. Hiding viser's button alone would leave its message working."""


@dataclass(frozen=True, slots=True)
class Server:
    """What is listening."""

    viser: viser.ViserServer
    link: Link
    address: str


async def _forward_messages(source: Connection, destination: Connection) -> None:
    with suppress(ConnectionClosed):
        async for message in source:
            await destination.send(message)
    await destination.close()


async def _start_server(port: int, link: Link, viser_port: int) -> WebSocketServer:
    viser_client = (files(viser) / "client/build/index.html").read_text(encoding="utf-8")
    documents = {"/": page_html(), "/index.html": viser_client}

    def handle_request(connection: ServerConnection, request: Request) -> Response | None:
        if "Upgrade" in request.headers:
            return None
        html = documents.get(request.path.partition("?")[0])
        response = connection.respond(HTTPStatus.OK if html else HTTPStatus.NOT_FOUND, html or "")
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html; charset=utf-8"
        response.headers["Content-Security-Policy"] = "frame-ancestors 'self'"
        return response

    async def handle_connection(browser: ServerConnection) -> None:
        if browser.request and browser.request.path == "/link":
            await link.serve(browser)
            return
        async with connect(
            f"ws://{HOST}:{viser_port}",
            subprotocols=[browser.subprotocol] if browser.subprotocol else None,
            proxy=None,
            max_size=None,
        ) as upstream:
            await asyncio.gather(
                _forward_messages(browser, upstream), _forward_messages(upstream, browser)
            )

    return await serve(
        handle_connection,
        HOST,
        port,
        origins=[_LOCAL_PAGE],  # any website may open a socket to loopback, and /link writes a file
        process_request=handle_request,
        select_subprotocol=lambda _, offered: next(iter(offered), None),  # viser's version
        compression=None,
        max_size=_MAX_MESSAGE_BYTES,
        logger=_LOGGER,
    )


async def _stop_server(server: WebSocketServer) -> None:
    server.close()
    with suppress(TimeoutError):  # an idle connection would delay this until its handshake timeout
        await asyncio.wait_for(server.wait_closed(), 2)


@contextmanager
def _run_viser() -> Iterator[viser.ViserServer]:
    with redirect_stdout(io.StringIO()):  # viser announces itself even when not verbose
        server = _PrivateViserServer()
    try:
        yield server
    finally:
        with redirect_stdout(io.StringIO()):
            server.stop()


@contextmanager
def listen(port: int) -> Iterator[Server]:
    """Serve the page on loopback. Port 0 takes any that is free."""
    with _run_viser() as viser_server:
        link, loop = Link(), viser_server.get_event_loop()
        try:
            starting = _start_server(port, link, viser_server.get_port())
            server = asyncio.run_coroutine_threadsafe(starting, loop).result()
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            cause = "in use, perhaps by another `teeter lab`" if busy else "closed to this user"
            advice = "Choose another with --port, or --port 0 for any free one."
            raise InputError(f"port {port} is {cause}. {advice}") from None
        try:
            bound_port = next(iter(server.sockets)).getsockname()[1]
            yield Server(viser_server, link, f"http://{HOST}:{bound_port}")
        finally:
            asyncio.run_coroutine_threadsafe(_stop_server(server), loop).result()
