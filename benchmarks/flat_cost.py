"""The time of a drafting turn against the document's size, on a real Ollama, beside a whole-document prompt.

Usage: python -m benchmarks.flat_cost OLLAMA_URL MODEL [PLOT.svg]
"""

import asyncio
import json
import random
import sys
import time
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from benchmarks.conversation import world
from tests.harness import prompt_of, running, shared_prefix

SIZES = (4, 8, 16, 24, 32, 48, 170, 1700)  # articles
ANSWER_TOKENS = 48  # for both, so that only the reading differs
PARTIES = ("The Operator", "The Tenant", "The Authority", "Each Member", "The Board", "The Supplier")
ACTS = ("record", "inspect", "publish", "insure", "repair", "approve", "store", "audit", "return", "label")
THINGS = (
    "permits",
    "vessels",
    "accounts",
    "premises",
    "complaints",
    "meters",
    "samples",
    "contracts",
    "keys",
)


def article(chance, number, articles):
    clauses = [
        f"{place}. {chance.choice(PARTIES)} must {chance.choice(ACTS)} the {chance.choice(THINGS)} within "
        f"{chance.randrange(5, 60)} days of a written request, and must {chance.choice(ACTS)} the "
        f"{chance.choice(THINGS)} at its own cost unless the parties have agreed otherwise."
        for place in (1, 2, 3)
    ]
    cites = f"4. Article {chance.randrange(articles) + 1} applies to any such request."
    title = f"Duty to {chance.choice(ACTS)} the {chance.choice(THINGS)}"
    return "\n\n".join([f"## Article {number}. {title}", *clauses, cites])


def act(articles):
    chance = random.Random(articles)
    return "\n\n".join(
        [f"# Act No. {articles}", *(article(chance, n + 1, articles) for n in range(articles))]
    )


@asynccontextmanager
async def relay(url, calls):
    """Passes everything on to Ollama, with answers cut to one length, and notes each chat call's timings."""

    async def forward(request):
        body = await request.read()
        if request.path == "/api/chat":
            call = json.loads(body)
            call["options"]["num_predict"] = ANSWER_TOKENS
            body = json.dumps(call).encode()
        async with session.request(request.method, url + request.path, data=body) as answer:
            content = await answer.read()
        if request.path == "/api/chat":
            calls.append(call | json.loads(content.splitlines()[-1]))
        return web.Response(status=answer.status, body=content, content_type=answer.content_type)

    app = web.Application(client_max_size=2**26)
    app.router.add_route("*", "/{path:.*}", forward)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}", session
    await runner.cleanup()


async def whole_document(session, url, model, text, number):
    """Seconds, or None if it overflows the window."""
    messages = [{"role": "user", "content": f"{text}\n\nRewrite Article {number} in plain words."}]
    body = {
        "model": model,
        "messages": messages,
        "stream": False,
        "truncate": False,
        "options": {"num_ctx": 8192},
    }
    started = time.monotonic()
    async with session.post(f"{url}/api/chat", json=body) as answer:
        return time.monotonic() - started if answer.status == 200 else None


async def turn(chat, command):
    """Seconds to the last reply, whatever so small a model has made of the request."""
    started, endings = time.monotonic(), ("Proposal", "unchanged", "request is kept", "The Expert on")
    await chat.ask(command, lambda message: any(ending in message.text for ending in endings), timeout=900)
    return time.monotonic() - started


async def main(ollama, model, plot=None):
    calls, rows = [], []
    async with relay(ollama, calls) as (url, session), world() as (telegram, _, _, env):
        async with running(env | {"OLLAMA_HOST": url, "CHANCERY_MODEL": f"ollama:{model}"}, "run"):
            await telegram.connected()
            chat = telegram.private(1)
            for articles in (2, *SIZES):  # the first only loads the model
                # Or the next act would be taken for a returned copy of this one, and compared with it.
                await chat.ask("/doc delete", lambda message: True)
                await chat.upload("act.md", act(articles).encode(), "/import")
                await chat.sees("is imported", timeout=300)
                calls.clear()
                seconds = await turn(chat, f"/draft {articles} rewrite it in plain words")
                rows.append(
                    [articles, len(act(articles)), seconds, calls[0]["prompt_eval_count"], len(calls)]
                )
            calls.clear()
            for command in ("/draft 5 rewrite it", "/review 5", "/draft 5 shorter"):
                await turn(chat, command)
        print(f"Lawyer, Expert, Lawyer: {shared_prefix(list(map(prompt_of, calls))):.0%} shared")
        for call in calls:
            print(f"  {call['prompt_eval_count']} tokens read in {call['prompt_eval_duration'] / 1e9:.1f} s")
        rows, fits = rows[1:], True
        for row in rows:
            row.append(fits := fits and await whole_document(session, url, model, act(row[0]), row[0]))
            baseline = f"{fits:.1f} s, {calls[-1]['prompt_eval_count']} tokens" if fits else "overflows"
            print("{} articles, {} characters: {:.1f} s, {} tokens, {} call(s)".format(*row), end="; ")
            print(f"whole document: {baseline}", flush=True)
    if plot:
        draw(rows, model, plot)


def draw(rows, model, path):
    from matplotlib import pyplot, rcParams

    rcParams["svg.fonttype"] = "none"
    _, axes = pyplot.subplots(figsize=(7, 3.6), layout="constrained")
    fitting = [row for row in rows if row[-1]]
    axes.plot(
        [row[0] for row in fitting], [row[-1] for row in fitting], "s-", label="Whole document in the prompt"
    )
    axes.plot([row[0] for row in rows], [row[2] for row in rows], "o-", label="Chancery")
    if overflowing := rows[len(fitting) :]:
        axes.axvline(overflowing[0][0], color="grey", linestyle=":", label="The whole document overflows 8k")
    axes.set(xscale="log", xlabel="Articles", ylabel="Seconds a turn", title=model, ylim=0)
    axes.set_xticks(SIZES, map(str, SIZES))
    axes.minorticks_off()
    axes.legend()
    pyplot.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
