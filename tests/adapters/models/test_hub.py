import hashlib

import pytest
from aiohttp import web

from adapters.models.hub.repository import open_repository
from adapters.models.names import ModelName
from core.model.port import ModelDown
from tests.standins.model_hosted import HubServer

WEIGHTS = "model.safetensors"


class RedirectingHub(HubServer):
    """As the real one: a former name leads to the present one, and that to the storage."""

    def routes(self):
        return [
            web.get("/api/models/old/name", self._renamed),
            web.get("/old/name/resolve/{rest:.+}", self._renamed),
            web.get("/{name:new/name}/resolve/{revision}/{file}", self._linked),
            web.get("/storage/{name:new/name}/{file}", self._file),
            *super().routes(),
        ]

    async def _renamed(self, request):
        raise web.HTTPTemporaryRedirect(request.path.replace("old/", "new/"))

    async def _linked(self, request):
        file = request.match_info["file"]
        content = self.repositories["new/name"][file]
        facts = {
            "X-Linked-Etag": f'"{hashlib.sha256(content).hexdigest()}"',
            "X-Linked-Size": str(len(content)),
        }
        raise web.HTTPFound(f"{self.url}/storage/new/name/{file}", headers=facts)


@pytest.mark.parametrize("name", ["new/name", "old/name"])
async def test_a_file_is_verified_whatever_the_redirects_before_it(name, tmp_path):
    async with RedirectingHub() as hub:
        hub.publish("new/name")
        async with open_repository(ModelName("hf", name), hub.url) as repository:
            files = await repository.files([WEIGHTS])
            hub.damaged = True
            with pytest.raises(ModelDown, match="damaged"):
                await repository.download(files, tmp_path)
            hub.damaged = False
            await repository.download(files, tmp_path)
    assert (tmp_path / WEIGHTS).read_bytes() == hub.repositories["new/name"][WEIGHTS]
