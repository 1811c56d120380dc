"""Separates an answer from reasoning markup, and tells an answer from rubbish."""

import re
import string
import unicodedata

_OPENING = ("<think>", "<thinking>", "[THINK]")
_CLOSING = ("</think>", "</thinking>", "[/THINK]")
_TAGS = _OPENING + _CLOSING
_TAG = re.compile("|".join(map(re.escape, _TAGS)))
_CONTROL_TOKEN = re.compile(r"<\|[\w-]+\|>|</?(?:s|unk|pad|bos|eos|unused\d+)>")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class VisibleText:
    """Takes a stream piece by piece; a tag may be split between pieces."""

    def __init__(self) -> None:
        self._shown = ""
        self._held = ""
        self._reasoning = False

    @property
    def text(self) -> str:
        return self._shown.rstrip()

    def add(self, piece: str) -> str:
        """Returns what has become visible."""
        rest, new = self._held + _UNSTORABLE.sub("\ufffd", piece), ""
        while tag := _TAG.search(rest):
            new += self._show(rest[: tag.start()])
            rest = rest[tag.end() :]
            quoted = self._shown.endswith("`") and not self._shown.endswith("```")
            mid_line = tag[0] in _OPENING and self._shown.endswith(" ")
            if not self._reasoning and (quoted or mid_line):
                new += self._show(tag[0])  # the answer is talking about the tag
            elif tag[0] in _OPENING:
                self._reasoning = True
            elif self._reasoning:
                self._reasoning = False
            else:  # the chat template opened the block, so everything so far was reasoning
                self._shown = new = ""
        start = max(rest.rfind("<"), rest.rfind("["))
        if start < 0 or not any(known.startswith(rest[start:]) for known in _TAGS):
            start = len(rest)
        self._held = rest[start:]
        return new + self._show(rest[:start])

    def finish(self) -> str:
        held, self._held = self._held, ""
        return self._show(held)

    def _show(self, text: str) -> str:
        if self._reasoning:
            return ""
        text = text if self._shown else text.lstrip()
        self._shown += text
        return text


def is_blank(text: str) -> bool:
    return all(unicodedata.category(letter)[0] == "Z" or _invisible(letter) for letter in text)


def is_noise(text: str) -> bool:
    """Undecodable bytes, a tokenizer's own symbols, or a long run with no word in it."""
    letters = "".join(_CONTROL_TOKEN.sub("", text).split())
    broken = sum(letter == "\ufffd" or unicodedata.category(letter) in ("Cc", "Co") for letter in letters)
    wordless = len(letters) >= 30 and not letters.strip(string.punctuation)
    return not letters or wordless or broken > len(letters) / 5


def ends_in_loop(text: str) -> bool:
    """Whether at least the last half is one passage over and over. Ask only of an answer that never ended."""
    tail = text[len(text) // 2 :][-6000:]
    if len(tail) < 15:
        return False
    return any(tail[period:] == tail[:-period] for period in range(1, len(tail) // 3 + 1))


def _invisible(letter: str) -> bool:
    return letter.isspace() or unicodedata.category(letter) == "Cf"
