"""What the commands do: start a run, show it, and pass a person's decision to it."""

import re
import secrets
from dataclasses import replace
from typing import Literal

from core.code import views
from core.code.crew import Order
from core.code.records import OPEN, RUN_LABEL, WAITING, CodeRun, Decision, Verdict
from core.code.rights import check_decision, is_here, may_see, may_use
from core.code.state import Picture
from core.code.stats import figures
from core.code.workshop import Repository
from core.commands.table import split_word
from core.events import Address, Person
from core.jobs.commands import add_job, stop_button
from core.jobs.records import Job
from core.replies import Button, fits_button
from core.services import Services
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

KIND = "code"
LONGEST_TASK = 3000  # characters, which leave room for code in an 8k window
MOST_OPEN = 10  # runs of one person; each holds worktrees
MOST_SELF_ATTEMPTS = 3
MOST_LISTED = 15


async def start(turn: Turn, words: str) -> None:
    usable = _usable(turn)
    if not words:
        turn.say(Phrase("code-usage-help", names=", ".join(usable)))
        return
    name, task = _addressed(turn, words)
    _check_words(task)
    ordinary = [one.name for one in usable.values() if not one.is_self]  # Chancery itself is never assumed
    name = name or (ordinary[0] if len(ordinary) == 1 else "")
    if name:
        await _repository(turn, name).ready()
    job = None
    async with turn.commit() as records:
        run = await _added(turn.services, records, turn.event.address, turn.event.sender, name, task)
        if name:
            job = await _set_going(turn, records, run, "code-started")
        else:
            await records.code.update(run)
            _offer_choice(turn, run)
    if job:
        turn.desk.jobs.start(job)


async def start_for(
    services: Services, address: Address, person: Person, repository: Repository, task: str
) -> tuple[CodeRun, Job]:
    """Outside a turn, in a repository that the person may use. It commits; the job is yet to be started."""
    _check_words(task)
    await repository.ready()
    async with services.store.writing() as records:
        run = await _added(services, records, address, person, repository.name, task)
        job = await records.jobs.add(Job(KIND, address, person, 0, 0), Order(run.id))
        await records.code.update(replace(run, job=job.id, verdict=Verdict.WORKING))
    return run, job


async def go_on(turn: Turn, words: str) -> None:
    label, name = _labelled(words)
    async with turn.commit() as records:
        run = await _idle(turn, records, label)
        check_decision(turn, run, merging=run.decision.action == "merge")
        if run.verdict in WAITING:
            raise Refusal("code-waits", label=run.label).offering(
                "button-code-show", f"/code show {run.label}"
            )
        if not run.repository and not name:
            _offer_choice(turn, run)
            return
        run.repository = _repository(turn, run.repository or name).name
        job = await _set_going(turn, records, run, "code-started")
    turn.desk.jobs.start(job)


async def decide(action: Literal["merge", "revise", "reject"], turn: Turn, words: str) -> None:
    label, rest = _labelled(words)
    async with turn.commit() as records:
        run = await _idle(turn, records, label)
        check_decision(turn, run, merging=action == "merge")
        if action != "reject" and run.verdict not in WAITING:
            raise Refusal("code-stopped", label=run.label).offering(
                "button-continue", f"/code continue {run.label}"
            )
        if action == "merge":
            _check_merge(turn, run, rest)
        elif action == "revise":
            await _check_revision(turn, records, run, rest)
        showing = run.showings if run.verdict in WAITING else 0
        notes = rest if action == "revise" else ""
        run.decision = Decision(action, showing, notes, run.tokens, run.seconds, run.cost)
        job = await _set_going(turn, records, run, f"code-will-{action}")
    turn.desk.jobs.start(job)


