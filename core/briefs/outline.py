"""The outline of a document that does not exist yet. It holds no numbers: they follow from the order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from core.documents.parsing import parse
from core.documents.passages import folded
from core.documents.terms.names import WORD
from core.documents.tree import Document, Kind, Markup
from core.style.house import Heading, HouseStyle
from core.texts import Refusal

MOST_SECTIONS, MOST_CHAPTERS, LONGEST_TITLE = 300, 40, 300

_NUMBER = re.compile(
    r"\A(?:(?i:article|section|clause|chapter|part|статья|раздел|глава|часть|пункт|§)\s*"
    r"(?:\d+(?:\.\d+)*|[IVXLC]+)\b[.):\s–—-]*|\(?(?:\d{1,3}(?:\.\d+)*|[IVX]+|[a-zA-Z])(?:[.):]|\s[-–—])\s+"
    r"|\d{1,2}(?:\.\d+)+\s+|\d{1,3}\.(?=[^\W\d])|[-*•#]+\s+)+"
)


@dataclass(frozen=True)
class Outline:
    title: str = ""
    headings: tuple[Heading, ...] = ()  # one with no title stands for the unplanned sections of a chapter

    @property
    def chapters(self) -> list[tuple[str, list[Heading]]]:
        """Sections outside any chapter come under an empty title."""
        return [(title, list(own)) for title, own in groupby(self.headings, lambda one: one.chapter)]

    def labelled(self, style: HouseStyle) -> Iterator[tuple[str, str, Heading | None]]:
        """The label and title of each chapter and section; sections are counted across the chapters."""
        chapter = section = 0
        for title, own in self.chapters:
            if title:
                chapter += 1
                yield f"{style.chapter_word or ''} {chapter}.".lstrip(), title, None
            for heading in own:
                section += 1
                yield f"{style.article_word or ''} {section}.".lstrip(), heading.title, heading


def key_of(title: str) -> str:
    return " ".join(WORD.findall(folded(title)))


def tidied(title: str) -> str:
    """On one line, with no marks around it and no closing punctuation."""
    title = " ".join(title.replace("**", "").split()).strip(" #*_`").rstrip(" .,:;—–-")
    if len(title) > 2 and title[0] in '"“«' and title[-1] in '"”»' and not re.search('["“«]', title[1:-1]):
        title = title[1:-1]
    return title[:1].upper() + title[1:] if title[:2].islower() else title


def unnumbered(title: str) -> str:
    return tidied(_NUMBER.sub("", tidied(title)))


def unrepeated(headings: Iterable[Heading], taken: Sequence[Heading] = ()) -> list[Heading]:
    seen, kept = {"", *(key_of(one.title) for one in taken)}, []
    for heading in headings:
        if (key := key_of(heading.title)) not in seen:
            seen.add(key)
            kept.append(heading)
    return kept


def with_points(headings: Iterable[Heading], known: Sequence[Heading]) -> tuple[Heading, ...]:
    """A section without a point takes that of its namesake."""
    points = {key_of(one.title): one.point for one in known}
    return tuple(replace(one, point=one.point or points.get(key_of(one.title), "")) for one in headings)


def checked(outline: Outline) -> Outline:
    """Within the limits, and with no section left outside a chapter once chapters have begun."""
    headings: list[Heading] = []
    for one in outline.headings:
        headings.append(replace(one, chapter=one.chapter or (headings[-1].chapter if headings else "")))
    outline = replace(outline, headings=tuple(headings))
    if len(headings) > MOST_SECTIONS or len(outline.chapters) > MOST_CHAPTERS:
        raise Refusal("brief-too-many", sections=MOST_SECTIONS, chapters=MOST_CHAPTERS)
    for title in (outline.title, *(words for one in headings for words in (one.title, one.chapter))):
        if len(title) > LONGEST_TITLE:
            raise Refusal("brief-title-long", title=title[:40], limit=LONGEST_TITLE)
    return outline


def as_document(outline: Outline, style: HouseStyle) -> Document | None:
    """With empty sections. None if its headings would not be read back as these chapters and articles."""
    lines = [f"# {_escaped(outline.title)}"]
    for label, title, heading in outline.labelled(style):
        lines.append(f"{'###' if heading and heading.chapter else '##'} {label} {_escaped(title)}")
    document = parse("\n\n".join(lines) + "\n\n", Markup.MARKDOWN, outline.title)
    found = [
        (one.number, one.kind is Kind.ARTICLE) for one in document.walk() if one.kind is not Kind.PREAMBLE
    ]
    wanted = [(label.split()[-1][:-1], bool(heading)) for label, _, heading in outline.labelled(style)]
    return replace(document, title=outline.title) if found == wanted else None


def _escaped(title: str) -> str:
    return re.sub(r"[\\`*_<]|(?<=\])\(", r"\\\g<0>", title)
