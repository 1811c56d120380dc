"""What lies around the articles: the document's title, its closing matter and its annexes."""

import re
from itertools import pairwise

from core.documents.parsing import titles
from core.documents.parsing.lines import BOLD, CAPITALS, PLAIN, Line
from core.documents.parsing.markers import DIVISIONS
from core.documents.readable import FRONT_MATTER, inline
from core.documents.tree import Markup

_FRONT_TITLE = re.compile(r"^title:[ \t]*+(.++)", re.MULTILINE | re.IGNORECASE)
_GENRE = re.compile(
    r"\b(?:act|agreement|addendum|bill|by-?laws|charter|code|constitution|contract|convention|directive|licen[cs]e"
    r"|certificate|declaration|deed|lease|ordinance|statutes?|декларация|конвенция|распоряжение"
    r"|letter|memorandum|policy|regulations?|rules?|terms|treaty|договор|закон|инструкция|кодекс|конституция"
    r"|контракт|оферта|политика|положение|постановление|правила|приказ|регламент|соглашение|указ|устав)\b",
    re.IGNORECASE,
)
_NOT_A_TITLE = re.compile(
    r"(?:table of )?contents$|(?:the )?preamble$|recitals$|содержание$|оглавление$|преамбула$"
    r"|утвержд|российская федерация$",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"[\"«]?(?:об?|on) ", re.IGNORECASE)
_CLOSING_HEADING = re.compile(
    r"(?:recitals|signatures?|signature page|execution|(?:end|foot)?notes|explanatory note"
    r"|certificat(?:e|ion) of|(?:юридические )?(?:адреса|реквизиты|подписи)|примечания|сноски)\b",
    re.IGNORECASE,
)
_CLOSING_FORMULA = re.compile(
    r"(?i:in witness whereof|end of terms and conditions|\[?signature pages? follows?)|Done at |Done in "
    r"|This Regulation shall be binding in its entirety|(?:Signed|SIGNED|Executed|EXECUTED) (?:by|for|as|on)"
    r"|(?:By|Signature): ?_|\[\^\w+\]:"
)
_SIGNATORY = re.compile(
    r"(?:президент|председатель|губернатор|министр|(?:генеральный )?директор|москва, кремль)\b", re.IGNORECASE
)
_APPROVED = re.compile(r"\W*+утвержден[аоы]?\W*+$", re.IGNORECASE)


def title_line(lines: list[Line]) -> Line | None:
    """The line that names the document, among those before its first numbered unit."""
    page = []
    for line in lines[:60]:
        if line.inert:
            continue
        if (
            line.level == 1
            and line.word in ("part", "title")
            and sum(other.word == line.word and not other.inert for other in lines) == 1
        ):
            return line
        if line.marker and (line.word in ("", "article", "section", "§") or line.level > BOLD):
            if line.word != "annex":
                break
        elif line.alone and line.title and not line.marker and not _NOT_A_TITLE.match(line.title):
            page.append(line)
        elif not page and not line.marker and _is_blank_title(line.source):
            return line
    top = [line for line in page[:8] if _is_near_top(line, lines)]
    marked = [line for line in page if line.level < BOLD]
    if marked:
        first = marked[0]
        # A title page may set a serial number or a subject in the same type, above the name.
        for above, below in pairwise(marked):
            if _GENRE.search(above.title) or below.level != first.level or _next(above, lines) is not below:
                break
            if _GENRE.search(below.title) and first.level == 1:
                return below
        peers = sum(line.level == first.level and not line.marker for line in lines)
        if peers == 1 or (
            first in top and (first.level == 1 or _GENRE.search(first.title)) and _leads(first, lines)
        ):
            return first
    plain = [line for line in top if line.level >= BOLD]
    named = next((line for line in plain if _GENRE.search(line.title)), None)
    return named or next((line for line in plain if line is lines[0] and line.source[-1] != ":"), None)


def _next(line: Line, lines: list[Line]) -> Line | None:
    return next(iter(lines[lines.index(line) + 1 :][:1]), None)


def _is_blank_title(source: str) -> bool:
    """A form's "ДОГОВОР ПОСТАВКИ № ____", which its blank keeps from passing for a caption."""
    words, blank, _ = source.strip("* ").partition("___")
    return bool(
        blank and len(source) < 120 and _GENRE.search(words) and words.rstrip().endswith(("№", "No."))
    )