async def show(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        run = await _found(turn, records, _labelled(words)[0])
        busy = bool(await records.jobs.get(run.job))
    if busy or run.verdict not in OPEN:
        turn.say(views.line(run, busy=busy), views.summary(run, turn.language))
        return
    is_waiting = run.verdict in WAITING
    reply = (
        await views.picture(turn.services, run, turn.language)
        if is_waiting
        else views.stopped(run, turn.language)
    )
    turn.say(reply.text, buttons=reply.buttons, file=reply.file)


async def list_runs(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        runs = [run for run in await records.code.find() if may_see(turn, run)]
        runs = sorted(runs, key=lambda run: run.verdict in OPEN)[-MOST_LISTED:]
        lines = [views.line(run, busy=bool(await records.jobs.get(run.job))) for run in reversed(runs)]
    turn.say(turn.lines(lines or [Phrase("code-none")]))


async def stats(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        runs = [run for run in await records.code.find() if run.repository and may_see(turn, run)]
    turn.say(turn.lines(figures(runs) if runs else [Phrase("code-none")]))


async def has_waiting(turn: Turn) -> bool:
    async with turn.services.store.reading() as records:
        return any(is_here(turn, run) for run in await records.code.find(*WAITING))


async def _added(
    services: Services, records: Records, address: Address, person: Person, name: str, task: str
) -> CodeRun:
    if sum(one.person == person.key for one in await records.code.find(*OPEN)) >= MOST_OPEN:
        raise Refusal("code-too-many", most=MOST_OPEN)
    run = CodeRun(address.conversation.key, person.key, person.name, task, name, services.now())
    run = await records.code.add(run)
    # Another installation, or this one before a restore, may have used the number in that repository.
    run.branch = f"chancery/{run.label.lower()}-{secrets.token_hex(3)}"
    return run


def _usable(turn: Turn) -> dict[str, Repository]:
    repositories = turn.services.workshop.repositories
    if usable := {name: one for name, one in repositories.items() if may_use(turn, one)}:
        return usable
    raise Refusal("code-operators-only" if repositories else "code-no-repositories")


def _repository(turn: Turn, name: str) -> Repository:
    repositories = turn.services.workshop.repositories
    found = repositories.get(name) or {key.lower(): one for key, one in repositories.items()}.get(
        name.lower()
    )
    if not found:
        raise Refusal("code-no-such-repository", name=name, names=", ".join(_usable(turn)))
    if not may_use(turn, found):
        raise Refusal("code-operators-only")
    return found


def _addressed(turn: Turn, words: str) -> tuple[str, str]:
    """The repository that the words begin with, if any, and the task."""
    names = {name.lower(): name for name in turn.services.workshop.repositories}
    found = re.fullmatch(r"(?:(?:in|в)\s+)?([^\s:,]+)([:,]?)(?:\s+(.*))?", words, re.IGNORECASE | re.DOTALL)
    if not found or found[1].lower() not in names:
        return "", words
    # Without a colon the name may be the sentence's subject, so it stays in the task.
    return names[found[1].lower()], words if found[3] and not found[2] else found[3] or ""


def _check_words(words: str) -> None:
    if not re.search(r"\w", words):
        raise Refusal("code-no-task")
    if len(words) > LONGEST_TASK:
        raise Refusal("code-task-long", most=LONGEST_TASK)


def _offer_choice(turn: Turn, run: CodeRun) -> None:
    commands = {name: f"/code continue {run.label} {name}" for name in _usable(turn)}
    buttons = [Button(name, one) for name, one in commands.items() if fits_button(one)]
    turn.say(Phrase("code-which", label=run.label, names=", ".join(commands)), buttons=buttons[:8])


def _labelled(words: str) -> tuple[int | None, str]:
    first, rest = split_word(words)
    label = RUN_LABEL.fullmatch(first.rstrip(":,"))
    return (int(label[1]), rest) if label else (None, words)


async def _found(turn: Turn, records: Records, number: int | None) -> CodeRun:
    """Without a label, the chat's only open run."""
    if number is not None:
        if (run := await records.code.get(number)) and may_see(turn, run):
            return run
        raise Refusal("code-no-such-run", label=f"G{number}")
    runs = [run for run in await records.code.find(*OPEN) if is_here(turn, run)]
    if len(runs) > 1:
        raise Refusal("code-which-run", labels=", ".join(run.label for run in runs))
    if not runs:
        raise Refusal("code-none-open")
    return runs[0]


async def _idle(turn: Turn, records: Records, number: int | None) -> CodeRun:
    """A run is its job's until that ends, which is in one transaction with showing the result."""
    run = await _found(turn, records, number)
    if run.verdict not in OPEN:
        raise Refusal("code-closed", label=run.label, verdict=run.verdict.value)
    if job := await records.jobs.get(run.job):
        raise Refusal("code-busy", label=run.label, job=job.label)
    return run


def _check_merge(turn: Turn, run: CodeRun, commit: str) -> None:
    _repository(turn, run.repository)
    if not run.mergeable:
        raise Refusal("code-unmergeable", label=run.label)
    if not run.commit.startswith(commit.lower()) or not (commit or is_here(turn, run)):
        raise Refusal("code-not-shown", label=run.label).offering(
            "button-code-show", f"/code show {run.label}"
        )


async def _check_revision(turn: Turn, records: Records, run: CodeRun, notes: str) -> None:
    if _repository(turn, run.repository).is_self and run.showings >= MOST_SELF_ATTEMPTS:
        raise Refusal("code-attempts-spent", label=run.label, most=MOST_SELF_ATTEMPTS)
    shown = await records.code.paper(run, "picture", Picture)
    if notes:
        _check_words(notes)
    elif not (shown and shown.troubles):
        raise Refusal("code-revise-how", label=run.label)


async def _set_going(turn: Turn, records: Records, run: CodeRun, text: str) -> Job:
    job = await add_job(turn, records, KIND, Order(run.id))
    await records.code.update(replace(run, job=job.id, verdict=Verdict.WORKING))
    buttons = [] if text in ("code-will-merge", "code-will-reject") else [stop_button(turn, job)]
    turn.say(Phrase(text, label=run.label, name=run.repository), buttons=buttons)
    return job
