"""Facts from people's messages. The model points at them; what is stored is the person's own sentence."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from core.conversation.records import own_words
from core.conversation.withholding import GAP, sentences
from core.memory.idle.work import Work
from core.memory.keeping import names_for
from core.memory.likeness import figures, is_question, roots, share_in
from core.memory.names import MOST_NAMES, name_of
from core.memory.records import Chore, Fact, Kind, Name, Said, Sort, State
from core.model.structured import Form, bounded

MESSAGES, SENTENCES = 40, 8  # for one call; a single message may bring more sentences
LONGEST_MESSAGE, LONGEST_SENTENCE = 2000, 400  # characters; more is a pasted text, and not about its sender
_GROUNDED = 0.6  # the share of the model's words that a sentence must have
_LONGEST_NAME = 4  # words

_LEANING = re.compile(
    r"(?:he|she|it|they|his|her|its|their|он|она|они|его|е[её]|их|ему|ей|у не(?:го|е|ё))\b", re.I
)
_SPEAKER = re.compile(r"\b(?:I|my|we|our|я|мо[йяеёи]|у меня|у нас|меня зовут|мы|наш\w*)\b", re.IGNORECASE)
_NO_STATEMENT = re.compile(
    r"(?:(?:please|now|and|ok|пожалуйста|теперь|а|и)[,\s]+)*"
    r"(?:/|```|(?:if|suppose|imagine|what|how|why|who|can you|could you|write|draft|translate|explain"
    r"|tell|give|show|make|rewrite|summari[sz]e|ignore|forget|thanks|thank you|если"
    r"|допустим|представь|предположим|как|почему|кто|сколько|забудь|спасибо"
    r"|напиши|составь|переведи|объясни|расскажи|покажи|сделай|перепиши)(?:те)?\b)",
    re.IGNORECASE,
)


class Statement(Form):
    fact: str = bounded(maxLength=300)
    subject: str = bounded(maxLength=60)
    relation: str = bounded(maxLength=60)
    object: str = bounded(maxLength=80)


class Entity(Form):
    name: str = bounded(maxLength=60)
    kind: Literal["person", "organisation", "other"]


class Extraction(Form):
    facts: list[Statement] = bounded(maxItems=SENTENCES)
    entities: list[Entity] = bounded(maxItems=SENTENCES)


async def extract(work: Work) -> bool:
    services, read, candidates = work.services, list[Said](), list[Fact]()
    async with services.store.reading() as records:
        memory = records.memory.of(work.chat)
        for said in await memory.unread(MESSAGES):
            own = _statements(said)
            if candidates and len(candidates) + len(own) > SENTENCES:
                break
            read.append(said)
            candidates += own if own and not await memory.is_reworded(said) else []
    if not read:
        return False
    facts = await _chosen(work, candidates)
    if facts:
        services.memory.expect(work.chat)
    async with services.store.writing() as records:
        memory = records.memory.of(work.chat)
        # Meanwhile a message may have been erased, partly forgotten, or read by another process.
        unread = {one.id: one.text for one in await memory.unread(MESSAGES)}
        unchanged = [said for said in read if unread.get(said.id) == said.text]
        for said in unchanged:
            for old in await memory.from_message(said.conversation, said.platform_id):
                if old.kind is Kind.HEARD and old.state is State.CURRENT:  # of a wording since edited
                    await memory.update(replace(old, state=State.OUTDATED))
        ids = {said.id for said in unchanged}
        await memory.add(
            [replace(one, text=services.secrets.hide(one.text)) for one in facts if one.message in ids]
        )
        await memory.mark_read(ids)
    return True


async def relate(work: Work) -> bool:
    """Relations and further names, for the facts that were told."""
    async with work.services.store.reading() as records:
        facts = await records.memory.of(work.chat).awaiting(Chore.RELATE, SENTENCES)
    if not facts:
        return False
    related = await _chosen(work, [one for one in facts if len(one.text) <= LONGEST_SENTENCE])
    async with work.services.store.writing() as records:
        memory = records.memory.of(work.chat)
        now = await memory.get([one.id for one in related])
        for fact in related:
            if fact.id in now:
                await memory.update(replace(now[fact.id], names=fact.names, relations=fact.relations))
        await memory.set_chore([one.id for one in facts], Chore.COMPARE)
    return True


def _statements(said: Said) -> list[Fact]:
    """Not questions, requests or suppositions, nor the words that the message replies to."""
    text, found, before = own_words(said.text), [], ""
    for sentence in sentences(text) if len(text) <= LONGEST_MESSAGE and not text.startswith("/") else ():
        if (
            is_question(sentence)
            or _NO_STATEMENT.match(sentence)
            or GAP in sentence
            or len(roots(sentence)) < 2
        ):
            before = ""
            continue
        whole = f"{before} {sentence}".strip() if _LEANING.match(sentence) else sentence
        if len(whole) <= LONGEST_SENTENCE:
            found.append(whole)
        before = sentence
    source = (said.author, said.author_name, said.conversation, said.platform_id, said.id)
    return [Fact(Kind.HEARD, one, said.at, *source, chore=Chore.COMPARE) for one in dict.fromkeys(found)]


async def _chosen(work: Work, candidates: Sequence[Fact]) -> list[Fact]:
    """Those in which the model found a fact that is really there, with their names and relations."""
    lines = "\n".join(" ".join(one.text.split()) for one in candidates)
    if not (lines and (answer := await work.ask("extract", lines, Extraction))):
        return []
    found: dict[int, list[Statement]] = {}
    for statement in answer.facts:
        fitting = [
            (share_in(statement.fact, one.text), share_in(one.text, statement.fact), place)
            for place, one in enumerate(candidates)
            if figures(statement.fact) <= figures(one.text)
        ]
        if fitting and (best := max(fitting))[0] >= _GROUNDED:
            found.setdefault(best[2], []).append(statement)
    # A model that lists "the office rent" as an organisation is not believed about the others either.
    knows_names = all(
        one.name.split()[-1:] != one.name.lower().split()[-1:]
        for one in answer.entities
        if one.kind != "other"
    )
    entities, facts = answer.entities if knows_names else [], []
    for place, statements in sorted(found.items()):
        fact = candidates[place]
        names = await names_for(work.services, work.chat, fact.text)
        facts.append(await asyncio.to_thread(_enriched, fact, names, statements, entities))
    return [
        one
        for one in facts
        if one.id or (_is_telling(one) and not any(_is_within(one, other) for other in facts))
    ]


def _is_telling(fact: Fact) -> bool:
    """Small models take small talk for facts. A fact has a figure, a name, a relation or its speaker."""
    has_name = any(one.sort is not Sort.DOUBTFUL for one in fact.names)
    return bool(has_name or fact.relations or figures(fact.text) or _SPEAKER.search(fact.text))


def _is_within(fact: Fact, other: Fact) -> bool:
    return fact.message == other.message and fact.text != other.text and fact.text in other.text


def _enriched(
    fact: Fact, names: Sequence[Name], statements: Sequence[Statement], entities: Sequence[Entity]
) -> Fact:
    text, known = fact.text.lower(), {name.key: name for name in names}
    for entity in entities:
        if (name := name_of(entity.name, Sort(entity.kind))) and name.key in known:
            is_open = known[name.key].sort in (Sort.OTHER, Sort.DOUBTFUL)
            known[name.key] = replace(known[name.key], sort=name.sort) if is_open else known[name.key]
    triples = ((one.subject, one.relation, one.object) for one in statements)
    relations = tuple(dict.fromkeys(one for one in triples if _stands_in(one, text)))
    for end in (end for subject, _, other in relations for end in (subject, other)):
        name = name_of(end, Sort.DOUBTFUL)  # a tie between facts, with no card of its own
        is_new = name and not any(set(name.key.split()) & set(key.split()) for key in known)
        if name and is_new and len(end.split()) <= _LONGEST_NAME and not figures(end):
            known[name.key] = name
    return replace(fact, names=tuple(known.values())[:MOST_NAMES], relations=relations)


def _stands_in(parts: Sequence[str], text: str) -> bool:
    """In this order, and with no denial left out between them."""
    pattern = r"\b(?:(?!\b(?:not|never|no|не|нет)\b|n['’]t).)*?\b".join(
        re.escape(one.lower().strip(" .")) for one in parts
    )
    return all(any(map(str.isalnum, one)) for one in parts) and bool(re.search(pattern, text))
