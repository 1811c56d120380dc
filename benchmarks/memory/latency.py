"""The time of a recall in one chat with many facts, without the embedding call.

Usage: python -m benchmarks.memory.latency [--facts 100000] [--postgres]
"""

import argparse
import asyncio
import random
import time
from contextlib import ExitStack
from itertools import accumulate
from statistics import median, quantiles

import numpy as np
import psutil

from benchmarks.memory.bench import CHAT, memory_on
from core.memory.names import name_of
from core.memory.recalling import index_of, recall
from core.memory.records import Fact, Kind, scope_of, vector_scope
from core.times import utc_now
from tests.postgres import postgres_server

WIDTH = 384  # as the default model's
QUESTIONS = 300
SYLLABLES = {"en": "ba ke ri mo lu sa te no vi da go pe", "ru": "ба ке ри мо лу са те но ви да го пе"}


class Noise:
    """An embedder that takes no time. A search costs the same whatever the numbers."""

    at_hand = True

    async def open(self):
        return "noise"

    async def embed(self, texts, *, questions):
        return np.random.default_rng().standard_normal((len(texts), WIDTH), np.float32)


class Speech:
    """Made-up words and surnames. A few of each are very common, as real ones are."""

    def __init__(self, language, draw):
        def words(count, length, ending):
            syllables = SYLLABLES[language].split()
            return list(
                dict.fromkeys("".join(draw.choices(syllables, k=length)) + ending for _ in range(count))
            )

        self._draw, self._words = draw, words(15_000, 4, "н" if language == "ru" else "n")
        self._names = [name_of(one.title()) for one in words(5000, 4, "нов" if language == "ru" else "nov")]
        self._odds = list(accumulate(1 / rank for rank in range(3, len(self._words) + 3)))

    def fact(self, length=8, people=2):
        names = tuple(dict.fromkeys(self._some(self._names, people)))
        text = " ".join([names[0].shown, *self._some(self._words, length), *(one.shown for one in names[1:])])
        return Fact(Kind.TOLD, text, utc_now(), names=names)

    def _some(self, of, count):
        return self._draw.choices(of, cum_weights=self._odds[: len(of)], k=count)


async def measure(url, count):
    draw = random.Random(0)
    speeches = [Speech(language, draw) for language in SYLLABLES]
    async with memory_on(url, Noise()) as services:
        for start in range(0, count, 2000):
            async with services.store.writing() as records:
                new = [draw.choice(speeches).fact() for _ in range(min(2000, count - start))]
                added = await records.memory.of(CHAT).add(new)
                made = await Noise().embed(added, questions=False) / np.float32(WIDTH**0.5)
                vectors = {str(fact.id): one.tobytes() for fact, one in zip(added, made, strict=True)}
                await records.vectors.add(vector_scope(scope_of(CHAT)), "noise", vectors)
        before, started = psutil.Process().memory_info().rss, time.perf_counter()
        index = await index_of(services, CHAT)
        by_words = time.perf_counter() - started
        await index.vectors.filled()
        print(
            f"{count:,} facts, {len(index.entities.known):,} entities"
            f": words and graph read in {by_words:.1f} s,"
            f" vectors by {time.perf_counter() - started:.1f} s,"
            f" {(psutil.Process().memory_info().rss - before) / 2**20:.0f} MB"
        )
        for case in ("unchanged", "just after adding", "just after forgetting"):
            timings = []
            for _ in range(QUESTIONS):
                speech = draw.choice(speeches)
                async with services.store.writing() as records:
                    if case == "just after adding":
                        await records.memory.of(CHAT).add([speech.fact()])
                    elif case == "just after forgetting":
                        await records.memory.of(CHAT).forget([draw.randint(1, count)])
                question, started = speech.fact(4, 1).text, time.perf_counter()
                assert await recall(services, CHAT, question, only_related=False)
                timings.append((time.perf_counter() - started) * 1000)
            print(f"  {case:22} median {median(timings):.1f} ms, p95 {quantiles(timings, n=20)[-1]:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=100_000)
    parser.add_argument("--postgres", action="store_true", help="On a server that it starts, with pgvector.")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        url = stack.enter_context(postgres_server())("memory") if arguments.postgres else "sqlite://"
        asyncio.run(measure(url, arguments.facts))


if __name__ == "__main__":
    main()
