"""Builds the search, with its vectors in the database."""

import logging
import os

from adapters.embeddings import embedder_for
from adapters.models import ModelRegistry
from bots.settings import Settings
from core.model.port import SetupScreen
from core.search.service import Search
from core.search.stored import StoredVectors
from core.store import Store
from core.texts import Phrase

log = logging.getLogger(__name__)


def search_for(settings: Settings, store: Store, models: ModelRegistry, screen: SetupScreen) -> Search:
    def say(phrase: Phrase) -> None:
        log.warning("%s", phrase.plain())
        if not settings.messengers:  # a server shows its log on the screen anyway
            screen.say(phrase)

    threads = max(1, (os.cpu_count() or 1) // 4)  # the language model needs the rest
    return Search(
        embedder_for(settings.embeddings, settings.home, models.ollama, say, threads),
        StoredVectors(store),
        say,
    )
