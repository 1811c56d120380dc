"""Adding and changing a chat's tasks."""

import re
from dataclasses import replace
from zoneinfo import ZoneInfo

from core.organizer import items
from core.organizer.clock import sent_at, zone_of
from core.organizer.moments import brief, deadline, is_whole_day, telling_offset
from core.organizer.records import Option, Task
from core.organizer.task_order import blockers, cycle_through, freed_by
from core.organizer.task_views import card, card_buttons, say_open, show_tasks
from core.organizer.task_words import TaskWords, numbers_in, read_task
from core.organizer.when.finding import whole_time
from core.organizer.when.moving import is_delay
from core.organizer.when.resolving import resolve
from core.replies import Button
from core.richtext import excerpt
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

MOST_OPEN = 1000
_NONE = ("none", "never", "nothing", "нет", "-")
_BY = re.compile(r"(?:by|for|на) ", re.IGNORECASE)
_LABELS = re.compile(r"(?:[TТ]?[0-9]{1,9}\b(?:[\s,]+(?:and |и )?|$))+", re.IGNORECASE)


async def task(turn: Turn, words: str) -> None:
    number, rest = items.split_label(Task, words)
    if items.asks_for_list(words):
        await show_tasks(turn, "")
    elif number is not None and not rest:
        await _show(turn, words)
    else:
        items.refuse_unknown_verb(Task, words, "task")
        await add(turn, words)


