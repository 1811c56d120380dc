"""Settings with the user's model and sandbox, and none of their data."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from adapters.models import ModelRegistry
from bots.evaluation.code.tasks import Task
from bots.settings import Settings
from bots.wiring.models import model_settings
from core.model.port import ModelNotReady, SetupScreen
from core.model.roles import Agent

TEAM = (Agent.ARCHITECT, Agent.CODER, Agent.REVIEWER)


@asynccontextmanager
async def with_models_ready(settings: Settings, screen: SetupScreen) -> AsyncIterator[Settings]:
    """The private Ollama and the choice of a default live in the data folder. These settings name both."""
    async with ModelRegistry(model_settings(settings), screen) as models:

        async def prepared(name: str | None) -> str:
            while True:
                try:
                    return (await models.open(name)).name
                except ModelNotReady:
                    await asyncio.sleep(0.5)

        roles = {agent: await prepared(settings.role_models.get(agent)) for agent in TEAM}
        hosts = tuple(host.api.url for host in models.ollama.hosts)
        own = {} if len(set(roles.values())) == 1 else roles
        yield settings.model_copy(
            update={"model": roles[Agent.CODER], "role_models": own, "ollama_host": hosts}
        )


@contextmanager
def scratch(settings: Settings, task: Task) -> Iterator[Settings]:
    """A data folder and the task's repository, both deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="chancery-eval-") as folder:
        home, repository = Path(folder, "home"), Path(folder, task.name)
        home.mkdir()
        task.lay_out(repository)
        data = {"home": home, "database_url": None, "embeddings": "off", "paste_seconds": 0}
        code = {"repos": {task.name: repository}, "repo_branches": {}, "repo_tests": {}, "repo_pythons": {}}
        # The sandbox hides only the scratch home, so it is lent no folder that could hold the real one.
        yield settings.model_copy(update=data | code | {"self_change": False, "sandbox_read": ()})
