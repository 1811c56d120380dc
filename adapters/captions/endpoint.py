"""`POST /captions`. A post without captions only asks which call its secret is for."""

import asyncio
from functools import partial

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from adapters.http import Handler
from core.meetings.links import call_in
from core.meetings.receiving import Heard, Over, TooFast, Unpaired, admit, receive
from core.services import Services
from core.store import StoreUnavailable

PATH = "/captions"
MOST_BYTES, READ_SECONDS = 1024 * 1024, 30

# Any origin will do, since only the secret admits and no cookie is read. So the extension needs no
# permission for this host.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
    "Cache-Control": "no-store",
}


class _Caption(BaseModel):
    stream: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    block: int = Field(ge=0, lt=2**31)
    revision: int = Field(ge=0, lt=2**31)
    speaker: str = Field("", max_length=100)
    text: str = Field(max_length=3000)
    age: float = Field(0, ge=0, allow_inf_nan=False)
    idle: float = Field(0, ge=0, allow_inf_nan=False)


class _Post(BaseModel):
    captions: list[_Caption] = Field(max_length=100)


def routes(services: Services) -> dict[tuple[str, str], Handler]:
    return {("POST", PATH): partial(_post, services), ("OPTIONS", PATH): _preflight}


async def _preflight(_: web.Request) -> web.Response:
    return web.Response(status=204, headers=_HEADERS)


async def _post(services: Services, request: web.Request) -> web.Response:
    secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
    try:
        meeting, key = await admit(services, secret)
        async with asyncio.timeout(READ_SECONDS):
            post = _Post.model_validate_json(await request.clone(client_max_size=MOST_BYTES).read())
        if post.captions:
            await receive(services, secret, [Heard(**one.model_dump()) for one in post.captions])
    except Unpaired:
        return _error(401, "The secret is wrong or has expired.")
    except Over:
        return _error(410, "The meeting takes no more captions.")
    except TooFast:
        return _error(429, "Too many posts in a minute.")
    except web.HTTPRequestEntityTooLarge:
        return _error(413, f"A post is limited to {MOST_BYTES} bytes.")
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        return _error(408, "The post did not arrive whole.")
    except ValidationError as error:
        problem = error.errors()[0]
        return _error(400, f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}".lstrip(": "))
    except StoreUnavailable:
        return _error(503, "The database is unavailable.")
    call = call_in(meeting.link)
    about = {
        "meeting": meeting.id,
        "title": meeting.title,
        "service": meeting.source,
        "call": call and call.id,
    }
    return web.json_response(about | {"expires": key.expires.isoformat()}, headers=_HEADERS)


def _error(status: int, text: str) -> web.Response:
    return web.json_response({"error": text}, status=status, headers=_HEADERS)
