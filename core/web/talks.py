"""The chat's conversations as the page reads them."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from core.conversation.records import Message, Node, Tree
from core.markdown import read_markdown
from core.replies import File
from core.richtext import RichText
from core.web.records import Posted
from core.web.visit import NotFound, Visit


async def trees(visit: Visit, words: str, most: int) -> list[Tree]:
    async with visit.services.store.reading() as records:
        return await records.messages.trees(visit.session.chat, words, most)


async def tree_of(visit: Visit, message: int, after: int) -> tuple[Tree, list[Node]]:
    """With the messages after `after`, or with all if that is of another tree."""
    chat = visit.session.chat
    async with visit.services.store.reading() as records:
        if not (tree := await records.messages.tree(chat, message)):
            raise NotFound
        known = await records.messages.tree(chat, after) if after else None
        return tree, await records.messages.nodes(tree, after if known and known.id == tree.id else 0)


async def rename(visit: Visit, message: int, title: str) -> None:
    """An empty title takes the name away."""
    by = visit.session.person.key
    async with visit.services.store.writing() as records:
        if not (tree := await records.messages.tree(visit.session.chat, message)):
            raise NotFound
        await records.messages.rename(tree, visit.services.secrets.hide(" ".join(title.split())), by)


async def texts(visit: Visit, ids: Collection[int]) -> dict[int, RichText]:
    async with visit.services.store.reading() as records:
        found = await records.web.messages(visit.session.chat, ids)
    hide = visit.services.secrets.hide_in
    return await asyncio.to_thread(lambda: {one.id: hide(_as_shown(one)) for one in found})


async def replies(visit: Visit, numbers: Collection[int]) -> list[Posted]:
    """An answer that is also a stored message is shown as that, so only what follows it is left here."""
    async with visit.services.store.reading() as records:
        found = await records.web.posted(visit.session, numbers)
    heads = await texts(visit, {one.head for one in found if one.moved})

    def trimmed(one: Posted) -> Posted:
        text = visit.services.secrets.hide_in(one.reply.text)
        plain, answer = text.plain, heads.get(one.head, RichText()).plain
        if follows := bool(answer and one.moved) and f"{plain}\n\n".startswith(f"{answer}\n\n"):
            text = text.slice(len(answer) + 2, len(plain))
        return replace(one, reply=replace(one.reply, text=text), follows=follows)

    return list(map(trimmed, found))


async def file_of(visit: Visit, number: int) -> File:
    async with visit.services.store.reading() as records:
        if file := await records.web.file(visit.session, number):
            return file
    raise NotFound


def _as_shown(message: Message) -> RichText:
    """A person's words stay as they were typed."""
    return (read_markdown(message.text) if message.role == "assistant" else None) or RichText.of(message.text)