async def add(turn: Turn, words: str) -> None:
    said = read_task(items.fitting(words))
    said.text = said.text or excerpt(turn.event.quote, items.LONGEST_TEXT // 2)
    if not said.text:
        raise Refusal("task-usage")
    async with turn.commit() as records:
        tasks, earlier = await _all(turn, records), await items.being_edited(turn, records, Task)
        if not earlier and sum(not one.done for one in tasks.values()) >= MOST_OPEN:
            raise Refusal("item-too-many", limit=MOST_OPEN, list=Task.listed)
        made = earlier or Task(
            **items.origin(turn),
            number=await items.next_number(turn, records, Task),
            text=said.text,
            at=sent_at(turn),
            message=turn.event.message_id,
        )
        await _apply(turn, records, made, said, tasks)


async def edit(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        found, rest = await items.named(turn, records, Task, words)
        said = read_task(items.fitting(rest))
        if not said.text and not said.has_marks:
            raise Refusal("task-usage")
        if said.text:
            items.require_author(turn, found)
        await _apply(turn, records, found, said, await _all(turn, records))


async def set_due(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        found, rest = await items.named(turn, records, Task, words)
        said = TaskWords("", due=whole_time(items.fitting(rest)), has_no_due=rest.lower() in _NONE)
        if not said.has_marks:
            raise Refusal("when-unclear", words=excerpt(rest)) if rest else Refusal("task-usage")
        if found.due and said.due and _BY.match(rest) and is_delay(said.due, rest):
            has_no_hour = is_whole_day(found.due, found.zone)
            later = resolve([said.due], found.due, found.zone, russian=False, deadline=has_no_hour)
            found, said = replace(found, due=later[0].due), TaskWords("")
        await _apply(turn, records, found, said, await _all(turn, records))


async def set_needs(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        found, rest = await items.named(turn, records, Task, words)
        if rest.lower() in _NONE:
            found = replace(found, needs=())
        elif not _LABELS.fullmatch(rest):
            raise Refusal("task-usage")
        await _apply(turn, records, found, TaskWords("", needs=numbers_in(rest)), await _all(turn, records))


async def finish(turn: Turn, words: str) -> None:
    """A list's button adds its page, which is then shown anew."""
    labels, _, page = words.partition(" #")
    async with turn.commit() as records:
        tasks, news = await _all(turn, records), list[Phrase]()
        for label in numbers_in(labels) if _LABELS.fullmatch(labels) else [labels]:
            found, _ = await items.named(turn, records, Task, str(label))
            news += _finishing(found, tasks)
            tasks[found.number] = replace(found, done=found.done or turn.services.now())
            await records.organizer.put(tasks[found.number])
        if page:
            turn.answer_in_place()
            say_open(turn, tasks, page, *news)
        else:
            turn.say(turn.lines(news), buttons=card_buttons(turn, tasks[found.number]))


async def reopen(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        found, _ = await items.named(turn, records, Task, words)
        await _apply(turn, records, replace(found, done=None), TaskWords(""), await _all(turn, records))


async def delete(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        found, rest = await items.named(turn, records, Task, words)
        if rest:
            raise Refusal("task-usage")
        items.require_author(turn, found)
        freed = _freed(found, await _all(turn, records))
        await records.organizer.remove(found)
        turn.say(turn.lines([Phrase("task-deleted", label=found.label, text=found.text), *freed]))


async def _show(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        found, _ = await items.named(turn, records, Task, words)
        turn.say(card(turn, found, await _all(turn, records)), buttons=card_buttons(turn, found))


async def _all(turn: Turn, records: Records) -> dict[int, Task]:
    return {one.number: one for one in await records.organizer.tasks(items.chat_of(turn), done=None)}


def _finishing(found: Task, tasks: dict[int, Task]) -> list[Phrase]:
    if found.done:
        return [Phrase("task-done-already", label=found.label)]
    waited = ", ".join(one.label for one in blockers(found, tasks))
    news = [Phrase("task-done", label=found.label, text=excerpt(found.text, 150))]
    return news + ([Phrase("task-done-early", labels=waited)] if waited else []) + _freed(found, tasks)


def _freed(found: Task, tasks: dict[int, Task]) -> list[Phrase]:
    return [
        Phrase("task-freed", label=one.label, text=excerpt(one.text, 150)) for one in freed_by(found, tasks)
    ]


async def _apply(turn: Turn, records: Records, found: Task, said: TaskWords, tasks: dict[int, Task]) -> None:
    """What is not said stays as it is. A doubtful deadline is asked about, and the rest is saved."""
    if unknown := [number for number in said.needs if number not in tasks]:
        raise Refusal("item-unknown", label=f"{Task.letter}{unknown[0]}", list=Task.listed)
    found = replace(
        found,
        text=said.text or found.text,
        important=said.flags.get("important", found.important),
        urgent=said.flags.get("urgent", found.urgent),
        needs=tuple(dict.fromkeys(found.needs + said.needs)),
        due=None if said.has_no_due else found.due,
    )
    if cycle := cycle_through(found, tasks):
        raise Refusal("task-cycle", cycle=" → ".join(f"{Task.letter}{number}" for number in cycle))
    options = await _deadlines(turn, records, said)
    if len(options) == 1:
        found = replace(found, due=options[0].due, zone=options[0].zone)
    await records.organizer.put(found)
    shown = card(turn, found, tasks | {found.number: found})
    if len(options) < 2:
        turn.say(shown, buttons=card_buttons(turn, found))
        return
    lines = [Phrase("list-item", text=deadline(one.due, one.zone)) for one in options]
    buttons = [
        Button(brief(one.due, one.zone).plain(turn.language), _due_command(found, one)) for one in options
    ]
    turn.say(shown, items.listing(turn, Phrase("task-which-due"), lines), buttons=buttons)


async def _deadlines(turn: Turn, records: Records, said: TaskWords) -> list[Option]:
    if not said.due:
        return []
    if said.due.every:
        raise Refusal("task-repeats")
    zone, russian = await zone_of(turn, records), not turn.event.text.isascii()
    return resolve([said.due], sent_at(turn), zone, russian=russian, deadline=True)


def _due_command(found: Task, option: Option) -> str:
    local = option.due.astimezone(ZoneInfo(option.zone))
    command = f"/task due {found.label} {local:%Y-%m-%d}"
    if is_whole_day(option.due, option.zone):
        return command
    return f"{command}T{local:%H:%M} {telling_offset(local)}".strip()
