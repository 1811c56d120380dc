"""Which request one of the bot's messages answers, by its words alone."""

import re
from enum import Enum, auto

from benchmarks.faults.plan import newest_mark

WORD = re.compile(r"\ba(\d+)w(\d+)\b")


class Said(Enum):
    IMPORTED = auto()
    NOT_FETCHED = auto()  # the file's download failed, and its sender is told
    ANSWER = auto()  # or one part of it
    PROPOSAL = auto()
    SAVED = auto()
    ALREADY_SAVED = auto()
    KEPT = auto()  # for the model's return
    SET_ASIDE = auto()
    UNRECORDED = auto()  # Slack would wait no longer for a press to be recorded, and its sender is warned
    OTHER = auto()  # a preview, or something that nobody asked for


def label_in(text):
    return re.search(r"\bP\d+\b", text)[0]


def read(text, labels):
    """What it says, and about which request. `labels` learns the proposals as they are read."""
    if text.rstrip().endswith("…"):
        return Said.OTHER, 0
    if word := WORD.match(text):
        return Said.ANSWER, int(word[1])
    if re.match(r"Proposal P\d+", text):
        labels[label_in(text)] = newest_mark(text)
        return Said.PROPOSAL, newest_mark(text)
    if re.search(r"Saved P\d+", text):
        return Said.SAVED, labels.get(label_in(text), 0)
    if re.match(r"P\d+ is already saved", text):
        return Said.ALREADY_SAVED, labels.get(label_in(text), 0)
    if "is imported" in text:
        return Said.IMPORTED, 0
    if attempt := re.match(r"I could not get terms-(\d+)", text):
        return Said.NOT_FETCHED, int(attempt[1])
    if re.match(r"I (cannot|could not) record", text):
        return Said.UNRECORDED, 0
    if "request is kept" in text:
        return (Said.SET_ASIDE, mark) if (mark := newest_mark(text)) else (Said.KEPT, 0)
    return Said.OTHER, 0
