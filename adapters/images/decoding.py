"""Decodes a picture that nobody has vouched for. The content decides what it is, since names lie."""

import io
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps, UnidentifiedImageError, features

from core.images.service import Developed
from core.model.port import Picture
from core.texts import Refusal

log = logging.getLogger(__name__)

MOST_PIXELS = 40_000_000  # decoded; a JPEG may have more, since it is decoded at a fraction of its size
MODEL_PIXELS = 1280 * 960
LONGEST_SIDE, SHORTEST_SIDE = 4096, 32  # some models refuse a picture that is smaller than their patch

# Not all that Pillow reads: for EPS it starts Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", *(["AVIF"] if features.check("avif") else []))
_TYPES = {"JPEG": "image/jpeg", "MPO": "image/jpeg", "PNG": "image/png"}
_ENDINGS = (b"\xff\xd9", b"IEND\xaeB`\x82")
_HARMLESS = ("jfif", "dpi", "progressi", "gamma", "srgb", "interlace", "aspect")  # how such keys begin
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def for_model(name: str, content: bytes) -> Developed:
    with _opened(name, content) as image:
        has_more = image.format != "MPO" and getattr(image, "is_animated", False)
        size = _fitted(image.size)
        is_fit = size == image.size and min(size) >= SHORTEST_SIDE and not has_more
        image.draft(None, size)
        _load(name, image)
        if is_fit and _is_bare(image, content):  # encoding it again would only blur it
            return Developed(Picture(content, _TYPES[image.format or ""]))
        is_photo = image.format in ("JPEG", "MPO")
        ImageOps.exif_transpose(image, in_place=True)
        small = _on_white(_eight_bit(image).resize(_fitted(image.size), Image.Resampling.LANCZOS))
        return Developed(_encoded(small, as_jpeg=is_photo), has_more)


def for_chat(name: str, content: bytes) -> Picture:
    """A PNG or JPEG stays as it is, once it has proved whole."""
    with _opened(name, content) as image:
        _load(name, image)
        if media_type := _TYPES.get(image.format or ""):
            return Picture(content, media_type)
        return _encoded(_eight_bit(image), as_jpeg=False)


@contextmanager
def _opened(name: str, content: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            yield image
    except Refusal:
        raise
    except UnidentifiedImageError:
        is_heif = content[4:8] == b"ftyp" and content[8:12] in _HEIF_BRANDS
        raise Refusal("picture-heic" if is_heif else "picture-unknown", name=name) from None
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except Exception as error:  # a damaged file makes Pillow's readers raise nearly any kind
        log.info("A picture was not decoded: %r", error)
        raise Refusal("picture-damaged", name=name) from error


def _load(name: str, image: Image.Image) -> None:
    if image.width * image.height > MOST_PIXELS:
        raise _too_large(name)
    image.load()


def _too_large(name: str) -> Refusal:
    return Refusal("picture-too-large", name=name, limit=MOST_PIXELS // 10**6)


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    scale = min(1, math.sqrt(MODEL_PIXELS / math.prod(size)), LONGEST_SIDE / max(size))
    return max(1, int(size[0] * scale)), max(1, int(size[1] * scale))


def _is_bare(image: Image.Image, content: bytes) -> bool:
    """A plain PNG or JPEG that holds nothing but its pixels."""
    segments = {marker for marker, _ in getattr(image, "applist", ())} - {"APP0"}
    has_extras = segments or getattr(image, "private_chunks", None) or not content.endswith(_ENDINGS)
    is_plain = image.format in _TYPES and image.mode in ("RGB", "L")
    return is_plain and not has_extras and all(str(key).startswith(_HARMLESS) for key in image.info)


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # a scanner's 16-bit grey, which converting would clip to white
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _on_white(image: Image.Image) -> Image.Image:
    """Models drop transparency, which turns black writing on nothing into a black square."""
    page = Image.new("RGB", (max(image.width, SHORTEST_SIDE), max(image.height, SHORTEST_SIDE)), "white")
    page.paste(image, mask=image if image.mode == "RGBA" else None)
    return page


def _encoded(image: Image.Image, *, as_jpeg: bool) -> Picture:
    kind, written = "JPEG" if as_jpeg else "PNG", io.BytesIO()
    image.save(written, kind, quality=90, compress_level=3)
    return Picture(written.getvalue(), _TYPES[kind])
