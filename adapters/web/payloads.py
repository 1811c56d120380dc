"""What the page sends, checked."""

from typing import Annotated, TypeVar

from aiohttp import BodyPartReader, web
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from core.events import MAX_FILE_BYTES, MAX_MESSAGE_CHARACTERS
from core.replies import File

T = TypeVar("T", bound=BaseModel)

Number = Annotated[int, Field(ge=0, lt=2**62)]
Words = Annotated[str, Field(max_length=200), AfterValidator(lambda words: words.replace("\0", ""))]
Numbers = Annotated[list[Number], BeforeValidator(lambda typed: typed.split(",")), Field(max_length=200)]


class Query(BaseModel):
    message: Number = 0
    after: Number = 0
    document: Number = 0
    number: Number = 0
    ids: Numbers = []
    words: Words = ""
    most: int = Field(50, ge=1, le=2000)
    seen: Words = ""


class Link(BaseModel):
    link: Words


class Title(BaseModel):
    message: Number
    title: Words


class Saying(BaseModel):
    id: str = Field(pattern=r"^[\w-]{8,64}$")
    text: str = Field(max_length=MAX_MESSAGE_CHARACTERS)
    anchor: Number = 0
    branching: bool = False
    pressed: Number = 0
    document: Number = 0
    file_name: str = Field("", max_length=255)


def query(request: web.Request) -> Query:
    return Query.model_validate(dict(request.query))


async def body(request: web.Request, kind: type[T]) -> T:
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType
    return kind.model_validate_json(await request.read())


async def saying(request: web.Request) -> tuple[Saying, File | None]:
    """JSON, or a form of two parts: that JSON, and a file."""
    if request.content_type != "multipart/form-data":
        return await body(request, Saying), None
    try:
        parts = await request.multipart()
        said = Saying.model_validate_json(await _content(await parts.next()))
        content = await _content(await parts.next())
    except (ValueError, AssertionError) as error:  # aiohttp raises both for a broken form
        raise web.HTTPBadRequest from error
    name = "".join(filter(str.isprintable, said.file_name.replace("\\", "/").rpartition("/")[2]))
    return said, File(name or "file", content)


async def _content(part: object) -> bytes:
    if not isinstance(part, BodyPartReader):
        raise web.HTTPBadRequest
    content = bytearray()
    while chunk := await part.read_chunk(2**16):
        content += chunk
        if len(content) > MAX_FILE_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_FILE_BYTES, len(content))
    return bytes(content)
