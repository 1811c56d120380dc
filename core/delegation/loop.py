"""The bounded reason-and-act loop of sub-agents and the heartbeat.

    loop, journal = Loop(run, services.secrets, brief), Journal()
    while not journal.is_over:
        journal = await loop.advance(journal)  # and store it

A move either asks the model or runs a tool, so a job that makes one move a step holds the model for no tool.
"""

import asyncio
import logging
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ConfigDict

from core.connectors.toolbox import Effect, Tool, Unfinished
from core.delegation import leaks, transcript
from core.delegation.arguments import Parameters, Unfit
from core.delegation.journal import FINISH, MORE, SILENT, Brief, Concern, Ending, Fate, Journal, Step
from core.delegation.transcript import prompts
from core.model.asker import Asker
from core.model.caller import Composer
from core.model.port import Answer, ModelDown, ModelFailure
from core.model.structured import Form, Malformed, structured
from core.secrecy import Secrets
from core.store import StoreUnavailable
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

TOOL_SECONDS = 900
LONGEST_RESULT = 100_000  # characters kept for `more`
LONGEST_REASON = 200
MOST_STUMBLES = 3  # repeated or invalid calls
_STUMBLES = (Fate.REPEATED, Fate.INVALID)
_CHANGED = (Concern.WRITES, Fate.DONE)
_JSON = re.compile(r'(?:```\w*\s*)?\{\s*["}]')  # also in a fence, or cut off


class _Choice(Form):
    reason: str = ""
    tool: str


class _Arguments(Form):
    model_config = ConfigDict(extra="allow")


class _Spent(Exception):
    """Only the report's call is left."""


