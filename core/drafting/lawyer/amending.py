"""The Lawyer's small changes. The model names the words to change, and code changes only those."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from core.documents.quotes import find_quote
from core.documents.readable import readable
from core.drafting.expert.objections import Objection
from core.drafting.gopher.dossier import overlap
from core.drafting.lawyer import intent
from core.drafting.lawyer.figures import with_figure
from core.drafting.lawyer.prose import Lawyer, same_words
from core.drafting.lawyer.targeted import Misplaced, edited, with_insertion
from core.drafting.parts import in_parts
from core.drafting.prompt import clipped, note, objection_line, prompts
from core.model.port import Request
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.structured import F, Form, Malformed, bounded, schema_of, structured
from core.model.window import Window
from core.texts import Phrase

MOST_EDITS = 8
OBJECTIONS_AT_ONCE = 4


class _Edit(Form):
    old: str
    new: str


class _Edits(Form):
    edits: list[_Edit] = bounded(maxItems=MOST_EDITS)


class _Insertion(Form):
    words: str
    after: str = bounded(maxLength=200)


class _Answer(Form):
    verdict: Literal["fixed", "disagree"]
    reason: str = bounded(maxLength=300)
    old: str = ""
    new: str = ""


class _Answers(Form):
    answers: list[_Answer]


async def amend(lawyer: Lawyer, text: str, instruction: str, *, may_not_apply: bool = False) -> str:
    """`may_not_apply` is for an instruction given for many sections at once."""
    if swap := intent.replacement(instruction):
        if may_not_apply and not find_quote(readable(text, lawyer.document.markup), swap[0]):
            return text
        try:
            every = may_not_apply or intent.everywhere(instruction)
            return edited(text, lawyer.document.markup, *swap, everywhere=every)
        except Misplaced:
            pass  # the words are there in another form, or more than once: the model can tell which is meant
    if not may_not_apply and (
        changed := with_figure(text, lawyer.document.markup, instruction, lawyer.section.title)
    ):
        return changed
    if intent.rewrites(instruction):
        return await lawyer.rewrite(text, instruction)
    parts = in_parts(text, await lawyer.asker.window(Agent.LAWYER))
    if intent.only_adds(instruction):
        place = max(range(len(parts)), key=lambda place: (overlap(parts[place], instruction), place))
        parts[place] = await _add(lawyer, parts[place], instruction)
        return "".join(parts)
    tasks = (lawyer.task("edit", instruction, number, len(parts)) for number in range(1, len(parts) + 1))
    every, alone = intent.everywhere(instruction), len(parts) == 1 and not may_not_apply
    return "".join([await _edit(lawyer, *pair, every, alone) for pair in zip(parts, tasks, strict=True)])


async def answer(
    lawyer: Lawyer, text: str, objections: Sequence[Objection], condition: str = ""
) -> tuple[str, list[Objection]]:
    """The text as amended, and every objection with its answer. It counts as fixed only if words changed."""
    parts, markup = in_parts(text, await lawyer.asker.window(Agent.LAWYER)), lawyer.document.markup
    shown = [readable(part, markup) for part in parts]

    def home(objection: Objection) -> int:
        quoting = (place for place, part in enumerate(shown) if find_quote(part, objection.quote))
        return next(
            quoting, max(range(len(parts)), key=lambda place: overlap(shown[place], objection.problem))
        )

    answered: dict[Objection, Objection] = {}
    for place in range(len(parts)):
        own = [objection for objection in objections if home(objection) == place]
        for start in range(0, len(own), OBJECTIONS_AT_ONCE):
            some = own[start : start + OBJECTIONS_AT_ONCE]
            parts[place], answers = await _answer(lawyer, parts[place], some, condition)
            answered |= dict(zip(some, answers, strict=True))
    return "".join(parts), [answered[objection] for objection in objections]


async def _edit(lawyer: Lawyer, text: str, task: list[str], everywhere: bool, alone: bool) -> str:
    def carried_out(edits: _Edits) -> tuple[str, list[tuple[_Edit, Misplaced]]]:
        result, failures = text, []
        for edit in dict.fromkeys(edits.edits):
            try:
                result = _made(lawyer, result, edit.old, edit.new, everywhere)
            except Misplaced as failure:
                failures.append((edit, failure))
        return result, failures

    def fault(edits: _Edits) -> str:
        result, failures = carried_out(edits)
        unchanged = "it changed nothing" if alone and same_words(result, text) else ""
        return str(failures[0][1]) if failures else unchanged

    edits = await _in_form(lawyer, text, partial(lawyer.request, text, task), _Edits, fault)
    if isinstance(edits, str):
        return edits
    result, failures = carried_out(edits)
    lawyer.warnings.extend(Phrase("draft-edit-failed", words=clipped(edit.old, 100)) for edit, _ in failures)
    return result


async def _add(lawyer: Lawyer, text: str, instruction: str) -> str:
    def fault(insertion: _Insertion) -> str:
        is_old = not insertion.words or (
            len(insertion.words.split()) > 3 and find_quote(text, insertion.words)
        )
        return "it added nothing new" if is_old else ""

    request = partial(lawyer.request, text, lawyer.task("insert", instruction))
    insertion = await _in_form(lawyer, text, request, _Insertion, fault)
    if isinstance(insertion, str) and _is_version_of(text, insertion):
        return insertion
    if isinstance(insertion, str):
        insertion = _Insertion(words=insertion, after="")
    words = "" if fault(insertion) else _wording(lawyer, insertion.words)
    return with_insertion(text, lawyer.document.markup, insertion.after, words) if words else text


async def _answer(
    lawyer: Lawyer, text: str, objections: list[Objection], condition: str
) -> tuple[str, list[Objection]]:
    lines = (objection_line(number, one.quote, one.problem) for number, one in enumerate(objections, 1))
    task = prompts(
        "answer",
        objections="\n".join(lines),
        language=LANGUAGE_NAMES[lawyer.frame.language],
        answer_language=LANGUAGE_NAMES[lawyer.asker.language],
    )
    schema = schema_of(_Answers)
    schema["properties"]["answers"] |= {"minItems": len(objections), "maxItems": len(objections)}

    def request(window: Window) -> Request:
        return replace(lawyer.request(text, [note("condition", condition), task], window), schema=schema)

    def carried_out(answers: _Answers) -> tuple[str, list[Objection]]:
        result, answered = text, [replace(one, verdict="unanswered", reason="") for one in objections]
        for place, one in enumerate(answers.answers[: len(objections)]):
            before = result
            if one.verdict == "fixed":
                result = _first_made(lawyer, result, (one.old, objections[place].quote), one.new)
            if one.verdict == "disagree" or not same_words(before, result):
                answered[place] = replace(
                    answered[place], verdict=one.verdict, reason=clipped(one.reason, 400)
                )
        return result, answered

    def fault(answers: _Answers) -> str:
        missed = [str(n) for n, one in enumerate(carried_out(answers)[1], 1) if one.verdict == "unanswered"]
        return f"objection {', '.join(missed)} is neither fixed in the text nor disputed" if missed else ""

    answers = await _in_form(lawyer, text, request, _Answers, fault)
    if not isinstance(answers, str):
        return carried_out(answers)
    unanswered = carried_out(_Answers(answers=[]))[1]
    return answers if _is_version_of(text, answers) else text, unanswered


async def _in_form(
    lawyer: Lawyer, text: str, request: Callable[[Window], Request], form: type[F], fault: Callable[[F], str]
) -> F | str:
    """A server that ignores the schema answers with the whole new text, which will do."""
    try:
        ask = partial(lawyer.asker.ask, agent=Agent.LAWYER, doing=lawyer.doing, show=None)
        return await structured(ask, request, form, fault, prose_will_do=True)
    except Malformed as malformed:
        if not malformed.prose:
            raise
        return lawyer.in_place(text, malformed.prose)


def _is_version_of(text: str, prose: str) -> bool:
    return 2 * overlap(text, prose) >= overlap(text, text)


def _first_made(lawyer: Lawyer, text: str, olds: Sequence[str], new: str) -> str:
    """A model that cannot copy the words, but has rewritten them, means those that were objected to."""
    for place, old in enumerate(olds):
        if place and 2 * overlap(old, new) < max(overlap(old, old), 1):
            break
        try:
            return _made(lawyer, text, old, new, everywhere=False)
        except Misplaced:
            continue
    return text


def _made(lawyer: Lawyer, text: str, old: str, new: str, everywhere: bool) -> str:
    return edited(text, lawyer.document.markup, old, _wording(lawyer, new), everywhere=everywhere)


def _wording(lawyer: Lawyer, words: str) -> str:
    """Only words that run over several lines can hide a remark or another article."""
    return lawyer.cleaned(words) if "\n" in words else words
