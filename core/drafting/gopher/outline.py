"""As much of a document's outline as a prompt has room for."""

from core.documents.readable import heading
from core.documents.tree import Document, Kind, Section
from core.drafting.prompt import clipped

_LONGEST_LINE = 80
_DIVISIONS = (Kind.PART, Kind.CHAPTER, Kind.ANNEX)


def bounded_outline(document: Document, path: list[Section], limit: int) -> str:
    """All of it if that fits. Otherwise what is nearest to the section, divisions before articles."""
    units = [one for one in document.walk() if one.kind is Kind.ARTICLE or one.kind in _DIVISIONS]
    around = {one.id for one in path}
    here = max((place for place, one in enumerate(units) if one.id in around), default=0)

    def remoteness(place: int) -> float:
        unit = units[place]
        return -1 if unit.id in around else abs(place - here) / (3 if unit.kind in _DIVISIONS else 1)

    lines: dict[int, str] = {}
    for place in sorted(range(len(units)), key=remoteness):
        line = clipped(heading(units[place]), _LONGEST_LINE)
        if (limit := limit - len(line) - 3) < 0:
            break
        lines[place] = line
    shown = [("" if not place or place - 1 in lines else "…\n") + lines[place] for place in sorted(lines)]
    return "\n".join(shown if len(units) - 1 in lines or not shown else [*shown, "…"])


def path_to(document: Document, section: int) -> list[Section]:
    """From the outermost section that holds it, to the section itself."""

    def search(sections: tuple[Section, ...]) -> list[Section]:
        for one in sections:
            if one.id == section:
                return [one]
            if below := search(one.children):
                return [one, *below]
        return []

    return search(document.sections)
