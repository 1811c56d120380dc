"""Giving, requesting, withdrawing and listing approvals. Only a person's command gets here."""

import re
from dataclasses import dataclass

from core.documents.evident import evident
from core.documents.shelf import Opened, only_section, open_document
from core.documents.tree import Document
from core.documents.views import file_name, with_overflow
from core.replies import File
from core.richtext import RichText
from core.store import Records
from core.team.approvals import approval_line, approved_articles
from core.team.people import named, team_of, tell
from core.team.places import ALL, WHOLE, card_holding, heading_of, inside, number_in, place_of
from core.team.records import Approval, ApprovalState
from core.team.roles import Role, require, require_keeper, role_among
from core.team.words import same_words
from core.texts import Phrase, Refusal
from core.turn import Turn

LONGEST_SHOWN = 3000  # characters; longer words to approve come as a file
_SEAL = re.compile(r"d([0-9]{1,9})(?:s([0-9]{1,9}))?v([0-9]{1,9})", re.IGNORECASE)
_WITH_VERSION = re.compile(r"(?:(.*)\s)?v([0-9]{1,9})", re.IGNORECASE | re.DOTALL)
_FROM = re.compile(r"(?:^|\s)(?:from|от|у)\s+", re.IGNORECASE)
_CLOSED = (ApprovalState.RENEWED, ApprovalState.WITHDRAWN)


@dataclass(frozen=True)
class _Words:
    """A section, or the whole document, as it reads now."""

    opened: Opened
    section: int | None

    @property
    def place(self) -> str | Phrase:
        return place_of(self.opened.document, self.section)

    @property
    def command(self) -> str:
        """Pins the document, the section and the version, so no later change can redirect it."""
        card = self.opened.card
        return f"/approve d{card.id}{'' if self.section is None else f's{self.section}'}v{card.version}"

    def shown(self) -> tuple[RichText, File | None]:
        card, document = self.opened.card, self.opened.document
        part = (None if self.section is None else document.get(self.section)) or document
        text = evident(part.source, document.markup)
        if len(text) <= LONGEST_SHOWN:
            return RichText.of(text), None
        return RichText(), File(file_name(card, f"v{card.version}-to-approve.txt"), text.encode())

    def record(self, turn: Turn, person: str, name: str, state: ApprovalState, outside: str) -> Approval:
        sender, asked = turn.event.sender, state is ApprovalState.REQUESTED
        return Approval(
            self.section,
            heading_of(self.opened.document, self.section),
            person,
            name,
            turn.services.now(),
            self.opened.card.version,
            state,
            asker=sender.key if asked else "",
            asker_name=sender.name if asked else "",
            outside=outside,
        )


async def approve(turn: Turn, typed: str) -> None:
    """Shows the words first, unless the command says in which version the person has read them."""
    async with turn.commit() as records:
        words, read = await _meant(turn, records, typed)
        card, document = words.opened.card, words.opened.document
        await require(turn, records, card, Role.APPROVER)
        if read is not None and not 0 < read <= card.version:
            raise Refusal("version-unknown", last=str(card.version))
        if read and same_words(await records.documents.load(card, read), document, words.section):
            await _give(turn, records, words)
            return
        text, file = words.shown()
        turn.say(
            *([Phrase("approve-stale", version=str(read))] if read else []),
            Phrase("approve-read", place=words.place, title=card.title, version=str(card.version)),
            text,
            Phrase("approve-how", seal=words.command.split()[1]),
            buttons=[turn.button("button-approve-words", words.command)],
            file=file,
        )


async def request(turn: Turn, typed: str) -> None:
    cited, *rest = _FROM.split(typed, maxsplit=1)
    names = [name for name in re.split(r"\s*[,;]\s*|\s+(?:and|и)\s+|\s+(?=@)", "".join(rest)) if name]
    if not names:
        raise Refusal("request-approval-usage")
    async with turn.commit() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        words = _Words(opened, _section(opened.document, cited))
        for name in names:
            await _ask(turn, records, words, name)


async def withdraw(turn: Turn, label: str) -> None:
    number, unknown, sender = number_in(label, "A"), Refusal("approval-unknown"), turn.event.sender
    async with turn.commit() as records:
        card = await card_holding(turn, records, records.approvals.document_of, number, unknown)
        found = next((one for one in await records.approvals.of(card) if one.id == number), None)
        if found is None or found.state in _CLOSED:
            raise unknown
        if sender.key not in (found.person, found.asker):
            if found.state is ApprovalState.STANDING:
                raise Refusal("approval-not-yours", name=found.name)
            await require_keeper(turn, records, card)
        await records.approvals.close(found, ApprovalState.WITHDRAWN)
        news = Phrase(
            "approval-withdrawn",
            by=sender.name,
            label=found.label,
            state=found.state.value,
            name=found.name,
            place=place_of(await records.documents.load(card), found.section, found.place),
            title=card.title,
        )
        turn.say(news)
        team = await team_of(turn, records, card)
        other = found.asker if sender.key == found.person else found.person
        await tell(turn, records, team.reading(team.seats(other), found.outside), news)


