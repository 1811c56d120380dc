"""Reads a DOCX as Word shows it."""

from collections.abc import Iterator

from adapters.formats.reading import limits
from adapters.formats.reading.blocks import paragraphs
from adapters.formats.reading.markdown import to_markdown
from adapters.formats.reading.parsed import parsed
from adapters.formats.reading.word.package import Element, Package, W
from adapters.formats.reading.word.revisions import View, changes_by_author, invert_changes
from adapters.formats.reading.word.story import Story
from adapters.formats.reading.word.styles import Styles
from core.documents.files import Imported, MarginNote
from core.documents.tree import Document, Markup, Section
from core.texts import Phrase, Refusal

_NESTS = (f"{W}tbl", f"{W}txbxContent")
_DROPPED = ("numbers", "pictures", "equations", "objects", "hidden", "contents")


def read_docx(name: str, content: bytes) -> Imported:
    package = Package(name, content)
    _refuse_past_limits(name, package.body)
    styles = Styles(package.parts("styles"))
    notes = {
        (kind, note.get(f"{W}id", "")): note
        for kind in ("footnote", "endnote")
        for part in package.parts(f"{kind}s")
        for note in part
    }
    stories = [package.body, *notes.values()]
    changes = changes_by_author(stories)
    story = Story(package, styles, View.ACCEPTED)
    text, anchors = _text(story, notes)
    if not text.strip():
        raise Refusal("read-scanned" if story.runs.dropped["pictures"] else "file-empty", file=name)
    document = parsed(name, text, Markup.MARKDOWN)
    remarks = [
        Phrase("read-tracked-changes" if author else "read-unsigned-changes", author=author, count=count)
        for author, count in changes.most_common()
    ]
    dropped = story.runs.dropped
    remarks += [Phrase(f"read-dropped-{kind}", count=dropped[kind]) for kind in _DROPPED if dropped[kind]]
    if margins := _headers_and_footers(package):
        remarks.append(Phrase("read-dropped-margins", text=margins))

    def without_changes() -> Document:
        other = _text(Story(package, styles, View.REJECTED), notes)[0]
        return document if other == text else parsed(name, other, Markup.MARKDOWN)

    origin, *created = map(package.core_property, ("identifier", "creator", "created"))
    rejected = without_changes() if changes else None
    return Imported(
        document,
        tuple(remarks),
        rejected=rejected,
        comments=tuple(_comments(package, story, document, anchors)),
        origin=origin,
        unanswered=without_changes() if origin and invert_changes(stories, *created) else None,
    )


def _refuse_past_limits(name: str, body: Element) -> None:
    if sum(1 for _ in body.iter(f"{W}p")) > limits.LINES:
        raise Refusal("read-too-many-lines", file=name, count=limits.LINES)
    if sum(len(text.text or "") for text in body.iter(f"{W}t")) > limits.CHARACTERS:
        raise Refusal("read-too-long", file=name, count=limits.CHARACTERS)
    for nested in body.iter(*_NESTS):
        if sum(1 for _ in nested.iterancestors(*_NESTS)) >= limits.NESTING:
            raise Refusal("read-too-deep", file=name, levels=limits.NESTING)


def _text(story: Story, notes: dict[tuple[str, str], Element]) -> tuple[str, dict[str, int]]:
    cited = list(story.runs.notes.items())
    return to_markdown(story.blocks, {name: story.read(notes[key]) for key, name in cited if key in notes})


def _comments(
    package: Package, story: Story, document: Document, anchors: dict[str, int]
) -> Iterator[MarginNote]:
    for part in package.parts("comments"):
        for comment in part:
            name = comment.get(f"{W}id", "")
            yield MarginNote(
                author=comment.get(f"{W}author", ""),
                text="\n".join(paragraph.shown for paragraph in paragraphs(story.read(comment))),
                quote=" ".join("".join(story.runs.quotes.get(name, ())).split()),
                section=_section_at(document.sections, anchors[name]) if name in anchors else None,
            )


def _section_at(sections: tuple[Section, ...], offset: int) -> int | None:
    """The innermost section that holds the paragraph which begins here."""
    for section in sections:
        length = len(section.source)
        if offset < length:
            own = len(section.head) + len(section.body)
            return section.id if offset < own else _section_at(section.children, offset - own)
        offset -= length
    return None


def _headers_and_footers(package: Package) -> str:
    lines = (
        " ".join("".join(text.text or " " for text in line.iter(f"{W}t", f"{W}tab")).split())
        for part in [*package.parts("header"), *package.parts("footer")]
        for line in part.iter(f"{W}p")
    )
    return "; ".join(dict.fromkeys(line for line in lines if any(map(str.isalpha, line))))[:200]
