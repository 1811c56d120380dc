"""A real Ollama with a tiny real model, installed by the product's own route and kept between runs."""

import asyncio
import hashlib
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from adapters.models import ModelRegistry, ModelSettings
from adapters.models.ollama.private import PrivateOllama
from tests.standins.model_screen import Screen

REAL_MODEL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def real_model_home(tmp_path):
    """A fresh data folder with the private Ollama and REAL_MODEL in place, and no server left afterwards.

    The first use on a machine downloads about 300 MB, so give the test a long timeout.
    """
    cache = PrivateOllama(_cached_home())
    home = tmp_path / "home"
    private = PrivateOllama(home)
    home.mkdir(mode=0o700, exist_ok=True)
    private.folder.mkdir()
    (private.folder / "program").symlink_to(cache.folder / "program")
    # File by file, so that nothing a test adds or deletes reaches the cache.
    shutil.copytree(cache.models / "manifests", private.models / "manifests")
    shutil.copytree(cache.models / "blobs", private.models / "blobs", copy_function=_link)
    _keep_to_one_core(private.models)
    try:
        yield home
    finally:
        _run(private.stop())


def _keep_to_one_core(models):
    """Inference threads spin while they wait for each other, which is ruinous beside another test worker."""
    for path in filter(Path.is_file, (models / "manifests").rglob("*")):
        manifest = json.loads(path.read_text())
        [layer] = (one for one in manifest["layers"] if one["mediaType"].endswith(".params"))
        parameters = json.loads((models / "blobs" / layer["digest"].replace(":", "-")).read_text())
        blob = json.dumps(parameters | {"num_thread": 1}).encode()
        layer |= {"digest": f"sha256:{hashlib.sha256(blob).hexdigest()}", "size": len(blob)}
        (models / "blobs" / layer["digest"].replace(":", "-")).write_bytes(blob)
        path.write_text(json.dumps(manifest))


def _cached_home():
    home = user_cache_path("chancery-tests", ensure_exists=True) / "real-model"
    done = home / "installed"
    with FileLock(home.with_suffix(".lock")):
        if not done.exists() or done.read_text() != REAL_MODEL:
            _run(_install(home))
            done.write_text(REAL_MODEL)
    return home


async def _install(home):
    settings = ModelSettings(home, REAL_MODEL, usual_ollama=None, patience=float("inf"))
    async with ModelRegistry(settings, Screen()) as models:
        await models.open(None)


def _link(source, target):
    Path(target).symlink_to(source)


def _run(coroutine):
    # On a thread of its own, since the caller may be inside an event loop.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result()
