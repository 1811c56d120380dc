"""Keeps tokens and keys out of logs, chats and prompts."""

import re
from collections.abc import Iterable
from dataclasses import replace

from core.richtext import RichText

HIDDEN = "[secret]"
SHORTEST = 8  # a shorter one, such as the password "law", would be found inside ordinary words

# Other people's too: Telegram, Slack, Google, OpenAI and Hugging Face.
_SHAPES = (
    r"(?<![0-9])[0-9]{6,12}:AA[\w-]{33}",
    r"\bx(?:ox[abeprs]|app)-[0-9][\w-]{10,}",
    r"\bAIza[\w-]{35}",
    r"\bsk-(?:proj-[\w-]{32,}|[A-Za-z0-9]{32,})",
    r"\bhf_[A-Za-z0-9]{30,}",
)
_SIGNS = (":AA", "xox", "xapp-", "AIza", "sk-", "hf_")  # every shape holds one of these


class Secrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self._known: set[str] = set()
        self.add(values)

    def add(self, values: Iterable[str]) -> None:
        self._known |= {value for value in values if len(value) >= SHORTEST}
        known = sorted(self._known, key=len, reverse=True)
        self._pattern = re.compile("|".join((*map(re.escape, known), *_SHAPES)), re.ASCII)
        self._signs = (*known, *_SIGNS)

    def hide(self, text: str) -> str:
        # Looking for the signs is many times quicker, and each turn has its whole history searched.
        return self._pattern.sub(HIDDEN, text) if any(map(text.__contains__, self._signs)) else text

    def hide_in(self, text: RichText) -> RichText:
        """Also one that runs over several spans, as in a diff."""
        for found in reversed(list(self._pattern.finditer(text.plain))):
            text = (
                text.slice(0, found.start()) + RichText.of(HIDDEN) + text.slice(found.end(), len(text.plain))
            )
        if any(span.url for span in text.spans):
            return RichText(tuple(replace(span, url=self.hide(span.url)) for span in text.spans))
        return text
