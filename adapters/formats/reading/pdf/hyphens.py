"""Decides whether a hyphen at the end of a line belongs to the word."""

import re

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-\n([^\W\d_]+)")
_STEM = 4  # letters after the break that are compared, which leaves out most Russian endings
_COMPOUND = re.compile(
    r"(?:non|self|third|cross|well)-.*|.*-(?:либо|нибудь)|из-(?:за|под)|\w{3,}(?:нно|ьно|ско)-\w{5,}"
)


class Hyphens:
    """The document's own spelling elsewhere decides; failing that, whether it hyphenates at all."""

    def __init__(self, text: str) -> None:
        text = text.lower()
        words = set(_WORD.findall(text))
        self._beginnings = {word[:end] for word in words for end in range(3, min(len(word), 40) + 1)}
        known = [self._is_compound(*halves) for halves in _BROKEN.findall(text)]
        self._hyphenates = known.count(False) > known.count(True)

    def belongs(self, line: str, following: str) -> bool:
        broken = _BROKEN.search(f"{line[-60:]}\n{following[:60]}")
        if not broken or (broken[2][0].isupper() and not broken[1].isupper()) or len(broken[1]) == 1:
            return True
        known = self._is_compound(broken[1].lower(), broken[2].lower())
        return not self._hyphenates if known is None else known

    def _is_compound(self, first: str, second: str) -> bool | None:
        if f"{first}-{second[:_STEM]}" in self._beginnings:
            return True
        if first + second[:_STEM] in self._beginnings:
            return False
        return True if _COMPOUND.fullmatch(f"{first}-{second}") else None
