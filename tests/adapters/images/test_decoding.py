import io

import pytest
from PIL import Image

from adapters.images.decoding import MODEL_PIXELS, for_chat, for_model
from core.texts import Refusal
from tests.standins.image_service import picture


def seen(content):
    return Image.open(io.BytesIO(for_model("it", content).picture.content))


def test_a_phones_photo_is_turned_upright_made_small_and_stripped():
    photo, exif = Image.new("RGB", (2800, 2100), "white"), Image.Exif()
    photo.paste("black", (0, 0, 700, 700))
    exif[0x0112], exif[0x010F] = 6, "Secret Maker"
    photo.save(written := io.BytesIO(), "JPEG", exif=exif, comment="Secret place")
    upright = seen(written.getvalue())
    assert upright.size == (960, 1280) and upright.width * upright.height <= MODEL_PIXELS
    assert upright.getpixel((900, 50)) == (0, 0, 0) and upright.getpixel((50, 50)) == (255, 255, 255)
    small = (picture(kind="JPEG", exif=exif), picture(exif=exif), picture(kind="JPEG") + b"Secret")
    for content in (written.getvalue(), *small):
        assert b"Secret" not in for_model("it", content).picture.content


def test_each_kind_becomes_a_plain_picture_with_its_colours():
    for content, colour in (
        (picture((0, 255, 255, 0), "JPEG", mode="CMYK"), (255, 0, 0)),
        (picture((0, 0, 0, 0), mode="RGBA"), (255, 255, 255)),
        (picture(0, "GIF", mode="P", transparency=0), (255, 255, 255)),
        (picture("blue", "WEBP", lossless=True), (0, 0, 255)),
        (picture(0x8000, mode="I;16"), (128, 128, 128)),
        (picture(0, "TIFF", mode="1", compression="group4"), (0, 0, 0)),
        (picture("red", "BMP", size=(9000, 1)), (255, 0, 0)),
    ):
        image = seen(content)
        assert image.format in ("PNG", "JPEG") and min(image.size) >= 32
        assert image.getpixel((0, 0)) == pytest.approx(colour, abs=3)
    pages = picture(kind="TIFF", save_all=True, append_images=[Image.new("RGB", (9, 9))])
    assert for_model("it", pages).has_more and not for_model("it", picture()).has_more
    assert for_model("it", picture()).picture.content == for_chat("it", picture()).content == picture()
    assert for_chat("it", picture(kind="WEBP")).media_type == "image/png"


@pytest.mark.parametrize("decode", [for_model, for_chat])
def test_what_cannot_be_read_is_refused_with_the_cause(decode):
    huge = bytearray(picture(kind="BMP"))
    huge[18:26] = (8000).to_bytes(4, "little") * 2
    for content, cause in (
        (b"", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (picture(kind="JPEG", size=(400, 400))[:-900], "damaged"),
        (picture()[:60], "damaged"),
        (bytes(huge), "megapixels"),
    ):
        with pytest.raises(Refusal, match=cause):
            decode("it", content)
