import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.formats.writing.blocks import LINE_BREAK, Role, Table, paragraphs
from adapters.formats.writing.layout import lay_out
from core.documents.checking import blanks
from core.documents.parsing import parse
from core.documents.readable import readable
from core.documents.tree import Markup
from tests.adapters.formats.writing.support import CONTRACT, LAW, lengthened, markdown, text


def laid_out(document):
    return list(paragraphs(lay_out(document).blocks))


def having(look, source):
    return [run.text for one in laid_out(markdown(source)) for run in one.runs if getattr(run.look, look)]


def test_a_law_gets_its_roles_levels_and_labels():
    assert [(one.role, one.level, one.label) for one in laid_out(text(LAW))] == [
        ("title", 0, ""),
        ("heading", 1, "Глава 1."),
        ("heading", 2, "Статья 1."),
        ("clause", 1, "1."),
        ("clause", 1, "2."),
        ("clause", 2, "а)"),
        ("clause", 2, "б)"),
        ("heading", 2, "Статья 1.1."),
        ("text", 0, ""),
        ("heading", 1, "Глава 2."),
        ("heading", 2, "Статья 3."),
        ("clause", 1, "1."),
        ("clause", 1, "3."),
        ("clause", 1, "3."),
        ("spread", 0, ""),
    ]


def test_wrapped_lines_are_joined_and_a_run_in_title_becomes_a_heading():
    sentence = (
        "The Owner grants the User a licence to use the Work, provided that:\n"
        "The User keeps this notice in every copy that it makes, and does not\n"
        "(c) sell the Work or any part of it to anybody else at any time, or\n"
        "lend it to anybody else for any purpose at all, whether paid or not."
    )
    source = "\n\n".join(f"{number}. Grant. {sentence}" for number in (1, 2, 3))
    assert [one.text for one in laid_out(text(source))][:2] == ["1. Grant.", " ".join(sentence.split())]


def test_a_number_alone_on_its_line_joins_its_text():
    source = "## Статья 1. Цель\n\n1.\nЗакон охраняет покой.\n\n2.\n\nЗакон действует всюду.\n"
    assert [one.text for one in laid_out(markdown(source))][1:] == [
        "1. Закон охраняет покой.",
        "2. Закон действует всюду.",
    ]


def test_a_list_written_as_all_ones_is_counted():
    source = "## Article 1. Duties\n\n1. Pay the rent.\n1. Keep the peace.\n1. Lock the door.\n"
    assert [one.label for one in laid_out(markdown(source))][1:] == ["1.", "2.", "3."]


def test_looks_come_from_markdown_and_html():
    source = 'A **firm** <b>offer</b>, <span id="a">*not*</span> ~~void~~ [here](https://example.org).'
    assert having("bold", source) == ["firm", "offer"]
    assert having("italic", source) == ["not"]
    assert having("strike", source) == ["void"]
    assert having("url", source) == ["here"]


def test_only_web_addresses_become_links():
    assert having("url", 'See [one](notes.txt) and <a href="file:notes.txt">two</a>.') == []


