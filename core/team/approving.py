"""Giving, requesting, withdrawing and listing approvals. Only a person's command gets here."""

import re
from collections import defaultdict

from core.delegation.journal import Fate
from core.delegation.records import ACTION_LABEL
from core.documents.focus import focus_of, shift_focus
from core.documents.pointing import quoted_label
from core.documents.proposals import LABEL
from core.documents.records import Card
from core.documents.shelf import Opened, chosen_document, open_document
from core.documents.views import file_name, with_overflow
from core.replies import read_button
from core.store import Records
from core.team.approvals import approval_line, awaited, state_of
from core.team.people import Team, addressed, group_name, team_of, tell
from core.team.places import ALL, card_holding, inside, number_in, place_of
from core.team.records import ApprovalState, Member
from core.team.roles import Role, require, require_keeper, role_among
from core.team.seals import Words, document_sealed, section_cited, words_meant
from core.team.words import same_words
from core.texts import Phrase, Refusal
from core.turn import Turn

_FROM = re.compile(r"(?:^|\s)(?:from|от|у)\s+", re.IGNORECASE)
_CLOSED = (ApprovalState.RENEWED, ApprovalState.WITHDRAWN)


async def approve(turn: Turn, typed: str) -> None:
    """Shows the words first, unless the command says in which version the person has read them."""
    if ACTION_LABEL.fullmatch(typed):
        from core.delegation.approvals import decide  # most installations never need it

        await decide(Fate.APPROVED, turn, typed)
        return
    if LABEL.fullmatch(typed):
        raise Refusal("approve-proposal", label=typed.upper()).offering("button-save", f"/save {typed}")
    async with turn.services.store.reading() as records:
        words, read = await words_meant(turn, records, typed)
        is_read = await _is_read(turn, records, words, read)
    if not is_read:
        await _show(turn, words, read)
        return
    async with turn.commit() as records:
        words, _ = await words_meant(turn, records, words.address)  # another chat may have saved meanwhile
        if not await _is_read(turn, records, words, read):
            stale = Refusal("approve-stale", version=str(read))
            raise stale.offering("button-read-words", f"/approve {words.address}")
        await _give(turn, records, words)


async def approval_meant(turn: Turn, records: Records) -> str | None:
    """The command that a bare "I approve" stands for, if it is about signing off and not about a proposal.

    It approves only words that were just shown or are replied to. In any doubt it shows them again.
    """
    event, focus = turn.event, await focus_of(turn, records)
    if quoted_label(event):
        return None
    # Every message in a Slack thread has its first message's button, also after a proposal made there.
    replied = read_button(event.quoted_button)[0]
    if document_sealed(replied.removeprefix("/approve ")) and (event.quote or not focus.proposal):
        return replied
    chosen = await chosen_document(turn, records)
    if focus.approving and document_sealed(focus.approving) == chosen:
        is_sure = focus.read and not event.quote and not event.edited
        return f"/approve {focus.approving}{f'v{focus.read}' if is_sure else ''}"
    card = await records.documents.card(turn.conversation, chosen) if chosen else None
    own = [one for one in await records.approvals.of(card) if one.person == event.sender.key] if card else []
    if not card or not own:
        return None
    opened = Opened(card, await records.documents.load(card))
    asked = (one for one in awaited(opened.document, own) if one.state is ApprovalState.REQUESTED)
    return next((f"/approve {Words(opened, one.section).address}" for one in asked), None)


