import pytest

from adapters.fetching import Fetcher
from adapters.images.darkroom import PillowDarkroom
from adapters.images.generator import ImageService
from core.model.port import ModelFailure
from core.texts import Refusal
from tests.standins.image_service import ImageServer, picture

PROMPT = "весы & перо = 100% +?#"


def service(server, seconds=20):
    return ImageService(server.url + "/", seconds, Fetcher(most_bytes=5000), PillowDarkroom())


@pytest.mark.parametrize(("method", "lenient"), [("POST", False), ("GET", False), ("GET", True)])
async def test_the_method_that_works_is_found_once(method, lenient):
    async with ImageServer(method) as server:
        server.lenient, painter = lenient, service(server)
        for _ in range(2):
            assert [one.content for one in (await painter.paint(PROMPT)).pictures] == [*server.files.values()]
        assert server.prompts == [PROMPT] * 2
        assert server.calls == (["POST"] * 2 if method == "POST" else ["POST", "GET", "GET"])


async def test_only_four_real_pictures_from_allowed_places_are_taken():
    async with ImageServer() as server, ImageServer() as private:
        server.files |= {"moved": f"{private.url}/files/a.png", "page": b"<html>", "big": picture() * 99}
        own = server.url.replace("127.0.0.1", "localhost") + "/files/a.png"
        for urls, causes in (
            (
                [f"{private.url}/files/a.png", "files/moved", "files/page"],
                ["private", "private", "not a picture"],
            ),
            (["files/big", "files/none", "ftp:x"], ["larger", "404", "not an http"]),
        ):
            server.answer = {"image_urls": [*urls, own, "files/b.jpg"], "error": None}
            painted = await service(server).paint("x")
            assert [one.content for one in painted.pictures] == [server.files["a.png"]]
            assert all(cause in said.plain() for cause, said in zip(causes, painted.failures, strict=True))
        assert not private.fetched and "b.jpg" not in server.fetched


async def test_each_failure_names_its_cause_and_is_not_paid_for_twice():
    async with ImageServer() as server:
        for server.status, server.answer, cause, is_kept in (
            (200, {"error": "No credits"}, "No credits", False),
            (400, {"error": {"message": "The prompt is unsafe"}}, "error: The prompt is unsafe", False),
            (500, {"error": "No images for this prompt"}, "No images", True),
            (503, {"error": "GPU busy"}, "GPU busy", True),
            (502, "<html>", "HTTP 502", True),
            (200, {"image_urls": []}, "no pictures", False),
            (200, {"image_urls": "a.png"}, "cannot read", False),
            (200, {"image_urls": [1, None]}, "cannot read", False),
            (200, "[" * 2**21, "cannot read", False),
        ):
            server.calls.clear()
            with pytest.raises(Refusal, match=cause) as refusal:
                await service(server).paint("x")
            assert isinstance(refusal.value, ModelFailure) == is_kept and server.calls == ["POST"]
        server.ready.clear()
        with pytest.raises(ModelFailure, match="did not answer within"):
            await service(server, 0.05).paint("x")
    with pytest.raises(ModelFailure, match=r"cannot be reached.*refused"):
        await service(server).paint("x")
