"""The page's calls, each handed to the core under its session."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web

from adapters.http import Handler
from adapters.web import payloads, shapes
from adapters.web.payloads import Query
from core.delivery.platform import Receiver
from core.secrecy import Secrets
from core.services import Services
from core.web import documents, talks
from core.web.asking import Said, ask
from core.web.news import next_news
from core.web.sessions import sign_in
from core.web.visit import SignedOut, Visit, sign_out

Reader = Callable[[Visit, Query], Awaitable[object]]

WORTH_PACKING = 8000  # characters


class Api:
    def __init__(self, services: Services, receive: Receiver) -> None:
        self._services, self._receive = services, receive
        self._ending = asyncio.Event()
        self.routes: dict[tuple[str, str], Handler] = {
            ("POST", "/api/sign-in"): self._sign_in,
            ("POST", "/api/sign-out"): self._sign_out,
            ("POST", "/api/say"): self._say,
            ("POST", "/api/rename"): self._rename,
            ("GET", "/api/news"): self._news,
            ("GET", "/api/file"): self._file,
        } | {("GET", f"/api/{name}"): partial(self._read, reader) for name, reader in _READERS.items()}

    def end_waits(self) -> None:
        self._ending.set()
        self._services.courier.page.watchers.wake_all()

    async def _sign_in(self, request: web.Request) -> web.Response:
        token = await sign_in(self._services, (await payloads.body(request, payloads.Link)).link)
        if token is None:
            raise SignedOut
        return web.json_response({"token": token})

    async def _sign_out(self, request: web.Request) -> web.Response:
        await self._visit(request)
        await sign_out(self._services, _token(request))
        return web.json_response({})

    async def _say(self, request: web.Request) -> web.Response:
        await self._visit(request)  # before a file is read, and again after: that may take long
        said, file = await payloads.saying(request)
        if not (said.text.strip() or file):
            raise web.HTTPBadRequest
        fields = said.model_dump(exclude={"file_name"})
        asked = await ask(await self._visit(request), Said(**fields), file, self._receive)
        return web.json_response({"request": asked})

    async def _rename(self, request: web.Request) -> web.Response:
        visit, named = await self._visit(request), await payloads.body(request, payloads.Title)
        await talks.rename(visit, named.message, named.title)
        return web.json_response({})

    async def _news(self, request: web.Request) -> web.Response:
        asked = payloads.query(request)
        news = await next_news(self._services, _token(request), asked.seen, asked.document, self._ending)
        return _answer(shapes.news(news), self._services.secrets)

    async def _file(self, request: web.Request) -> web.Response:
        file = await talks.file_of(await self._visit(request), payloads.query(request).number)
        headers = {"Content-Disposition": "attachment"}
        return web.Response(body=file.content, content_type="application/octet-stream", headers=headers)

    async def _read(self, reader: Reader, request: web.Request) -> web.Response:
        found = await reader(await self._visit(request), payloads.query(request))
        return _answer(found, self._services.secrets)

    async def _visit(self, request: web.Request) -> Visit:
        return await Visit.of(self._services, _token(request))


def _token(request: web.Request) -> str:
    """Not in `Authorization`, which a proxy in front may want for its own password."""
    return request.headers.get("X-Chancery-Session", "")


def _answer(found: object, secrets: Secrets) -> web.Response:
    text = json.dumps(found, ensure_ascii=False, separators=(",", ":"))
    if secrets.hide(text) != text:  # seldom, and then a match must not cut into the JSON's own marks
        text = json.dumps(_hidden(found, secrets), ensure_ascii=False)
    response = web.Response(body=text.encode(errors="replace"), content_type="application/json")
    if len(text) > WORTH_PACKING:
        response.enable_compression()
    return response


def _hidden(value: object, secrets: Secrets) -> object:
    if isinstance(value, dict):
        return {key: _hidden(one, secrets) for key, one in value.items()}
    if isinstance(value, list):
        return [_hidden(one, secrets) for one in value]
    return secrets.hide(value) if isinstance(value, str) else value


async def _commands(visit: Visit, _: Query) -> object:
    turn = visit.turn
    table = visit.services.commands.here(turn.conversation)
    allowed = (one for one in table.commands.values() if one.least <= turn.standing)
    return [shapes.command(one, turn.language) for one in allowed]


async def _trees(visit: Visit, asked: Query) -> object:
    return list(map(shapes.tree, await talks.trees(visit, asked.words, asked.most)))


async def _tree(visit: Visit, asked: Query) -> object:
    tree, nodes = await talks.tree_of(visit, asked.message, asked.after)
    hide = visit.services.secrets.hide
    return {"tree": shapes.tree(tree), "nodes": [shapes.node(one, hide(one.text)) for one in nodes]}


async def _texts(visit: Visit, asked: Query) -> object:
    return {number: shapes.spans(text) for number, text in (await talks.texts(visit, asked.ids)).items()}


async def _replies(visit: Visit, asked: Query) -> object:
    return {one.number: shapes.reply(one) for one in await talks.replies(visit, asked.ids)}


async def _document(visit: Visit, asked: Query) -> object:
    def laid_out() -> object:
        from adapters.web.pages import pages  # it brings the writers of files with it

        return pages(opened.document) | {"id": opened.card.id, "version": opened.card.version}

    opened = await documents.opened(visit, asked.document)
    return await asyncio.to_thread(laid_out)


async def _margin(visit: Visit, asked: Query) -> object:
    return await asyncio.to_thread(
        shapes.margin, await documents.margin(visit, asked.document), visit.turn.language
    )


async def _proposal(visit: Visit, asked: Query) -> object:
    return shapes.difference(await documents.of_proposal(visit, asked.number), visit.services.secrets)


async def _version(visit: Visit, asked: Query) -> object:
    found = await documents.of_version(visit, asked.document, asked.number)
    return shapes.difference(found, visit.services.secrets)


async def _citation(visit: Visit, asked: Query) -> object:
    return await documents.cite(visit, asked.document, asked.number)


_READERS: dict[str, Reader] = {
    "commands": _commands,
    "trees": _trees,
    "tree": _tree,
    "texts": _texts,
    "replies": _replies,
    "document": _document,
    "margin": _margin,
    "proposal": _proposal,
    "version": _version,
    "citation": _citation,
}
