"""What stays of a repealed provision."""

import re
from dataclasses import replace

from core.documents.instruments import CONTRACTS
from core.documents.repeals import is_repealed
from core.documents.restructuring.heads import marker
from core.documents.restructuring.naming import language
from core.documents.restructuring.surgery import gap, indent_of, line_end, with_gap
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase

_CONTRACT = re.compile(rf"\b(?:{'|'.join(CONTRACTS)})\b", re.IGNORECASE)
_THIS_CONTRACT = re.compile(rf"\b[Tt]h(?:is|ese) (?:{'|'.join(CONTRACTS)})\b")
_DIVISION_OF_ARTICLE = re.compile(r"\b(?:(?P<part>част)|пункт)\w*\s[0-9.]+\s(?:настоящей\s)?статьи")
_FEMININE = ("article", "chapter", "part", "book")


def repealed(document: Document, section: Section) -> Section:
    """A chapter keeps its articles, each with a stub, since their numbers must not be used again."""
    tongue, source = language(document), document.source
    is_contract = bool(_CONTRACT.search(document.title) or _THIS_CONTRACT.search(source))
    divisions = [match["part"] for match in _DIVISION_OF_ARTICLE.finditer(source)]
    has_parts = 2 * sum(map(bool, divisions)) >= len(divisions)
    parts = {child.id for article in document.articles for child in article.children if has_parts}

    def visit(one: Section) -> Section:
        if is_repealed(one):
            return one
        if one.kind in (Kind.PART, Kind.CHAPTER) and one.children:
            return replace(
                one, body="" if one.body.strip() else one.body, children=tuple(map(visit, one.children))
            )
        # English chooses its stub by the kind of text, Russian by the gender of the unit's word.
        form = _gender(one, one.id in parts) if tongue == "ru" else "contract" if is_contract else "act"
        stub = Phrase("structure-stub", form=form).plain(tongue)
        head = one.head
        if not head[-1:].isspace():
            head += " " if one.content else line_end(source) * 2
        indent = indent_of(replace(one, head="")) if head.endswith("\n") else ""
        return with_gap(replace(one, head=head, body=indent + stub, children=()), gap(one))

    return visit(section)


def _gender(section: Section, is_part: bool) -> str:
    """Of the Russian word for the unit. Some acts call an article's divisions части, others пункты."""
    found = marker(section)
    if section.kind is Kind.ANNEX or (found and found.word == "rule"):
        return "neuter"
    is_part = is_part and found is not None and found.shape == "." and section.number.endswith(")")
    return "feminine" if is_part or (found and found.word in _FEMININE) else "masculine"
