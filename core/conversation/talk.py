"""An ordinary turn: one model call, streamed."""

import logging
from dataclasses import replace
from functools import partial

from core.conversation.exchange import Exchange, question_from, retry_button, with_quote
from core.conversation.placing import Place, place_of
from core.conversation.prompt import chat_request, fits, longest_question
from core.conversation.records import History, Message
from core.conversation.summary import fold
from core.events import Event
from core.interruption import Interrupted
from core.markdown import read_markdown
from core.memory.prompting import Recalled, recalled_for
from core.model.port import ModelFailure
from core.model.roles import Agent
from core.model.window import Window
from core.richtext import RichText
from core.texts import Phrase
from core.turn import Turn

log = logging.getLogger(__name__)

MOST_FOLDS = 3  # per turn; a longer backlog is left to the idle job
PATIENCE = 8  # messages to let pass after a failed summary, so that not every turn pays for a second call


async def talk(turn: Turn, worded: Event | None = None, *, note: Phrase | None = None) -> None:
    """`worded` is the turn's event in other words, such as a stored command's prompt. `note` follows."""
    event, window = worded or turn.event, await turn.window()
    async with turn.services.store.reading() as records:
        place = await place_of(turn, records.messages)
    text = event.text if place.has_quote else with_quote(event, window)
    if place.beside and place.beside.text == text:
        return
    await answer(turn, window, question_from(event, text), replace(place, note=place.note or note))


async def answer(turn: Turn, window: Window, question: Message, place: Place) -> None:
    """Asks the model, and stores its answer with the question, unless that is stored already."""
    services, history, notes = turn.services, place.history, []
    recalled = Recalled()
    try:
        recalled = await recalled_for(turn, window, question, history)
        asked = replace(question, text=question.text + recalled.text) if recalled.ids else question
        history, complete = await _make_room(turn, window, history, asked)
        written = await turn.ask(partial(chat_request, history, asked, services.keep_messages))
    except Interrupted:
        text = turn.written.strip()
        notes = [Phrase("answer-stopped")] if text or turn.entry.preview else []
    else:
        text = written.text.strip()
        window = services.caller.window_of(written) or window  # the fallback may have answered
        if place.note:
            notes.append(place.note)
        if not complete:
            notes.append(Phrase("history-shortened"))
        if window.count(question.text) > longest_question(window) and not fits(
            window, history.summary, [*history.messages, question]
        ):
            notes.append(Phrase("question-shortened", characters=len(question.text)))
        if written.cut_off:
            notes.append(Phrase("answer-cut-off"))
    exchange = Exchange(replace(place, history=history), window, question, text)
    shown = read_markdown(text) or RichText.of(text)  # before the transaction, which other chats share
    async with turn.commit(own_rows=True) as records:
        last = await exchange.store(turn, records)
        if text and last and recalled.ids:
            await records.memory.of(turn.conversation).note_use(recalled.ids, last)
        if text or notes:
            turn.say(shown, *notes, buttons=retry_button(turn, last if text else None))


async def _make_room(turn: Turn, window: Window, history: History, question: Message) -> tuple[History, bool]:
    """Summarizes if the window would overflow. False if that failed, and old messages must be cut instead."""
    failed_at = turn.services.failed_summaries
    for _ in range(MOST_FOLDS):
        if fits(window, history.summary, [*history.messages, question]):
            break
        if 0 <= len(history.messages) - failed_at.get(turn.conversation, -PATIENCE) < PATIENCE:
            return history, False
        try:
            ask = partial(turn.ask, agent=Agent.SUMMARY, show=None)
            folded = await fold(turn.services, await turn.window(Agent.SUMMARY), history, ask)
        except ModelFailure as failure:
            log.warning("%s was not summarized: %s", turn.conversation.key, failure)
            failed_at[turn.conversation] = len(history.messages)
            return history, False
        failed_at.pop(turn.conversation, None)
        if folded is None:
            break
        history = folded
    return history, True
