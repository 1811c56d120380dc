import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.formats import read
from adapters.formats.writing.blocks import Table
from adapters.formats.writing.layout import lay_out
from core.documents.files import Form
from core.documents.readable import readable
from tests.adapters.formats.writing.support import (
    CONTRACT,
    LAW,
    W,
    exported,
    markdown,
    parts,
    text,
    words,
    xml,
)


def redline(old, new, **options):
    return exported(Form.REDLINE, markdown(new), base=markdown(old), **options)


def changes(content):
    marks = xml(content).iter(f"{W}del", f"{W}ins")
    return [(mark.tag.removeprefix(W), words(mark) if len(mark) else "¶") for mark in marks]


class Counters:
    """Numbers paragraphs from the file's own definitions."""

    def __init__(self, content):
        self.part, self.values = xml(content, "numbering"), {}

    def label(self, paragraph):
        if (properties := paragraph.find(f"{W}pPr/{W}numPr")) is None:
            return ""
        depth, number = (one.get(f"{W}val") for one in properties)
        definition = self.part.find(f"{W}num[@{W}numId='{number}']")[0].get(f"{W}val")
        level = self.part.find(f"{W}abstractNum[@{W}abstractNumId='{definition}']/{W}lvl[@{W}ilvl='{depth}']")
        form, template = (level.find(W + name).get(f"{W}val") for name in ("numFmt", "lvlText"))
        *outer, own = [*self.values.get(number, []), *[0] * 9][: int(depth) + 1]
        self.values[number] = [*outer, own + 1]
        values = [*outer, chr(ord("a") + own) if form == "lowerLetter" else own + 1]
        return "" if form == "bullet" else re.sub(r"%(\d)", lambda at: str(values[int(at[1]) - 1]), template)


def resolved(content, dropped):
    """The paragraphs and rows that are left once every change of the `dropped` kind is taken out."""
    body = xml(content)[0]
    for mark in list(body.iter(W + dropped)):
        if len(mark):
            mark.getparent().remove(mark)
    found, carried, counters = [], [], Counters(content)
    for block in body:
        if block.tag == f"{W}tbl":
            rows = [row for row in block.iter(f"{W}tr") if row.find(f"{W}trPr/{W}{dropped}") is None]
            found += [[words(cell) for cell in row.iter(f"{W}tc")] for row in rows]
        elif block.tag == f"{W}p":
            carried += [piece.text or " " for piece in block.iter(f"{W}t", f"{W}delText", f"{W}tab")]
            if block.find(f"{W}pPr/{W}rPr/{W}{dropped}") is None:
                found.append(" ".join(f"{counters.label(block)} {''.join(carried)}".split()))
                carried = []
    assert not carried
    return list(filter(None, found))


def shown(source):
    found = []
    for block in lay_out(markdown(source)).blocks:
        is_table = isinstance(block, Table)
        found += [[cell.text for cell in row] for row in block.rows] if is_table else [block.text]
    return found


def test_one_word_changed_is_one_word_marked_with_author_and_date():
    content = redline(CONTRACT, CONTRACT.replace("pay within ten", "pay within thirty"), author="Buyer")
    assert changes(content) == [("del", "ten"), ("ins", "thirty")]
    mark = xml(content).find(f".//{W}ins")
    assert (mark.get(f"{W}author"), mark.get(f"{W}date")) == ("Buyer", "2026-03-02T12:00:00Z")


def test_an_inserted_clause_is_a_whole_paragraph_and_word_renumbers_the_next():
    new = CONTRACT.replace("1.2 Risk.", "1.2 Title stays with the Supplier.\n\n1.3 Risk.")
    content = redline(CONTRACT, new)
    assert changes(content) == [("ins", "¶"), ("ins", "Title stays with the Supplier.")]
    assert (resolved(content, "ins"), resolved(content, "del")) == (shown(CONTRACT), shown(new))


def test_a_list_that_word_cannot_count_in_one_version_is_typed_in_both():
    content = redline(CONTRACT.replace("1.2 Risk.", "1.4 Risk."), CONTRACT)
    assert changes(content) == [("del", "1.4"), ("ins", "1.2")]
    assert "1.1 Delivery" in words(xml(content)) and "2.1" not in words(xml(content))


