"""Turns a filled form into the command that a person could have typed."""

import re
from collections.abc import Mapping

from core.access.records import Standing
from core.briefs.brief import kind_of
from core.documents.numbers import citation
from core.documents.shelf import open_document
from core.overview.records import FormKey, FormKind, Unfit
from core.style.files import KINDS, shipped
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

_SECTION_FIRST = re.compile(r"\[?N\b")


async def command_from(turn: Turn, key: FormKey, answers: Mapping[str, str]) -> str:
    def answer(field: str) -> str:
        return answers.get(field, "").strip()

    if key.kind is FormKind.NEW:
        return f"/doc new {_brief(turn, answer('brief'), answer('template'))}"
    if key.kind is FormKind.PICKER:
        return await _picked(turn, answer("command"), answer("section"), answer("words"))
    if not answer("instruction"):
        raise _unfit(turn, "instruction", Phrase("form-needs-instruction"))
    if key.kind is FormKind.PROPOSAL:
        return f"/revise {key.proposal} {answer('instruction')}"
    # The dash keeps an instruction such as "a shorter text" from being read as clause (a).
    return f"/draft {await _cited(turn, answer('section'))} — {answer('instruction')}"


def _brief(turn: Turn, brief: str, template: str) -> str:
    if not (brief or template):
        raise _unfit(turn, "brief", Phrase("form-needs-brief"))
    if template in KINDS:
        # The document's language is read from these words, so the template is named in the brief's.
        name = shipped(template, language_of(brief) if brief else turn.language).name.lower()
        template = "" if kind_of(brief) == template else name
    return (":\n" if "\n" in brief else ": ").join(filter(None, (template, brief)))


async def _picked(turn: Turn, name: str, section: str, words: str) -> str:
    command = turn.services.commands.here(turn.conversation).commands.get(name or ("show" if section else ""))
    if command is None:
        raise _unfit(turn, "command", Phrase("form-needs-command"))
    if section and not _SECTION_FIRST.match(command.arguments):
        raise _unfit(turn, "section", Phrase("form-takes-no-section", usage=command.usage[1:]))
    cited = await _cited(turn, section) if section else ""
    dash = "—" if cited and words and command.name == "draft" else ""
    return " ".join(filter(None, (f"/{command.name}", cited, dash, words)))


async def _cited(turn: Turn, value: str) -> str:
    if turn.standing is not Standing.STRANGER and value.isdecimal():
        try:
            document = (await open_document(turn)).document
        except Refusal:
            raise _unfit(turn, "section", Phrase("form-section-gone")) from None
        if section := document.get(int(value)):
            return citation(document, section)
    raise _unfit(turn, "section", Phrase("form-section-gone"))


def _unfit(turn: Turn, field: str, reason: Phrase) -> Unfit:
    return Unfit(field, reason.plain(turn.language))
