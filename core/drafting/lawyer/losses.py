"""What an amendment drops although nobody asked it to."""

import re
from collections import Counter

from core.drafting.lawyer import intent
from core.drafting.lawyer.facts import stated, values
from core.texts import Phrase

_WEIGHTY = re.compile(
    r"\b(?:(?:must|shall|may)(?: not)?|not|unless|except|only|in writing"
    r"|(?:working|business|calendar)(?= days?)|не|кроме|только|вправе|обязан[аоы]?|долж(?:ен|н[аоы])"
    r"|запреща\w+|письменн\w+|(?:рабоч|календарн)\w+(?= дн))\b"
)
_STUB = re.compile(
    r"[\[(][^\])\n]{0,40}(?:unchanged|remains? the same|rest of the|без изменений|далее по тексту)"
    r"[^\])\n]{0,40}[\])]"
    r"|^\W{0,3}(?:\.\.\.|…)\W{0,3}$",
    re.IGNORECASE | re.MULTILINE,
)
SUSPICIOUS, SUSPICIOUS_EVEN_IF_ASKED = 0.7, 0.25  # the share of the words that is left
MOST_NAMED = 6


def losses(old: str, new: str, instruction: str) -> list[Phrase]:
    """Of texts as a reader sees them."""
    found, before, after = [], len(old.split()), len(new.split())
    least = SUSPICIOUS_EVEN_IF_ASKED if intent.removes(instruction) else SUSPICIOUS
    if after < least * before and before - after >= 8:
        found.append(Phrase("draft-loses-text", old=before, new=after))
    if (stub := _STUB.search(new)) and stub[0] not in old:
        found.append(Phrase("draft-has-stub", words=stub[0].strip()))
    if dropped := [*lost_facts(old, new, instruction), *lost_words(old, new, instruction)]:
        found.append(Phrase("draft-loses-words", words=", ".join(f"“{one}”" for one in dropped[:MOST_NAMED])))
    return found


def lost_facts(old: str, new: str, instruction: str) -> list[str]:
    """An instruction that gives a figure is taken to replace one."""
    left, asked = values(new), values(instruction)
    facts = dict.fromkeys(" ".join(old[start:end].split()) for start, end in stated(old))
    lost = [fact for fact in facts if not (values(fact) & (left | asked) or fact in new)]
    return lost if len(lost) > len((left - values(old)) & asked) else []


def lost_words(old: str, new: str, instruction: str) -> list[str]:
    """Words that decide who is bound and how. Where all is reworded, they are too many to be worth naming."""
    if intent.rewrites(instruction) or intent.removes(instruction):
        return []
    before, after, asked = (_weighty(text) for text in (old, new, instruction))
    return [] if asked else list(before - after)


def _weighty(text: str) -> Counter[str]:
    return Counter(_WEIGHTY.findall(" ".join(text.lower().split())))
