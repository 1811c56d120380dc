"""The search's rows of the command table."""

from core.commands.table import Command, Pace
from core.documents.shelf import open_document
from core.search.views import hit_view
from core.texts import Refusal
from core.turn import Turn


async def find(turn: Turn, words: str) -> None:
    opened = await open_document(turn)
    if not words:
        raise Refusal("find-usage")
    hits = await turn.services.search.find(opened.card.id, opened.document, words)
    if not (related := [hit for hit in hits if hit.related]):
        raise Refusal("find-nothing", title=opened.card.title).offering("button-outline", "/outline")
    turn.say(*(hit_view(hit, turn.language) for hit in related))


COMMANDS: tuple[Command, ...] = (Command("find", find, Pace.READS, "WORDS"),)
