"""A document's past. Going back is itself a new version, so nothing is ever lost."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from core.commands.table import split_word
from core.documents.change_views import changes_view
from core.documents.changes import changes
from core.documents.library import status_name
from core.documents.records import Card, ProposalState, Version
from core.documents.shelf import Opened, only_section, open_document, record_version, stamp
from core.documents.tree import Document, Kind
from core.documents.views import action_of, file_name, version_line, with_overflow
from core.markdown import write_markdown
from core.replies import File
from core.richtext import RichText
from core.store import Records
from core.team.approvals import lapsing
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.times import local_time
from core.turn import Turn

MOST_LISTED, LONGEST_NAME = 20, 60


async def show_history(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        versions = await records.documents.versions(opened.card)
    if words:
        cited = only_section(opened.document, words).id
        holders = (one for one in opened.document.walk() if one.kind is not Kind.CLAUSE)
        unit = [one for one in holders if any(part.id == cited for part in one.walk())][-1]
        versions = [version for version in versions if version.number == 1 or unit.id in version.touched]
    zone = turn.services.time_zone
    earlier = [Phrase("history-earlier", count=len(versions) - MOST_LISTED)] if versions[MOST_LISTED:] else []
    turn.say(
        Phrase("history-title", title=opened.card.title, zone=zone),
        turn.lines(
            [*earlier, *(version_line(version, zone, exact=True) for version in versions[-MOST_LISTED:])]
        ),
        Phrase("history-hint"),
    )


async def undo(turn: Turn, words: str) -> None:
    if words:
        raise Refusal("no-arguments", name="undo")
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        versions = await records.documents.versions(opened.card)
    # An undo stands for the version it went back to, so that the next one goes further back.
    current = versions[-1]
    while current.stamp.action == "undo":
        current = versions[int(current.stamp.reason) - 1]
    if current.number == 1:
        raise Refusal("undo-nothing")
    await _go_back(turn, opened, current.number - 1, "undo")


async def restore(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        version = named_version(await records.documents.versions(opened.card), words)
    await _go_back(turn, opened, version.number, "restore")


async def name_version(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        card = (await open_document(turn, records)).card
        await require(turn, records, card, Role.EDITOR)
        versions = await records.documents.versions(card)
        first, rest = split_word(words)
        version, name = (
            (named_version(versions, first), rest)
            if 0 < _number(first) <= len(versions)
            else (versions[-1], words)
        )
        name = " ".join(name.split()).strip('"“”«»')
        if not name or _number(name) or len(name) > LONGEST_NAME:
            raise Refusal("version-usage")
        if taken := _with_name(versions, name):
            raise Refusal("version-name-taken", name=name, number=str(taken.number))
        await records.documents.name_version(card, version.number, name)
        turn.say(Phrase("version-named", name=name, number=str(version.number)))


async def compare(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        card = (await open_document(turn, records)).card
        first, second = named_versions(await records.documents.versions(card), words)
        old, new = [await records.documents.load(card, version.number) for version in (first, second)]
    view = await asyncio.to_thread(lambda: changes_view(changes(old, new), turn.language))
    name = file_name(card, f"v{first.number}-v{second.number}.md")
    text, file = with_overflow(view, "\n\n", name, turn.language)
    title = Phrase("compare-title", title=card.title, old=str(first.number), new=str(second.number))
    turn.say(title, text or Phrase("compare-same"), file=file)


async def log_file(turn: Turn, records: Records, card: Card) -> File:
    """Every version with its word-level changes, then the proposals that were not saved."""
    zone, language = turn.services.time_zone, turn.language
    parts, previous = ["# " + Phrase("history-title", title=card.title, zone=zone).plain(language)], None
    for version in await records.documents.versions(card):
        document = await records.documents.load(card, version.number)
        parts.append(
            "## " + write_markdown(RichText.of(version_line(version, zone, exact=True).plain(language)))
        )
        if previous:
            parts += await asyncio.to_thread(_written, previous, document, language)
        previous = document
    for proposal in await records.proposals.of(card):
        if proposal.state is not ProposalState.SAVED:
            made = proposal.stamp
            at, state = local_time(made.at, zone), proposal.state.value
            line = Phrase(
                "history-proposal",
                label=proposal.label,
                state=state,
                at=at,
                name=made.name,
                action=action_of(made, exact=True),
            )
            parts.append("## " + write_markdown(RichText.of(line.plain(language))))
            base = await records.documents.load(card, proposal.base)
            edited = (await asyncio.to_thread(proposal.edit.apply, base)).document
            parts += await asyncio.to_thread(_written, base, edited, language)
    return File(file_name(card, "history.md"), ("\n\n".join(parts) + "\n").encode())


def named_version(versions: Sequence[Version], words: str) -> Version:
    if version := _find(versions, words):
        return version
    raise Refusal("version-unknown", last=str(len(versions))).offering("button-history", "/history")


def named_versions(versions: Sequence[Version], words: str) -> tuple[Version, Version]:
    """Two versions; one alone is compared with the latest. Names may hold spaces, so each cut is tried."""
    parts = words.split()[:20]
    if not parts:
        return versions[-2:][0], versions[-1]
    for cut in range(1, len(parts)):
        first, second = _find(versions, " ".join(parts[:cut])), _find(versions, " ".join(parts[cut:]))
        if first and second and not _find(versions, words):
            return first, second
    return named_version(versions, words), versions[-1]


def _written(old: Document, new: Document, language: str) -> list[str]:
    return list(map(write_markdown, changes_view(changes(old, new), language)))


def _find(versions: Sequence[Version], words: str) -> Version | None:
    number = _number(words)
    return versions[number - 1] if 0 < number <= len(versions) else _with_name(versions, words.strip('"“”«»'))


def _with_name(versions: Sequence[Version], name: str) -> Version | None:
    return next((one for one in versions if name.casefold() in map(str.casefold, one.names)), None)


def _number(word: str) -> int:
    digits = word.lower().removeprefix("v")
    return int(digits) if digits.isdecimal() and len(digits) < 9 else 0


async def _go_back(turn: Turn, opened: Opened, number: int, action: str) -> None:
    async with turn.services.store.reading() as records:
        old = await records.documents.load(opened.card, number)
    if action == "restore":  # it brings back words; whether the text is in force stays as it is
        old = replace(old, in_force=opened.document.in_force)
        if old == opened.document:
            raise Refusal("proposal-changes-nothing")
    changed = await asyncio.to_thread(changes, opened.document, old)
    if action == "restore" and old.in_force and any(change.renumbered for change in changed):
        raise Refusal("restore-in-force")
    view = await asyncio.to_thread(changes_view, changed, turn.language)
    async with turn.commit() as records:
        lapsed = await lapsing(records, opened, old)
        card = await record_version(records, opened, old, stamp(turn, action, str(number)), changed)
        name = file_name(card, f"v{card.version}-changes.md")
        text, file = with_overflow(view, "\n\n", name, turn.language)
        done = Phrase(
            "restored", title=card.title, old=str(number), new=str(card.version), left=str(card.version - 1)
        )
        status = (
            [Phrase("status-is", status=status_name(old.in_force))]
            if old.in_force != opened.document.in_force
            else []
        )
        turn.say(done, *status, text, turn.lines(lapsed), file=file)
