"""Replaces words typed as a reader sees them, and nothing else."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz

from core.documents.checking.numerals import lemma
from core.documents.passages import Passage, folded
from core.documents.prose import Span
from core.documents.splicing import TOKEN, Splice, differences, spliced
from core.documents.tree import Document, Markup
from core.texts import Phrase, Refusal

_ALIKE = ('"“”„«»', "'‘’", "-‐‑–—−", "её", "ЕЁ")
_WRAP = r"(?=\s)[^\S\n]*+\n?[^\S\n]*+"
# A hyphen joins words, so "party" is not in "third-party"; "30" is still in "30-day".
_NOT_AFTER = {
    "digit": r"(?<!\w)(?<!\d[.,:/-])(?<!\d[ \xa0\u202f](?=\d{3}\b))",
    "word": r"(?<!\w)(?<!\w[-'’])",
}
_NOT_BEFORE = {"digit": r"(?!\w|[.,:/-]\d|[ \xa0\u202f]\d{3}\b)", "word": r"(?!\w|-\w|['’](?!s\b)\w)"}
_WHOLE = re.compile(r"\([^()]{1,40}\)|\w+(?:[-.,'’]\w+)*%?")
_MOST_SPREAD = 6  # words
NEAR = 80  # percent of their letters that two wordings share


def replace_text(document: Document, old: str, new: str, within: int | None = None) -> Document:
    """Every `old` becomes `new`, in the whole document or in one section with its clauses."""
    scope = document if within is None else document.present(within)
    if not old.strip():
        raise Refusal("term-no-words")
    old, new = old.strip(), new.strip()
    passages = [Passage(section, document.markup) for section in scope.walk()]
    pattern = _pattern(old)
    found = {passage: spans for passage in passages if (spans := list(_spans(passage, pattern)))}
    if not found:
        raise _not_found(passages, old, pattern)
    # A line break in the new words could start a section that the tree knows nothing of.
    old, new = (re.sub(r"\s*[\r\n]\s*", " ", words) for words in (old, new))
    return spliced(
        document, {passage: list(_changes(passage, spans, old, new)) for passage, spans in found.items()}
    )


def places(passage: Passage, old: str) -> list[Span]:
    """Where the words stand, with these capitals or else with any."""
    pattern = _pattern(old)
    return list(_spans(passage, pattern)) or list(_spans(passage, re.compile(pattern.pattern, re.IGNORECASE)))


def reworded(passage: Passage, markup: Markup, spans: list[Span], old: str, new: str) -> str:
    """The passage's source with `new` at these places of `old`."""
    alone = Document("", markup, (passage.section,))
    return spliced(alone, {passage: list(_changes(passage, spans, old, new))}).source


def _pattern(old: str) -> re.Pattern[str]:
    pieces = []
    for token in TOKEN.findall(old):
        if token.isspace():
            pieces.append(r"\s++" if "\n" in token else _WRAP)
        else:
            pieces += [next((f"[{kin}]" for kin in _ALIKE if sign in kin), re.escape(sign)) for sign in token]
    first, last = (
        "digit" if sign.isdigit() else "word" if sign.isalnum() else "" for sign in (old[0], old[-1])
    )
    return re.compile(_NOT_AFTER.get(first, "") + "".join(pieces) + _NOT_BEFORE.get(last, ""))


def _spans(passage: Passage, pattern: re.Pattern[str]) -> Iterator[Span]:
    for match in pattern.finditer(passage.text, passage.start):
        if passage.is_wording(*match.span()):
            yield match.span()


def _changes(passage: Passage, spans: list[Span], old: str, new: str) -> Iterator[Splice]:
    taken = passage.start
    for start, end in spans:
        if new:
            yield from differences(passage, (start, end), old, new)
            continue
        # Deleted words take one of their two spaces with them.
        before, after = passage.text[start - 1 : start], passage.text[end : end + 1]
        if start > taken and start != passage.body_start and before == " " and after in " \r\n,.;:)":
            start -= 1
        elif after == " " and (before in ' \n(«“"' or start == passage.body_start):
            end += 1
        taken = end
        yield Splice(start, end, "")


def _not_found(passages: list[Passage], old: str, pattern: re.Pattern[str]) -> Refusal:
    any_case = re.compile(pattern.pattern, re.IGNORECASE)
    for passage in passages:
        for start, end in _spans(passage, any_case):
            return Refusal("term-other-case", words=old, found=" ".join(passage.text[start:end].split()))
    if nearest := _nearest(passages, old):
        passage, (start, end) = nearest
        place = passage.section.number or Phrase("section-unnamed", kind=passage.section.kind.value)
        return Refusal("term-near", words=old, found=" ".join(passage.text[start:end].split()), place=place)
    return Refusal("term-not-found", words=old)


def _nearest(passages: list[Passage], old: str) -> tuple[Passage, Span] | None:
    """The same words with a few others among them, or else nearly the same letters."""
    words = re.findall(r"\w+", folded(old))
    spread = re.compile(r"\W++(?:\w++\W++){0,3}?".join(rf"\b{word}\b" for word in words[:_MOST_SPREAD]))
    for passage in passages if 1 < len(words) <= _MOST_SPREAD else ():
        if found := spread.search(passage.folded, passage.start):
            return passage, _whole(passage, *found.span())
    wanted, alike = folded(old), []
    for passage in passages:
        text = passage.folded[passage.start :]
        if len(text) >= len(wanted) and (
            one := fuzz.partial_ratio_alignment(wanted, text, score_cutoff=NEAR)
        ):
            span = _whole(passage, passage.start + one.dest_start, passage.start + one.dest_end)
            alike.append((one.score, passage, span))
    return max(alike, key=lambda found: found[0])[1:] if alike else None


def _whole(passage: Passage, start: int, end: int) -> Span:
    """Widened to whole words and brackets, and from "(30)" to the words that spell it."""
    touched = [one for one in _WHOLE.finditer(passage.text, passage.start) if one.start() < end]
    first = next((place for place, one in enumerate(touched) if one.end() > start), None)
    if first is None:
        return start, end
    if touched[first][0].startswith("("):
        while first and (lemma(touched[first - 1][0].split("-")[0]) or touched[first - 1][0].isdecimal()):
            first -= 1
    return touched[first].start(), touched[-1].end()
