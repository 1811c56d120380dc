"""Tokens, calls, time and score of the code team, a single agent and CrewAI, on the same tasks and model.

    OLLAMA_HOST=… CHANCERY_MODEL=… python -m benchmarks.code_team --crewai ENV/bin/python [TASK…]

The window and the time for each task are the product's settings. See docs/code-figures.md.
"""

import argparse
import asyncio
import os
from functools import partial
from pathlib import Path

from adapters.models.names import ModelName
from benchmarks.code_team import rivals
from benchmarks.code_team.meter import metering
from bots.console import read_settings, refusing_plainly
from bots.evaluation.code.chat import Notices
from bots.evaluation.code.scratch import with_models_ready
from bots.evaluation.code.tasks import tasks
from bots.evaluation.code.trial import trial

SCREEN = Notices("en")
COLUMNS = (
    "Task",
    "Who",
    "Verdict",
    "Merged",
    "Hidden tests",
    "Rounds",
    "Calls",
    "Read",
    "Written",
    "Seconds",
)


async def team(task, settings, meter):
    score = await trial(task, settings.model_copy(update={"ollama_host": (meter.url,)}), SCREEN)
    return vars(score) | {"passed": score.passed if score.merged else score.attempt_passed or 0}


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


async def compare(options):
    chosen = tasks(options.tasks)
    async with with_models_ready(read_settings(), SCREEN) as settings:
        model = ModelName.parse(settings.model)
        if not model.in_ollama or settings.role_models:
            raise SystemExit("The comparison needs one model for every role, in Ollama.")
        async with metering(settings.ollama_host[0], settings.context_tokens, options.transcript) as meter:
            contenders = {
                "team": team,
                "single": partial(rivals.attempt, partial(rivals.single_agent, meter, model.tag)),
                "crewai": partial(rivals.attempt, partial(rivals.crewai, options.crewai, meter, model.tag)),
            }
            await meter.ask(
                model.tag, [{"role": "user", "content": "Hello."}], 1, 0
            )  # nobody pays for loading
            print(f"{model}, window {settings.context_tokens}, {settings.code_seconds} s a task\n")
            row(*COLUMNS)
            row(*["---"] * len(COLUMNS))
            for task in chosen:
                for who in options.only or contenders:
                    calls = meter.calls = []
                    done = await contenders[who](task, settings, meter)
                    merged, hidden = (
                        "yes" if done["merged"] else "no",
                        f"{done['passed']} of {len(task.tests)}",
                    )
                    spent = len(calls), sum(one.read for one in calls), sum(one.written for one in calls)
                    row(
                        task.name,
                        who,
                        done["verdict"],
                        merged,
                        hidden,
                        done["rounds"],
                        *spent,
                        round(done["seconds"]),
                    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", nargs="*", help="default: all three")
    parser.add_argument("--crewai", type=os.path.abspath, help="the Python of an environment with CrewAI")
    parser.add_argument("--only", action="append", choices=("team", "single", "crewai"))
    parser.add_argument("--transcript", type=Path, help="a file to add every prompt and answer to")
    options = parser.parse_args()
    if "crewai" in (options.only or ["crewai"]) and not (options.crewai and Path(options.crewai).is_file()):
        parser.error("give --crewai ENV/bin/python, or leave CrewAI out with --only team --only single")
    with refusing_plainly():
        asyncio.run(compare(options))


if __name__ == "__main__":
    main()
