"""The Coordinator's one model call, for what its rules leave unclear."""

from functools import partial

from core.documents.numbers import citation
from core.documents.readable import heading
from core.documents.shelf import Opened
from core.documents.tree import Section
from core.drafting.prompt import Frame, clipped, prompts
from core.model.port import PromptMessage, Request
from core.model.roles import Agent
from core.model.structured import Form, Malformed, schema_of, structured
from core.model.window import Window
from core.routing import Reading, Route
from core.texts import Phrase, language_of
from core.turn import Turn

MOST_CANDIDATES = 4
_UNCLEAR = "unclear"
_ROUTES = {route.value: route for route in Route if route not in (Route.SAVE, Route.DISCARD)}


class _Guess(Form):
    route: str
    section: str


async def candidates(turn: Turn, opened: Opened, text: str) -> list[Section]:
    hits = await turn.services.search.find(opened.card.id, opened.document, text, MOST_CANDIDATES)
    return [hit.unit for hit in hits if hit.related]


async def guess(turn: Turn, opened: Opened, text: str, near: list[Section]) -> Reading | None:
    sections = {citation(opened.document, section): section for section in near}
    lines = "\n".join(
        f"{number}: {clipped(one.title or heading(one), 100)}" for number, one in sections.items()
    )
    task = prompts("route", text=clipped(text, 1000), sections=lines or _UNCLEAR)
    schema = schema_of(_Guess)
    schema["properties"]["route"]["enum"] = [*_ROUTES, _UNCLEAR]
    schema["properties"]["section"]["enum"] = [*sections, _UNCLEAR]

    def request(_: Window) -> Request:
        # With the other agents' opening, so that the model does not have to read that again afterwards.
        opening = Frame(language_of(opened.document.source), opened.card.rules, "").opening
        return Request([*opening, PromptMessage("user", task)], 40, 0.0, schema)

    try:
        ask = partial(turn.ask, agent=Agent.COORDINATOR, doing=Phrase("coordinator-working"), show=None)
        answer = await structured(ask, request, _Guess, prose_will_do=True)
    except Malformed:
        return None
    if answer.route not in _ROUTES:
        return None
    return Reading(_ROUTES[answer.route], answer.section if answer.section in sections else None)