async def list_approvals(turn: Turn, cited: str) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        every = await records.approvals.of(opened.card)
    card, document, zone = opened.card, opened.document, turn.services.time_zone
    shown = every if cited.lower() in ALL else [one for one in every if one.state not in _CLOSED]
    if (section := _section(document, cited)) is not None:
        within = inside(document, section)
        shown = [one for one in shown if one.section in within or section in inside(document, one.section)]
    lines = [turn.text(approval_line(document, one, zone)) for one in shown]
    text, file = with_overflow(lines, "\n", file_name(card, "approvals.md"), turn.language)
    approved, total = approved_articles(document, every), len(document.articles)
    title = Phrase("approvals-title", title=card.title, approved=approved, total=total, zone=zone)
    turn.say(title, text, Phrase("approvals-hint"), file=file)


async def _meant(turn: Turn, records: Records, typed: str) -> tuple[_Words, int | None]:
    """The words, and the version in which the person has read them."""
    if seal := _SEAL.fullmatch(typed):
        if (card := await records.documents.card(turn.conversation, int(seal[1]))) is None:
            raise Refusal("role-no-access")
        words = _Words(Opened(card, await records.documents.load(card)), int(seal[2]) if seal[2] else None)
        if not inside(words.opened.document, words.section):
            raise Refusal("section-gone")
        return words, int(seal[3])
    opened = await open_document(turn, records)
    if not (versioned := _WITH_VERSION.fullmatch(typed)):
        return _Words(opened, _section(opened.document, typed)), None
    # The number is the one that the section had in that version.
    read = int(versioned[2])
    then = await records.documents.load(opened.card, min(read, opened.card.version))
    section = _section(then, (versioned[1] or "").strip())
    if not inside(opened.document, section):
        raise Refusal("section-gone")
    return _Words(opened, section), read


def _section(document: Document, cited: str) -> int | None:
    return None if cited.lower() in ("", *ALL, *WHOLE) else only_section(document, cited).id


async def _give(turn: Turn, records: Records, words: _Words) -> None:
    card, sender = words.opened.card, turn.event.sender
    own = [one for one in await records.approvals.of(card) if one.person == sender.key]
    if same := [one for one in own if one.section == words.section and one.state is ApprovalState.STANDING]:
        raise Refusal("approve-already", label=same[0].label)
    within = inside(words.opened.document, words.section)
    met = [
        one
        for one in own
        if one.section in within and one.state in (ApprovalState.REQUESTED, ApprovalState.LAPSED)
    ]
    for one in met:
        await records.approvals.close(one, ApprovalState.RENEWED)
    given = words.record(turn, sender.key, sender.name, ApprovalState.STANDING, card.outside)
    label = (await records.approvals.add(card, given)).label
    news = Phrase(
        "approve-done",
        name=sender.name,
        place=words.place,
        title=card.title,
        version=str(card.version),
        label=label,
    )
    turn.say(news, buttons=[turn.button("button-withdraw-approval", f"/approvals withdraw {label}")])
    team = await team_of(turn, records, card)
    for asker in sorted({one.asker for one in met}):
        await tell(turn, records, team.reading(team.seats(asker), card.outside), news)


async def _ask(turn: Turn, records: Records, words: _Words, name: str) -> None:
    card = words.opened.card
    team, roles = await team_of(turn, records, card), await records.members.roles(card)
    seats = await named(turn, records, card, team, name)
    able = (one for one in seats if role_among(roles, one.person, team.chats[one.chat]) is Role.APPROVER)
    if (member := next(able, None)) is None:
        raise Refusal("request-not-approver", name=seats[0].name, key=seats[0].person)
    earlier = {
        one.state: one
        for one in await records.approvals.of(card)
        if (one.person, one.section) == (member.person, words.section)
    }
    if given := earlier.get(ApprovalState.STANDING):
        turn.say(approval_line(words.opened.document, given, turn.services.time_zone))
        return
    asked = earlier.get(ApprovalState.REQUESTED) or await records.approvals.add(
        card, words.record(turn, member.person, member.name, ApprovalState.REQUESTED, team.outside(member))
    )
    news = Phrase(
        "request-approval",
        by=turn.event.sender.name,
        name=member.name,
        place=words.place,
        title=card.title,
        version=str(card.version),
        label=asked.label,
    )
    text, file = words.shown()
    how, button = (
        Phrase("approve-how", seal=words.command.split()[1]),
        ("button-approve-words", words.command),
    )
    if member.chat == card.reader:
        turn.say(news, text, how, buttons=[turn.button(*button)], file=file)
        await tell(turn, records, member, news, personally=True)
    else:
        turn.say(news)
        await tell(turn, records, member, news, text, how, buttons=[button], file=file)
