"""Where a new section must go to get a given number."""

import re

from core.documents.numbers import find
from core.documents.parsing.labels import follows, order
from core.documents.restructuring.operations import vacancy
from core.documents.tree import Document, Kind, Section
from core.texts import Refusal

_MOST_TRIED = 4
_ARTICLE = re.compile(r"art|ст", re.IGNORECASE)


def place_of_number(document: Document, cited: str) -> tuple[Section, bool]:
    """The anchor, and whether to go before it: the section that has the number now, else its predecessor."""
    number, holders = cited.split()[-1], find(document, cited)
    if _ARTICLE.match(cited):  # a new article 2.1 is not the present 2(1)
        holders = [one for one in holders if one.kind is Kind.ARTICLE or one.number == number]
    if holders and document.in_force:
        raise Refusal("structure-number-taken", number=number)
    earlier = [one for one in document.walk() if one.number and follows(one.number, number)]
    earlier.sort(
        key=lambda one: (
            len(order(one.number)) != len(order(number)),
            one.kind not in (Kind.ARTICLE, Kind.CLAUSE),
            not find(document, f"{cited.removesuffix(number)}{one.number}").count(one),
        )
    )
    places = [(one, True) for one in holders] or [(one, False) for one in earlier]
    for anchor, before in places[:_MOST_TRIED]:
        try:
            placed, new = vacancy(document, anchor=anchor.id, before=before, title=anchor.title)
        except Refusal:
            continue
        if new in find(placed, cited):
            return anchor, before
    raise Refusal("structure-number-unplaced", number=number)
