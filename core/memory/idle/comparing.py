"""Merges duplicates and retires superseded facts. Neither loses anything: `/memory restore` undoes both."""

import re
from dataclasses import replace
from typing import Literal

from core.memory.idle.work import Work
from core.memory.likeness import figures, is_negative, roots, share_in, wording
from core.memory.recalling import recall
from core.memory.records import Chore, Fact, Kind, Sort, State
from core.model.structured import Form
from core.search.words import stems

_NEIGHBOURS, _MOST_ASKED = 8, 2
_COMPARED = (Kind.TOLD, Kind.HEARD)  # notes and cards are left as their authors wrote them
_CHANGE = re.compile(
    r"\b(?:now|no longer|anymore|instead|new|changed|moved|raised|lowered|postponed|became|actually"
    r"|теперь|больше не|уже не|вместо|отныне|нов(?:ый|ая|ое|ые)"
    r"|(?:с|из|по)мени\w+|изменен\w*|перен[еёо]с\w*|переех\w+|стал[аи]?)\b",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"(?:№|#|\b(?:no|article|section|clause|contract|case|invoice|order|lot|стать\w+|пункт\w*|договор\w*|дел[оауе]"
    r"|сч[её]т\w*|заказ\w*|лот\w*)\b)\W*(\d[\w./-]*\w|\d)",
    re.IGNORECASE,
)


class Verdict(Form):
    verdict: Literal["different", "same", "replaces"]


async def compare(work: Work) -> bool:
    store = work.services.store
    async with store.reading() as records:
        waiting = await records.memory.of(work.chat).awaiting(Chore.COMPARE, 1)
    if not waiting:
        return False
    [fact] = waiting
    changed = await _settle(work, fact) if fact.state is State.CURRENT else None
    async with store.writing() as records:
        memory = records.memory.of(work.chat)
        if changed and changed.successor:
            both = await memory.get([changed.id, changed.successor])
            if [one.state for one in both.values()] == [State.CURRENT] * 2:
                await memory.update(changed)
        await memory.set_chore([fact.id], Chore.REFLECT)
    return True


async def _settle(work: Work, fact: Fact) -> Fact | None:
    """The one of this fact and an earlier one that gives way to the other."""
    found = await recall(work.services, work.chat, fact.text, _NEIGHBOURS)
    asked = 0
    for other in found:
        if other.id >= fact.id or other.author != fact.author or other.kind not in _COMPARED:
            continue
        old, new = sorted((other, fact), key=lambda one: (one.at, one.id))
        kept, spare = (old, new) if (old.kind, new.kind) == (Kind.TOLD, Kind.HEARD) else (new, old)
        merged = replace(spare, state=State.MERGED, successor=kept.id)
        if wording(old.text) == wording(new.text):
            return merged
        may_repeat, may_replace = _may_repeat(spare, kept), _may_replace(old, new)
        if (may_repeat or may_replace) and (asked := asked + 1) <= _MOST_ASKED:
            answer = await work.ask("compare", f"Earlier: {old.text}\nLater: {new.text}", Verdict)
            if answer and answer.verdict == "same" and may_repeat:
                return merged
            if answer and answer.verdict == "replaces" and may_replace:
                return replace(old, state=State.OUTDATED, successor=new.id)
    return None


def _may_repeat(spare: Fact, kept: Fact) -> bool:
    """The one that is kept has every word, figure and name of the other, and the names in the same order."""
    return (
        roots(spare.text) <= roots(kept.text)
        and figures(spare.text) == figures(kept.text)
        and is_negative(spare.text) == is_negative(kept.text)
        and _names(spare) == _names(kept)
    )


def _may_replace(old: Fact, new: Fact) -> bool:
    """They are about one thing, and either the later speaks of a change or only a figure differs."""
    if old.message and old.message == new.message:
        return False
    numbers = [set(_NUMBERED.findall(one.text)) for one in (old, new)]
    opening = stems(old.text)[:1]
    if (all(numbers) and numbers[0] != numbers[1]) or not opening or not roots(opening[0]) <= roots(new.text):
        return False
    if _names(old) and _names(new) and _names(old)[0] not in _names(new):
        return False
    words = [{one for one in roots(fact.text) if not one[0].isdigit()} for fact in (old, new)]
    if words[0] == words[1] and figures(old.text) != figures(new.text):
        return True
    says_more = roots(old.text) <= roots(new.text) and is_negative(old.text) == is_negative(new.text)
    return bool(_CHANGE.search(new.text)) and not says_more and share_in(old.text, new.text) >= 0.5


def _names(fact: Fact) -> list[str]:
    return [one.key for one in fact.names if one.sort is not Sort.DOUBTFUL]
