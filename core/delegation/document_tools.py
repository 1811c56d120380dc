"""The archivist's tools. They only read, and only the documents that the chat may see."""

from core.connectors.toolbox import Tool
from core.delegation.own_tools import Arguments, one_of, own_tool, text
from core.delegation.records import Role
from core.documents.readable import heading, readable
from core.documents.records import Card
from core.documents.shelf import cited_section
from core.documents.tree import Document
from core.documents.views import outline
from core.events import Conversation
from core.richtext import excerpt
from core.search.service import Hit
from core.search.views import hit_view
from core.services import Services
from core.store import Records
from core.texts import Refusal

MOST_HITS = 6
LONGEST_WHOLE = 600  # characters


async def document_tools(services: Services, records: Records, chat: Conversation) -> list[Tool]:
    if not (cards := await records.documents.cards(chat)):
        return []
    shelf, role = _Shelf(services, cards), Role.ARCHIVIST
    which, section = one_of("document", list(shelf.cards)), text("section", "its number, such as 5")
    query = text("query", "a few words, in the documents' language")
    return [
        own_tool("documents.find", "Search all documents for passages on a subject", shelf.find, query, role),
        own_tool("documents.show", "Read one section of a document", shelf.show, which | section, role),
        own_tool("documents.outline", "List a document's sections", shelf.outline, which, role),
        own_tool("documents.list", "List the documents", shelf.titles, {}, role),
    ]


class _Shelf:
    def __init__(self, services: Services, cards: list[Card]) -> None:
        self._services = services
        self.cards: dict[str, Card] = {}
        for card in sorted(cards, key=lambda one: one.id):
            title = excerpt(card.title, 60).replace('"', "'")  # or a schema could not list it
            self.cards[f"{title} ({card.id})" if title in self.cards else title] = card

    async def titles(self, _: Arguments) -> str:
        return "\n".join(f"{title} (v{card.version})" for title, card in self.cards.items())

    async def outline(self, arguments: Arguments) -> str:
        document = await self._meant(arguments)
        return "\n".join(line.plain for line in outline(document, "en")) or _words(document)

    async def show(self, arguments: Arguments) -> str:
        document = await self._meant(arguments)
        section, _ = cited_section(document, arguments["section"])
        return f"{heading(section)}\n{readable(section.content, document.markup)}"

    async def find(self, arguments: Arguments) -> str:
        found = []
        for title, card in self.cards.items():
            document = await self._load(card)
            hits = await self._services.search.find(card.id, document, arguments["query"])
            related = (hit for hit in hits if hit.related)
            found += [
                (at, -hit.score, f"{title}, {_passage(document, hit)}") for at, hit in enumerate(related)
            ]
        # Scores compare only within a document, so each has its best hit before any has its second.
        passages = (passage for *_, passage in sorted(found)[:MOST_HITS])
        return "\n\n".join(passages) or "Nothing was found. Try other words, or the outline."

    async def _meant(self, arguments: Arguments) -> Document:
        if not (card := self.cards.get(arguments.get("document", next(iter(self.cards))))):
            raise Refusal("job-document-gone")
        return await self._load(card)

    async def _load(self, card: Card) -> Document:
        async with self._services.store.reading() as records:
            return await records.documents.load(card)


def _passage(document: Document, hit: Hit) -> str:
    """A short article whole, which saves the step of opening it."""
    whole = readable(hit.unit.content, document.markup)
    return f"{heading(hit.unit)}\n{whole}" if len(whole) <= LONGEST_WHOLE else hit_view(hit, "en").plain


def _words(document: Document) -> str:
    return readable(document.source, document.markup)
