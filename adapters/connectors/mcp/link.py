"""Keeps one MCP server connected, and its tools in the toolbox."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, RequestTimeoutError

from adapters.addresses import address, is_loopback
from adapters.connectors.mcp.results import text_of
from adapters.connectors.mcp.servers import Server, plain_name
from adapters.plugins.api import Api
from core.connectors.toolbox import Unfinished
from core.richtext import excerpt
from core.secrecy import Secrets
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

_CHECK_SECONDS = 300
_FIRST_PAUSE, _LONGEST_PAUSE = 1, 300
_MOST_PAGES = 100


class Link:
    """The SDK's connection must be opened and closed by one task. That is `keep`; calls only wake it."""

    def __init__(self, api: Api, name: str, server: Server) -> None:
        self._api, self._name, self._server = api, name, server
        self._hide = Secrets(server.secrets).hide
        self._log = api.folder / f"{name.replace('/', '_')}.log"
        self._offered: set[str] = set()
        self._wake = asyncio.Event()
        self._waiting: list[asyncio.Future[Client | Phrase]] = []
        self._is_up, self._calls, self._status = False, 0, 0

    async def keep(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            try:
                async with self._connected() as client:
                    while True:
                        if not self._calls:  # a server that does one thing at a time would seem dead
                            await self._offer(client)
                        self._settle(client)
                        pause = _FIRST_PAUSE
                        await self._rest(_CHECK_SECONDS)
            except Exception as error:  # whatever another's program does, it is tried again
                log.debug("The MCP server %s failed", self._name, exc_info=True)
                problem = self._cause(error)
            if (task := asyncio.current_task()) and task.cancelling():  # the failure came while closing
                raise asyncio.CancelledError
            self._api.report(problem, part=self._name)
            self._settle(problem)
            await self._rest(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _call(self, tool: str, /, **arguments: Any) -> str:
        """The server is checked first, since a call that fails half-way must not be repeated."""
        was_up, client = self._is_up, await self._checked()
        if isinstance(client, Phrase) and was_up:
            client = await self._checked()
        if isinstance(client, Phrase):
            raise Refusal("mcp-down", name=self._name, cause=client)
        self._calls += 1
        try:
            result = await client.call_tool(tool, arguments, read_timeout_seconds=self._server.seconds)
        except (ConnectionClosedError, RequestTimeoutError) as error:
            self._wake.set()
            raise Unfinished("account-unsure", cause=self._cause(error)) from None
        except MCPError as error:
            raise Refusal("mcp-failed", tool=tool, cause=self._cause(error)) from None
        finally:
            self._calls -= 1
        if result.is_error:
            raise Refusal("mcp-failed", tool=tool, cause=excerpt(self._hide(text_of(result)), 500))
        return text_of(result)

    async def _checked(self) -> Client | Phrase:
        self._waiting.append(outcome := asyncio.Future[Client | Phrase]())
        self._wake.set()
        return await outcome

    def _settle(self, outcome: Client | Phrase) -> None:
        self._is_up = isinstance(outcome, Client)
        self._wake.clear()
        while self._waiting:
            if not (waiting := self._waiting.pop()).done():
                waiting.set_result(outcome)

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._wake.wait()

    async def _offer(self, client: Client) -> None:
        server, tools = self._server, await _tools_of(client)
        wanted = (tool for tool in tools if server.tools is None or tool.name in server.tools)
        named = {f"{self._name}.{plain_name(tool.name)}": tool for tool in wanted}
        for name in self._offered - named.keys():
            self._api.remove_tool(name)
        self._offered = set(named)
        for name, tool in named.items():
            self._api.tool(
                name,
                excerpt((tool.description or tool.title or tool.name).strip(), 160),
                effect=server.effect_of(tool.name),
                roles=server.roles,
                schema=tool.input_schema,
                seconds=4 * server.seconds + 30,  # it may have to be checked and started first
            )(partial(self._call, tool.name))
        absent = sorted({*(server.tools or ()), *server.read_only} - {tool.name for tool in tools})
        self._api.report(Phrase("mcp-absent", tools=", ".join(absent)) if absent else None, part=self._name)

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Client]:
        server, self._status = self._server, 0
        async with AsyncExitStack() as stack:
            if server.url:
                http = await stack.enter_async_context(await asyncio.to_thread(self._http))
                transport = streamable_http_client(
                    server.url, http_client=http, keep_open_on_network_error=True
                )
            else:
                # Not in our working folder, where many servers would read our `.env`.
                folder = server.cwd or self._api.folder
                program = StdioServerParameters(
                    command=server.command, args=server.args, env=server.env, cwd=folder
                )
                transport = stdio_client(program, stack.enter_context(self._log.open("w")))
            client = Client(
                transport, read_timeout_seconds=server.seconds, cache=None, validate_tool_results=False
            )
            yield await stack.enter_async_context(client)

    def _http(self) -> httpx2.AsyncClient:
        async def note(response: httpx2.Response) -> None:
            if response.request.method == "POST":  # the SDK's error would not say which status it was
                self._status = response.status_code

        return httpx2.AsyncClient(
            headers=self._server.headers,
            timeout=httpx2.Timeout(None, connect=10),
            trust_env=not is_loopback(self._server.url),
            event_hooks={"response": [note]},
        )

    def _cause(self, error: BaseException) -> Phrase:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        server = self._server
        host = address(server.url) or self._name
        said = (
            excerpt(self._hide(str(error.__cause__ or error)), 200) or type(error.__cause__ or error).__name__
        )
        if isinstance(error, RequestTimeoutError):
            return Phrase("fetch-slow", host=host, seconds=server.seconds)
        if isinstance(error, ConnectionClosedError | httpx2.TransportError):
            if server.url:
                return Phrase("fetch-unreachable", host=host, cause=said.rstrip("."))
            return Phrase("mcp-ended", command=server.command, log=str(self._log))
        if isinstance(error, OSError) and server.command:
            return Phrase("mcp-unstarted", command=server.command, cause=said)
        if self._status in (401, 403):
            return Phrase("mcp-denied", host=host)
        if self._status >= 400:
            return Phrase("fetch-status", host=host, status=str(self._status))
        if isinstance(error, MCPError):
            return Phrase("mcp-error", host=host, said=said)
        return Phrase("account-nonsense", host=host, protocol="MCP")


async def _tools_of(client: Client) -> list[types.Tool]:
    tools: list[types.Tool] = []
    cursor = None
    for _ in range(_MOST_PAGES if client.server_capabilities.tools else 0):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools
