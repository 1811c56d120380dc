"""The side that a request asks the Expert to take, for that one review."""

import re

_VIEWPOINT = r"глазами|с позиции|с точки зрения|от лица|в роли|со стороны"
_AS = rf"\b(?:as|like|from|как|{_VIEWPOINT})\s+(?:\w+\s+){{0,4}}?"
_STANCES = {
    "opponent": r"opponent|opposing|other (?:side|party)|counterparty|оппонент|контрагент|противн"
    r"|(?:друг|втор)\w+ сторон",
    "counsel": r"counsel|our (?:own )?(?:lawyer|side)|юрисконсульт|(?:наш|штатн|корпоративн)\w* юрист",
    "critic": r"critic\b|independent|критик|независим",
}
_OWN = re.compile(
    r"\b(?:as (?:if|though) you were|from the (?:point of view|perspective|standpoint) of|through the eyes of"
    rf"|^as(?= an? | the )|{_VIEWPOINT}|как будто ты|^как(?= [а-яё]+\Z))\s+([^.,;:?!\n]{{2,80}})",
    re.IGNORECASE,
)


def stance_in(words: str) -> str:
    """A stance's name, the person's own words for one, or nothing."""
    for name, signs in _STANCES.items():
        if re.search(f"{_AS}(?:{signs})", words, re.IGNORECASE):
            return name
    own = _OWN.search(words)
    return own[1].strip() if own else ""
