"""How documents look in chat."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from textwrap import shorten

from core.documents.checking import Finding
from core.documents.readable import heading
from core.documents.records import Card, Stamp, Version
from core.documents.tree import Document, Kind, Section
from core.markdown import write_markdown
from core.replies import File
from core.richtext import RichText, Style
from core.texts import Phrase
from core.times import local_time

LONGEST_REPLY = 6000  # characters of a list or a diff; chat is bad for long reading, so the rest is a file
MOST_TOUCHED = 4  # sections named in a line of the history
# The provider, the owner and a tag that tells nothing.
_MODEL_PATH = re.compile(r"^\w+:(?:.*/)?|:(?:chancery|latest)$")


def name_of(section: Section) -> str | Phrase:
    return heading(section) or Phrase("section-unnamed", kind=section.kind.value)


def title_line(section: Section, language: str) -> RichText:
    return Phrase("section-heading", name=name_of(section)).rich(language)


def outline(document: Document, language: str) -> list[RichText]:
    places = {article.id: place for place, article in enumerate(document.articles, 1)}

    def lines(sections: Sequence[Section]) -> Iterator[RichText]:
        for section in sections:
            if section.kind is Kind.ARTICLE:
                yield RichText.of(("" if section.number else f"#{places[section.id]} ") + heading(section))
            elif section.kind in (Kind.PART, Kind.CHAPTER, Kind.ANNEX):
                yield title_line(section, language)
                yield from lines(section.children)

    return list(lines(document.sections))


def findings_view(document: Document, findings: Sequence[Finding], language: str) -> list[RichText]:
    sections = {section.id: section for section in document.walk()}

    def place(finding: Finding) -> str | Phrase:
        section = sections.get(finding.section) if finding.section is not None else None
        if section is None:
            return Phrase("finding-whole")
        return (
            section.number
            if section.number and section.kind in (Kind.ARTICLE, Kind.CLAUSE)
            else name_of(section)
        )

    return [
        Phrase("finding", severity=one.severity.name, place=place(one), message=one.message).rich(language)
        for one in findings
    ]


def deed_of(stamp: Stamp) -> Phrase:
    """What was done, in a form that a sentence can go on from."""
    reason = (
        stamp.reason.rstrip(".") if stamp.action in ("insert", "replace", "instruction") else stamp.reason
    )
    return Phrase("history-action", action=stamp.action, reason=reason)


def action_of(stamp: Stamp, *, exact: bool = False) -> Phrase:
    """The history is a record, so it has the model's `exact` name."""
    action = deed_of(stamp)
    action = Phrase("history-because", action=action, note=stamp.note) if stamp.note else action
    models = ", ".join(one if exact else _MODEL_PATH.sub("", one) for one in stamp.model.split(", "))
    return Phrase("history-by-model", action=action, model=models) if models else action


def author_of(stamp: Stamp) -> str | Phrase:
    return Phrase("history-saved-by", name=stamp.name, saver=stamp.saved_by) if stamp.saved_by else stamp.name


def version_line(version: Version, zone: str, *, exact: bool = False) -> Phrase:
    made = version.stamp
    said = made.reason if made.action in ("delete", "repeal") else None
    touched = [shorten(name, 50, placeholder="…") for name in version.touched.values() if name != said]
    places = "; ".join([*touched[:MOST_TOUCHED], "…"] if touched[MOST_TOUCHED:] else touched)
    return Phrase(
        "history-line",
        number=str(version.number),
        names="".join(f" “{name}”" for name in version.names),
        at=local_time(made.at, zone),
        who=author_of(made),
        action=action_of(made, exact=exact),
        places=f" — {places}" if places else "",
    )


def file_name(card: Card, ending: str) -> str:
    return f"{PurePath(card.file_name).stem[:80]}-{ending}"


def shown_count(parts: Sequence[RichText]) -> int:
    length = shown = 0
    while shown < len(parts) and (not shown or length + len(parts[shown].plain) <= LONGEST_REPLY):
        length, shown = length + len(parts[shown].plain), shown + 1
    return shown


def with_overflow(
    parts: Sequence[RichText], separator: str, name: str, language: str
) -> tuple[RichText, File | None]:
    """As many whole parts as a reply should hold and, if that is not all, a Markdown file with all."""
    shown = shown_count(parts)
    if shown == len(parts):
        return RichText.join(separator, parts), None
    more = RichText.of(Phrase("rest-in-file", count=len(parts) - shown).plain(language), Style.ITALIC)
    whole = write_markdown(RichText.join("\n\n", parts))
    return RichText.join(separator, [*parts[:shown], more]), File(name, whole.encode())
