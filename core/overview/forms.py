"""The forms that stand for a command which lacks its words."""

from collections.abc import Sequence
from dataclasses import replace

from core.commands.table import Command
from core.documents.focus import focus_of
from core.documents.numbers import find
from core.documents.proposals import LABEL, meant_proposal
from core.documents.shelf import only_section, open_card, open_document, writable
from core.documents.views import title_line
from core.drafting.requests.subject import of_proposal
from core.overview.choices import command_choice, section_choice, shown
from core.overview.records import Choice, Field, Form, FormKey, FormKind, Input
from core.store import Records
from core.style.files import KINDS, shipped
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

MOST_MODELS = 50  # of the chat's documents, offered as templates


def may_need_one(name: str, arguments: str) -> bool:
    if name in ("draft", "revise"):
        return len(arguments.split()) <= 1
    return name in ("doc new", "show") and not arguments


async def form_for(turn: Turn, records: Records, command: Command, arguments: str) -> Form | None:
    """Raises the Refusal that the command would meet."""
    if command.name == "doc new":
        return await _new(turn, records)
    if command.name not in ("draft", "revise"):
        return await _picker(turn, records, command)
    if LABEL.fullmatch(arguments) or (command.name == "revise" and not arguments):
        return await _proposal(turn, records, arguments)
    return await _section(turn, records, command, arguments)


async def _new(turn: Turn, records: Records) -> Form:
    cards = (await records.documents.cards(turn.conversation))[::-1][:MOST_MODELS]
    templates = [Choice(kind, shipped(kind, turn.language).name) for kind in KINDS] + [
        Choice(f"like {card.id}", Phrase("form-like", title=shown(turn, card.title)).plain(turn.language))
        for card in cards
    ]
    template = replace(_field(turn, "template", Input.CHOICE, optional=True), choices=tuple(templates))
    fields = [_field(turn, "brief", Input.TEXT, optional=True), template]
    return _form(turn, FormKey(FormKind.NEW), Phrase("form-new-note"), fields)


async def _proposal(turn: Turn, records: Records, label: str) -> Form:
    proposal = await meant_proposal(turn, records, label)
    subject = await of_proposal(turn, records, proposal)
    card = subject.saved.card
    await require(turn, records, card, Role.EDITOR)
    name = shown(turn, title_line(subject.section, turn.language).plain)
    note = Phrase("form-proposal-note", label=proposal.label, name=name, title=shown(turn, card.title))
    key = FormKey(FormKind.PROPOSAL, proposal=proposal.label)
    return _form(turn, key, note, [_field(turn, "instruction", Input.TEXT)])


async def _section(turn: Turn, records: Records, command: Command, cited: str) -> Form | None:
    opened = await open_document(turn, records)
    await require(turn, records, opened.card, Role.EDITOR)
    field = _field(turn, "section", Input.SEARCH)
    if cited:
        if command.name == "revise" and not (cited[0].isdecimal() and find(opened.document, cited)):
            return None  # an instruction of one word
        section = writable(only_section(opened.document, cited))
        if command.name == "draft" and (not section.content.strip() or (await focus_of(turn, records)).asked):
            return None  # an empty section needs no instruction, and "which section?" came after one
        field = replace(field, initial=section_choice(turn, opened.document, section))
    note = Phrase("form-document", title=shown(turn, opened.card.title))
    fields = [field, _field(turn, "instruction", Input.TEXT)]
    return _form(turn, FormKey(FormKind.SECTION, opened.card.id), note, fields)


async def _picker(turn: Turn, records: Records, command: Command) -> Form:
    initial = None if command.name == "help" else command_choice(command, turn.language)
    which = replace(_field(turn, "command", Input.SEARCH, optional=True), initial=initial)
    words = _field(turn, "words", Input.TEXT, optional=True)
    try:
        card = await open_card(turn, records)
    except Refusal as refusal:
        if initial or turn.entry.document:
            raise
        return _form(turn, FormKey(FormKind.PICKER), refusal.phrase, [replace(which, optional=False), words])
    fields = [which, _field(turn, "section", Input.SEARCH, optional=True), words]
    note = Phrase("form-document", title=shown(turn, card.title))
    return _form(turn, FormKey(FormKind.PICKER, card.id), note, fields)


def _form(turn: Turn, key: FormKey, note: Phrase, fields: Sequence[Field]) -> Form:
    title, submit = (
        Phrase(text, kind=key.kind.value).plain(turn.language) for text in ("form-title", "form-submit")
    )
    return Form(
        key, title, submit, Phrase("form-cancel").plain(turn.language), turn.text(note), tuple(fields)
    )


def _field(turn: Turn, name: str, kind: Input, *, optional: bool = False) -> Field:
    label, hint = (Phrase(text, field=name).plain(turn.language) for text in ("form-label", "form-hint"))
    return Field(name, label, kind, hint, optional)
