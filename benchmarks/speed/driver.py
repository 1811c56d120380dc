"""Runs a bot as a cold process on the loopback Telegram and an instant model, and measures it from outside.

`measure` does it all. For another shape of run, combine `stage`, `started`, `converse` and `usage`.
"""

import asyncio
import compileall
import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from benchmarks.speed import talk
from tests.forking import ROOT
from tests.harness import CHANCERY, environment
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer

FLOOR = (sys.executable, "-P", str(Path(__file__).with_name("floor.py")))
RUN = (CHANCERY, "run")
DEFAULTS = {"CHANCERY_RATE_LIMITS": None, "CHANCERY_EMBEDDINGS": None}  # None unsets a variable

END = "∎"  # closes each of the model's answers, so that no notice is taken for one
PATIENCE = 180  # seconds for one answer
PACE = 1.1  # seconds after which a paced chat may be written to again


@dataclass(frozen=True)
class Figures:
    start: float  # seconds from starting the process to its answer to a waiting message
    start_cpu: float
    latency: float  # median seconds from a message to its answer, one message at a time
    rate: float  # turns a second, with every chat writing again as soon as it is answered
    memory: int  # resident bytes after that load, child processes included
    cpu: float  # the bot's seconds for a turn under that load
    own_cpu: float  # the same for the stand-ins and this driver


class InstantModel(ModelServer):
    """Streams a word a line, as Ollama does, but in one write."""

    def __init__(self):
        super().__init__()
        self.calls, self.requests = deque(maxlen=100), deque(maxlen=100)
        self.default = self._say
        self._chance = random.Random(0)

    def _say(self, body):
        language = "ru" if re.search("[а-я]", body["messages"][-1]["content"]) else "en"
        text = f"{talk.answer(self._chance, language)} {END}"

        def line(content, **rest):
            message = {"role": "assistant", "content": content}
            return json.dumps({"model": body["model"], "message": message, **rest}, ensure_ascii=False)

        read = sum(self.tokens(message["content"]) + 4 for message in body["messages"])
        end = {"done_reason": "stop", "prompt_eval_count": read, "eval_count": self.tokens(text)}
        whole = body.get("stream") is False
        lines = [] if whole else [line(piece, done=False) for piece in re.findall(r"\s*\S+", text)]
        return ["\n".join([*lines, line(text * whole, done=True, **end)]).encode()]


class Talker:
    """One person in a private chat. Odd numbers write English, and even ones Russian."""

    def __init__(self, telegram, number):
        self._language = "en" if number % 2 else "ru"
        self._chat = telegram.private(number, self._language)
        self._chance = random.Random(number)
        self.answered_at = 0.0

    async def turn(self):
        """The seconds until the whole answer is there."""
        began = time.perf_counter()
        reply = await self._chat.ask(talk.question(self._chance, self._language), _is_final, PATIENCE)
        if END not in reply.text:
            raise RuntimeError(f"{self._chat.person} got no answer, but: {reply.text}")
        self.answered_at = time.perf_counter()
        return self.answered_at - began


def _is_final(message):
    return not message.id.startswith("draft")


@asynccontextmanager
async def stage(home=None, **settings):
    """The stand-ins, and the environment that points a bot at them. `home` is a prepared data folder."""
    with tempfile.TemporaryDirectory() as folder:
        async with TelegramServer() as telegram, InstantModel() as model:
            telegram.calls = deque(maxlen=100)
            telegram.update_ids = iter(range(int(time.time() * 1000), sys.maxsize))  # new to a used folder
            usual = {"CHANCERY_ALLOW": "*", "CHANCERY_HEALTH": "0", "CHANCERY_PASTE_SECONDS": None}
            env = environment(home or Path(folder, "home"), model, telegram) | usual | settings
            yield telegram, model, {name: value for name, value in env.items() if value is not None}


@asynccontextmanager
async def started(command, env):
    """The process, ended on the way out. What it printed is shown if the measurement fails."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        process = await asyncio.create_subprocess_exec(
            *command, env=env | {"PYTHONPATH": str(ROOT)}, cwd=folder, stdout=output, stderr=output
        )
        try:
            yield process
        except BaseException:
            output.seek(0)
            print(output.read().decode(errors="replace")[-4000:], file=sys.stderr)
            raise
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()


def usage(*processes):
    """CPU seconds and resident bytes of these processes and their children."""
    parents = [psutil.Process(process.pid) for process in processes]
    family = [one for parent in parents for one in (parent, *parent.children(recursive=True))]
    return sum(sum(one.cpu_times()[:4]) for one in family), sum(one.memory_info().rss for one in family)


async def converse(talkers, turns):
    """Everyone takes so many turns, side by side. Gives the turns a second."""

    async def go_on(talker):
        for _ in range(turns):
            await talker.turn()

    began = time.perf_counter()
    await asyncio.gather(*map(go_on, talkers))
    return len(talkers) * turns / (time.perf_counter() - began)


async def one_at_a_time(talkers, samples, rest=0.0):
    """The median seconds for an answer. A chat is left alone for `rest` seconds after each."""
    waits = []
    for sample in range(samples):
        talker = talkers[sample % len(talkers)]
        await asyncio.sleep(talker.answered_at + rest - time.perf_counter())
        waits.append(await talker.turn())
    return statistics.median(waits)


@cache
def compile_product():
    """As an installation has it, and the floor's libraries do."""
    for package in ("adapters", "bots", "core", "storage"):
        compileall.compile_dir(ROOT / package, quiet=1)


async def measure(command=RUN, *, chats=50, turns=20, samples=100, home=None, **settings):
    """The chats are those of Telegram's users 1 to `chats`. Nothing is warmed but by the first message."""
    compile_product()
    async with stage(home, **settings) as (telegram, _, env):
        talkers = [Talker(telegram, number) for number in range(1, chats + 1)]
        first = asyncio.create_task(talkers[0].turn())
        async with started(command, env) as process:
            ended = asyncio.create_task(process.wait())
            await asyncio.wait([first, ended], return_when=asyncio.FIRST_COMPLETED)
            if ended.done():
                raise RuntimeError(f"{' '.join(command)} ended with status {process.returncode}")
            start = first.result()
            (start_cpu, _), own = usage(process), time.process_time()
            rate = await converse(talkers, turns)
            own, (cpu, memory) = time.process_time() - own, usage(process)
            rest = 0.0 if env.get("CHANCERY_RATE_LIMITS") == "off" else PACE
            latency = await one_at_a_time(talkers, samples, rest)
    count = chats * turns
    return Figures(start, start_cpu, latency, rate, memory, (cpu - start_cpu) / count, own / count)
