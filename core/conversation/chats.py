"""A chat's past conversations: listing, searching, renaming and reopening them."""

import re

from core.commands.table import split_word
from core.conversation.branches import recalled
from core.conversation.placing import leave_behind
from core.conversation.records import Messages, Tree
from core.paging import page_number
from core.replies import Button, fits_button
from core.richtext import RichText, Style, excerpt
from core.texts import Phrase, Refusal
from core.times import local_time
from core.turn import Turn

PAGE = 8
LONGEST_TITLE = 100

_NUMBER = re.compile(r"[0-9]{1,9}")


async def chats(turn: Turn, words: str) -> None:
    if words.lower() not in ("", "list"):  # as in `/doc list`
        raise Refusal("chats-how").offering("button-chats", "/chats")
    await _list(turn, 1, "")


async def find(turn: Turn, words: str) -> None:
    if not words:
        raise Refusal("chats-find-usage")
    await _list(turn, 1, words)


async def turn_page(turn: Turn, arguments: str) -> None:
    page, words = split_word(arguments)
    if not page_number(page):
        raise Refusal("chats-no-page").offering("button-chats", "/chats")
    await _list(turn, int(page), words)
    turn.answer_in_place()


async def reopen(turn: Turn, number: str) -> None:
    async with turn.commit() as records:
        tree = await _numbered(turn, records.messages, number)
        last = tree.head or tree.last
        if not tree.head:
            await records.messages.go_on_from(tree.conversation, last)
        words = recalled((await records.messages.get([last]))[last])
        opened = Phrase("chats-opened", number=number, title=tree.title, last=words)
        dropped = [] if tree.head else await leave_behind(turn, records, tree.conversation)
        buttons = [turn.button("button-branches", "/branches")]
        turn.say(opened, *dropped, buttons=buttons, to=tree.conversation)
        if tree.conversation != turn.conversation:
            turn.say(Phrase("chats-opened-elsewhere", title=tree.title))


async def rename(turn: Turn, arguments: str) -> None:
    """Without a number, the current conversation."""
    number, title = split_word(arguments)
    async with turn.commit() as records:
        messages = records.messages
        if not _NUMBER.fullmatch(number):
            head = await messages.head(turn.conversation)
            if not (current := await messages.tree(turn.conversation, head or 0)):
                raise Refusal("chats-rename-usage")
            number, title = str((await messages.firsts(turn.conversation)).index(current.id) + 1), arguments
        if not (title := " ".join(title.split())):
            raise Refusal("chats-rename-usage")
        if len(title) > LONGEST_TITLE:
            raise Refusal("chats-name-too-long", limit=LONGEST_TITLE)
        await messages.rename(await _numbered(turn, messages, number), title, turn.event.sender.key)
        turn.say(Phrase("chats-renamed", number=number, title=title))


async def _numbered(turn: Turn, messages: Messages, number: str) -> Tree:
    firsts = await messages.firsts(turn.conversation)
    place = int(number) if _NUMBER.fullmatch(number) else 0
    if 0 < place <= len(firsts) and (tree := await messages.tree(turn.conversation, firsts[place - 1])):
        return tree
    raise Refusal("chats-unknown" if number else "chats-how").offering("button-chats", "/chats")


async def _list(turn: Turn, page: int, words: str) -> None:
    async with turn.services.store.reading() as records:
        trees = await records.messages.trees(turn.conversation, words, PAGE + 1, (page - 1) * PAGE)
        firsts = await records.messages.firsts(turn.conversation)
    if not trees and page > 1:
        raise Refusal("chats-no-page").offering("button-chats", "/chats")
    if not trees:
        raise Refusal("chats-not-found", words=excerpt(words)) if words else Refusal("branches-none")
    numbers = {first: str(number) for number, first in enumerate(firsts, 1)}
    listed = [(numbers[tree.id], tree) for tree in trees[:PAGE] if tree.id in numbers]
    lines = [_line(turn, number, tree) for number, tree in listed]
    buttons = [
        Button(f"{number}. {excerpt(tree.title, 24)}", f"/chats open {number}")
        for number, tree in listed
        if _state(turn, tree) != "current"
    ]
    turnings = {"button-newer": page - 1, "button-older": page + 1 if len(trees) > PAGE else 0}
    for label, other in turnings.items():
        command = f"/chats page {other} {words}".strip()
        if other and fits_button(command):
            buttons.append(turn.button(label, command))
        elif other > page:
            lines.append(turn.text(Phrase("chats-more", page=str(other), words=words)))
    title = Phrase("chats-found", words=excerpt(words)) if words else Phrase("chats-title")
    turn.say(title, turn.lines(lines), Phrase("chats-how"), buttons=buttons)


def _line(turn: Turn, number: str, tree: Tree) -> RichText:
    when = local_time(tree.last_at, turn.services.time_zone)
    line = Phrase(
        "chats-line", number=number, title=tree.title, count=tree.size, when=when, state=_state(turn, tree)
    )
    is_news = tree.found not in ("", tree.title)
    return turn.lines([line, RichText.of(f"    {tree.found}" if is_news else "", Style.ITALIC)])


def _state(turn: Turn, tree: Tree) -> str:
    if tree.conversation != turn.conversation:
        return "thread" if tree.conversation.thread else "chat"
    return "current" if tree.head else "past"
