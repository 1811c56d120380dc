"""A file that comes back from the other side: what did they change, tracked or not?"""

import asyncio
import hashlib
import re
from dataclasses import dataclass, replace

from core.documents.adopting import adopted, likeness
from core.documents.changes import Change, reworded
from core.documents.diff import word_diff
from core.documents.edits import Merge
from core.documents.files import Imported
from core.documents.library import named_card
from core.documents.proposals import prepare, propose
from core.documents.readable import heading
from core.documents.records import Card
from core.documents.shelf import Opened, make_open, open_document, stamp
from core.documents.views import changes_view, file_name, name_of, with_overflow
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

SAME_DOCUMENT = 0.5  # the likeness from which an unmarked file is taken for a version of the open document
_MARK = re.compile(r"chancery:(\d{1,9}):(\d{1,9}):\w+")


@dataclass(frozen=True)
class Returned:
    sent: Opened  # at the version that went out
    changed: list[Change]
    untracked: list[Change]
    marked: bool  # it carries our export's mark; otherwise it only resembles the open document


def origin_mark(opened: Opened) -> str:
    """The digest keeps another installation's document 3 from passing for ours."""
    digest = hashlib.sha256(opened.document.source.encode()).hexdigest()[:12]
    return f"chancery:{opened.card.id}:{opened.card.version}:{digest}"


async def recognise(turn: Turn, imported: Imported) -> Returned | None:
    async with turn.services.store.reading() as records:
        marked = await _marked(turn, records, imported.origin)
        try:
            sent = marked or await open_document(turn, records)
        except Refusal:
            return None

    def work() -> Returned | None:
        ours = sent.document
        if not marked and likeness(ours, imported.document) < SAME_DOCUMENT:
            return None
        changed = reworded(ours, adopted(ours, imported.document))
        # What still differs once the tracked changes are rejected was not tracked.
        unmarked = reworded(ours, adopted(ours, imported.rejected)) if imported.rejected else changed
        hidden = {step for change in unmarked for step in _steps(change)}
        return Returned(
            sent, changed, [change for change in changed if hidden & _steps(change)], bool(marked)
        )

    return await asyncio.to_thread(work)


def tell(turn: Turn, returned: Returned, copy: Card) -> None:
    card = returned.sent.card
    title, version = card.title, str(card.version)
    if not returned.changed:
        turn.say(Phrase("returned-same", title=title, version=version))
        return
    view = changes_view(returned.changed, turn.language)
    text, file = with_overflow(view, "\n\n", file_name(card, "returned.md"), turn.language)
    untracked = [Phrase("list-item", text=name_of(change.section)) for change in returned.untracked[:20]]
    if len(returned.untracked) == len(returned.changed) > 3:
        untracked = []
    command = f"/doc merge {copy.id} {card.id} {version}"
    turn.say(
        Phrase("returned" if returned.marked else "returned-alike", title=title, version=version),
        text,
        turn.lines([Phrase("returned-untracked", count=len(returned.untracked)), *untracked]),
        Phrase("returned-next", copy=str(copy.id), command=Phrase("returned-command", words=command[1:])),
        buttons=[turn.button("button-merge", command)],
        file=file,
    )


async def merge(turn: Turn, words: str) -> None:
    """`/doc merge FROM [INTO [VERSION]]`: proposes FROM's differences from that version of INTO."""
    numbers = words.split()
    if not 0 < len(numbers) <= 3 or not all(number.isdecimal() and len(number) < 10 for number in numbers):
        raise Refusal("merge-usage")
    async with turn.services.store.reading() as records:
        theirs = await named_card(turn, records, numbers[0])
        card = (
            await named_card(turn, records, numbers[1])
            if numbers[1:]
            else (await open_document(turn, records)).card
        )
        version = int(numbers[2]) if numbers[2:] else card.version
        if not 0 < version <= card.version:
            raise Refusal("version-unknown", last=str(card.version))
        opened = Opened(card, await records.documents.load(card))
        sent, returned = await records.documents.load(card, version), await records.documents.load(theirs)
    prepared = await prepare(turn, opened, Merge(sent, await asyncio.to_thread(adopted, sent, returned)))
    async with turn.commit() as records:
        await make_open(turn, records, card)
        await propose(turn, records, prepared, stamp(turn, "merge", theirs.file_name))


async def _marked(turn: Turn, records: Records, origin: str) -> Opened | None:
    mark = _MARK.fullmatch(origin)
    card = await records.documents.card(turn.conversation, int(mark[1])) if mark else None
    if not (mark and card and 0 < int(mark[2]) <= card.version):
        return None
    card = replace(card, version=int(mark[2]))
    sent = Opened(card, await records.documents.load(card))
    return sent if origin_mark(sent) == origin else None


def _steps(change: Change) -> set[tuple[int | None, str, str]]:
    """The words taken out of and put into a unit."""
    old = f"{heading(change.before)} {change.old_text}" if change.before else ""
    new = f"{heading(change.after)} {change.new_text}" if change.after else ""
    unit = change.before.id if change.before else None
    pieces = [piece for piece in word_diff(old, new) if not piece.same]
    steps = {
        (unit, "out", word) for piece in pieces for word in set(piece.old.split()) - set(piece.new.split())
    }
    steps |= {
        (unit, "in", word) for piece in pieces for word in set(piece.new.split()) - set(piece.old.split())
    }
    return steps or {(unit, "order", "")}
