"""Reading the open document in chat, and taking it out as a file."""

from pathlib import PurePath

from core.documents.readable import readable
from core.documents.shelf import cited_section, open_document
from core.documents.views import outline, title_line
from core.replies import File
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


async def export(turn: Turn, form: str) -> None:
    opened = await open_document(turn)
    if form.lower().lstrip(".") not in ("", "md", "markdown"):
        raise Refusal("export-usage")
    card = opened.card
    content = opened.document.source.replace("\n", card.newline).encode("utf-8-sig" if card.bom else "utf-8")
    file = File(f"{PurePath(card.file_name).stem}-v{card.version}.md", content)
    turn.say(Phrase("export-done", title=card.title, version=str(card.version)), file=file)
