"""The words that are put up for approval, and the seal that pins them."""

import re
from dataclasses import dataclass, replace

from core.documents.evident import evident
from core.documents.exporting import export_of
from core.documents.files import Form
from core.documents.readable import heading
from core.documents.shelf import Opened, only_section, open_document
from core.documents.tree import Document
from core.documents.views import file_name
from core.replies import File
from core.richtext import RichText
from core.store import Records
from core.team.places import ALL, WHOLE, heading_of, inside, place_of
from core.team.records import Approval, ApprovalState
from core.texts import Phrase, Refusal
from core.turn import Turn

LONGEST_SHOWN = 3000  # characters; longer words to approve come as a file
_SEAL = re.compile(r"d([0-9]{1,9})(?:s([0-9]{1,9}))?(?:v([0-9]{1,9}))?", re.IGNORECASE)
_WITH_VERSION = re.compile(r"(?:(.*)\s)?v([0-9]{1,9})", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Words:
    """A section, or the whole document, as it reads now."""

    opened: Opened
    section: int | None

    @property
    def place(self) -> str | Phrase:
        return place_of(self.opened.document, self.section)

    @property
    def address(self) -> str:
        """By ids, which no renumbering changes."""
        return f"d{self.opened.card.id}{'' if self.section is None else f's{self.section}'}"

    @property
    def command(self) -> str:
        """Pins the document, the section and the version, so no later change can redirect it."""
        return f"/approve {self.address}v{self.opened.card.version}"

    async def shown(self, turn: Turn) -> tuple[RichText | Phrase, File | None]:
        """Making a PDF is slow, so call it outside any transaction."""
        card, document = self.opened.card, self.opened.document
        section = None if self.section is None else document.get(self.section)
        text = evident((section or document).source, document.markup)
        if len(text) <= LONGEST_SHOWN:
            return RichText.of(text), None
        export, name = export_of(turn, Form.PDF, self.opened, None), f"v{card.version}"
        if section:
            export = replace(export, document=replace(document, sections=(section,)))
            name = "-".join([name, *re.findall(r"[\w.]+", heading(section))[:3]]).replace(".-", "-")
        try:
            file = File(file_name(card, f"{name}.pdf"), await turn.services.formats.write(export))
        except Refusal:  # signing off must not depend on the typesetter
            file = File(file_name(card, f"{name}.txt"), text.encode())
        return Phrase("approve-attached"), file

    def record(self, turn: Turn, person: str, name: str, state: ApprovalState, outside: str) -> Approval:
        sender, asked = turn.event.sender, state is ApprovalState.REQUESTED
        return Approval(
            self.section,
            heading_of(self.opened.document, self.section),
            person,
            name,
            turn.services.now(),
            self.opened.card.version,
            state,
            asker=sender.key if asked else "",
            asker_name=sender.name if asked else "",
            outside=outside,
        )


def document_sealed(seal: str) -> int | None:
    return int(found[1]) if (found := _SEAL.fullmatch(seal)) else None


async def words_meant(turn: Turn, records: Records, typed: str) -> tuple[Words, int | None]:
    """The words, and the version in which the person has read them."""
    if seal := _SEAL.fullmatch(typed):
        if (card := await records.documents.card(turn.conversation, int(seal[1]))) is None:
            raise Refusal("role-no-access")
        words = Words(Opened(card, await records.documents.load(card)), int(seal[2]) if seal[2] else None)
        if not inside(words.opened.document, words.section):
            raise Refusal("section-gone")
        return words, int(seal[3]) if seal[3] else None
    opened = await open_document(turn, records)
    if not (versioned := _WITH_VERSION.fullmatch(typed)):
        return Words(opened, section_cited(opened.document, typed)), None
    # The number is the one that the section had in that version.
    read = int(versioned[2])
    then = await records.documents.load(opened.card, min(read, opened.card.version))
    section = section_cited(then, (versioned[1] or "").strip())
    if not inside(opened.document, section):
        raise Refusal("section-gone")
    return Words(opened, section), read


def section_cited(document: Document, cited: str) -> int | None:
    return None if cited.lower() in ("", *ALL, *WHOLE) else only_section(document, cited).id
