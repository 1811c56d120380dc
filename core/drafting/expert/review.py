"""The Expert criticises a text. It is never told what the Lawyer was asked, or what the Lawyer answered."""

import re
from dataclasses import dataclass, replace
from functools import partial

from core.documents.quotes import quoted_words
from core.documents.readable import inline, readable
from core.documents.tree import Markup
from core.drafting.expert.objections import SEVERITIES, Objection, Review, Severity
from core.drafting.parts import in_parts
from core.drafting.prompt import (
    MOST_OBJECTIONS,
    Frame,
    clipped,
    prompts,
    stance_words,
    within,
)
from core.markdown import read_markdown
from core.model.asker import Asker
from core.model.port import Request
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.structured import Form, Malformed, bounded, schema_of, structured
from core.model.window import Window
from core.style.house import positions_for
from core.texts import Phrase

TEMPERATURE = 0.2
MOST_CHOICES = 100
_OBJECTION_TOKENS = 200  # for a long one; an answer that is cut off is worth nothing
LONGEST_QUOTE, LONGEST_PROBLEM, LONGEST_FORMER, LONGEST_PLAYBOOK = 200, 400, 1200, 700


class _Objection(Form):
    quote: str = bounded(maxLength=LONGEST_QUOTE)
    problem: str = bounded(maxLength=LONGEST_PROBLEM)
    severity: Severity


class _Objections(Form):
    objections: list[_Objection]


@dataclass(frozen=True)
class Expert:
    asker: Asker
    frame: Frame
    markup: Markup
    doing: Phrase
    stance: str = ""
    question: str = ""
    reference: str = ""  # other sections that the question names

    async def review(self, text: str, former: str = "") -> Review:
        parts = in_parts(text, await self.asker.window(Agent.EXPERT))
        former = former.strip() if len(parts) == 1 and len(former) <= LONGEST_FORMER else ""
        reviews = [await self._review(part, former) for part in parts]
        objections = (objection for review in reviews for objection in review.objections)
        return Review(
            tuple(sorted(objections, key=lambda objection: SEVERITIES.index(objection.severity))),
            sum(review.unverified for review in reviews),
            "\n".join(review.prose for review in reviews if review.prose),
        )

    def task(self, text: str) -> list[str]:
        style = self.frame.style
        positions = [
            clipped(f"- {one.topic}: {one.position}", 300)
            for one in positions_for(style, self.frame.heading, text, 4)
        ]
        playbook = "\n".join(within(positions, LONGEST_PLAYBOOK))
        stance = stance_words(self.stance or style.stance or "critic")
        return [
            self.reference,
            playbook and prompts("playbook", positions=playbook),
            self.question and prompts("question", question=self.question),
            prompts("review", stance=stance, language=LANGUAGE_NAMES[self.asker.language]),
        ]

    async def _review(self, text: str, former: str) -> Review:
        shown, misquoted = readable(text, self.markup), False

        def verified(objection: _Objection) -> str:
            return quoted_words(shown, inline(objection.quote, self.markup))

        def fault(answer: _Objections) -> str:
            nonlocal misquoted
            # One sound objection is worth more than the minutes that a second call can take.
            if not answer.objections or any(map(verified, answer.objections)):
                return ""
            misquoted = True
            return f"“{answer.objections[0].quote[:80]}” is not in the text; copy each quote exactly"

        def request(window: Window) -> Request:
            tasks = (former and prompts("former", text=former), *self.task(text))
            made = self.frame.request(
                window, text, *tasks, answer=window.answer_room, temperature=TEMPERATURE
            )
            schema = schema_of(_Objections)
            fitting = min(max(window.answer_room // _OBJECTION_TOKENS, 1), MOST_OBJECTIONS)
            schema["properties"]["objections"]["maxItems"] = fitting
            if misquoted and (choices := _quotable(shown)):  # a model that cannot copy can still choose
                schema["properties"]["objections"]["items"]["properties"]["quote"] = {
                    "type": "string",
                    "enum": choices,
                }
            return replace(made, schema=schema)

        try:
            ask = partial(self.asker.ask, agent=Agent.EXPERT, doing=self.doing, show=None)
            answer = await structured(ask, request, _Objections, fault)
        except Malformed as malformed:
            if not malformed.prose:
                raise
            return Review(prose=read_markdown(malformed.prose.text).plain)
        made = [one for one in answer.objections if one.problem]
        sound = {
            one.problem: Objection(clipped(one.problem, 2 * LONGEST_PROBLEM), quote, one.severity)
            for one in reversed(made)
            if (quote := verified(one))
        }
        return Review(tuple(reversed(sound.values())), sum(not verified(one) for one in made))


def _quotable(text: str) -> list[str]:
    """The text's sentences, or the openings of long ones, with nothing that JSON would have to escape."""
    sentences = (found[0] for found in re.finditer(r'[^\W\d][^.;:!?"\\\n]{10,}', text))
    return list(dict.fromkeys(clipped(one, LONGEST_QUOTE).rstrip("…") for one in sentences))[:MOST_CHOICES]