def test_a_split_paragraph_marks_only_the_split():
    old = "## 1. Term\n\nThe lease runs for a year. Either party may end it by a month's notice.\n"
    assert changes(redline(old, old.replace("year. ", "year.\n\n"))) == [("ins", "¶"), ("del", "")]


def test_rows_are_tracked_whole_and_cells_by_word():
    content = redline(CONTRACT, CONTRACT.replace("| Bolts | 10 |\n| Nuts | 5 |", "| Nuts | 6 |"))
    _, bolts, nuts = xml(content).iter(f"{W}tr")
    assert bolts.find(f"{W}trPr/{W}del") is not None
    assert [words(mark) for mark in nuts.iter(f"{W}del", f"{W}ins")] == ["5", "6"]


def test_other_markup_is_no_change():
    marked = (
        LAW.replace("\nГлава", "\n## Глава").replace("\nСтатья", "\n### Статья").replace("покой", "*покой*")
    )
    assert changes(exported(Form.REDLINE, markdown(marked), base=text(LAW))) == []


def test_the_base_is_named_outside_the_body():
    found = parts(redline(CONTRACT, CONTRACT, base_name="version 3"))
    naming = {name.rstrip(".xml0123456789") for name, part in found.items() if "version 3" in part}
    assert naming == {"word/header", "docProps/core"}


def test_the_reader_finds_both_versions():
    new = CONTRACT.replace("ten days", "five days").replace("1.2 Risk. Risk passes on delivery.\n", "")
    returned = read("back.docx", redline(CONTRACT, new))
    for document, source in ((returned.rejected, CONTRACT), (returned.document, new)):
        assert readable(document.source, document.markup).split() == readable(source, document.markup).split()


def test_a_redline_needs_a_base():
    with pytest.raises(ValueError, match="base"):
        exported(Form.REDLINE, markdown(CONTRACT))


WORDS = st.lists(
    st.sampled_from(["the", "Buyer", "shall", "pay", "**ten**", "дней", "now."]), min_size=1, max_size=7
)
SENTENCES = WORDS.map(" ".join)
OPENINGS = st.sampled_from(["", "", "## Article 1. ", "## Article 2. ", "1.1 ", "1.2 ", "(a) ", "- ", "> "])


@st.composite
def tables(draw):
    count = draw(st.integers(1, 2))
    rows = draw(st.lists(st.lists(SENTENCES, min_size=count, max_size=count), min_size=1, max_size=3))
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * count, *rows[1:]])


BLOCKS = st.one_of(st.tuples(OPENINGS, SENTENCES).map("".join), SENTENCES, tables())


@st.composite
def versions(draw):
    old, new = [], []
    for block in draw(st.lists(BLOCKS, max_size=7)):
        edits = [block, "", block.replace("the", "a"), block.replace(" shall ", "\n\nshall ")]
        old.append(draw(st.sampled_from(edits)))
        new.append(draw(st.sampled_from(edits)))
    return "\n\n".join(old), "\n\n".join(new)


@st.composite
def renumbered_versions(draw):
    """Each provision has a level in either version, or is absent from it, and the numbers follow."""
    levels = st.sampled_from([(0, 0), (1, 1), (1, 1), (2, 2), (1, 2), (1, 3), (3, 1)])
    provisions = draw(
        st.lists(st.tuples(levels, st.sampled_from(["old", "new", "both", "both"])), max_size=12)
    )
    sources = []
    for side, name in enumerate(["old", "new"]):
        lines, counts = ["## 1. Scope"], [1, 0, 0, 0]
        letter = draw(st.sampled_from(["({})", "({})", "{})"]))
        for index, (pair, where) in enumerate(provisions):
            if where in (name, "both"):
                level = pair[side]
                counts[level:] = [counts[level] + 1, *[0] * (3 - level)]
                labels = [
                    f"## {counts[0]}.",
                    f"{counts[0]}.{counts[1]}",
                    letter.format(chr(96 + counts[2])),
                    "",
                ]
                lines.append(f"{labels[level]} Item{index} is due{index} here{index};".strip())
        sources.append("\n\n".join(lines))
    return sources


@settings(derandomize=True, max_examples=150, deadline=None)
@given(versions() | renumbered_versions())
def test_rejecting_all_gives_the_old_text_and_accepting_all_the_new(pair):
    content = redline(*pair)
    assert resolved(content, "ins") == shown(pair[0])
    assert resolved(content, "del") == shown(pair[1])
