"""A reflection sums up what is known of one entity. It stands only as long as all its sources do."""

from collections.abc import Sequence

from core.conversation.withholding import sentences
from core.memory.idle.work import Work
from core.memory.likeness import figures, is_negative, share_in
from core.memory.names import names_in
from core.memory.recalling import index_of
from core.memory.records import Chore, Fact, Kind, Name, Sort, State
from core.model.structured import Form, bounded

FEWEST, MOST = 3, 8  # sources
_AT_ONCE = 20
_LONGEST_SOURCE = 400  # characters
_GROUNDED = 0.8


class Reflection(Form):
    summary: str = bounded(maxLength=400)


async def reflect(work: Work) -> bool:
    """On the first entity of each new fact, if that is known enough."""
    services = work.services
    async with services.store.reading() as records:
        waiting = await records.memory.of(work.chat).awaiting(Chore.REFLECT, _AT_ONCE)
    if not waiting:
        return False
    subject = _subject(waiting[0])
    done = [one.id for one in waiting if _subject(one) == subject]
    name, sources, earlier = await _known(work, subject)
    text = ""
    if (
        name
        and len(sources) >= FEWEST
        and not any(set(one.sources) >= {s.id for s in sources} for one in earlier)
    ):
        lines = "\n".join(f"- {' '.join(one.text.split())}" for one in sources)
        answer = await work.ask("reflect", f"{name.shown}\n{lines}", Reflection)
        text = answer.summary if answer and _is_grounded(answer.summary, sources) else ""
    async with services.store.writing() as records:
        memory, ids = records.memory.of(work.chat), tuple(one.id for one in sources)
        if (
            name
            and text
            and sum(one.state is State.CURRENT for one in (await memory.get(ids)).values()) == len(ids)
        ):
            await memory.forget([one.id for one in earlier])
            await memory.add([Fact(Kind.REFLECTION, text, services.now(), names=(name,), sources=ids)])
        await memory.set_chore(done, Chore.NONE)
    return True


def _subject(fact: Fact) -> str:
    keys = (one.key for one in fact.names if one.sort is not Sort.DOUBTFUL)
    return next(keys, "") if fact.state is State.CURRENT else ""


async def _known(work: Work, key: str) -> tuple[Name | None, list[Fact], list[Fact]]:
    """The entity, its latest facts, and the reflections on it."""
    index = await index_of(work.services, work.chat) if key else None
    if not index or key not in index.entities.known:
        return None, [], []
    name = index.entities.known[key].name
    async with work.services.store.reading() as records:
        found = await records.memory.of(work.chat).get(index.about(key)[: 10 * MOST])
    facts = [found[number] for number in sorted(found) if found[number].state is State.CURRENT]
    sources = [one for one in facts if one.kind is not Kind.REFLECTION and len(one.text) <= _LONGEST_SOURCE]
    return name, sources[-MOST:], [one for one in facts if one.kind is Kind.REFLECTION]


def _is_grounded(text: str, sources: Sequence[Fact]) -> bool:
    """No new figure, name or denial, few new words, and more than a copy of one source."""
    whole = "\n".join(one.text for one in sources)
    return (
        figures(text) <= figures(whole)
        and all(sign in whole for sign in "$€£₽%" if sign in text)
        and is_negative(text)
        == any(is_negative(one.text) and share_in(one.text, text) >= 0.5 for one in sources)
        and all(share_in(one, whole) >= _GROUNDED for one in sentences(text))
        and all(share_in(one.shown, whole) == 1 for one in names_in(text) if one.sort is not Sort.DOUBTFUL)
        and sum(share_in(one.text, text) >= 0.5 for one in sources) > 1
    )
