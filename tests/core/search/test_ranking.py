from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from core.documents.parsing import parse
from core.documents.tree import Kind, Markup, Section
from core.search.clauses import LONGEST, Clauses, excerpts_of
from core.search.service import Search

LAW = parse(
    """# Закон

Принят ради каждого ребёнка и его имени.

## Статья 1. Имя

1. Имя ребенку дают родители. (В редакции Федерального закона от 01.05.2017 № 94-ФЗ)

2. Фамилия определяется фамилией родителей.

## Статья 2. Отчество

## Статья 3. Жительство

Утратила силу.

## Статья 4. Содержание

Родители содержат своих детей, а спор решает суд.
""",
    Markup.MARKDOWN,
)


async def places(question, document=LAW):
    return [hit.clause.number or hit.unit.kind for hit in await Search().find(1, document, question)]


async def test_inflected_words_find_their_clause_and_an_article_comes_before_the_preamble():
    assert await places("ребёнок") == ["1(1)", Kind.PREAMBLE]
    assert await places("Какую фамилию запишут?") == ["1(2)"]
    [hit] = await Search().find(1, LAW, "кто даёт имя", limit=1)
    assert hit.unit.number == "1"
    assert hit.passage == "Имя ребенку дают родители"


async def test_empty_and_repealed_sections_amendment_notes_and_function_words_find_nothing():
    for question in ("отчество", "жительство", "редакция федерального", "а и его", " ", "?!"):
        assert await places(question) == []
    assert await places("имя", replace(LAW, sections=())) == []


async def test_one_word_in_common_with_a_long_question_is_not_related():
    [stray] = await Search().find(1, LAW, "Какая команда выиграла спор о футбольном кубке прошлого сезона?")
    [asked] = await Search().find(1, LAW, "Кто решает спор?")
    assert (stray.related, asked.related) == (False, True)


def test_an_edit_cuts_only_its_own_unit_again():
    before = Clauses(LAW)
    after = Clauses(LAW.replacing(replace(LAW.articles[3], body="Новые слова.\n")), before)
    assert [old is new for (_, old), (_, new) in zip(before.units, after.units, strict=True)] == [
        True,
        True,
        False,
    ]


@given(
    st.lists(st.sampled_from(["word ", "Long sentence ends. ", "a, ", "b; ", "x" * 500, "\n\n"]), max_size=90)
)
def test_a_long_clause_is_cut_without_loss_and_each_part_has_its_heading(pieces):
    body = "".join(pieces)
    excerpts = excerpts_of(Section(1, Kind.ARTICLE, "1", "Rent", "1. Rent\n", body), Markup.TEXT)
    assert "".join(filter(str.isalnum, "".join(one.words for one in excerpts))) == "".join(
        filter(str.isalnum, body)
    )
    assert all(len(one.words) <= LONGEST and one.entry.text.startswith("Rent. ") for one in excerpts)
