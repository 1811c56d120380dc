"""Reading the open document in chat."""

from core.documents.readable import readable
from core.documents.shelf import cited_section, open_document
from core.documents.views import outline, title_line
from core.richtext import RichText, Style
from core.texts import Phrase, Refusal
from core.turn import Turn


async def show_outline(turn: Turn, _: str) -> None:
    opened = await open_document(turn)
    turn.say(RichText.of(opened.card.title, Style.BOLD), turn.lines(outline(opened.document, turn.language)))


async def show_section(turn: Turn, words: str) -> None:
    document = (await open_document(turn)).document
    if not words:
        raise Refusal("show-usage")
    section, _ = cited_section(document, words)
    text = RichText.of(readable(section.content, document.markup))
    turn.say(title_line(section, turn.language), text or Phrase("section-empty"))
