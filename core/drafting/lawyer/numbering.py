"""Numbers a new section's clauses as the document does, whatever numbers the model gave them."""

import re

from core.documents.readable import heading
from core.documents.tree import Document, Kind, Section

_ITEM = re.compile(
    r"(?P<article>\d{1,3}\.(?=\d))?(?P<place>\d{1,2})(?P<deeper>(?:\.\d{1,2})*)(?P<mark>[.)]?)\s+"
)
_LONGEST_TITLE = 8  # words
_OWN = re.compile(r"[\s*_]*(?:(?P<dotted>\d+\.\d+)(?P<dot>\.?)|\((?P<bracketed>[1a])\)|1(?P<plain>[.)]))")


def is_numbered(text: str) -> bool:
    return any(map(_clause, text.split("\n")))


def in_own_numbers(document: Document, section: Section, text: str) -> str:
    """Headings, and lists inside a clause, stay as they are."""
    lines = text.split("\n")
    start = next((place for place, line in enumerate(lines) if _clause(line)), None)
    first = None if start is None else _clause(lines[start])
    if (
        first is None
        or first["deeper"]
        or first["mark"] == ")"
        or section.kind not in (Kind.ARTICLE, Kind.CLAUSE)
    ):
        return text
    # Within a clause, "2." would be read as the next article, so its paragraphs get no numbers.
    form = _form(document, section) if section.kind is Kind.ARTICLE else ""
    count, last, paragraphs = 0, 0, ["\n".join(lines[:start])]
    for line in lines[start:]:
        item = _clause(line)
        if not item or bool(item["article"]) != bool(first["article"]):
            paragraphs[-1] += f"\n{line}"
        elif item["deeper"] and "{article}" in form:
            paragraphs.append(f"{section.number}.{count}{item['deeper']}{item['mark']} {line[item.end() :]}")
        elif not item["deeper"] and item["mark"] == first["mark"] and int(item["place"]) > last:
            count, last = count + 1, int(item["place"])
            label = form.format(article=section.number, place=count, letter=chr(ord("a") + (count - 1) % 26))
            paragraphs.append(f"{label} {line[item.end() :]}".lstrip())
        else:
            paragraphs[-1] += f"\n{line}"
    return "\n\n".join(paragraph.rstrip() for paragraph in paragraphs if paragraph.strip())


def _clause(line: str) -> re.Match[str] | None:
    """A numbered line that reads as a rule, and not as another section's heading."""
    item = _ITEM.match(line)
    if item is None or item["article"]:
        return item
    is_rule = line.rstrip().endswith((".", ";", ":", "]")) or len(line.split()) > _LONGEST_TITLE
    return item if item["mark"] and is_rule else None


def _form(document: Document, section: Section) -> str:
    """That of the first article with clauses. Failing one, "5.1." under a bare number and "1." otherwise."""
    heads = (_OWN.match(one.children[0].head) for one in document.articles if one.children)
    own = next(filter(None, heads), None)
    dotted = "{article}.{place}" if section.number.isdecimal() else None
    if own is None:
        return f"{dotted}." if dotted and heading(section)[:1].isdigit() else "{place}."
    if own["bracketed"]:
        return "({letter})" if own["bracketed"] == "a" else "({place})"
    return dotted + own["dot"] if own["dotted"] and dotted else "{place}" + (own["plain"] or ".")
