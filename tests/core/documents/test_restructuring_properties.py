from dataclasses import replace

from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from core.documents.parsing import parse
from core.documents.references import references
from core.documents.repeals import is_repealed
from core.documents.restructuring import delete, insert, move, repeal
from core.documents.tree import Kind, Markup

# The document's title, an article's head, a clause's, and a citation of each.
STYLES = [
    (
        "Закон о воде",
        "Статья {a}. Тема {name}\n",
        "{c}. ",
        "Стороны соблюдают статью {a}.",
        "Стороны соблюдают часть {c} статьи {a}.",
    ),
    (
        "Port Act",
        "Article {a}\nTopic {name}\n",
        "({c}) ",
        "It is due under Article {a}.",
        "It is due under Article {a}({c}).",
    ),
    (
        "# Lease",
        "## {a}. Topic {name}\n",
        "**{a}.{c}** ",
        "It is due under Section {a}.",
        "It is due under [Section {a}.{c}](#x).",
    ),
    (
        "# Terms",
        "{a}. **Topic {name}**\n",
        "    {c}. ",
        "It is due under Section {a}.",
        "It is due under Section {a}.{c}.",
    ),
]
quick = settings(max_examples=60, derandomize=True, deadline=None, phases=[Phase.generate])


@st.composite
def documents(draw):
    title, article, clause, cite_article, cite_clause = draw(st.sampled_from(STYLES))
    sizes = draw(st.lists(st.integers(2, 3), min_size=3, max_size=5))
    gap_after = draw(st.integers(2, 6))
    places = [(a + (a > gap_after), c + 1) for a, size in enumerate(sizes, 1) for c in range(size)]
    spacing = draw(st.sampled_from(["\n", "\n\n"]))
    text = title + "\n"
    for a, c in places:
        if c == 1:
            text += "\n" + article.format(a=a, name="ABCDEFG"[a] * 3) + spacing[1:]
        cited_article, cited_clause = draw(st.sampled_from(places))
        citation = draw(st.sampled_from([cite_article, cite_clause])).format(a=cited_article, c=cited_clause)
        text += clause.format(a=a, c=c) + citation + spacing
    text = text.rstrip() + draw(st.sampled_from(["", "\n"]))
    markup = Markup.MARKDOWN if title.startswith("#") else Markup.TEXT
    return parse(text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))), markup)


def units(document):
    return st.sampled_from([one for one in document.walk() if one.kind is not Kind.PREAMBLE])


def inserted(document, data, in_force):
    anchor = data.draw(units(document))
    before = data.draw(st.booleans()) and not in_force
    title = "Fresh" if anchor.kind is Kind.ARTICLE else ""
    return insert(
        replace(document, in_force=in_force), anchor=anchor.id, before=before, title=title, text="It is so."
    )


def edited(document, data):
    operation = data.draw(st.sampled_from(["insert", "insert in force", "move", "delete", "repeal"]))
    if operation.startswith("insert"):
        return inserted(document, data, operation != "insert")
    section = data.draw(units(document))
    if operation == "delete":
        return delete(document, section=section.id)
    if operation == "repeal":
        return repeal(document, section=section.id)
    peers = [one for one in document.walk() if one.kind is section.kind]
    anchor = data.draw(st.sampled_from(peers))
    assume(abs(peers.index(anchor) - peers.index(section)) > 1)
    return move(document, section=section.id, anchor=anchor.id, before=data.draw(st.booleans()))


def without_ids(section):
    return replace(section, id=0, children=tuple(map(without_ids, section.children)))


@quick
@given(documents(), st.data())
def test_the_result_is_what_the_parser_reads(document, data):
    result = edited(document, data).document
    reread = parse(result.source, result.markup)
    assert list(map(without_ids, result.sections)) == list(map(without_ids, reread.sections))
    assert len({section.id for section in result.walk()}) == len(list(result.walk()))


@quick
@given(documents(), st.data())
def test_references_keep_their_targets(document, data):
    result = edited(document, data).document
    now = {one.section: one.targets for one in references(result) if one.exact}
    for reference in references(document):
        holder = result.get(reference.section)
        if holder and not is_repealed(holder):
            survives = result.get(reference.targets[0])
            assert now.get(holder.id) == (reference.targets if survives else None)


@quick
@given(documents(), st.data())
def test_deleting_what_was_inserted_gives_the_same_bytes(document, data):
    result = inserted(document, data, data.draw(st.booleans())).document
    new = next(section.id for section in result.walk() if not document.get(section.id))
    assert delete(replace(result, in_force=False), section=new).document.source == document.source
