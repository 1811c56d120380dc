"""Turns captions into the lines that people and the model read: each speech once, in whole sentences."""

import math
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from core.meetings.records import Caption

LONGEST_LINE = 400  # characters
PAUSE = 5.0  # seconds of silence that end a line
NEAR = 120  # seconds within which two browsers, or two loads of a page, may report the same words
RUN = 3  # words in a row that show two captions to be the same speech

SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?=[^\sa-zа-яё\d])")


@dataclass(frozen=True)
class Line:
    start: float  # later than that of the line before, so it also names the line
    end: float
    speaker: str
    text: str

    @property
    def said(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def lines_of(captions: Sequence[Caption]) -> list[Line]:
    lines: list[Line] = []
    for caption in _each_once([one for one in captions if one.text]):
        for line in _cut(caption):
            if lines and _goes_on(lines[-1], line):
                lines[-1] = replace(lines[-1], end=line.end, text=f"{lines[-1].text} {line.text}")
            elif lines and line.start <= lines[-1].start:
                lines.append(replace(line, start=math.nextafter(lines[-1].start, math.inf)))
            else:
                lines.append(line)
    return lines


def _goes_on(before: Line, line: Line) -> bool:
    """Services break a sentence wherever the screen ends."""
    is_unfinished = not before.text.endswith((".", "!", "?", "…"))
    fits = len(before.text) + len(line.text) < LONGEST_LINE
    return before.speaker == line.speaker and is_unfinished and fits and line.start - before.end < PAUSE


def _cut(caption: Caption) -> Iterator[Line]:
    """A long one between its sentences, with times in proportion."""
    pieces = [caption.text]
    if len(caption.text) > LONGEST_LINE:
        pieces = []
        for sentence in SENTENCE_END.split(caption.text):
            if pieces and len(pieces[-1]) + len(sentence) < LONGEST_LINE:
                pieces[-1] += " " + sentence
            else:
                pieces += textwrap.wrap(sentence, LONGEST_LINE)
    start, pace = caption.start, (caption.end - caption.start) / sum(map(len, pieces))
    for piece in pieces:
        yield Line(start, start := start + pace * len(piece), caption.speaker, piece)


def _each_once(captions: list[Caption]) -> list[Caption]:
    """The longest wording of a speech is kept, and of another stream's only what that one lacks."""
    if len({one.stream for one in captions}) < 2:
        return captions
    from core.meetings.terms import denies, terms  # its patterns would slow every start

    kept: dict[int, Caption] = {}
    by_run: defaultdict[tuple[str, ...], list[Caption]] = defaultdict(list)
    for place, caption in sorted(enumerate(captions), key=lambda one: -len(one[1].text)):
        words = caption.text.split()
        bare = [re.sub(r"\W", "", word).casefold() for word in words]
        size = min(RUN, len(words))
        runs = [by_run[tuple(bare[index : index + size])] for index in range(len(words) - size + 1)]
        known = _known(caption, runs, size, NEAR)
        rest = " ".join(word for word, is_known in zip(words, known, strict=True) if not is_known)
        if any(known) and (terms(rest) or denies(rest)):  # unless it was said at once, it is a correction
            known = _known(caption, runs, size, PAUSE)
        if 2 * sum(known) >= len(words):
            caption = replace(caption, text=_unknown(words, known))
        if caption.text:
            kept[place] = caption
            for size in range(1, RUN + 1):
                for index in range(len(words) - size + 1):
                    if size == RUN or index in (0, len(words) - size):
                        by_run[tuple(bare[index : index + size])].append(caption)
    return [kept[place] for place in sorted(kept)]


def _known(caption: Caption, runs: Sequence[Sequence[Caption]], size: int, near: float) -> list[bool]:
    """For each word, whether another stream has it. `runs` holds the captions that have each run of words."""
    known = [False] * (len(runs) + size - 1)
    for index, others in enumerate(runs):
        if any(_is_echo(caption, other, size, near) for other in others):
            known[index : index + size] = [True] * size
    return known


def _is_echo(caption: Caption, other: Caption, size: int, near: float) -> bool:
    """A word or two, such as "Yes", may well be said again."""
    slack = near if size == RUN else 2 * PAUSE if caption.speaker == other.speaker else PAUSE / 2
    return caption.stream != other.stream and other.start - slack <= caption.start <= other.end + slack


def _unknown(words: Sequence[str], known: Sequence[bool]) -> str:
    """A stray word is only another hearing of the same."""
    runs = groupby(zip(words, known, strict=True), lambda one: one[1])
    new = ([word for word, _ in run] for is_known, run in runs if not is_known)
    return " … ".join(" ".join(run) for run in new if len(run) >= RUN)
