"""One task through the real product: `/code`, Merge if it is offered, then the hidden tests."""

import time
from dataclasses import dataclass

from adapters.terminal.screen import Screen
from bots.evaluation.code.chat import Chat
from bots.evaluation.code.scratch import scratch
from bots.evaluation.code.tasks import Task
from bots.settings import Settings
from bots.wiring import assembled
from core.code.records import Verdict
from core.commands.catalog import built_in
from core.replies import Reply
from core.texts import Refusal


@dataclass(frozen=True)
class Score:
    task: str
    verdict: str  # the team's, before any button: approved, escalated, or stopped by a failure
    merged: bool
    hidden: int
    passed: int  # on the configured branch, so none unless it is merged
    attempt_passed: int | None  # on a change that was shown and not merged
    rounds: int
    calls: int
    prompt_tokens: int
    answer_tokens: int
    seconds: float  # from the request to the verdict
    report: str  # what the chat was shown

    @property
    def solved(self) -> bool:
        return self.passed == self.hidden


async def trial(task: Task, settings: Settings, screen: Screen) -> Score:
    """Takes settings from `with_models_ready`."""
    with scratch(settings, task) as own:
        chat = Chat(screen, own.home)
        async with assembled(own, built_in(), [chat], screen, patient=True) as chancery:
            chat.desk, services = chancery.desk, chancery.services
            repository = services.workshop.repositories[task.name]
            await repository.ready()
            start, started = await repository.tip(), time.monotonic()
            # The team keeps to its budget by itself, but would wait for ever for a model that is down.
            patience = own.code_seconds + 2 * own.sandbox_seconds
            replies = await chat.say(f"/code {task.name}: {task.request}", patience)
            seconds = time.monotonic() - started
            async with services.store.reading() as records:
                runs = await records.code.find()
            if not runs:
                raise Refusal("eval-not-started", said=_text(replies))
            run = runs[0]
            for button in replies[-1].buttons:
                if button.command.startswith("/code merge"):
                    replies += await chat.say(button.command)
            tip = await repository.tip()
            is_left = tip == start and run.commit not in ("", start)
            return Score(
                task=task.name,
                verdict="stopped" if run.verdict is Verdict.WORKING else run.verdict.value,
                merged=tip != start,
                hidden=len(task.tests),
                passed=await task.passed(repository, tip) if tip != start else 0,
                attempt_passed=await task.passed(repository, run.commit) if is_left else None,
                rounds=run.rounds,
                calls=sum(one.calls for one in run.usage.values()),
                prompt_tokens=sum(one.prompt_tokens for one in run.usage.values()),
                answer_tokens=sum(one.answer_tokens for one in run.usage.values()),
                seconds=round(seconds, 1),
                report=_text(replies[1:]),
            )


def _text(replies: list[Reply]) -> str:
    return "\n\n".join(reply.text.plain for reply in replies)
