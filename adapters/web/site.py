"""The page's routes, and what guards every one of them.

A session is a token in a header, not a cookie: no other site can have the browser send it, and no other
port of the same host can read it.
"""

import asyncio
import gzip
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web
from pydantic import ValidationError

import adapters.web
from adapters.http import Handler, HttpServer
from adapters.web.api import Api
from core.delivery.platform import Receiver
from core.services import Services
from core.store import StoreUnavailable
from core.web.visit import NotFound, SignedOut

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'"
    " blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # a system's own table may have them wrong


class Site:
    def __init__(self, services: Services, receive: Receiver, public_url: str | None) -> None:
        self._api = Api(services, receive)
        self._public_host = urlsplit(public_url or "").netloc.lower()

    @asynccontextmanager
    async def served_by(self, server: HttpServer) -> AsyncIterator[None]:
        routes = self._api.routes | await asyncio.to_thread(_files, adapters.web.STATIC)
        async with server.serving({key: partial(self._guarded, one) for key, one in routes.items()}):
            try:
                yield
            finally:
                self._api.end_waits()

    async def _guarded(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        try:
            if self._is_foreign(request):
                raise web.HTTPForbidden
            response = await handler(request)
        except SignedOut:
            response = web.Response(status=401)
        except NotFound:
            response = web.Response(status=404)
        except ValidationError:
            response = web.Response(status=400)
        except StoreUnavailable:
            response = web.Response(status=503)
        except web.HTTPException as refused:
            response = web.Response(status=refused.status)
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _is_foreign(self, request: web.Request) -> bool:
        """Whether another site's script sent it. Behind a proxy, `Host` may be the proxy's name for us."""
        origin = request.headers.get("Origin")
        if origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
            return False
        return origin.lower().partition("://")[2] not in {request.host.lower(), self._public_host} - {""}


def _files(folder: Path) -> dict[tuple[str, str], Handler]:
    """Read once, so no path from outside ever meets the disk."""
    routes: dict[tuple[str, str], Handler] = {}
    for path in folder.rglob("[!.]*"):
        if path.is_file():
            name = "/" + path.relative_to(folder).as_posix()
            handler = _serving(path, lasting=name.startswith("/assets/"))
            routes |= {(method, name.removesuffix("index.html")): handler for method in ("GET", "HEAD")}
    return routes


def _serving(path: Path, *, lasting: bool) -> Handler:
    packed = gzip.compress(path.read_bytes(), 6)
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    headers = {"Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache"}
    headers["Vary"] = "Accept-Encoding"

    async def serve(request: web.Request) -> web.Response:
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(
                body=packed, content_type=kind, headers=headers | {"Content-Encoding": "gzip"}
            )
        return web.Response(body=gzip.decompress(packed), content_type=kind, headers=headers)

    return serve
