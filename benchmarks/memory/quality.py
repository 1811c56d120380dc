"""Recall@5 of each stage of memory, with the embedding model of the settings.

Usage: python -m benchmarks.memory.quality [--held-out] [--misses]
"""

import argparse
import asyncio
import random
import tomllib
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import mean

from adapters.embeddings.local import LocalEmbedder
from benchmarks.memory.bench import CHAT, memory_on
from bots.settings import Settings
from core.memory.names import names_in
from core.memory.ranking import EVERY_STAGE, Stage
from core.memory.recalling import index_of, recall
from core.memory.records import Fact, Kind
from core.times import utc_now

BOTH = Stage.WORDS | Stage.VECTORS
STAGES = {
    "words": Stage.WORDS,
    "vectors": Stage.VECTORS,
    "words + vectors": BOTH,
    "+ names": BOTH | Stage.NAMES,
    "+ names, neighbours": EVERY_STAGE & ~Stage.DESCRIPTIONS,
    "+ names, descriptions": EVERY_STAGE & ~Stage.NEIGHBOURS,
    "hybrid (all)": EVERY_STAGE,
    "all but vectors": EVERY_STAGE & ~Stage.VECTORS,
}


def texts_of(labelled):
    """The facts of both parts, and distractors that are like the answers but about others."""
    texts = [fact for part in ("tuning", "held_out") for _, *facts in labelled[part] for fact in facts]
    texts += labelled["distractors"]
    draw = random.Random(0)
    for pattern, (person, firm) in product(
        labelled["patterns"], zip(labelled["people"], labelled["firms"], strict=True)
    ):
        texts.append(pattern.format(person=person, firm=firm, n=draw.randint(2, 28)))
    texts = list(dict.fromkeys(texts))
    draw.shuffle(texts)
    return texts


async def measure(language, part, embedder, show_misses):
    labelled = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
    texts = texts_of(labelled)
    async with memory_on("sqlite://", embedder) as services:
        async with services.store.writing() as records:
            facts = [Fact(Kind.TOLD, text, utc_now(), names=tuple(names_in(text))) for text in texts]
            await records.memory.of(CHAT).add(facts)
        await (await index_of(services, CHAT)).vectors.filled()

        async def found(question, **options):
            return [one.text for one in await recall(services, CHAT, question, patience=60, **options)]

        print(f"{language}, {part}: {len(texts)} facts, {len(labelled[part])} questions")
        shown = {name: {"stages": stages, "only_related": False} for name, stages in STAGES.items()}
        for name, options in (
            shown | {"as /recall shows them": {}, "as a turn gets them": {"unasked": True}}
        ).items():
            shares = defaultdict(list)
            for question, *needed in labelled[part]:
                top = await found(question, **options)
                shares[len(needed)].append(mean(fact in top for fact in needed))
                if show_misses and not options and shares[len(needed)][-1] < 1:
                    print(f"    {question} {[fact for fact in needed if fact not in top]}: {top}")
            every = mean([*shares[1], *shares[2]])
            print(
                f"  {name:24} all {every:.2f}   one hop {mean(shares[1]):.2f}"
                f"   two hops {mean(shares[2]):.2f}"
                f" (both facts: {shares[2].count(1)} of {len(shares[2])})"
            )
        talk = labelled["unrelated"][part == "held_out" :: 2]
        disturbed = {question: top for question in talk if (top := await found(question, unasked=True))}
        print(
            f"  unrelated talk that got facts: {len(disturbed)} of {len(talk)}",
            disturbed if show_misses else "",
        )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--misses", action="store_true")
    arguments, settings = parser.parse_args(), Settings()
    embedder = LocalEmbedder(settings.embeddings, settings.home / "embeddings", print, threads=2)
    for language in ("en", "ru"):
        await measure(language, "held_out" if arguments.held_out else "tuning", embedder, arguments.misses)


if __name__ == "__main__":
    asyncio.run(main())
