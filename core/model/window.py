"""Fitting text into a model's window without its tokenizer."""

import math
import string
from collections.abc import Iterable, Sequence

from core.model.port import PromptMessage

# Tokens per character, set a little high. Cyrillic costs about twice what English does.
_LETTER, _DIGIT_OR_MARK, _EXTRA_BYTE = 0.27, 0.9, 0.5
_PER_MESSAGE = 8  # the chat template's role marks
PICTURE = 1200  # tokens for one of about a million pixels, in the dearer models
_LETTERS = (string.ascii_letters + " ").encode()
_GAP = "\n[…]\n"


class Window:
    """Estimates tokens, and learns from the counts a model reports if its tokenizer is less thrifty."""

    def __init__(self, model: str, size: int) -> None:
        self.model = model
        self.size = size
        self._ascii_scale = self._other_scale = 1.0
        self.picture = PICTURE

    @property
    def answer_room(self) -> int:
        return self.size // 8

    def count(self, text: str) -> int:
        plain, other = _estimate(text)
        return math.ceil(plain * self._ascii_scale + other * self._other_scale)

    def count_prompt(self, messages: Iterable[PromptMessage]) -> int:
        messages = list(messages)
        marks = _PER_MESSAGE * len(messages) + self.picture * _pictures(messages)
        return self.count("".join(message.text for message in messages)) + marks

    def clip(self, text: str, tokens: int) -> str:
        """The text, or as much of its beginning and end as fits, with the gap marked."""
        if (count := self.count(text)) <= tokens:
            return text
        keep = len(text) * max(tokens, 0) // count
        while (
            keep
            and self.count(clipped := text[: keep - keep // 3] + _GAP + text[len(text) - keep // 3 :])
            > tokens
        ):
            keep = keep * 19 // 20
        return clipped if keep else _GAP.strip()

    def learn(self, messages: Sequence[PromptMessage], counted: int) -> None:
        missed = counted - self.count_prompt(messages)
        if pictures := _pictures(messages):
            # It says nothing about text. Nor does a high count matter if it was accepted: some bill that way.
            if counted and missed < 0:
                self.picture = max(PICTURE, self.picture + missed // pictures)
            return
        plain, other = _estimate("".join(message.text for message in messages))
        if not counted or plain + other < 200:  # in a short prompt the template outweighs the text
            return
        # Up at once and down by halves: too low an estimate costs a refused call, too high only some room.
        step = 1.05 * missed if missed > 0 else missed / 2
        if other > plain / 2:
            self._other_scale = max(1.0, self._other_scale + step / other)
        else:
            self._ascii_scale = max(1.0, self._ascii_scale + step / plain)

    def overflowed(self, messages: Sequence[PromptMessage]) -> None:
        """The model refused this prompt, so it holds more than the window, by an unknown amount."""
        if _pictures(messages):
            self.picture = min(self.picture * 3 // 2, max(PICTURE, self.size // 2))
        else:
            self.learn(messages, self.size * 9 // 8)


def _pictures(messages: Iterable[PromptMessage]) -> int:
    return sum(len(message.pictures) for message in messages)


def _estimate(text: str) -> tuple[float, float]:
    plain = text.encode("ascii", errors="ignore")
    marks, extra = len(plain.translate(None, _LETTERS)), len(text.encode(errors="replace")) - len(text)
    return (len(plain) - marks) * _LETTER + marks * _DIGIT_OR_MARK, extra * _EXTRA_BYTE
