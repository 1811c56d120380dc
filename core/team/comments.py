"""Commenting, answering, assigning and resolving."""

import re
from dataclasses import replace

from core.commands.table import split_word
from core.documents.records import Comment
from core.documents.shelf import Opened, only_section, open_document
from core.documents.views import file_name, with_overflow
from core.events import Conversation, Event
from core.replies import read_button
from core.store import Records
from core.team.people import ME, addressed, group_name, team_of, tell
from core.team.places import ALL, WHOLE, card_holding, heading_of, inside, number_in, place_and_text, place_of
from core.team.roles import Role, require
from core.team.threads import comment_line, open_comments, replies_to, thread_lines
from core.texts import Phrase, Refusal
from core.turn import Turn

_MINE = ("mine", "мои", *ME)
_NOBODY = ("nobody", "none", "никому")
_ABOUT = re.compile(r"^(?:/resolve|/reopen) (C[0-9]+)$|^\**(C[0-9]+)\** · ", re.MULTILINE)


def replied_comment(event: Event) -> str | None:
    """The label, if the message replies to one of the bot's that is about exactly one comment."""
    if not event.quoted_at:
        return None
    message = "\n".join((read_button(event.quoted_button)[0], event.quoted_from, event.quote))
    labels = {by_button or by_line for by_button, by_line in _ABOUT.findall(message)}
    return labels.pop() if len(labels) == 1 else None


async def add_comment(turn: Turn, words: str) -> None:
    opened = await open_document(turn)
    card, document = opened.card, opened.document
    section, text = place_and_text(document, words)
    if not text:
        raise Refusal("comment-usage")
    async with turn.commit() as records:
        await require(turn, records, card, Role.VIEWER)
        comment = await records.comments.add(
            card, replace(_written(turn, section, text), place=heading_of(document, section))
        )
        turn.say(
            Phrase("comment-added", label=comment.label, place=place_of(document, section), title=card.title),
            *([Phrase("comment-read-at-home")] if card.shared_as else []),
            buttons=[turn.button("button-resolve", f"/resolve {comment.label}")],
        )
        if card.shared_as:
            turn.say(
                turn.lines([Phrase("notice-comment", title=card.title), comment_line(document, comment)]),
                *([Phrase("notice-replies-go-out")] if card.outside else []),
                to=Conversation.from_key(card.chat),
            )


async def list_comments(turn: Turn, words: str) -> None:
    options = {word.lower() for word in words.split()} & {*ALL, *_MINE}
    cited = " ".join(word for word in words.split() if word.lower() not in options)
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        every = await records.comments.of(opened.card)
        shown = (
            [c for c in every if not c.parent] if options & {*ALL} else await open_comments(records, opened)
        )
    card, document = opened.card, opened.document
    if cited:
        within = {None} if cited.lower() in WHOLE else inside(document, only_section(document, cited).id)
        shown = [one for one in shown if one.section in within]
    if options & {*_MINE}:
        shown = [one for one in shown if one.assignee == turn.event.sender.key]
    order: dict[int | None, int] = {section.id: place for place, section in enumerate(document.walk())}
    order[None] = -1
    shown.sort(key=lambda one: order.get(one.section, len(order)))
    threads = [turn.lines(thread_lines(document, one, every, turn.services.time_zone)) for one in shown]
    text, file = with_overflow(threads, "\n\n", file_name(card, "comments.md"), turn.language)
    title = Phrase(
        "comments-all" if options & {*ALL} else "comments-open", title=card.title, count=len(shown)
    )
    turn.say(title, text, Phrase("comments-hint" if shown else "comment-usage"), file=file)


