"""Numbers a new section's clauses as the document does, whatever numbers the model gave them."""

import re

from core.documents.readable import heading
from core.documents.tree import Document, Kind, Section

_ITEM = re.compile(
    r"(?P<article>\d{1,3}\.(?=\d))?(?P<place>\d{1,2})(?P<deeper>(?:\.\d{1,2})*)(?P<mark>[.)]?)\s+"
)
_OWN = re.compile(r"[\s*_]*(?:(?P<dotted>\d+\.\d+)(?P<dot>\.?)|\((?P<bracketed>[1a])\)|1(?P<plain>[.)]))")


def in_own_numbers(document: Document, section: Section, text: str) -> str:
    """Only a text that starts with a numbered clause is touched. Lists inside a clause stay as they are."""
    lines = text.split("\n")
    first = _ITEM.match(lines[0])
    if not first or not (first["article"] or first["mark"]) or section.kind is not Kind.ARTICLE:
        return text
    form, count, last, paragraphs = _form(document, section), 0, 0, list[str]()
    for line in lines:
        item = _ITEM.match(line)
        is_peer = item and bool(item["article"]) == bool(first["article"])
        if item and is_peer and item["deeper"] and "{article}" in form:
            paragraphs.append(f"{section.number}.{count}{item['deeper']}{item['mark']} {line[item.end() :]}")
        elif (
            item
            and is_peer
            and not item["deeper"]
            and item["mark"] == first["mark"]
            and int(item["place"]) > last
        ):
            count, last = count + 1, int(item["place"])
            label = form.format(article=section.number, place=count, letter=chr(ord("a") + (count - 1) % 26))
            paragraphs.append(f"{label} {line[item.end() :]}")
        elif paragraphs:
            paragraphs[-1] += f"\n{line}"
        else:
            return text
    return "\n\n".join(paragraph.rstrip() for paragraph in paragraphs)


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
