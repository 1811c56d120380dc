"""Whoever an agent works for: a turn in chat, or a job."""

from collections.abc import Callable
from typing import Protocol

from core.model.caller import Composer
from core.model.port import Answer
from core.model.roles import Agent
from core.model.window import Window
from core.richtext import RichText
from core.texts import Phrase


class Asker(Protocol):
    language: str  # the person's

    async def window(self, agent: Agent) -> Window: ...

    async def ask(
        self,
        compose: Composer,
        *,
        agent: Agent,
        doing: Phrase | None = None,
        show: Callable[[str], RichText] | None = None,
    ) -> Answer:
        """Calls the agent's model, saying in the chat who is `doing` what."""