def test_blanks_are_found_and_other_brackets_left_alone():
    source = "Pay [____] to {payee} by [insert date] [Repealed] under [...] Annex [1]."
    assert having("blank", source) == ["[____]", "{payee}", "[insert date]"]
    assert having("blank", "Москва, «__» ______ 2026 г.\n\n________ /Фамилия/\n\nBy: _____") == [
        "«__»",
        "______",
    ]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("It is paid to [Supplier] within [number of days].", ["[Supplier]", "[number of days]"]),
        ("Пеня равна [размер пени] с TBA.", ["[размер пени]", "TBA"]),
        ("The address is:\n\n________", ["________"]),
        ("| Fee | Due |\n|---|---|\n| ____ | now |", ["____"]),
        ("It is due.\n\n________\n\nBelow.", []),
        ("- [ ] Pay", []),
        ("Signed for the Supplier: ______\n\nSigned for Acme Ltd. ______", []),
        ("For and on behalf of the Buyer:\n\n______\n\nName: ______\n\nDate: ______", []),
        ("| | Buyer | Seller |\n|---|---|---|\n| Signature | ____ | ____ |\n| Title | ____ | ____ |", []),
        ("От Продавца: ______ От Покупателя: ______", []),
        ("Генеральный директор ______\n\nПокупатель ______ И.И. Иванов", []),
        ("By: ______\n\nName: [name]\n\nAddress: ____", ["[name]", "____"]),
        ("Signed on ____\n\nExecuted in ____ copies.\n\nDate: ____", ["____"] * 3),
        ("Notices go to:\n\nFor the Buyer: ____\n\nFor the Seller: ____", ["____"] * 2),
        ("Руководитель проекта: ____\n\nДиректор ____ назначает его.", ["____"] * 2),
        ("See the [terms][t].\n\n[t]: https://example.org", []),
    ],
)
def test_what_the_check_calls_a_blank_is_highlighted(words, expected):
    source = f"## 1. Price\n\n{words}\n\n## 2. Term\n\nA year.\n"
    assert having("blank", source) == expected
    assert bool(blanks(markdown(source))) == bool(expected)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("г. Нижний Новгород «15» декабря 2026 г.", "г. Нижний Новгород\t«15» декабря 2026 г."),
        ("Москва 15.12.2026", "Москва\t15.12.2026"),
        ("г. ______ «__» ______ 20__ г.", "г. ______\t«__» ______ 20__ г."),
        ("От Продавца: ______ От Покупателя: ______", "От Продавца: ______\tОт Покупателя: ______"),
        ("г. Москва, ул. Мира, 3", "г. Москва, ул. Мира, 3"),
        ("г. Москва, проспект 60 лет Октября", "г. Москва, проспект 60 лет Октября"),
    ],
)
def test_a_place_and_date_or_two_signatures_stand_apart(line, expected):
    assert expected in [one.text for one in laid_out(markdown(CONTRACT.replace("Between", f"{line}\n\nBy")))]


def test_only_a_table_of_signatures_has_no_grid():
    details = "| Продавец | Покупатель |\n|---|---|\n| ИНН 1 | ИНН 2 |\n| ____ /Иванов/ | ____ /Петрова/ |"
    form = "| | Buyer |\n|---|---|\n| Signature | |"
    blocks = lay_out(markdown(f"{CONTRACT}\n{details}\n\nOr:\n\n{form}\n")).blocks
    tables = [(one.is_ruled, one.stays_whole) for one in blocks if isinstance(one, Table)]
    assert tables == [(True, False), (False, True), (True, True)]


def test_non_breaking_spaces_stay():
    assert laid_out(text("Штраф равен 5\xa0000 рублей."))[0].text == "Штраф равен 5\xa0000 рублей."


@pytest.mark.parametrize(
    "source",
    [
        "| Item | Note |\n|---|---|\n| a \\| b | one<br>two |\n| c |",
        "<table><tr><th>Item</th><th>Note</th></tr>\n\n<tr><td>a | b<td>one<br>two</tr><tr><td>c</table>",
    ],
)
def test_tables(source):
    (table,) = (
        block for block in lay_out(markdown(f"Prices:\n\n{source}\n")).blocks if isinstance(block, Table)
    )
    cells = [[cell.text for cell in row] for row in table.rows]
    assert cells == [["Item", "Note"], ["a | b", f"one{LINE_BREAK}two"], ["c", ""]]
    assert table.rows[0][0].role is Role.COLUMN_HEAD


def test_only_a_long_document_gets_contents():
    assert lay_out(markdown(CONTRACT)).contents == []
    assert len(lay_out(markdown(lengthened(CONTRACT))).contents) == 4


def test_typed_contents_are_linked_and_not_doubled():
    typed = "Contents\n\n1. Goods ..... 2\n\n2. Price ..... 2\n\n3. Notices ..... 3\n\nBetween"
    layout = lay_out(markdown(lengthened(CONTRACT.replace("Between", typed))))
    assert layout.contents == []
    assert [one.target.words for one in paragraphs(layout.blocks) if one.target] == [
        "Goods",
        "Price",
        "Notices",
    ]


LINES = st.sampled_from(
    [
        *("", "", "# Deed", "## Article 1. Aim", "Article 2", "Scope", "Статья 3. Срок. Он равен году."),
        *("1.", "2. **Fees.** They are due", "   on demand;", "(a)(1) first", "(2) second", "2.1Штраф"),
        *("> quoted words", "<!-- hidden -->", "Annex 1", "Name ______", "a *b* <b>c</b> &amp; d\\*"),
    ]
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(LINES, max_size=14, unique_by=lambda line: line or object()), st.sampled_from(Markup))
def test_no_word_is_lost_or_changed(lines, markup):
    source = "\n".join(lines)
    written = " ".join(one.text for one in laid_out(parse(source, markup)))
    assert written.split() == readable(source, markup).split()
