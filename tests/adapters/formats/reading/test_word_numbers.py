import pytest

from adapters.formats.reading.word.numerals import numeral
from tests.adapters.formats.reading.word_files import (
    definition,
    imported,
    instance,
    level,
    lines,
    paragraph,
    run,
    style,
)

OUTLINE = level(0, "%1."), level(1, "%1.%2."), level(2, "(%3)", "lowerLetter")


def labels(numbering, *numbers):
    document = imported(
        *(paragraph("Text.", number=number) for number in numbers), numbering=numbering
    ).document
    return [line.removesuffix("Text.").strip() for line in lines(document)]


def test_lower_levels_start_again_after_a_higher_one():
    found = labels(definition(1, *OUTLINE), *((1, depth) for depth in (0, 1, 2, 2, 1, 2, 0, 1)))
    assert found == ["1.", "1.1.", "(a)", "(b)", "1.2.", "(a)", "2.", "2.1."]


def test_lists_with_one_definition_count_together_until_one_restarts():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = definition(1, *OUTLINE) + instance(2, 1) + instance(3, 1, restart)
    assert labels(numbering, (1, 0), (2, 0), (3, 0), (3, 0), (3, 1)) == ["1.", "2.", "7.", "8.", "8.1."]


def test_override_replaces_a_level():
    override = f'<w:lvlOverride w:ilvl="0">{level(0, "%1)", "russianLower")}</w:lvlOverride>'
    assert labels(definition(1, *OUTLINE) + instance(2, 1, override), (2, 0), (2, 0)) == ["а)", "б)"]


def test_list_may_begin_below_its_top_level():
    numbering = definition(1, level(0, "%1.", start=4), level(1, "%1.%2.", start=2))
    assert labels(numbering, (1, 1), (1, 0)) == ["4.2.", "5."]


def test_articles_may_run_on_through_chapters():
    never = '<w:lvlRestart w:val="0"/>'
    numbering = definition(1, level(0, "Глава %1.", "upperRoman"), level(1, "Статья %2.", more=never))
    found = labels(numbering, (1, 0), (1, 1), (1, 0), (1, 1))
    assert found == ["Глава I.", "Статья 1.", "Глава II.", "Статья 2."]


def test_legal_numbering_shows_a_roman_parent_in_digits():
    section = level(1, "Section %1.%2", "decimalZero", more="<w:isLgl/>")
    numbering = definition(1, level(0, "Article %1", "upperRoman", start=4), section)
    assert labels(numbering, (1, 0), (1, 1)) == ["Article IV", "Section 4.01"]


def test_numbers_come_through_styles_and_list_styles():
    styles = (
        style("Clause", "Clause", '<w:numPr><w:numId w:val="2"/></w:numPr>')
        + style("Sub", "Sub", based_on="Clause")
        + style("Mine", "Mine", based_on="Sub")
        + style("List", "List", '<w:numPr><w:numId w:val="1"/></w:numPr>')
    )
    numbering = definition(1, level(0, "%1."), level(1, "%1.%2", more='<w:pStyle w:val="Sub"/>'))
    numbering += definition(2, '<w:numStyleLink w:val="List"/>')
    body = [paragraph("Text.", style=name) for name in ("Clause", "Sub", "Mine")]
    body.append(paragraph("Text.", style="Sub", number=(0, 0)))
    document = imported(*body, styles=styles, numbering=numbering).document
    assert lines(document) == ["1. Text.", "1.1 Text.", "1.2 Text.", "Text."]


def test_two_first_clauses_stay_duplicates():
    document = imported(paragraph("1. Fees"), paragraph("1. Term"), paragraph("2. Law")).document
    assert "2" not in [article.number for article in document.articles if article.title == "Term"]
    assert lines(document) == ["1. Fees", "1. Term", "2. Law"]


def test_levels_written_alike_still_nest():
    numbering = definition(1, level(0, "%1."), level(1, "%2."))
    body = [
        paragraph(text, number=(1, depth))
        for title in ("Fees", "Term")
        for depth, text in [(0, title), (1, "It is agreed."), (1, "It is final.")]
    ]
    articles = imported(*body, numbering=numbering).document.articles
    assert [[child.number for child in article.children] for article in articles] == [
        ["1.1", "1.2"],
        ["2.1", "2.2"],
    ]


def test_bullets_are_not_numbers():
    numbering = definition(1, level(0, "\uf0b7", "bullet"))
    assert imported(paragraph("Tea", number=(1, 0)), numbering=numbering).document.source == "- Tea\n"


def test_raised_index_is_never_flattened():
    raised = '<w:vertAlign w:val="superscript"/>'
    body = [
        paragraph("Статья 12", run(index, raised), ". Цели") + paragraph("Сады нужно беречь.")
        for index in ("", "1", "1-1")
    ]
    assert [article.number for article in imported(*body).document.articles] == ["12", "12.1", "12.1-1"]


@pytest.mark.parametrize(
    ("number", "form", "shown"),
    [
        (49, "upperRoman", "XLIX"),
        (28, "lowerLetter", "bb"),
        (10, "russianLower", "к"),
        (7, "russianUpper", "Ж"),
        (12, "ordinal", "12th"),
        (22, "ordinal", "22nd"),
        (21, "cardinalText", "Twenty-one"),
        (12, "ordinalText", "Twelfth"),
        (30, "ordinalText", "Thirtieth"),
        (10**9, "lowerLetter", "1000000000"),
    ],
)
def test_number_formats(number, form, shown):
    assert numeral(number, form) == shown


def test_section_break_takes_no_number():
    section_break = paragraph(properties="<w:sectPr/>", number=(1, 0))
    fees = paragraph("Fees", number=(1, 0))
    document = imported(section_break, fees, numbering=definition(1, level(0, "%1."))).document
    assert lines(document) == ["1. Fees"]
