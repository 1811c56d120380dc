"""The tools of any MCP server, over stdio or streamable HTTP."""

import asyncio
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from adapters.plugins.api import Api
from core.texts import Refusal

if TYPE_CHECKING:
    from adapters.connectors.mcp.servers import Server


class Settings(BaseModel):
    file: Path = Field(description="A JSON file with the usual `mcpServers` object.")


def setup(api: Api) -> None:
    settings = api.settings(Settings)
    from adapters.connectors.mcp.servers import entries_in, server_from

    api.conceal(settings.file.expanduser())  # it holds keys, and names programs that run unconfined
    if not find_spec("mcp"):
        raise Refusal("mcp-missing")
    for name, entry in entries_in(settings.file.expanduser()).items():
        try:
            server = server_from(entry)
        except Refusal as refusal:
            api.report(refusal.phrase, part=name)
        else:
            api.conceal(*server.secrets)
            api.background(partial(_keep, api, name, server))


async def _keep(api: Api, name: str, server: "Server") -> None:
    await asyncio.to_thread(import_module, "adapters.connectors.mcp.link")  # the SDK takes a second
    from adapters.connectors.mcp.link import Link

    await Link(api, name, server).keep()
