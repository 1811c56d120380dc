"""WebVTT as meeting software writes it. Whatever is not plainly markup is kept as speech.

webvtt-py silently skips a cue whose time is negative or damaged, and words after a stray empty line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from adapters.formats.reading.text import decoded
from adapters.transcripts.speakers import Passage, cues_of
from core.events import MAX_FILE_BYTES
from core.meetings.transcripts import Cue
from core.texts import Refusal

_TIME = re.compile(r"(?:-?(\d{1,4}):)?-?(\d{1,4}):-?(\d{1,2}(?:[.,]\d{1,9})?)")
_EXACT = r"-?\d[\d:-]{2,12}[.,]\d{1,9}"
_TIMINGS = (
    re.compile(r"(\S{0,24}?) ?(?:--+|[–—]) ?(?:>|&gt;) ?(\S*)(.*)"),
    re.compile(rf"({_EXACT})[ ,>-]{{1,5}}?({_EXACT})()"),  # its arrow is damaged, or it is an SBV file
)
_SETTING = re.compile(r"(?:^| )(?:align|line|position|region|size|vertical):\S+")
_NO_SPEECH = re.compile(r"WEBVTT\b|NOTE(?: |$)|(?:STYLE|REGION|Style:)$")
_NUMBER = re.compile(r"\d+|[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}\S*")  # Zoom's and Teams' identifiers
_NAMED = re.compile(r'\d+ "(.*)" \(\d+\)')  # Webex's


@dataclass
class _Block:
    identifier: str = ""
    timing: tuple[float | None, float | None] | None = None
    lines: list[str] = field(default_factory=list)


def read_file(content: bytes) -> list[Cue]:
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("transcript-too-large", megabytes=MAX_FILE_BYTES // 2**20)
    try:
        text, _ = decoded("", content)
    except Refusal:
        raise Refusal("transcript-not-vtt") from None
    if not (cues := read_vtt(text)):
        raise Refusal("transcript-empty")
    return cues


def read_vtt(text: str) -> list[Cue]:
    """In order of time. Graph leaves out the header when it leaves out the speakers, so none is needed."""
    text = text.replace("\ufeff", "").replace("\0", "").strip()
    blocks = [block for block in _blocks(text) if block.timing or block.lines]
    if text and not text.startswith("WEBVTT") and not any(block.timing for block in blocks):
        raise Refusal("transcript-not-vtt")
    return cues_of(_passages(blocks))


def _blocks(text: str) -> Iterator[_Block]:
    block = _Block()
    for written in re.split(r"\r{0,2}\n|\r", text):
        line = " ".join(written.split())
        if timed := _timing(line):
            start, end, rest = timed
            is_identified = block.lines and (
                _NUMBER.fullmatch(block.lines[-1]) and len(block.lines) > 1
                if block.timing or len(block.lines) > 1
                else not _NO_SPEECH.match(block.lines[0])
            )
            identifier = block.lines.pop() if is_identified else ""
            yield block
            block = _Block(identifier, (start, end), [rest] if rest else [])
        elif line:
            block.lines.append(line)
        elif not written or block.lines:  # YouTube begins a cue with a line of one space
            yield block
            block = _Block()
    yield block


def _timing(line: str) -> tuple[float | None, float | None, str] | None:
    """The start and the end, of which one may be unreadable, and any words on the same line."""
    for shape in _TIMINGS:
        if found := shape.fullmatch(line):
            start, end = _seconds(found[1]), _seconds(found[2])
            has_words = any(re.search(r"[^\W\d]{3}", side) for side in (found[1], found[2]))
            if (start is not None or end is not None) and not has_words:
                return start, end, _SETTING.sub("", found[3]).strip()
    return None


def _seconds(time: str) -> float | None:
    if not (found := _TIME.fullmatch(time)):
        return None
    seconds = 3600 * int(found[1] or 0) + 60 * int(found[2]) + float(found[3].replace(",", "."))
    return -seconds if "-" in time else seconds


def _passages(blocks: list[_Block]) -> list[Passage]:
    """Words without a readable time take that of the cue before them."""
    passages: list[Passage] = []
    offset = 0.0
    for block, following in pairwise([*blocks, _Block()]):
        last = passages[-1] if passages else Passage(0, 0, [])
        if block.timing:
            start, end = (None if time is None else time + offset for time in block.timing)
            start = last.start if start is None else start
            named = _NAMED.fullmatch(block.identifier)
            passages.append(Passage(start, max(start, end or 0), block.lines, named[1] if named else ""))
        elif _NO_SPEECH.match(block.lines[0]):
            if block.lines[0].startswith("WEBVTT"):  # files that were joined each count from zero
                offset = last.end
        elif passages and not last.lines:
            last.lines.extend(block.lines)
        else:
            heads_a_cue = len(block.lines) > 1 or (following.timing and not following.identifier)
            is_numbered = heads_a_cue and _NUMBER.fullmatch(block.lines[0])
            passages.append(Passage(last.start, last.end, block.lines[1:] if is_numbered else block.lines))
    return passages
