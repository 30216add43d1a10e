"""The editor as a web server, for one user on this computer."""

import json
import os
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from gridsim.base.errors import QueryError
from gridsim.base.limits import MAX_UPLOAD_BYTES
from gridsim.explorer.editor import Editor
from gridsim.explorer.warming import warm_up

WEB = Path(__file__).with_name("web")
LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = MAX_UPLOAD_BYTES * 4 // 3 + 4096  # a file comes in base64

# Given by name, since Windows may have other ideas of what a .js file is.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def serve(editor: Editor, port: int, ready: Callable[[str], None]) -> None:
    """Until Ctrl-C. `ready` is given the page's address. Port 0 is any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise QueryError(f"Port {port} cannot be used: {why}. Leave out --port.") from None
    with listener:
        # Or each reply's body would wait 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        config = uvicorn.Config(
            application(editor, port, token),
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=1,
        )
        warm_up()
        ready(f"http://{LOOPBACK}:{port}/{token}/")
        uvicorn.Server(config).run([listener])


def application(editor: Editor, port: int, token: str) -> ASGIApp:
    """Everything lies under the token, and is given only to a page that came from here."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
    files = {file.name: file for file in WEB.iterdir() if file.suffix in _TYPES}

    async def page(request: Request) -> Response:
        if not (file := files.get(request.path_params.get("name", "page.html"))):
            return PlainTextResponse("There is no such page.", 404)
        return Response(file.read_bytes(), headers=_HEADERS, media_type=_TYPES[file.suffix])

    async def api(request: Request) -> Response:
        too_large = PlainTextResponse("That is too large to send to the editor.", 413)
        if int(request.headers.get("content-length", 0)) > LARGEST_REQUEST:
            return too_large
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_REQUEST:
                    return too_large
            message = msgspec.json.decode(body)
        except (ClientDisconnect, msgspec.DecodeError, UnicodeError, RecursionError):
            return PlainTextResponse("That is not JSON.", 400)
        reply = await run_in_threadpool(editor.handle, message)
        return Response(json.dumps(reply), headers=_HEADERS, media_type="application/json")

    routes = [
        Route(f"/{token}/", page),
        Route(f"/{token}/api", api, methods=["POST"]),
        Route(f"/{token}/{{name}}", page),
    ]
    inner = Starlette(routes=routes)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, given = headers.get("host"), [*scope["path"].split("/"), ""][1]
        allowed = (
            host in hosts
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and secrets.compare_digest(given.encode(errors="replace"), token.encode())
        )
        refusal = PlainTextResponse('Open the whole address that "gridsim edit" printed.', 403)
        await (inner if allowed else refusal)(scope, receive, send)

    return guarded
