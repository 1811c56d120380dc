"""How a hit looks."""

from core.documents.views import name_of
from core.richtext import RichText
from core.search.service import Hit
from core.texts import Phrase


def hit_view(hit: Hit, language: str) -> RichText:
    place = Phrase("section-heading", name=name_of(hit.unit))
    if hit.clause.id != hit.unit.id and hit.clause.number:
        place = Phrase("find-place", name=name_of(hit.unit), clause=hit.clause.number)
    return RichText.join("\n", [place.rich(language), RichText.of(hit.passage)])
