"""Drafts a 12-section English policy from a brief on a real model, through `chancery chat`.

Usage: python -m benchmarks.policy OLLAMA_URL MODEL FOLDER
The policy is left in FOLDER/exports. Each reply is printed with the minutes since the start.
"""

import asyncio
import sys
import time
from pathlib import Path

from tests.harness import environment, running

LINES = (
    "/doc new a remote work policy for the employees of Acme Ltd, 12 sections. "
    "Staff may work from home up to 3 days a week if their line manager approves. "
    "Core hours are 10:00 to 16:00. Acme provides a laptop, and the VPN is compulsory. "
    "HR owns the policy.",
    "/doc skip",
    "approve",
    "draft everything",
    "accept all",
    "/check",
    "/export md",
)


async def main(ollama, model, folder):
    env = environment(Path(folder), None, OLLAMA_HOST=ollama, CHANCERY_MODEL=f"ollama:{model}")
    started = time.monotonic()
    async with running(env, "chat") as process:
        process.stdin.write("\n".join(LINES).encode())
        process.stdin.close()
        async for line in process.stdout:
            print(f"{(time.monotonic() - started) / 60:5.1f}  {line.decode().rstrip()}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
