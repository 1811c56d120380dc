"""`/retry`: the requests that were kept, or else another answer to a question."""

import re
import time
from dataclasses import replace
from functools import partial
from itertools import takewhile

from core.conversation.placing import Place
from core.conversation.records import Message, Messages, had_pictures, own_words
from core.conversation.replying import answer_replied_to, retry_command
from core.conversation.talk import answer
from core.model.port import ModelFailure
from core.richtext import excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows.running import run_again


async def retry(turn: Turn, number: str) -> None:
    event = turn.event
    async with turn.services.store.reading() as records:
        replied = await answer_replied_to(turn, records.messages) if event.quoted_at else None
        has_kept = bool(await turn.kept_requests(records))
    if number:
        await _answer_again(turn, int(number) if re.fullmatch(r"[0-9]{1,18}", number) else 0)
    elif replied:
        await _answer_again(turn, replied.id)
    elif has_kept:
        await _run_kept(turn)
    elif turn.after_kept:
        return  # what it asked for has just been run
    elif event.pressed or event.quoted_button == "/retry":  # the notice of a request that has since been run
        raise Refusal("retry-nothing")
    elif event.quoted_at:
        raise Refusal("retry-not-answer")
    else:
        await _answer_again(turn, None)


async def _run_kept(turn: Turn) -> None:
    async with turn.commit() as records:
        every = await turn.kept_requests(records)
        # A `/retry` that was held back by the limit asked for these too, and must not repeat their answers.
        kept = [entry for entry in every if entry.event.text.strip().lower() != "/retry"] or every[-1:]
        for entry in every:
            if entry not in kept:
                await records.inbox.finish(entry.number)
        # This command has paid for the first; a flood must not get in through it.
        take = partial(turn.services.allowance.take, turn.event.sender.key, time.time())
        allowed = [*kept[:1], *takewhile(lambda _: not take(), kept[1:])]
        revived = [await records.inbox.revive(entry.number, retries=0) for entry in allowed]
        if left := len(kept) - len(allowed):
            turn.say(Phrase("retry-some-left", count=left), buttons=[turn.button("button-retry", "/retry")])
    turn.desk.start(filter(None, revived))


async def _answer_again(turn: Turn, number: int | None) -> None:
    """`number` is that of an answer or of its question; None means the last."""
    async with turn.services.store.reading() as records:
        head = await records.messages.head(turn.conversation)
        if (meant := head if number is None else number) is None:
            raise Refusal("retry-nothing")
        question = await _question_of(turn, records.messages, meant)
        history = await records.messages.history_before(question.id)
        said = await records.memory.of(turn.conversation).messages([question.id])
    if had_pictures(question.text):  # without them, a model would make its answer up
        raise Refusal("picture-retry")
    if (left := said[question.id].text) != question.text:  # the rest has been forgotten
        if not any(map(str.isalnum, own_words(left))):
            raise Refusal("retry-forgotten")
        question = replace(question, text=left)
    # Without a number they may have meant something later, such as a proposal, which is not in the tree.
    note = None if number == head else Phrase("answer-again", words=excerpt(own_words(question.text)))
    place = Place(history, question.id, note=note)
    try:
        if not await run_again(turn, question, place):
            await answer(turn, await turn.window(), question, place)
    except ModelFailure as failure:
        # Not kept: nothing is lost, and run later it would take the chat off its branch unasked.
        again = turn.button("button-retry", retry_command(meant))
        turn.say(failure.phrase, Phrase("retry-failed"), buttons=[again])


async def _question_of(turn: Turn, messages: Messages, number: int) -> Message:
    node = await messages.node(turn.conversation, number)
    asked = node and (node.id if node.role == "user" else node.parent)
    if not asked or not (question := (await messages.get([asked])).get(asked)):
        raise Refusal("retry-unknown")
    if question.author != turn.event.sender.key:  # which holds for an erased question too
        raise Refusal("retry-not-yours")
    return question
