"""Finds who says what in the lines of a caption file, and says each thing once."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from core.meetings.transcripts import Cue

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?: ([^<>]*))?>")
# Only tags that are known, since "<" is not always escaped.
_TAG = re.compile(r"</?(?:[cibuv]|ruby|rt)(?:\.[^\s<>]*)?>|</?(?:lang|font)\b[^<>]*>|<\d+:[\d:]+\.\d+>")
_BREAK = re.compile(r"<br ?/?>")
_ENTITY = re.compile(r"&#?\w{1,10};")
_DIRECTION = re.compile("[\u200e\u200f]")
_LABEL = re.compile(r"(?:>> ?|- )?([^:!?]{1,60}): (.+)")  # Zoom's
_HEADING = re.compile(r"\(([^()]{0,60})\)")  # Meet's, on a line of its own
_PAUSE = 1.0  # seconds, after which the same words are said again and not merely still shown


@dataclass(frozen=True)
class Passage:
    start: float
    end: float
    lines: list[str]
    speaker: str = ""


def cues_of(passages: Sequence[Passage]) -> list[Cue]:
    voiced = [part for passage in passages for part in _by_voice(passage)]
    said = _unrolled(voiced)
    if not any(passage.speaker for passage in said):
        labels = _labels(said)
        has_headings = 2 * sum(map(_is_headed, said)) >= len(said)
        said = [part for passage in said for part in _by_label(passage, labels, has_headings)]
    cues = dict.fromkeys(Cue(one.speaker, " ".join(one.lines), one.start, one.end) for one in said)
    # Teams gives negative times to words from before the transcription began.
    in_order = sorted(cues, key=lambda cue: cue.start)
    return [replace(cue, start=max(cue.start, 0.0), end=max(cue.end, 0.0)) for cue in in_order]


def _by_voice(passage: Passage) -> Iterator[Passage]:
    parts = [passage.speaker, *_VOICE.split(_BREAK.sub("\n", "\n".join(passage.lines)))]
    for speaker, text in zip(parts[::2], parts[1::2], strict=True):
        if lines := list(filter(None, map(_plain, text.split("\n")))):
            yield Passage(passage.start, passage.end, lines, _plain(speaker or ""))


def _plain(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", text))
    return " ".join(_DIRECTION.sub("", text).split())


def _unrolled(passages: list[Passage]) -> list[Passage]:
    """Rolling captions begin with what is still on the screen. In other files a repetition was spoken."""
    news = [_news(before, passage) for before, passage in pairwise(passages)]
    repeating = [lines for lines, passage in zip(news, passages[1:], strict=True) if lines != passage.lines]
    if len(repeating) < max(2, len(news) / 2) or not any(repeating):
        return passages
    rest = [replace(passage, lines=lines) for lines, passage in zip(news, passages[1:], strict=True) if lines]
    return [passages[0], *rest]


def _news(before: Passage, passage: Passage) -> list[str]:
    if passage.speaker == before.speaker and passage.start - before.end < _PAUSE:
        text = "\n".join(passage.lines)
        for count in range(min(len(before.lines), 4), 0, -1):  # a screen holds four lines at most
            shown = " ".join(before.lines[-count:])
            if f"{text} ".replace("\n", " ").startswith(f"{shown} "):
                return list(filter(None, text[len(shown) + 1 :].split("\n")))
    return passage.lines


def _labels(passages: Sequence[Passage]) -> set[str]:
    """What stands before a colon is a name only in a file where most cues begin so."""
    counts = Counter(found[1] for one in passages if (found := _LABEL.fullmatch(one.lines[0])))
    names = {label for label, count in counts.items() if count > 1 or _is_name(label)}
    return names if 2 * sum(counts[name] for name in names) >= len(passages) else set()


def _is_name(label: str) -> bool:
    words = re.sub(r"\(.*\)", "", label).split()
    return len(words) <= 2 or 2 * sum(word.islower() for word in words) < len(words)


def _is_headed(passage: Passage) -> bool:
    return len(passage.lines) > 1 and bool(_HEADING.fullmatch(passage.lines[0]))


def _by_label(passage: Passage, labels: Collection[str], has_headings: bool) -> Iterator[Passage]:
    speaker, said = "", []
    for line, following in pairwise([*passage.lines, ""]):
        if has_headings and following and (found := _HEADING.fullmatch(line)):
            speaker = found[1].strip()
        elif (found := _LABEL.fullmatch(line)) and found[1] in labels:
            speaker = found[1].strip()
            said.append((speaker, found[2]))
        elif line != "-" or not has_headings:  # Meet's mark between speakers
            said.append((speaker, line))
    for speaker, lines in groupby(said, key=lambda one: one[0]):
        yield Passage(passage.start, passage.end, [line for _, line in lines], speaker)
