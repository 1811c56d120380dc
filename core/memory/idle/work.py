"""One step of idle work in one chat."""

import logging
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from core.events import Conversation
from core.memory.prompting import prompts
from core.model.calls import Claim
from core.model.port import ModelFailure, PromptMessage, PromptTooLong, Request
from core.model.structured import Form, Malformed, structured
from core.model.window import Window
from core.services import Services

log = logging.getLogger(__name__)
F = TypeVar("F", bound=Form)


@dataclass(frozen=True)
class Work:
    services: Services
    chat: Conversation
    model: str | None
    is_last_try: bool = False

    async def ask(self, task: str, text: str, form: type[F]) -> F | None:
        """None if the model cannot do it, and asking again would not help. Raises Interrupted."""

        def compose(window: Window) -> Request:
            messages = [
                PromptMessage("system", prompts(task)),
                PromptMessage("user", window.clip(text, window.size // 2)),
            ]
            return Request(messages, window.answer_room, 0.0)

        ask = partial(self.services.caller.ask_while_idle, self.model, claim=Claim(self.chat))
        try:
            return await structured(ask, compose, form)
        except ModelFailure as failure:
            if not (self.is_last_try or isinstance(failure, Malformed | PromptTooLong)):
                raise
            log.warning("The memory of %s goes without one answer (%s): %s", self.chat.key, task, failure)
            return None
