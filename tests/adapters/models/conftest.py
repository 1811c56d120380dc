import pytest

from adapters.models import ModelRegistry, ModelSettings
from adapters.models.hardware import GIB, Hardware
from tests.standins.model import ModelServer
from tests.standins.model_hosted import CloudServer, HubServer
from tests.standins.model_screen import Screen


@pytest.fixture
async def ollama():
    async with ModelServer() as server:
        yield server


@pytest.fixture
async def hub():
    async with HubServer() as server:
        yield server


@pytest.fixture
def screen():
    return Screen()


@pytest.fixture
def registry(tmp_path, ollama, hub, screen):
    """Makes a registry that can reach nothing but the stand-ins."""

    def make(peers=None, **changes):
        settings = {
            "default": f"ollama:{ollama.name}",
            "ollama_hosts": (ollama.url,),
            "usual_ollama": None,
            "hub_url": hub.url,
            "patience": 60,
        }
        return ModelRegistry(
            ModelSettings(tmp_path, **settings | changes), screen, lambda: Hardware(16 * GIB), peers
        )

    return make


@pytest.fixture
async def models(registry):
    async with registry() as opened:
        yield opened


@pytest.fixture
async def cloud():
    async with CloudServer() as server:
        yield server


@pytest.fixture(params=["mistral", "gemini", "openai"])
def provider(request):
    return request.param


@pytest.fixture
def hosted(registry, cloud, provider):
    def make(*secrets, **changes):
        keys = dict.fromkeys(["mistral_keys", "google_keys", "openai_keys"], secrets or (cloud.key,))
        urls = {"mistral_url": f"{cloud.url}/v1", "openai_url": f"{cloud.url}/v1", "gemini_url": cloud.url}
        return registry(default=f"{provider}:{cloud.model}", **keys, **urls, **changes)

    return make
