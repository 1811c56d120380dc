"""One request to a service that an owner has configured, with limits on the answer's size and time."""

import asyncio
from dataclasses import dataclass
from typing import Any

import httpx

from adapters.addresses import address
from adapters.clients import new_client
from core.texts import Phrase


@dataclass(frozen=True)
class Answered:
    status: int
    headers: httpx.Headers
    content: bytes


class Unanswered(Exception):
    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause.name)
        self.cause = cause


async def client_for(url: str) -> httpx.AsyncClient:
    return await asyncio.to_thread(new_client, url)  # the first one reads the certificates


async def exchange(
    client: httpx.AsyncClient, method: str, url: str, *, seconds: float, megabytes: int, **request: Any
) -> Answered:
    """A redirect is not followed, so credentials go nowhere else."""
    host, content = address(url), bytearray()
    try:
        async with asyncio.timeout(seconds), client.stream(method, url, **request) as response:
            async for piece in response.aiter_bytes():
                content += piece
                if len(content) > megabytes * 2**20:
                    raise Unanswered(Phrase("fetch-large", host=host, megabytes=megabytes))
    except TimeoutError:
        raise Unanswered(Phrase("fetch-slow", host=host, seconds=seconds)) from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:  # its words may quote a header
        raise Unanswered(Phrase("fetch-unreachable", host=host, cause=type(error).__name__)) from None
    return Answered(response.status_code, response.headers, bytes(content))
