"""Reads the `mcpServers` file that other MCP clients use, with a few keys of our own."""

import json
import os
import re
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from adapters.addresses import web_address
from core.connectors.toolbox import Effect
from core.delegation.records import Role
from core.texts import Refusal

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
_SECRET_NAME = re.compile(r"key|token|secret|passw|auth|cookie|credential|(?<![a-z])(?:pat|pass)\b", re.I)
_IN_ADDRESS = re.compile(r"://[^/:@\s]*:([^/@\s]+)@")


class Server(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    type: Literal["stdio", "http", "streamable-http", "streamable_http", "streamableHttp"] | None = None
    command: str = ""
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str = ""
    url: str = ""
    headers: dict[str, str] = {}

    tools: list[str] | None = None  # all, unless named
    read_only: list[str] = Field([], alias="readOnly")
    own_service: bool = Field(False, alias="ownService")
    roles: list[Role] = [Role.RESEARCHER]
    seconds: float = Field(60, gt=0, le=3600)

    def effect_of(self, tool: str) -> Effect:
        """What the server says of its own tools counts for nothing."""
        if tool not in self.read_only:
            return Effect.WRITES
        return Effect.READS if self.own_service else Effect.ASKS

    @property
    def secrets(self) -> list[str]:
        """Not every value: a folder's name, concealed, would vanish from every result."""
        url = web_address(self.url)
        options = [
            *zip(self.args, self.args[1:], strict=False),
            *(one.partition("=")[::2] for one in self.args),
        ]
        named = [*self.env.items(), *self.headers.items(), *(url.query.items() if url else ())]
        named += [(name, value) for name, value in options if name.startswith("-")]
        values = [value for name, value in named if _SECRET_NAME.search(name)]
        passwords = _IN_ADDRESS.findall(" ".join([self.url, *self.args, *self.env.values()]))
        return [self.url, *values, *(value.rpartition(" ")[2] for value in values), *passwords]


def entries_in(file: Path) -> dict[str, Any]:
    """Those that are not disabled, by names that a tool's name can hold."""
    try:
        content = json.loads(file.read_bytes())
    except OSError as error:
        raise Refusal("mcp-file", file=str(file), cause=error.strerror or "") from None
    except ValueError as error:
        raise Refusal("mcp-file", file=str(file), cause=str(error)) from None
    entries = content.get("mcpServers", content.get("servers")) if isinstance(content, dict) else None
    if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
        raise Refusal("mcp-file-shape", file=str(file))
    found = {}
    for name, entry in entries.items():
        if (plain := plain_name(name).replace(".", "_")) in found:
            raise Refusal("plugin-clash", name=plain)
        found[plain] = entry
    return {name: entry for name, entry in found.items() if not entry.get("disabled")}


def server_from(entry: dict[str, Any]) -> Server:
    try:
        server = Server.model_validate(_filled(entry))
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors())
        raise Refusal("plugin-settings-wrong", cause="; ".join(causes)) from None
    if bool(server.command) == bool(server.url) or (server.url and not web_address(server.url)):
        raise Refusal("mcp-entry")
    return server


def plain_name(name: str) -> str:
    return re.sub(r"^\W|[^\w./-]", "_", name) or "_"


def _filled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _filled(one) for key, one in value.items()}
    if isinstance(value, list):
        return list(map(_filled, value))
    return _VARIABLE.sub(_variable, value) if isinstance(value, str) else value


def _variable(found: re.Match[str]) -> str:
    if (value := os.environ.get(found[1]) or found[2]) is None:
        raise Refusal("plugin-settings-missing", variables=found[1])
    return value
