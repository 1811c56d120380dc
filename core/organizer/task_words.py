"""Reads a task: its flags, its deadline and what it waits for. The rest is its text."""

import re
from dataclasses import dataclass, field

from core.organizer.when.finding import run_at, whole_time
from core.organizer.when.leftovers import COUNTS_FROM
from core.organizer.when.phrase import When
from core.organizer.when.words import masked
from core.richtext import excerpt
from core.texts import Refusal

_NOT = r"(?P<not>not |non-?|un|не ?|no-)?"
_QUALITY = (
    r"(?:very |очень )?(?:(?P<important>important|(?:high|top)[ -]priority|важн(?:о|ая|ое|ый))"
    r"|urgent(?:ly)?|asap|срочн(?:о|ая|ое|ый))"
)
_FLAG = re.compile(rf"(?<!\S)(?:--|—|[!#]){_NOT}{_QUALITY}\b")
_OPENING = re.compile(
    rf"^[\s,;:(]*(?:(?:and|but|и|но) )?(?:it is |it's |is |это )?{_NOT}{_QUALITY}\b[\s,;:!)—–-]*"
)
_CLOSING = re.compile(rf"[\s,;.(—–-]+(?:(?:and|but|и|но) )?(?:it is |it's |это )?{_NOT}{_QUALITY}[\s.,!)]*$")
_PREDICATE = re.compile(r"\b(?:as|is|are|be|most|more|so|how|как|что|самое)$")
_LABELS = r"[tт]\d{1,9}(?:(?:,? (?:and |и )?|,)[tт]\d{1,9})*"
_NEEDS = re.compile(
    rf"\b(?:after|depends on|needs|blocked by|после|зависит от) (?:tasks? |задач[и]? )?({_LABELS})\b"
)
_DUE = re.compile(
    r"\b(?:(due|deadline|срок|дедлайн)\b:? ?(?:is |by |on |до |к )?|(?:by|before|until|до|ко?|не позднее) )"
)
_OF_TEXT = re.compile(r"\b(?:for|of|from|dated|since|the|last|на|от|с|за|по|для)\W+$")
_HOUR = re.compile(r"\d\d?(?::\d\d| ?[ap]m| (?:утра|вечера))")  # not "raise it by 5"
_NEVER = re.compile(r"(?:no (?:deadline|due date)|due none|без срока)\b")


@dataclass
class TaskWords:
    text: str
    flags: dict[str, bool] = field(default_factory=dict)
    needs: tuple[int, ...] = ()
    due: When | None = None
    has_no_due: bool = False  # said in so many words

    @property
    def has_marks(self) -> bool:
        return bool(self.flags or self.needs or self.due or self.has_no_due)


def read_task(words: str) -> TaskWords:
    task = TaskWords(re.sub(r"^[-—–] ", "", " ".join(words.split())))
    while flag := _FLAG.search(masked(task.text)):
        _take_flag(task, flag)
    while needs := _NEEDS.search(masked(task.text)):
        task.needs += numbers_in(needs[1])
        _cut(task, *needs.span())
    if never := _NEVER.search(masked(task.text)):
        task.has_no_due = True
        _cut(task, *never.span())
    _take_qualities(task)
    _take_deadline(task)
    _take_qualities(task)
    task.text = re.sub(r'^["«“]([^"«»“”]*)["»”]$', r"\1", task.text)
    return task


def numbers_in(labels: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(map(int, re.findall(r"[0-9]{1,9}", labels))))


def _cut(task: TaskWords, start: int, end: int) -> None:
    before, after = task.text[:start].rstrip(" ,;(—–-"), task.text[end:].lstrip(" )")
    task.text = (before + ("" if after[:1] in ",;." else " ") + after).strip(" ,;:—–")


def _take_flag(task: TaskWords, flag: re.Match[str]) -> None:
    task.flags["important" if flag["important"] else "urgent"] = not flag["not"]
    _cut(task, *flag.span())


def _take_qualities(task: TaskWords) -> None:
    while flag := _OPENING.search(text := masked(task.text)) or _CLOSING.search(text):
        if _PREDICATE.search(text[: flag.start()]):
            break
        _take_flag(task, flag)


def _take_deadline(task: TaskWords) -> None:
    """After "by", "due", "до" or "к"; or else at either end of the words."""
    text = masked(task.text)
    for marker in reversed(list(_DUE.finditer(text))):
        rest = text[marker.end() :]
        run = run_at(rest, 0)
        if when := whole_time(rest) if run or _HOUR.match(rest) else None:
            task.due, end = when, len(text)
        elif run and (not run.is_doubtful or not marker.start() or not run.when.or_clock):
            task.due, end = run.when, marker.end() + run.end
        elif marker[1] and (
            marker[0].rstrip().endswith(":") or text[: marker.start()].rstrip().endswith(",")
        ):
            raise Refusal("when-unclear", words=excerpt(task.text[marker.end() :], 30))
        else:
            continue
        counted = COUNTS_FROM.search(text, 0, marker.end())
        if counted and counted.end() > marker.start():  # "3 days before 20 March" is not due on the 20th
            raise Refusal("when-unclear", words=excerpt(task.text[counted.start() :], 40))
        _cut(task, marker.start(), end)
        return
    for word in re.finditer(r"(?<!\S)\w", text):
        run = run_at(text, word.start())
        if not run or run.is_doubtful or run.when.every:
            continue
        if text[: run.start] in ("на ", "for "):  # "a task for tomorrow"
            task.due = run.when
            _cut(task, 0, run.end)
            return
        if _OF_TEXT.search(text[: run.start]):
            return
        if not run.start or run.end == len(text.rstrip(".!")):
            task.due = run.when
            _cut(task, run.start, run.end)
            return