def _is_near_top(line: Line, lines: list[Line]) -> bool:
    return sum(len(other.source) > 200 for other in lines[: lines.index(line)]) < 2


def _leads(first: Line, lines: list[Line]) -> bool:
    """Among headings of one level, the first is the title if it names a genre or has no text of its own."""
    following = lines[lines.index(first) + 1 :][:1]
    return bool(_GENRE.search(first.title)) or all(line.level <= first.level for line in following)


def document_title(text: str, lines: list[Line], line: Line | None, markup: Markup) -> str:
    if (front := FRONT_MATTER.match(text)) and (given := _FRONT_TITLE.search(front[0])):
        return given[1].strip(" \r\"'")
    if line is None:
        # The name may follow a filing's "Exhibit 10.3", or a catalogue's "Title:".
        names = (one.title for one in lines[:3] if one.word == "annex" or (one.word and not one.label))
        return next(filter(_GENRE.search, names), "")
    if line.marker or not line.title:
        return titles.clean(line.source, markup)
    # "ПОЛОЖЕНИЕ" on one line, "о закупках" on the next.
    for below in lines[lines.index(line) + 1 :][:1]:
        subject = titles.clean(below.source[:400], markup)
        completes = " " not in line.title and below.level == line.level == CAPITALS and not below.marker
        if (completes or (len(line.title.split()) <= 4 and _SUBJECT.match(subject))) and len(subject) < 250:
            return f"{line.title} {subject}"
    return line.title


def closing_line(lines: list[Line], article: Line, markup: Markup) -> Line | None:
    """Where closing matter begins among the lines of the last article."""
    for index, line in enumerate(lines):
        if line.inert or line.wrapped:
            continue
        if line.alone and not line.marker and line.level <= article.level < BOLD:
            return line
        if not index and (article.alone or not line.spaced):
            continue  # the article's own first words
        if (
            line.alone
            and line.level < PLAIN
            and line.label in ("", "0")
            and _CLOSING_HEADING.match(line.title)
        ):
            return line
        if line.marker or _CLOSING_HEADING.match(article.title):
            continue
        words = inline(line.source[:300].lstrip("# "), markup)
        is_signature = len(words) < 100 and not titles.reads_as_sentence(words) and words[-1:] not in ".:;,"
        if _CLOSING_FORMULA.match(words) or (is_signature and _SIGNATORY.match(words)):
            return line
    return None


def annex_lines(lines: list[Line]) -> list[Line]:
    """Headings of annexes, but not the list of them that a contract gives in its last clause."""
    found: list[Line] = []
    listed = False
    for index, line in enumerate(lines):
        if line.inert or line.wrapped or not index:
            continue
        if line.word != "annex":
            if line.title == "SCHEDULES" and line.level < BOLD and not line.marker:
                found += [line for below in lines[index + 1 : index + 2] if below.word != "annex"]
            elif (
                len(line.source) < 200
                and _APPROVED.match(line.source)
                and not (found and found[-1] in lines[max(index - 3, 0) : index])
            ):
                found.append(line)
            continue
        previous = lines[index - 1]
        is_next_entry = previous.word == "annex" or not line.spaced  # an entry may be wrapped
        listed = line.level > BOLD and (previous.source.endswith(":") or (listed and is_next_entry))
        beside = any(other.word == "annex" for other in [previous, *lines[index + 1 : index + 2]])
        is_sentence = (
            line.level > CAPITALS and line.source.isascii() and titles.reads_as_sentence(line.source[:120])
        )
        is_brief = line.alone or len(line.source) < 120
        is_heading = line.source.lstrip()[:5].isupper() or (is_brief and not is_sentence)
        if not listed and is_heading and (line.level <= CAPITALS or not beside) and line.source[-1] != ";":
            found.append(line)
    return found


def inner_annexes(lines: list[Line], articles: list[Line]) -> dict[Line, list[Line]]:
    """The lines of annexes that end a subpart, by the heading of the next subpart."""
    annexes = {line for line in annex_lines(lines) if line.level <= BOLD and line.start > articles[0].start}
    units = set(articles)
    found: dict[Line, list[Line]] = {}
    stretch: list[Line] = []
    for line in lines if annexes else ():
        if line in units:
            stretch = []
        elif stretch and line.word in DIVISIONS and line.level <= BOLD and line.label and not line.inert:
            found[line], stretch = stretch, []
        elif stretch or line in annexes:
            stretch.append(line)
    return found