async def request(turn: Turn, typed: str) -> None:
    cited, *rest = _FROM.split(typed, maxsplit=1)
    names = [name for name in re.split(r"\s*[,;]\s*|\s+(?:and|и)\s+|\s+(?=@)", "".join(rest)) if name]
    if not names:
        raise Refusal("request-approval-usage")
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        card, words = opened.card, Words(opened, section_cited(opened.document, cited))
        await require(turn, records, card, Role.EDITOR)
        team = await team_of(turn, records, card)
        approvers = [await _approver(turn, records, card, team, name) for name in names]
    (text, file), here = await words.shown(turn), await group_name(turn)
    async with turn.commit() as records:
        await require(turn, records, card, Role.EDITOR)
        team, by_chat = await team_of(turn, records, card), defaultdict(list)
        for member in dict.fromkeys(one for one in approvers if one.chat in team.chats):
            if news := await _ask(turn, records, words, team, member):
                by_chat[member.chat].append((member, news))
        how, button = Phrase("approve-how"), ("button-approve-words", words.command)
        for chat, asked in by_chat.items():  # each chat gets the words once
            lines = [news for _, news in asked]
            if chat == card.reader:
                turn.say(turn.lines(lines), text, how, buttons=[turn.button(*button)], file=file)
                for member, news in asked:
                    await tell(turn, records, member, news, answer_in=here)
            else:
                turn.say(turn.lines(lines))
                await tell(turn, records, asked[0][0], *lines, text, how, buttons=[button], file=file)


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
    if (section := section_cited(document, cited)) is not None:
        within = inside(document, section)
        shown = [one for one in shown if one.section in within or section in inside(document, one.section)]
    lines = [turn.text(approval_line(document, one, zone)) for one in shown]
    text, file = with_overflow(lines, "\n", file_name(card, "approvals.md"), turn.language)
    title = turn.lines([Phrase("approvals-title", title=card.title, zone=zone), state_of(document, every)])
    turn.say(title, text, Phrase("approvals-hint"), file=file)


async def _is_read(turn: Turn, records: Records, words: Words, read: int | None) -> bool:
    """Whether the words are still those of version `read`. Refuses anyone who may not approve them."""
    card = words.opened.card
    await require(turn, records, card, Role.APPROVER)
    if read is None:
        return False
    if not 0 < read <= card.version:
        raise Refusal("version-unknown", last=str(card.version))
    return same_words(await records.documents.load(card, read), words.opened.document, words.section)


async def _show(turn: Turn, words: Words, read: int | None) -> None:
    card, (text, file) = words.opened.card, await words.shown(turn)
    async with turn.commit() as records:
        await require(turn, records, card, Role.APPROVER)
        turn.say(
            *([Phrase("approve-stale", version=str(read))] if read else []),
            Phrase("approve-read", place=words.place, title=card.title, version=str(card.version)),
            text,
            *await _unsaved(turn, records, words),
            Phrase("approve-how"),
            buttons=[turn.button("button-approve-words", words.command)],
            file=file,
        )
        await shift_focus(turn, records, approving=words.address, read=card.version)


async def _unsaved(turn: Turn, records: Records, words: Words) -> list[Phrase]:
    """Someone who has just read a draft may take these for its words."""
    document, pending = words.opened.document, await records.proposals.pending(turn.conversation)
    within = inside(document, words.section)
    for one in pending:
        section = one.wording.section if one.wording else None
        is_here = section in within or (one.wording and words.section in inside(document, section))
        if one.document == words.opened.card.id and is_here:
            return [Phrase("approve-unsaved", label=one.label)]
    return []


async def _give(turn: Turn, records: Records, words: Words) -> None:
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


async def _approver(turn: Turn, records: Records, card: Card, team: Team, name: str) -> Member:
    roles, seats = await records.members.roles(card), await addressed(turn, records, card, team, name)
    for seat in seats:
        if role_among(roles, seat.person, team.chats[seat.chat]) is Role.APPROVER:
            return seat
    gives_roles = not card.shared_as and role_among(roles, turn.event.sender.key, None) is Role.APPROVER
    refusal = "request-not-approver" if gives_roles else "request-not-approver-ask"
    raise Refusal(refusal, name=seats[0].name, key=seats[0].person)


async def _ask(turn: Turn, records: Records, words: Words, team: Team, member: Member) -> Phrase | None:
    """Records the request and words it, unless the person's approval stands already."""
    card = words.opened.card
    earlier = {
        one.state: one
        for one in await records.approvals.of(card)
        if (one.person, one.section) == (member.person, words.section)
    }
    if given := earlier.get(ApprovalState.STANDING):
        turn.say(approval_line(words.opened.document, given, turn.services.time_zone))
        return None
    asked = earlier.get(ApprovalState.REQUESTED) or await records.approvals.add(
        card, words.record(turn, member.person, member.name, ApprovalState.REQUESTED, team.outside(member))
    )
    return Phrase(
        "request-approval",
        by=turn.event.sender.name,
        name=member.name,
        place=words.place,
        title=card.title,
        version=str(card.version),
        label=asked.label,
    )