class Loop:
    def __init__(self, asker: Asker, secrets: Secrets, brief: Brief, *, has_owner: bool = False) -> None:
        """With `has_owner`, a call that needs approval is left WAITING for the caller to see to.

        Without, it is rejected.
        """
        self._asker, self._secrets, self._has_owner = asker, secrets, has_owner
        self._brief = replace(brief, tools=transcript.shortlist(brief.tools, brief.task))
        self._tools = {tool.name: tool for tool in brief.tools}
        self.calls = 0  # of the latest move, even if it raised

    async def advance(self, journal: Journal) -> Journal:
        """One move. Raises ModelDown, after which it may be made again; other failures end the loop."""
        self.calls = 0
        if journal.fate is Fate.CHOSEN:
            return await self.perform(journal)
        journal = replace(journal, ending=journal.ending or self._limit_reached(journal))
        try:
            journal = await (self._report(journal) if journal.ending else self._choose(journal))
        except _Spent:
            journal = replace(journal, ending=Ending.BUDGET, report="" if journal.ending else None)
        except ModelDown:
            raise
        except Malformed:  # it may still manage prose
            journal = replace(journal, ending=Ending.STUCK)
        except ModelFailure as failure:
            journal = failed(journal, failure.phrase.plain(self._asker.language))
        return replace(journal, calls=journal.calls + self.calls)

    async def perform(self, journal: Journal) -> Journal:
        """Runs the last step's tool, asking nobody."""
        step = journal.steps[-1]
        if step.tool == MORE:
            return await self._shown(journal, Fate.DONE, journal.unread)
        if not (tool := self._tools.get(step.tool)):
            gone = Phrase("delegate-tool-gone", tool=step.tool).plain(self._asker.language)
            return journal.amended(fate=Fate.FAILED, result=gone)
        fate, result = await self._call(tool, step)
        return await self._shown(
            replace(journal, is_private=journal.is_private or tool.private), fate, result
        )

    async def _call(self, tool: Tool, step: Step) -> tuple[Fate, str]:
        broken = Fate.UNKNOWN if tool.effect is Effect.WRITES else Fate.FAILED
        try:
            async with asyncio.timeout(TOOL_SECONDS):
                return Fate.DONE, await tool.run(step.arguments)
        except Refusal as refusal:
            fate = broken if isinstance(refusal, Unfinished) else Fate.FAILED
            return fate, refusal.phrase.plain(self._asker.language)
        except StoreUnavailable:
            raise
        except Exception:  # a plugin's fault must not cost the work done so far
            log.exception("The tool %s broke", tool.name)
            return broken, Phrase("delegate-tool-broke").plain(self._asker.language)

    async def _shown(self, journal: Journal, fate: Fate, result: str) -> Journal:
        """Cut once and stored so: later prompts then begin with the same text."""
        text = self._secrets.hide(result)[:LONGEST_RESULT].encode(errors="replace").decode()
        try:
            size = (await self._asker.window(self._brief.agent)).size
        except ModelFailure:  # the result of an action must be stored all the same
            size = transcript.USUAL_WINDOW
        shown, unread = transcript.first_part(text, size)
        journal = journal.amended(fate=fate, result=shown)
        if fate is not Fate.DONE:
            return replace(journal, unread="")
        return replace(journal, unread=unread, links=leaks.links_after(journal))

    def _limit_reached(self, journal: Journal) -> Ending | None:
        brief = self._brief
        if brief.is_unaided:
            return Ending.FINISHED
        if sum(step.fate in _STUMBLES for step in journal.steps) >= MOST_STUMBLES:
            return Ending.STUCK
        return Ending.STEPS if len(journal.steps) >= brief.steps else None

    async def _choose(self, journal: Journal) -> Journal:
        brief, ask = self._brief, partial(self._ask, journal, Phrase("delegate-thinks"), 1)
        moves = [tool.name for tool in brief.tools] + [MORE] * bool(journal.unread)
        exits = [FINISH, *[SILENT] * brief.may_stay_silent]
        # Given the chance, a small model reports at once on what it has not looked at.
        offered = moves + exits if journal.steps or brief.material or brief.may_stay_silent else moves
        schema = transcript.choice_schema(offered or exits, LONGEST_REASON)

        def fault(choice: _Choice) -> str:
            return "" if choice.tool in moves + exits else "there is no such tool"

        choice = await structured(ask, self._composer(journal, schema=schema), _Choice, fault)
        if choice.tool == FINISH:
            return replace(journal, ending=Ending.FINISHED)
        if choice.tool in exits:
            return replace(journal, ending=Ending.SILENT, report="")
        step = Step(choice.reason[:LONGEST_REASON], choice.tool, {}, Fate.CHOSEN)
        if problem := fault(choice):
            step = replace(step, tool=step.tool[:LONGEST_REASON], fate=Fate.INVALID, result=problem)
        elif choice.tool != MORE:
            step = self._judged(journal, await self._filled(journal, step))
        return replace(journal, steps=(*journal.steps, step))

    async def _filled(self, journal: Journal, step: Step) -> Step:
        parameters = Parameters(self._tools[step.tool].schema)
        if not parameters.names:
            return step
        step = replace(step, asked=prompts("arguments", tool=step.tool, parameters=parameters.described))

        def fault(answer: _Arguments) -> str:
            try:
                parameters.read(answer.model_extra or {})
            except Unfit as unfit:
                return str(unfit)
            return ""

        ask = partial(self._ask, journal, Phrase("delegate-thinks"), 1)
        try:
            compose = self._composer(journal, schema=parameters.schema, begun=step)
            arguments = parameters.read((await structured(ask, compose, _Arguments, fault)).model_extra or {})
        except Malformed:
            return replace(step, fate=Fate.INVALID, result="the arguments were not JSON, or too long")
        except Unfit as unfit:
            return replace(step, fate=Fate.INVALID, result=str(unfit))
        # Chats hide secrets, and an owner must be shown exactly what would be sent.
        return replace(step, arguments=_each_text(arguments, self._secrets.hide))

    def _judged(self, journal: Journal, step: Step) -> Step:
        if step.fate is not Fate.CHOSEN:
            return step
        tool = self._tools[step.tool]
        if _is_repeated(journal, step, tool):
            return replace(step, fate=Fate.REPEATED)
        if concern := leaks.concern(self._brief, journal, tool, step.arguments):
            return replace(step, concern=concern, fate=Fate.WAITING if self._has_owner else Fate.REJECTED)
        return step

    async def _report(self, journal: Journal) -> Journal:
        answer = await self._ask(journal, Phrase("delegate-writes"), 0, self._composer(journal))
        text = self._secrets.hide(answer.text).strip()
        if _JSON.match(text):  # a small model may go on as it has begun
            text = ""
        return replace(journal, report=text + " …" if text and answer.cut_off else text)

    def _composer(
        self, journal: Journal, schema: dict[str, object] | None = None, begun: Step | None = None
    ) -> Composer:
        return partial(transcript.request, self._brief, journal, self._asker.language, schema, begun)

    async def _ask(self, journal: Journal, doing: Phrase, spare: int, compose: Composer) -> Answer:
        brief = self._brief
        if brief.calls is not None and journal.calls + self.calls + spare >= brief.calls:
            raise _Spent
        answer = await self._asker.ask(compose, agent=brief.agent, doing=doing)
        self.calls += 1
        return answer


def failed(journal: Journal, cause: str) -> Journal:
    return replace(journal, ending=Ending.FAILED, failure=cause, report="")


def _is_repeated(journal: Journal, step: Step, tool: Tool) -> bool:
    """Looking again is no repetition once something has been changed."""
    for earlier in reversed(journal.steps):
        if (earlier.tool, earlier.arguments) == (step.tool, step.arguments) and earlier.fate not in _STUMBLES:
            return True
        if tool.effect is not Effect.WRITES and (earlier.concern, earlier.fate) == _CHANGED:
            break
    return False


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [_each_text(one, change) for one in value]
    if isinstance(value, dict):
        return {change(key): _each_text(one, change) for key, one in value.items()}
    return value
