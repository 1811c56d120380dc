"""Puts the rules together: from a text to the flat list of its sections."""

from collections.abc import Iterator
from dataclasses import replace

from core.documents.parsing import margins
from core.documents.parsing.articles import find_articles
from core.documents.parsing.asides import set_aside
from core.documents.parsing.clauses import find_clauses
from core.documents.parsing.divisions import find_divisions
from core.documents.parsing.labels import follows, is_first, order
from core.documents.parsing.lines import Line, scan
from core.documents.parsing.openings import Opening
from core.documents.tree import Kind, Markup

_ANNEX_ATTEMPTS = 6


def outline(text: str, markup: Markup) -> tuple[str, list[Opening]]:
    """The document's title, if it has one, and its openings, the first of which is at 0."""
    lines = scan(text, markup)
    set_aside(lines)
    title = margins.title_line(lines)
    articles, annexes = _articles_and_annexes(lines, title)
    end = lines.index(annexes[0]) if annexes else len(lines)
    if articles:
        openings = list(_body(lines[:end], articles, title, markup))
    else:
        openings = list(_single_article(lines, title))
    openings += _annexes(lines[end:], annexes, 0)
    if openings[0].start:
        if text[: openings[0].start].strip():
            openings.insert(0, Opening(Kind.PREAMBLE, 0, 0, 0))
        else:
            openings[0] = replace(openings[0], start=0)
    return margins.document_title(text, lines, title, markup), openings


def _articles_and_annexes(lines: list[Line], title: Line | None) -> tuple[list[Line], list[Line]]:
    """Annexes begin at the first such heading that has articles before it and ends their numbering."""
    annexes = margins.annex_lines(lines)
    for _ in range(_ANNEX_ATTEMPTS):
        if not annexes:
            break
        end = lines.index(annexes[0])
        articles = find_articles(lines[:end], title)
        resumed = _resumed(articles[-1], lines[end:]) if articles else None
        is_cover = bool(articles) and not articles[0].label and end < 15 < len(lines) - end
        if articles and not resumed and not is_cover and not _enacts(articles, lines, end):
            return articles, annexes
        annexes = [annex for annex in annexes[1:] if not resumed or annex.start > resumed.start]
    return find_articles(lines, title), []


def _enacts(articles: list[Line], lines: list[Line], end: int) -> bool:
    """Whether a few bare paragraphs only adopt the articles attached to them, as a charter's cover does."""
    if any(line.word or line.title for line in articles) or 5 * lines[end].start > lines[-1].end:
        return False
    attached = [line for line in lines[end:] if line.word == "article" and line.alone and not line.inert]
    return len(attached) > len(articles) and sum(is_first(order(line.label)) for line in attached) == 1


def _resumed(last: Line, lines: list[Line]) -> Line | None:
    """The next line labelled like the last article, if it carries on the numbering."""
    for line in lines:
        alike = last.marker and line.marker and line.marker.form == last.marker.form
        if alike and not line.inert and (line.word or line.label.count(".") == last.label.count(".")):
            before, after = order(last.label), order(line.label)
            in_same_part = line.word == "§" and len(before) > 1 and before[0] == after[0] and before < after
            return line if in_same_part or follows(last.label, line.label) else None
    return None


def _body(lines: list[Line], articles: list[Line], title: Line | None, markup: Markup) -> Iterator[Opening]:
    attached = margins.inner_annexes(lines, articles)
    aside = {line for stretch in attached.values() for line in stretch}
    lines = [line for line in lines if line not in aside]
    divisions = find_divisions(lines, articles, title)
    depth = 0
    for line, inside in _split(lines, {*articles, *divisions}):
        if line in divisions:
            if stretch := attached.get(line):
                yield from _annexes(stretch, margins.annex_lines([line, *stretch]), divisions[line].depth)
            depth = divisions[line].depth + 1
            yield divisions[line]
            continue
        closing = margins.closing_line(inside, line, markup) if line is articles[-1] else None
        is_sentence = not inside and not line.word and line.source.endswith(".")
        yield Opening.at(line.untitled() if is_sentence else line, Kind.ARTICLE, depth)
        yield from find_clauses(line, inside[: inside.index(closing)] if closing else inside, depth)
        if closing:
            is_heading = closing.alone and (closing.label or closing.title.isupper() or "#" in closing.source)
            yield (
                Opening.at(closing, Kind.CLOSING, 0, "")
                if is_heading
                else Opening(Kind.CLOSING, 0, closing.start, closing.start)
            )


def _annexes(lines: list[Line], heads: list[Line], depth: int) -> Iterator[Opening]:
    for annex, inside in _split(lines, set(heads)):
        yield Opening.at(annex, Kind.ANNEX, depth)
        yield from find_clauses(None, inside, depth)


def _single_article(lines: list[Line], title: Line | None) -> Iterator[Opening]:
    """A text with no structure is one article, so that it can still be drafted."""
    if title and title is lines[0]:
        yield Opening.at(title, Kind.ARTICLE, 0, "")
        lines = lines[1:]
    else:
        yield Opening(Kind.ARTICLE, 0, 0, 0)
    yield from find_clauses(None, lines, 0)


def _split(lines: list[Line], heads: set[Line]) -> list[tuple[Line, list[Line]]]:
    """Each head with the lines between it and the next."""
    groups: list[tuple[Line, list[Line]]] = []
    for line in lines:
        if line in heads:
            groups.append((line, []))
        elif groups:
            groups[-1][1].append(line)
    return groups
