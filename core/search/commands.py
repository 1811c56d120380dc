"""The search's rows of the command table."""

from core.commands.table import Command, Pace
from core.documents.shelf import open_document
from core.documents.views import name_of
from core.richtext import RichText
from core.search.service import Hit
from core.texts import Phrase, Refusal
from core.turn import Turn


async def find(turn: Turn, words: str) -> None:
    opened = await open_document(turn)
    if not words:
        raise Refusal("find-usage")
    hits = await turn.services.search.find(opened.card.id, opened.document, words)
    if not (related := [hit for hit in hits if hit.related]):
        raise Refusal("find-nothing", title=opened.card.title).offering("button-outline", "/outline")
    turn.say(*(hit_view(hit, turn.language) for hit in related))


def hit_view(hit: Hit, language: str) -> RichText:
    return RichText.join("\n", [_place(hit).rich(language), RichText.of(hit.passage)])


def _place(hit: Hit) -> Phrase:
    if hit.clause.id == hit.unit.id or not hit.clause.number:
        return Phrase("section-heading", name=name_of(hit.unit))
    return Phrase("find-place", name=name_of(hit.unit), clause=hit.clause.number)


COMMANDS: tuple[Command, ...] = (Command("find", find, Pace.READS, "WORDS"),)
