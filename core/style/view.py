"""How a house style looks in chat."""

from collections.abc import Iterator

from core.style.house import PROMPT_ROOM, HouseStyle
from core.texts import Phrase


def style_lines(style: HouseStyle) -> Iterator[Phrase]:
    if style.persona:
        yield Phrase("style-persona", text=style.persona)
    if style.tone:
        yield Phrase("style-tone", text=style.tone)
    if style.stance:
        yield Phrase("style-stance", stance=style.stance)
    if style.required_words:
        yield Phrase("style-required", words="; ".join(style.required_words))
    yield Phrase("style-is", banned=", ".join(style.banned_words) or "—", depth=style.max_depth)
    if style.longest_sentence:
        yield Phrase("style-sentence", limit=style.longest_sentence)
    if style.facts:
        yield Phrase("style-facts")
        yield from (Phrase("style-entry", number=n, text=fact) for n, fact in enumerate(style.facts, 1))
    if style.playbook:
        yield Phrase("style-playbook")
        for number, one in enumerate(style.playbook, 1):
            checked = "yes" if one.is_checked else "no"
            yield Phrase("style-position", number=number, topic=one.topic, text=one.position, checked=checked)


def length_warnings(style: HouseStyle) -> list[Phrase]:
    manner = len(style.persona) + len(style.tone)
    if manner > PROMPT_ROOM:
        return [Phrase("style-manner-long", length=manner, room=PROMPT_ROOM)]
    if (length := manner + sum(map(len, style.facts))) > PROMPT_ROOM:
        return [Phrase("style-facts-long", length=length, room=PROMPT_ROOM)]
    return []
