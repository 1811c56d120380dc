"""Finds the label and the title in a head's source, and changes them and nothing else."""

import re

from core.documents.numbers import own_label
from core.documents.parsing.labels import normalised
from core.documents.parsing.markers import REACH, Marker, read_marker
from core.documents.prose import Prose, Span
from core.documents.restructuring.spelling import typed_like
from core.documents.tree import Markup, Section

_ANCHORS = re.compile(
    r"<(a|span)\b[^<>]*+></\1>|\s(?:id|name)=(?:\"[^\"]*+\"|'[^']*+')|[ \t]*+\{#[\w-]++\}|\ufeff|\A\s*\n"
)
_LINK = re.compile(r"\[([^\[\]]*+)\]\((?:[^()\s]++|\([^()\s]*+\))*+\)")
_NOTE = re.compile(r"\s*+[(\[].*[)\]]", re.DOTALL)
_OPENER = re.compile(r"(?:(?<=\s)(\*{1,3}|__?|\+\+)|<(\w+)\b[^<>]*+>)\Z")

# Some layouts give the number a line of its own, under the title or under the word "Article".
_LONE_LABEL = re.compile(r"(?m)^[ \t*]*(\d{1,4}[A-Za-z]?|[IVXLC]{1,8})[.*\s]*?(?:\n|\Z)")


def marker_of(source: str) -> Marker | None:
    """Read from the first line that has words, with offsets that count from the start of the source."""
    opening = source[:REACH].replace("|", " ")  # contents may be laid out as a table
    end = opening.find("\n", len(opening) - len(opening.lstrip()))
    return read_marker(opening[: end if end > 0 else None].rstrip())


def marker(section: Section) -> Marker | None:
    return marker_of(section.head + section.body[:REACH]) if section.head else None


def label_of(section: Section) -> str:
    """The part of the number that is the section's own: all of "4.2" as a rule, but "2" in a nested list."""
    own, found = own_label(section), marker(section)
    is_whole = own != section.number or not found or found.label == own
    return own if is_whole else own.rpartition(".")[2]


def number_with(section: Section, label: str) -> str:
    """The number that the section would have under another label."""
    before, _, after = section.number.rpartition(label_of(section))
    return before + label + after


def label_in(section: Section, number: str) -> str:
    """The label that the section would have under another number."""
    if number.endswith(")"):
        return number[:-1].rpartition("(")[2]
    return number if label_of(section) == section.number else number.rpartition(".")[2]


def label_span(source: str) -> Span | None:
    found = marker_of(source)
    if not found or not found.label:
        alone = _LONE_LABEL.search(source)
        return alone.span(1) if alone else None
    end = len(source[: found.end].rstrip("\\.:)*"))
    return next(
        ((start, end) for start in reversed(range(end)) if normalised(source[start:end]) == found.label), None
    )


def relabelled(source: str, label: str) -> str:
    span = label_span(source)
    return source[: span[0]] + typed_like(source[slice(*span)], label) + source[span[1] :] if span else source


def title_span(source: str, title: str) -> Span | None:
    found = marker_of(source)
    start = found.end if found else 0
    words = r"\s*".join(map(re.escape, title.split()))
    for markup in (Markup.TEXT, Markup.MARKDOWN) if title else ():
        prose = Prose(source[start:], markup)
        hidden = [tag.span() for tag in re.finditer(r"<[^<>]*+>|\]\([^()]*+\)", prose.text)]
        for match in re.finditer(words, prose.text, re.IGNORECASE):
            if not any(first < match.start() < last for first, last in hidden):
                first, last = prose.span(*match.span())
                return start + first, start + last
    return None


def retitled(head: str, old: str, title: str, markup: Markup) -> str:
    """The head with another title, or with none. A title in capitals gives way to one in capitals."""
    span = title_span(head, old)
    if span is None:
        return _with_title(head, title, markup) if title else head
    before, after = head[: span[0]], head[span[1] :]
    if title:
        return before + (title.upper() if old.isupper() and len(old) > 5 else title) + after
    after = after.lstrip(".:")
    while (opener := _OPENER.search(before)) and after.startswith(closer := opener[1] or f"</{opener[2]}>"):
        before, after = before[: opener.start()], after.removeprefix(closer).lstrip(".:")
    return re.sub(r"(?:\s|[-–—:]|&nbsp;)+\Z", "", before) + after


def without_anchors(source: str) -> str:
    return _ANCHORS.sub("", _LINK.sub(r"\1", source))


def modelled_on(model: Section, title: str, markup: Markup) -> str:
    """A head like the model's, without what is the model's alone: anchors, links and amendment notes."""
    head = without_anchors(model.head)
    if span := title_span(head, model.title) or label_span(head):
        head = head[: span[1]] + _NOTE.sub("", head[span[1] :])
    if not head[-1:].isspace():
        head += "\n\n" if model.title and not model.content else " "
    return retitled(head, model.title, title, markup)


def restyled(head: str, model: Section) -> str:
    """The head with the model's indent, word and brackets, if its own differ from them."""
    own, theirs = marker_of(head), marker(model)
    if not own or not theirs or own.form == theirs.form:
        return head
    return without_anchors(model.head[: theirs.end]) + head[own.end :]


def _with_title(head: str, title: str, markup: Markup) -> str:
    label = head.rstrip()
    space, found = head[len(label) :] or "\n", marker_of(head)
    if "\n" not in space or not found or not (found.word or label.lstrip().startswith("#")):
        return head + (f"**{title}.** " if markup is Markup.MARKDOWN else f"{title}. ")
    stop = "" if label.rstrip("*_")[-1] in ".:-–—)" else "."
    return f"{label}{stop} {title}{space}"
