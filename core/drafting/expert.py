"""The Expert criticises a section or a pending draft. It never sees what the Lawyer was told."""

from functools import partial

from core.commands.table import split_word
from core.documents.proposals import LABEL, document_of, meant_proposal, own_pending, pending_for
from core.documents.readable import readable
from core.documents.records import Comment, Proposal
from core.documents.shelf import Opened, cited_section, open_document
from core.documents.tree import Section
from core.documents.views import name_of
from core.drafting.lawyer import too_long
from core.drafting.prompt import LANGUAGE_NAMES, about_section, prompts
from core.markdown import read_markdown
from core.model.port import Request
from core.model.window import Window
from core.store import Records
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

TEMPERATURE = 0.3


async def review(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        opened, section, proposal, question = await _subject(turn, records, words)
    markup, name = opened.document.markup, name_of(section)
    current = readable(section.content, markup)
    text, former = (
        (readable(proposal.wording.text, markup), current) if proposal and proposal.wording else (current, "")
    )
    if not text:
        raise Refusal("section-empty")
    answer = await turn.ask(
        partial(_request, section, text, former, question, turn.language),
        doing=Phrase("expert-working", name=name),
    )
    label = proposal.label if proposal else ""
    turn.say(
        Phrase("expert-on-draft", name=name, label=label)
        if proposal
        else Phrase("expert-on-text", name=name),
        read_markdown(answer.text),
        *([Phrase("answer-cut-off")] if answer.cut_off else []),
        buttons=[
            turn.button(f"button-{verb}", f"/{verb} {label}") for verb in ("save", "discard") if proposal
        ],
    )
    model = (await turn.window()).model
    remark = Comment(
        section.id,
        Phrase("expert").plain(turn.language),
        turn.services.now(),
        read_markdown(answer.text).plain,
        model=model,
    )
    async with turn.commit() as records:
        await records.comments.drop_remarks(opened.card, section.id)
        await records.comments.add(opened.card, remark)


async def _subject(turn: Turn, records: Records, words: str) -> tuple[Opened, Section, Proposal | None, str]:
    first, rest = split_word(words)
    if words and not LABEL.fullmatch(first):
        opened = await open_document(turn, records)
        section, question = cited_section(opened.document, words)
        return opened, section, await pending_for(turn, records, opened, section.id), question
    if not words and not await own_pending(turn, records):
        await open_document(turn, records)
        raise Refusal("review-usage")
    proposal = await meant_proposal(turn, records, first)
    opened = await document_of(turn, records, proposal)
    if not proposal.wording:
        raise Refusal("review-usage")
    if (drafted := opened.document.get(proposal.wording.section)) is None:
        raise Refusal("section-gone")
    return opened, drafted, proposal, rest


def _request(
    section: Section, text: str, former: str, question: str, language: str, window: Window
) -> Request:
    task = [
        prompts("review", language=LANGUAGE_NAMES[language]),
        question and prompts("question", question=question),
    ]
    for comparison in (
        former and prompts("former", text=former),
        "",
    ):  # the old wording only if there is room
        messages = about_section(section, text, language_of(text), comparison, *task)
        if window.count_prompt(messages) + window.answer_room <= window.size:
            return Request(messages, window.answer_room, TEMPERATURE)
    raise too_long(section)
