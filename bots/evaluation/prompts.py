"""How large the drafting prompts get, for the sections of a document and of one ten times its size."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from adapters.formats import read
from bots.evaluation.figure import Figure
from core.briefs.plan import Plan
from core.documents.records import Card
from core.documents.shelf import Opened
from core.documents.tree import Document, Section
from core.drafting.expert.objections import Objection
from core.drafting.expert.review import Expert
from core.drafting.gopher.dossier import dossier
from core.drafting.lawyer import amending
from core.drafting.lawyer.prose import Lawyer
from core.drafting.prompt import LIMIT, MOST_OBJECTIONS
from core.model.caller import Composer
from core.model.port import Answer
from core.model.roles import Agent
from core.model.window import Window
from core.richtext import RichText
from core.search.service import Search
from core.style.files import shipped
from core.texts import Phrase, language_of

SAMPLE = Path(__file__).with_name("samples") / "search-rules.md"
WINDOW, TIMES = 8192, 10
MOST_SECTIONS = 300  # of a longer document, evenly spread


class _Listener:
    """In place of a model. It measures each prompt, and answers out of form to get second tries too."""

    language = "en"

    def __init__(self) -> None:
        self.characters = self.tokens = 0
        self._window = Window("", WINDOW)

    async def window(self, agent: Agent) -> Window:
        return self._window

    async def ask(
        self,
        compose: Composer,
        *,
        agent: Agent,
        doing: Phrase | None = None,
        show: Callable[[str], RichText] | None = None,
    ) -> Answer:
        request = compose(self._window)
        text = request.messages[-1].text.partition("<text>\n")[2].partition("\n</text>")[0]
        self.characters = max(self.characters, sum(len(one.text) for one in request.messages) - len(text))
        self.tokens = max(self.tokens, self._window.count_prompt(request.messages) + request.max_tokens)
        return Answer("Noted.")


def evaluate(file: Path | None) -> list[Figure]:
    path = file or SAMPLE
    document = read(path.name, path.read_bytes()).document
    sizes = ((path.name, document), (f"{path.name} × {TIMES}", _multiplied(document)))
    return [asyncio.run(_measure(name, one)) for name, one in sizes]


async def _measure(name: str, document: Document) -> Figure:
    style = shipped("law", language_of(document.source))
    opened = Opened(Card(1, document.title, name, 1, "\n", False, style, None, None), document)
    units = document.articles or list(document.sections)
    sections = [
        units[place * len(units) // min(len(units), MOST_SECTIONS)]
        for place in range(len(units))[:MOST_SECTIONS]
    ]
    listener, search, doing = _Listener(), Search(), Phrase("expert")
    for section in sections:
        frame, text = (await dossier(search, opened, section, Plan(), "", WINDOW)).frame, section.content
        lawyer = Lawyer(listener, frame, document, section, doing)
        objections = [Objection(f"{n} {text[:300]}", text[:150]) for n in range(MOST_OBJECTIONS)]
        await amending.amend(lawyer, text, "make it shorter")
        await amending.amend(lawyer, text, "allow twenty days")
        await Expert(listener, frame, document.markup, doing).review(text, former=text)
        await amending.answer(lawyer, text, objections)
    return Figure(
        f"Largest drafting prompt apart from the section: {name}, {len(sections)} of {len(units)} sections",
        f"{listener.characters:,} characters; {listener.tokens:,} tokens with the section and the answer",
        f"at most {LIMIT:,} characters and {WINDOW:,} tokens",
        listener.characters <= LIMIT and listener.tokens <= WINDOW,
    )


def _multiplied(document: Document) -> Document:
    ids = count(1)

    def copy(section: Section) -> Section:
        return replace(section, id=next(ids), children=tuple(map(copy, section.children)))

    return replace(document, sections=tuple(map(copy, document.sections * TIMES)))