async def reply(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        opened, comment, text = await _meant(turn, records, words, "reply-usage")
        if not text:
            raise Refusal("reply-usage")
        await _answer(turn, records, opened, comment, text)
        action = "reopen" if comment.resolved else "resolve"
        turn.say(
            Phrase("reply-added", label=comment.label),
            *_outward(opened, comment),
            buttons=[turn.button(f"button-{action}", f"/{action} {comment.label}")],
        )
        await _tell_thread(turn, records, opened, comment, "replied", text)


async def assign(turn: Turn, words: str) -> None:
    here = await group_name(turn)
    async with turn.commit() as records:
        opened, comment, who = await _meant(turn, records, words, "assign-usage")
        card, who = opened.card, re.sub(r"^(?:to|на)\s+", "", who, flags=re.IGNORECASE)
        if not who:
            raise Refusal("assign-usage")
        await _require_say(turn, records, opened, comment)
        if comment.resolved:
            raise Refusal("comment-is-resolved", label=comment.label)
        if who.lower() in _NOBODY:
            await records.comments.update(card, replace(comment, assignee="", assignee_name=""))
            turn.say(Phrase("assign-nobody", label=comment.label))
            return
        team = await team_of(turn, records, card)
        seats = await addressed(turn, records, card, team, who)
        if (member := team.reading(seats, comment.outside)) is None:
            raise Refusal("assign-internal", label=comment.label, name=seats[0].name)
        await records.comments.update(
            card,
            replace(comment, assignee=member.person, assignee_name=member.name, kept=bool(comment.model)),
        )
        news = Phrase("assign-done", by=turn.event.sender.name, name=member.name, title=card.title)
        line, command = comment_line(opened.document, comment), f"/resolve {comment.label}"
        turn.say(news, line, buttons=[turn.button("button-resolve", command)])
        await tell(turn, records, member, news, line, buttons=[("button-resolve", command)], answer_in=here)


async def resolve(turn: Turn, words: str) -> None:
    await _settle(turn, words, resolved=True)


async def reopen(turn: Turn, words: str) -> None:
    await _settle(turn, words, resolved=False)


async def _settle(turn: Turn, words: str, *, resolved: bool) -> None:
    async with turn.commit() as records:
        opened, comment, note = await _meant(turn, records, words, "resolve-usage")
        await _require_say(turn, records, opened, comment)
        if comment.resolved == resolved:
            raise Refusal("comment-is-resolved" if resolved else "comment-is-open", label=comment.label)
        # An objection that is reopened must stand even if its words are gone.
        comment = replace(
            comment,
            resolved=resolved,
            resolved_by=turn.event.sender.name if resolved else "",
            kept=comment.kept or bool(comment.model and not resolved),
        )
        await records.comments.update(opened.card, comment)
        if note:
            await _answer(turn, records, opened, comment, note)
        done, back = ("resolved", "reopen") if resolved else ("reopened", "resolve")
        turn.say(
            Phrase(f"comment-{done}", label=comment.label),
            *(_outward(opened, comment) if note else []),
            buttons=[turn.button(f"button-{back}", f"/{back} {comment.label}")],
        )
        await _tell_thread(turn, records, opened, comment, done, note)


async def _meant(turn: Turn, records: Records, words: str, usage: str) -> tuple[Opened, Comment, str]:
    label, rest = split_word(words)
    if not (number := number_in(label, "C")):
        raise Refusal(usage)
    unknown = Refusal("comment-unknown", label=f"C{number}")
    card = await card_holding(turn, records, records.comments.document_of, number, unknown)
    every = {one.id: one for one in await records.comments.of(card)}
    if number not in every:
        raise unknown
    return Opened(card, await records.documents.load(card)), every[every[number].parent or number], rest


async def _require_say(turn: Turn, records: Records, opened: Opened, comment: Comment) -> None:
    own = turn.event.sender.key in (comment.person, comment.assignee)
    await require(turn, records, opened.card, Role.VIEWER if own else Role.EDITOR)


async def _answer(turn: Turn, records: Records, opened: Opened, comment: Comment, text: str) -> None:
    answer = _written(turn, comment.section, text)
    await records.comments.add(
        opened.card, replace(answer, parent=comment.id, quote=comment.quote, outside=comment.outside)
    )
    if comment.model:  # or the next review would take the thread away
        await records.comments.update(opened.card, replace(comment, kept=True))


async def _tell_thread(
    turn: Turn, records: Records, opened: Opened, comment: Comment, event: str, text: str
) -> None:
    """Each other chat in which someone has a part in the thread hears once."""
    card, name = opened.card, turn.event.sender.name
    team = await team_of(turn, records, card)
    thread = [comment, *replies_to(comment, await records.comments.of(card))]
    people = {comment.assignee, *(one.person for one in thread)} - {turn.event.sender.key}
    seats = filter(None, (team.reading(team.seats(person), comment.outside) for person in sorted(people)))
    news = [
        Phrase("notice-thread", name=name, event=event, title=card.title),
        comment_line(opened.document, comment, 300),
    ]
    news += [Phrase("comment-reply-line", author=name, text=text)] if text else []
    for member in {one.chat: one for one in seats}.values():
        await tell(turn, records, member, *news)


def _outward(opened: Opened, comment: Comment) -> list[Phrase]:
    return [Phrase("comment-read-outside")] if comment.outside and not opened.card.outside else []


def _written(turn: Turn, section: int | None, text: str) -> Comment:
    sender = turn.event.sender
    return Comment(section, sender.name, turn.services.now(), text, person=sender.key)
