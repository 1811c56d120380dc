"""Checks a definition, and spells out what it leaves unsaid."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from core.access.records import Standing
from core.richtext import excerpt
from core.texts import Refusal
from core.workflows.catalog import STEPS
from core.workflows.placeholders import GIVEN, INPUT, NAME, REST, RESULT, followed_by, named_in, value_name
from core.workflows.steps import Step, Takes, at_step
from core.workflows.syntax import Written, split_about, written_steps
from core.workflows.values import KEEP

LONGEST_DEFINITION = 8000  # characters
LONGEST_ABOUT = 70  # Slack's picker shows 75
MOST_STEPS = 12


@dataclass(frozen=True)
class Definition:
    """Either a prompt, which is said in the conversation, or steps."""

    about: str
    prompt: str = ""
    steps: tuple[Step, ...] = ()

    @property
    def arguments(self) -> str:
        """For help and menus."""
        if any(step.kind.takes is Takes.LINE and INPUT in named_in(step.argument) for step in self.steps):
            return "[N] [TEXT]"
        return "TEXT" if self.needs(INPUT) else "[TEXT]"

    def needs(self, value: str) -> bool:
        """Whether it would be left with a gap without the value."""
        templates = [self.prompt] + [
            step.argument for step in self.steps if step.kind.takes in (Takes.PROMPT, Takes.TEXT)
        ]
        return any(value in named_in(template, only_required=True) for template in templates)


def read_definition(source: str, standing: Standing) -> Definition:
    """`standing` is its author's. Raises a Refusal that names the first bad step."""
    if len(source) > LONGEST_DEFINITION:
        raise Refusal("stored-too-long", limit=LONGEST_DEFINITION)
    about, text = split_about(source)
    if not text:
        raise Refusal("stored-usage")
    if not (written := written_steps(text, STEPS)):
        prompt = text if INPUT in named_in(text) else followed_by(text, [INPUT])
        return Definition(excerpt(about or text, LONGEST_ABOUT) or "…", prompt)
    steps = list(_checked(written, standing))
    words = next((step.argument for step in steps if step.kind.answers and step.argument), text)
    return Definition(excerpt(about or words, LONGEST_ABOUT) or "…", steps=tuple(_fed(steps)))


def _checked(written: Sequence[Written], standing: Standing) -> Iterator[Step]:
    known = list(GIVEN)
    for number, line in enumerate(written, 1):
        try:
            step = _step(number, line, known, standing)
        except Refusal as refusal:
            raise at_step(number, (line.word or line.source.strip("\n| "))[:40], refusal) from None
        known += [value_name(step.argument)] if step.kind is KEEP else step.kind.gives
        known += [] if step.kind.takes is Takes.WORD else [RESULT]
        yield step
    if not step.kind.answers:
        raise at_step(step.number, step.word, Refusal("step-unused"))


def _step(number: int, line: Written, known: Collection[str], standing: Standing) -> Step:
    if not (kind := line.kind):
        raise Refusal("step-unknown").offering("button-steps", "/command steps")
    if number > MOST_STEPS:
        raise Refusal("step-too-many", limit=MOST_STEPS)
    if standing < kind.least:
        raise Refusal("step-owners-only")
    if (argument := line.argument.strip() or kind.default) is None:
        raise Refusal("step-incomplete", summary=kind.summary)
    if kind.takes is Takes.WORD:
        if argument.split()[1:]:
            raise Refusal("step-one-word", summary=kind.summary)
    elif unknown := [name for name in named_in(argument) if name not in known]:
        names = ", ".join(f"{{{name}}}" for name in dict.fromkeys(known))
        raise Refusal("step-value-unknown", name=unknown[0], known=names)
    if kind is KEEP and RESULT not in known:
        raise Refusal("step-keep-nothing")
    if kind is KEEP and (not NAME.fullmatch(argument) or value_name(argument) in (*GIVEN, RESULT, REST)):
        raise Refusal("step-keep-name", name=argument[:40])
    return Step(number, line.word, kind, argument)


def _fed(steps: Sequence[Step]) -> Iterator[Step]:
    """Typed words that no step names go to the first prompt, and a result to the prompt after it."""
    named = {name for step in steps for name in named_in(step.argument)}
    loose, has_result, is_kept = [] if INPUT in named else [INPUT], False, False
    for step in steps:
        kind, own = step.kind, set(named_in(step.argument))
        if kind.takes is Takes.PROMPT:
            is_named = RESULT in own or (is_kept and own - {*GIVEN, REST})
            yield replace(
                step, argument=followed_by(step.argument, loose + [RESULT] * (has_result and not is_named))
            )
            loose = []
        else:
            yield step
        loose += [REST] if REST in kind.gives and REST not in (*named, *loose) else []
        if kind.takes is not Takes.WORD:
            has_result, is_kept = True, False
        is_kept |= kind is KEEP
