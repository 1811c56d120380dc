"""Tasks as people see them."""

from collections.abc import Sequence
from datetime import datetime

from core.organizer import items
from core.organizer.moments import deadline
from core.organizer.records import Task
from core.organizer.task_order import Tasks, blockers, quadrant
from core.paging import EVERY_PAGE, Page, page_number
from core.replies import Button
from core.richtext import RichText, excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn

PAGE = 8  # tasks, each with its button
DONE = ("done", "готовые", "сделанные", "выполненные")


async def show_tasks(turn: Turn, words: str) -> None:
    first, _, rest = words.lower().partition(" ")
    if rest and first not in DONE:
        raise Refusal("task-usage")
    async with turn.services.store.reading() as records:
        found = await records.organizer.tasks(items.chat_of(turn), done=first in DONE)
    if first in DONE:
        _say_done(turn, found, rest)
    else:
        say_open(turn, {task.number: task for task in found}, first)


def say_open(turn: Turn, tasks: Tasks, wanted: str, *news: Phrase) -> None:
    now = turn.services.now()

    def place(task: Task) -> tuple[int, bool, bool, datetime]:
        return quadrant(task, now), bool(blockers(task, tasks)), task.due is None, task.due or now

    if not (listed := sorted((task for task in tasks.values() if not task.done), key=place)):
        turn.say(*news, Phrase("tasks-none"), *([] if news else [Phrase("task-usage")]))
        return
    shown, page, footer, turning = _page(turn, listed, "/tasks", wanted)
    groups = [
        items.listing(
            turn,
            Phrase("tasks-heading", quadrant=Phrase("task-quadrant", quadrant=number)),
            [_line(turn, task, tasks) for task in shown if quadrant(task, now) == number],
        )
        for number in (1, 2, 3, 4)
    ]
    buttons = [Button(f"✓ {task.label}", f"/task done {task.label} #{page}") for task in shown[:PAGE]]
    turn.say(*news, *groups, *footer, buttons=buttons + turning)


def card(turn: Turn, task: Task, tasks: Tasks) -> RichText:
    state = Phrase("task-quadrant", quadrant=quadrant(task, turn.services.now()))
    waiting = [one.label for one in tasks.values() if not one.done and task.number in one.needs]
    lines = [
        Phrase("task-title", label=task.label, text=task.text),
        Phrase("task-is-done") if task.done else state,
    ]
    lines += [Phrase("task-detail", detail=detail) for detail in _details(turn, task, tasks)]
    lines += [Phrase("task-holds", labels=", ".join(waiting))] if waiting and not task.done else []
    return turn.lines(lines)


def card_buttons(turn: Turn, task: Task) -> list[Button]:
    """Each names the state that it leads to, so a second press changes nothing."""
    if task.done:
        return [turn.button("button-task-reopen", f"/task reopen {task.label}")]
    flags = {"important": task.important, "urgent": task.urgent}
    words = [f"not-{name}" if is_set else name for name, is_set in flags.items()]
    return [
        turn.button("button-done", f"/task done {task.label}"),
        *(
            turn.button(f"button-task-{word}", f"/task edit {task.label} {word.replace('-', ' ')}")
            for word in words
        ),
        turn.button("button-task-delete", f"/task delete {task.label}"),
    ]


def _say_done(turn: Turn, tasks: list[Task], wanted: str) -> None:
    if not tasks:
        turn.say(Phrase("tasks-none-done"))
        return
    tasks = sorted(tasks, key=lambda task: (task.done, task.number), reverse=True)
    shown, _, footer, turning = _page(turn, tasks, "/tasks done", wanted)
    lines = [Phrase("tasks-line", label=task.label, text=excerpt(task.text, 150)) for task in shown]
    buttons = [Button(f"↩ {task.label}", f"/task reopen {task.label}") for task in shown[:PAGE]]
    turn.say(items.listing(turn, Phrase("tasks-done-title"), lines), *footer, buttons=buttons + turning)


def _page(
    turn: Turn, tasks: list[Task], command: str, wanted: str
) -> tuple[Sequence[Task], int, list[Phrase], list[Button]]:
    """By count, not by length as `say_page` does, since every task on a page has a button."""
    page = Page.of(wanted, len(tasks), PAGE)
    if page_number(wanted):
        turn.answer_in_place()
    if wanted in EVERY_PAGE or page.last == 1:
        return tasks, 1, [], []
    return page.cut(tasks), page.number, [page.footer(command)], page.buttons(command)


def _line(turn: Turn, task: Task, tasks: Tasks) -> Phrase:
    line = Phrase("tasks-line", label=task.label, text=excerpt(task.text, 150))
    for detail in _details(turn, task, tasks):
        line = Phrase("tasks-line-with", line=line, detail=detail)
    return line


def _details(turn: Turn, task: Task, tasks: Tasks) -> list[Phrase]:
    details = []
    if task.due:
        is_late = not task.done and task.due < turn.services.now()
        details.append(Phrase("task-overdue" if is_late else "task-due", at=deadline(task.due, task.zone)))
    if not task.done and (first := blockers(task, tasks)):
        details.append(Phrase("task-blocked", labels=", ".join(one.label for one in first)))
    return details
