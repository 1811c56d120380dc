"""Finds an outline that a person has typed out, on many lines or on one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from core.briefs.outline import tidied
from core.documents.parsing.titles import reads_as_sentence
from core.style.house import Heading

_LABEL = r"(?:\d{1,3}(?:\.\d{1,3})*|[IVXLC]{1,7})"
_WORDS = r"(?i:chapter|part|глава|часть|раздел|section|article|clause|статья|§)"
_WORDED = re.compile(rf"(?P<word>{_WORDS})\s*{_LABEL}(?:\s*[.):–—-]\s*|\s+(?=[A-ZА-ЯЁ«\"“]))(?P<text>.*)")
_NUMBERED = re.compile(r"(?:\d{1,3}|[IVX]{1,6})[.)](?!\d)\s*(?P<text>.+)|\d{1,3}\s+(?P<bare>[A-ZА-ЯЁ].*)")
_MINOR = re.compile(r"(?:[-*•–—]|\d{1,3}(?:\.\d{1,3})+\.?|\(?[a-zа-я]\))\s+(?P<text>.+)")
_BEFORE_WORDED = re.compile(
    rf"(?<=[.;:,(])\s*(?={_WORDS} {_LABEL}(?:[.:]|\s[–—-])?\s+[A-ZА-ЯЁ«])"
    rf"|(?<=[\w»])\s+(?=[A-ZА-Я])(?={_WORDS} {_LABEL}\.\s+[A-ZА-ЯЁ«])"
)
_FIRST = re.compile(rf"\W*{_WORDS}\s*[1I]\b")
_BEFORE_NUMBER = re.compile(r"(?<=\S)\s+(?=(\d{1,3})[.)] [^\W\d])")
_LEAD_IN = re.compile(
    r"(?i:\b(?:(?P<chapters>chapters|глав(?:ы|ами)?)|outline|structure|contents|headings|sections|articles"
    r"|структур\w+|план|оглавление"
    r"|раздел(?:ы|ов|ами)|стат(?:ьи|ей|ьями))\b(?: [^\W\d]+){0,2}\s*:)"
)
_TITLE = re.compile(r"(?i:title|название)\s*:\s*(.+)|#\s+(.+)")
_SHARE = re.compile(
    r"[\s(:,—–-]+(?:(?:articles?|sections?|статьи|ст\.)\s*(\d{1,3})\s*[-–—]\s*(\d{1,3})"
    r"|(\d{1,2}) (?:articles?|sections?|стат\w+))\)?",
    re.IGNORECASE,
)
_CHAPTER_WORDS = {"chapter", "part", "глава", "часть"}


@dataclass(frozen=True)
class Listing:
    rest: str  # the words that are not the outline
    headings: tuple[Heading, ...] = ()
    title: str = ""
    article_word: str = ""
    chapter_word: str = ""
    left_out: tuple[str, ...] = ()  # divisions above the chapters


@dataclass
class _Line:
    source: str
    kind: str  # "chapter", "worded", "numbered", "minor", "heading" or "text"
    text: str
    word: str = ""


def read_listing(text: str, *, expected: bool = False) -> Listing:
    """`expected`: an outline is being edited, so a bare list is one too."""
    lines = [_line(piece) for whole in text.splitlines() for piece in _pieces(whole) if piece.strip()]
    if any(line.word.lower() in ("article", "статья") for line in lines):
        for line in lines:
            line.kind = "chapter" if line.word.lower() in ("раздел", "section") else line.kind
    left_out = _above_chapters(lines)
    lines = [line for line in lines if line.source not in left_out]
    _mark_announced(lines)
    sections = _sections(lines, expected)
    chapters = [line for line in lines if line.kind == "chapter"]
    title = next((tidied(found[1] or found[2]) for one in lines if (found := _title(one))), "")
    if len(sections) < 2 and len(chapters) < 2:
        return Listing(text.strip(), title=title)
    headings, rest = _gathered(lines, {id(line) for line in sections})
    word = sections[0].word.capitalize() if sections else ""
    chapter_word = chapters[0].word.capitalize() if chapters else ""
    return Listing("\n".join(rest), tuple(headings), title, word, chapter_word, left_out)


def title_and_point(text: str) -> tuple[str, str]:
    for separator in (r"\s[—|]\s", r"\s(?:--?|–)\s|:\s"):
        if len(halves := re.split(separator, text, maxsplit=1)) == 2:
            return tidied(halves[0]), halves[1].strip(" ;")
    return tidied(text), ""


def _above_chapters(lines: list[_Line]) -> tuple[str, ...]:
    divisions = [line for line in lines if line.kind == "chapter"]
    higher = tuple(line.source for line in divisions if line.word.lower() not in ("chapter", "глава"))
    return higher if len(higher) < len(divisions) else ()


def _mark_announced(lines: list[_Line]) -> None:
    """After "Sections:" even bare lines are a list, and after "Chapters:" its items are chapters."""
    for place, line in enumerate(lines[:-1]):
        if line.kind == "text" and line.text.endswith(":") and (lead_in := _LEAD_IN.search(line.text)):
            kind = lines[place + 1].kind
            run = list(takewhile(lambda one: one.kind == kind, lines[place + 1 :]))  # noqa: B023
            if kind == "text":
                run = list(takewhile(lambda one: _are_titles([one]) and one.text[-1] not in ".:", run))
            if len(run) > 1 and kind in ("text", "minor", "numbered"):
                for one in run:
                    one.kind = "chapter" if lead_in["chapters"] else "minor" if kind == "text" else kind


def _title(line: _Line) -> re.Match[str] | None:
    return _TITLE.fullmatch(line.source) if line.kind == "text" else None


def _pieces(line: str) -> list[str]:
    """A terminal takes a message on one line, and people run lists together."""
    if len(pieces := _BEFORE_WORDED.split(line)) > 1:
        return [piece.rstrip(" (") for piece in pieces]
    cuts, wanted = [0], 2 if re.match(r"\s*1[.)] ", line) else 1
    for found in _BEFORE_NUMBER.finditer(line):
        if int(found[1]) == wanted:
            cuts, wanted = [*cuts, found.end()], wanted + 1
    if wanted > 3 or (wanted == 3 and _LEAD_IN.search(line, 0, cuts[1])):  # two are a list only if announced
        pieces = [line[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
        return [*pieces[:-1], *re.split(r"(?<=\w\w\.)\s+(?=[A-ZА-ЯЁ])(?<!\d\. )", pieces[-1], maxsplit=1)]
    if lead_in := _LEAD_IN.search(line):
        listed, *after = re.split(r"(?<=\.)\s+", line[lead_in.end() :], maxsplit=1)
        if listed.count(";") == 1:
            listed, _, tail = listed.partition(";")
            after.insert(0, tail)
        if len(titles := listed.split(";" if ";" in listed else ",")) > 2:
            titles[-1] = re.sub(r"^\s*(?:and|и)\s", "", titles[-1])
            return [line[: lead_in.end()], *(f"- {title.strip()}" for title in titles), *after]
    return [line]


def _line(source: str) -> _Line:
    source = source.strip()
    bare = source.replace("**", "").lstrip("# ")
    if found := _WORDED.fullmatch(bare.lstrip("-*•– ")):
        kind = "chapter" if found["word"].lower() in _CHAPTER_WORDS else "worded"
        return _Line(source, kind if found["text"] else "text", found["text"], found["word"])
    if found := _NUMBERED.fullmatch(bare):
        return _Line(source, "numbered", found["text"] or found["bare"])
    if found := _MINOR.fullmatch(bare):
        return _Line(source, "minor", found["text"])
    return _Line(source, "heading" if source.startswith("##") else "text", bare)


def _sections(lines: list[_Line], expected: bool) -> list[_Line]:
    """The lines that are sections. A list of facts or wishes in a brief is not an outline."""
    worded = [line for line in lines if line.kind == "worded"]
    if len(worded) > 1 and (expected or _FIRST.match(worded[0].source)):  # else they are another act's
        return [line for line in lines if line.kind in ("worded", "numbered")] if expected else worded
    first = next((place for place, line in enumerate(lines) if line.kind == "chapter"), None)
    for kind in ("numbered", "heading", "minor"):
        if first is not None or expected:
            if len(found := [line for line in lines[0 if expected else first :] if line.kind == kind]) > 1:
                return found
            continue
        for lead_in, run in _runs(lines, kind):
            announced = bool(_LEAD_IN.search(lead_in))
            if (announced and len(run) > 1) or (kind != "minor" and len(run) > 2 and _are_titles(run)):
                return run
    return lines if expected and first is None and len(lines) > 2 and _are_titles(lines) else []


def _runs(lines: list[_Line], kind: str) -> list[tuple[str, list[_Line]]]:
    """Each list with the words that lead into it; those announced as an outline first."""
    runs: list[tuple[str, list[_Line]]] = [("", [])]
    for line in lines:
        if line.kind == kind:
            runs[-1][1].append(line)
        elif line.kind == "text" and (line.text.endswith(":") or not runs[-1][1]):
            runs.append((line.text, []))
    return sorted(runs, key=lambda run: not _LEAD_IN.search(run[0]))


def _are_titles(lines: Sequence[_Line]) -> bool:
    titles = [title_and_point(line.text)[0] for line in lines]
    good = sum(
        len(one.split()) <= 8 and not re.search(r"\d", one) and not reads_as_sentence(one) for one in titles
    )
    return good >= 0.8 * len(titles)


def _gathered(lines: list[_Line], sections: set[int]) -> tuple[list[Heading], list[str]]:
    headings: list[Heading] = []
    rest: list[str] = []
    chapter, attached = "", False
    for line in lines:
        if line.kind == "chapter":
            share = _SHARE.search(line.text)
            chapter, point = title_and_point(_SHARE.sub("", line.text))
            count = 1 if not share else int(share[3] or int(share[2]) - int(share[1]) + 1)
            headings += [Heading("", point, chapter)] * max(count, 1)
        elif id(line) in sections:
            while headings and not headings[-1].title and headings[-1].chapter == chapter:
                headings.pop()
            headings.append(Heading(*title_and_point(line.text), chapter))
        elif attached and line.kind in ("minor", "numbered"):
            point = "; ".join(filter(None, (headings[-1].point.rstrip(".;"), line.text)))
            headings[-1] = replace(headings[-1], point=point)
        else:
            rest.append(line.source)
            attached = False
            continue
        attached = True
    return headings, rest
