"""What the sign-in services and the APIs share: patience with a busy server, and answers of a known shape."""

import asyncio
import time
from email.utils import mktime_tz, parsedate_tz
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from adapters.exchange import Answered, Unanswered, exchange
from core.texts import Refusal

Shape = TypeVar("Shape", bound=BaseModel)

_PAUSES = (0.5, 2)  # seconds before each further try, unless the server names its own
_LONGEST_PAUSE = 20
_SECONDS = 60
_MEGABYTES = 20


async def ask(service: str, client: httpx.AsyncClient, method: str, url: str, **request: Any) -> Answered:
    pauses = iter(_PAUSES)
    while True:
        try:
            answer = await exchange(client, method, url, seconds=_SECONDS, megabytes=_MEGABYTES, **request)
        except Unanswered as error:
            raise Refusal("transcript-unanswered", service=service, cause=error.cause) from None
        if answer.status != 429 and answer.status < 500:
            return answer
        named, pause = _retry_after(answer), next(pauses, None)
        if pause is None or (named or 0) > _LONGEST_PAUSE:
            if answer.status == 429:
                raise Refusal("transcript-busy", service=service, seconds=round(named or 60))
            raise Refusal("transcript-down", service=service, status=str(answer.status))
        await asyncio.sleep(pause if named is None else named)


def shaped(service: str, shape: type[Shape], answer: Answered) -> Shape:
    try:
        return shape.model_validate_json(answer.content)
    except ValidationError:
        raise Refusal("transcript-garbled", service=service) from None


def _retry_after(answer: Answered) -> float | None:
    value = answer.headers.get("Retry-After", "")
    if value.isdecimal():
        return int(value[:9])
    date = parsedate_tz(value)
    return max(0, mktime_tz(date) - time.time()) if date else None
