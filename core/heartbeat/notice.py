"""The message that lists what is due. Code writes all of it."""

from collections.abc import Mapping, Sequence

from core.connectors.toolbox import Priority
from core.documents.views import with_overflow
from core.heartbeat.drives import Key
from core.heartbeat.matters import Matter
from core.heartbeat.records import Heartbeat, Kind, Signal
from core.replies import Button, Reply
from core.richtext import RichText
from core.texts import Phrase

MOST_BUTTONS = 4


def notice(
    heartbeat: Heartbeat, signals: Sequence[Signal], matters: Mapping[Key, Matter], *, is_spent: bool
) -> Reply:
    language, ordered = heartbeat.language, by_priority(signals)
    lines = [Phrase("list-item", text=_line(one, matters)).rich(language) for one in ordered]
    listed, file = with_overflow(lines, "\n", "heartbeat.md", language)
    title = Phrase("heartbeat-title", count=len(lines)).rich(language)
    note = Phrase("heartbeat-spent").rich(language) if is_spent else RichText()
    offers = (matters[one.source, one.id].offer for one in ordered if one.kind is Kind.DRIVE)
    buttons = {
        button.data: button
        for one in offers
        if one and (button := Button(one.label.plain(language), one.command).bound(one.document))
    }
    text = RichText.join("\n\n", (RichText.join("\n", (title, listed)), note))
    return Reply(text, tuple(buttons.values())[:MOST_BUTTONS], file)


def for_the_model(signal: Signal, matters: Mapping[Key, Matter], language: str) -> str:
    return _line(signal, matters).plain(language)


def by_priority(signals: Sequence[Signal]) -> list[Signal]:
    return sorted(signals, key=lambda one: (list(Priority).index(one.priority), one.at, len(one.id)))


def _line(signal: Signal, matters: Mapping[Key, Matter]) -> Phrase:
    if signal.kind is Kind.DRIVE:
        return matters[signal.source, signal.id].line
    text = " ".join(signal.text.split())  # on one line, so that it cannot pass for another
    if signal.kind is Kind.FAULT:
        return Phrase("heartbeat-fault", source=signal.source, reason=text)
    return Phrase("heartbeat-news", source=signal.source, text=text, priority=signal.priority.value)
