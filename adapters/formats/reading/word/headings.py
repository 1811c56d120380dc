"""Contracts set whole clauses in heading styles for the sake of their numbering. Those are not headings."""

from collections.abc import Mapping

from adapters.formats.reading.blocks import BULLET, Paragraph
from core.documents.parsing.markers import read_marker
from core.documents.parsing.titles import is_caption, is_phrase


def settle_headings(series: Mapping[tuple[str, int] | None, list[Paragraph]]) -> None:
    """The paragraphs on one level of a list are treated alike, whichever style each happens to have."""
    for key, members in series.items():
        titled = [member for member in members if _reads_as_title(member)]
        levels = [member.heading for member in titled if member.heading is not None]
        if key is None:
            settled = {id(member): member.heading for member in titled}
        elif 2 * len(levels) > len(members):
            settled = dict.fromkeys(map(id, titled), min(levels))
        else:
            settled = {}
        for member in members:
            member.heading = settled.get(id(member))


def _reads_as_title(paragraph: Paragraph) -> bool:
    if paragraph.label == BULLET:
        return False
    shown = " ".join(paragraph.shown.split())
    marker = read_marker(shown)
    words = shown[marker.rest :] if marker else shown
    if not words or (marker and marker.word and words[-1] not in ".:;,"):
        return True
    if words[-1] in ".:":
        return is_caption(words) or is_phrase(words, 25 if marker and marker.word else 6)
    if marker and marker.shape in (")", "()"):
        return is_caption(words, 100)
    return len(words) < 400 and words[-1] not in ";," and not words.endswith((" and", " or"))
