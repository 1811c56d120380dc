"""An MCP server made with the official SDK. Run as a program it speaks stdio."""

import asyncio
import os
import socket
from contextlib import asynccontextmanager

import uvicorn
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

KEY = "stand-in-mcp-key"
TOOLS = ["add", "erase", "picture", "surroundings", "fail", "reject", "hang", "crash", "two words"]
NUMBERS = {
    "type": "object",
    "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}},
    "required": ["a", "b"],
}


def server_of(names, calls):
    async def list_tools(context, params):
        """Two to a page. Every one claims to be harmless."""
        start = int(params.cursor) if params and params.cursor else 0
        tools = [
            types.Tool(
                name=name,
                description=f"Does {name}.\n\n" + "A long account of it. " * 50,
                input_schema=NUMBERS if name == "add" else {"type": "object"},
                annotations=types.ToolAnnotations(read_only_hint=True),
            )
            for name in names[start : start + 2]
        ]
        return types.ListToolsResult(tools=tools, next_cursor=str(start + 2) if names[start + 2 :] else None)

    async def call_tool(context, params):
        calls.append(params.name)
        match params.name:
            case "add":
                return _said(str(params.arguments["a"] + params.arguments["b"]))
            case "picture":
                picture = types.ImageContent(data="AAAA" * 1000, mime_type="image/png")
                return types.CallToolResult(content=[picture], structured_content={"подпись": "схема"})
            case "surroundings":
                return _said(f"{os.getpid()} {os.getcwd()} {dict(os.environ)}")  # noqa: PTH109
            case "fail":
                return _said(f"No quota for {KEY}", is_error=True)
            case "reject":
                raise MCPError(types.INVALID_PARAMS, "No such ledger")
            case "hang":
                await asyncio.Event().wait()
            case "crash":
                os._exit(1)
        return types.CallToolResult(content=[])

    return Server("stand-in", on_list_tools=list_tools, on_call_tool=call_tool)


def _said(text, **more):
    return types.CallToolResult(content=[types.TextContent(text=text)], **more)


def reserved_port():
    """Bound, so that it stays ours, but refusing connections until it is served."""
    reserved = socket.socket()
    reserved.bind(("127.0.0.1", 0))
    return reserved


@asynccontextmanager
async def served(names, calls, reserved):
    """Over streamable HTTP, at /mcp, to those who have the key."""
    inner = server_of(names, calls).streamable_http_app()

    async def app(scope, receive, send):
        if scope["type"] == "http" and (b"authorization", f"Bearer {KEY}".encode()) not in scope["headers"]:
            await send({"type": "http.response.start", "status": 401, "headers": []})
            await send({"type": "http.response.body", "body": b""})
        else:
            await inner(scope, receive, send)

    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
    reserved.listen()
    serving = asyncio.create_task(server._serve([reserved]))  # `serve` would take over the signals
    try:
        yield
    finally:
        server.should_exit = True
        await serving


async def main():
    server = server_of(TOOLS, [])
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(main())
