"""Runs the tasks in turn, and prints each score as it comes."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import asdict

import typer

from bots.console import UNREADABLE
from bots.evaluation.code.chat import Notices
from bots.evaluation.code.scratch import with_models_ready
from bots.evaluation.code.tasks import tasks
from bots.evaluation.code.trial import Score, trial
from bots.settings import Settings
from bots.signals import ending_on_signals
from core.interruption import Interrupted, unless
from core.texts import Phrase, Refusal


def evaluate(names: Sequence[str], settings: Settings, *, as_json: bool) -> int:
    """The exit status: 1 if a task is unsolved, 2 if nothing could be measured."""
    screen = Notices(settings.language or "en")

    async def until_ended() -> bool:
        return await unless(ending_on_signals(), _evaluate(names, settings, screen, as_json))

    try:
        return int(not asyncio.run(until_ended()))
    except Refusal as refusal:
        screen.say(refusal.phrase)
        return UNREADABLE
    except Interrupted:  # the temporary folders are gone by now
        return 130


async def _evaluate(names: Sequence[str], settings: Settings, screen: Notices, as_json: bool) -> bool:
    chosen, language, scores = tasks(names), screen.language, []
    async with with_models_ready(settings, screen) as ready:
        for task in chosen:
            screen.say(Phrase("eval-working", task=task.name))
            scores.append(score := await trial(task, ready, screen))
            if not score.merged and score.attempt_passed is None:  # the figures alone would not say why
                screen.say(Phrase("eval-no-change", said=score.report))
            if not as_json:
                typer.echo("\n".join(line.plain(language) for line in _lines(score)))
    model = ", ".join(dict.fromkeys(ready.role_models.values())) or str(ready.model)
    totals: dict[str, str | int] = {
        "model": model,
        "solved": sum(score.solved for score in scores),
        "passed": sum(score.passed for score in scores),
        "hidden": sum(score.hidden for score in scores),
    }
    if as_json:
        typer.echo(json.dumps(totals | {"tasks": list(map(asdict, scores))}, ensure_ascii=False, indent=2))
    else:
        typer.echo(Phrase("eval-total", tasks=len(scores), **totals).plain(language))
    return all(score.solved for score in scores)


def _lines(score: Score) -> list[Phrase]:
    outcome = Phrase("eval-merged", passed=score.passed, hidden=score.hidden)
    if score.attempt_passed is not None:
        outcome = Phrase("eval-attempt", passed=score.attempt_passed, hidden=score.hidden)
    elif not score.merged:
        outcome = Phrase("eval-nothing")
    spent = {name: getattr(score, name) for name in ("rounds", "calls", "prompt_tokens", "answer_tokens")}
    return [
        Phrase("eval-verdict", task=score.task, verdict=score.verdict, outcome=outcome),
        Phrase("eval-spent", seconds=round(score.seconds), **spent),
    ]
