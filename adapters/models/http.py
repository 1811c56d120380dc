"""What the clients of model servers share: a host's name, lines of a stream, and failures by status."""

import re
import socket
from collections.abc import AsyncIterable, AsyncIterator

from yarl import URL

from adapters.addresses import address, is_loopback
from core.model.port import ModelBlind, ModelDown, ModelFailure, PromptTooLong, Request

# Only OpenAI has a code for an overflow; the others have wording.
_OVERFLOW = re.compile(
    r"context[ _]length|context (size|window)|maximum (number of tokens|model length)|too long"
)
# None has one for a model that cannot see, and the status may be 400, 404 or 500.
_BLIND = re.compile(
    r"image input (modality )?is not (enabled|supported)|support (image|vision|multi-?modal)"
    r"|not a multi-?modal|image_url is only supported|text-only|unknown variant .image_url"
    r"|missing data required for image input",
    re.IGNORECASE,
)
_LONGEST_LINE = 2**22


class ModelMissing(ModelFailure):
    """The server does not have the model."""


class HubUnreachable(ModelDown):
    """Hugging Face does not answer."""


def host_name(url: str) -> str:
    """The same for every worker that means the same server: each machine has a loopback of its own."""
    place = address(url) + URL(url).path.removesuffix("/").removesuffix("/v1")
    return f"{place} on {socket.gethostname()}" if is_loopback(url) else place


async def lines_of(chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    # httpx's own splitter also breaks at U+0085 and U+2028, which JSON strings may hold.
    rest = b""
    async for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in filter(bytes.strip, lines):
            yield line
        if len(rest) > _LONGEST_LINE:
            raise ModelFailure("model-garbled")
    if rest.strip():
        yield rest


def refuse_if_blind(request: Request, said: str, name: str) -> None:
    """`said` is the server's refusal of the request."""
    if request.has_pictures and _BLIND.search(said):
        raise ModelBlind("model-blind", name=name) from None


def failure_for(status: int, said: str, name: str) -> ModelFailure:
    """`said` is read but never shown: providers quote keys in their errors."""
    said = said.lower()
    if status == 429:
        return ModelDown("model-rate-limited", name=name)
    if status in (401, 403) or (status == 400 and "api key" in said):
        return ModelFailure("model-key-refused", name=name)
    if status == 413 or (status == 400 and _OVERFLOW.search(said)):
        return PromptTooLong("model-prompt-too-long", name=name)
    if status == 404 or (status == 400 and "invalid model" in said):
        return ModelMissing("model-unknown", name=name)
    if status >= 500 or status == 408:
        return ModelDown("model-server-error", name=name, status=str(status))
    return ModelFailure("model-refused", name=name, status=str(status))
