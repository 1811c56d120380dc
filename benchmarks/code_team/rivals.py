"""The single agent and CrewAI, scored by the team's rule: only green work can be merged."""

import asyncio
import json
import os
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from benchmarks.code_team.workbench import Workbench
from bots.evaluation.code.scratch import scratch
from bots.wiring.code import workshop_for
from core.review_loop import MOST_ROUNDS

QUIET = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_TRACKING": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "OTEL_SDK_DISABLED": "true",
}


@asynccontextmanager
async def single_agent(meter, tag):
    async def work(bench):
        while bench.rounds < MOST_ROUNDS and not await bench.is_approved():
            for _ in range(2):
                brief = await bench.code_brief(alone=True)
                messages = [{"role": role, "content": brief[role]} for role in ("system", "user")]
                answer, _ = await meter.ask(tag, messages, brief["limit"], brief["temperature"])
                if await bench.take_code(answer):
                    break
            await bench.test()

    yield work


@asynccontextmanager
async def crewai(python, meter, tag):
    async def work(bench):
        async for line in process.stdout:
            method, *arguments = json.loads(line)
            process.stdin.write(json.dumps(await getattr(bench, method)(*arguments)).encode() + b"\n")
        await check()

    async def check():
        if await process.wait():
            log.seek(0)
            raise RuntimeError(f"CrewAI failed:\n{log.read().decode(errors='replace')[-3000:]}")

    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *(python, "-P", Path(__file__).with_name("crew_flow.py"), meter.url, tag, str(MOST_ROUNDS)),
            env={"HOME": home, "PATH": os.defpath, "LC_ALL": "C.UTF-8", **QUIET},
            cwd=home,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            limit=2**22,
        )
        try:
            if not await process.stdout.readline():
                await check()
            yield work
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def attempt(rival, task, settings, meter):
    with scratch(settings, task) as own:
        repository = workshop_for(own).repositories[task.name]
        await repository.ready()
        bench = Workbench(task, repository, await repository.tip(), settings.context_tokens, meter)
        async with rival() as work:
            started = time.monotonic()
            is_approved = False
            with suppress(TimeoutError):
                await asyncio.wait_for(work(bench), settings.code_seconds)
                is_approved = await bench.is_approved()
            seconds = time.monotonic() - started
        return {
            "verdict": "approved" if is_approved else "escalated",
            "merged": bool(bench.green),
            "passed": await task.passed(repository, bench.green or bench.commit),
            "rounds": bench.rounds,
            "seconds": seconds,
        }
