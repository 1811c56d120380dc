"""Which tasks come first: by Eisenhower's quadrants, and by what each waits for."""

from collections import deque
from collections.abc import Mapping
from datetime import datetime, timedelta

from core.organizer.records import Task

NEAR = timedelta(hours=48)

Tasks = Mapping[int, Task]


def quadrant(task: Task, now: datetime) -> int:
    """1 is important and urgent, 2 only important, 3 only urgent, 4 neither."""
    is_urgent = task.urgent or (task.due is not None and task.due - now <= NEAR)
    return (1 if task.important else 3) + (not is_urgent)


def blockers(task: Task, tasks: Tasks) -> list[Task]:
    return [tasks[number] for number in task.needs if number in tasks and not tasks[number].done]


def freed_by(task: Task, tasks: Tasks) -> list[Task]:
    """Those that wait for it and nothing else."""
    return [one for one in tasks.values() if not one.done and blockers(one, tasks) == [task]]


def cycle_through(task: Task, tasks: Tasks) -> list[int]:
    """The shortest chain of waiting that leads from the task back to it, if there is one."""
    paths, seen = deque([task.number, first] for first in task.needs), set[int]()
    while paths:
        path = paths.popleft()
        if path[-1] == task.number:
            return path
        if path[-1] in tasks and path[-1] not in seen:
            seen.add(path[-1])
            paths += ([*path, further] for further in tasks[path[-1]].needs)
    return []
