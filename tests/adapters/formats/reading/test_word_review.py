from tests.adapters.formats.reading.word_files import (
    definition,
    imported,
    level,
    lines,
    paragraph,
    run,
    table,
)

NUMBERING = definition(1, level(0, "%1."))


def tracked(kind, text="", author="Buyer"):
    content = run(text).replace("w:t>", "w:delText>") if kind == "del" else run(text)
    return f'<w:{kind} w:author="{author}">{content if text else ""}</w:{kind}>'


def mark(kind):
    return f"<w:rPr>{tracked(kind)}</w:rPr>"


def both(result):
    return lines(result.document), lines(result.rejected)


def test_untouched_file_has_one_text():
    assert imported(paragraph("Pay.")).rejected is None


def test_changed_words_give_two_texts_and_are_counted_by_author():
    changes = tracked("del", "ten"), tracked("ins", "six"), tracked("ins", "ty"), " days"
    result = imported(paragraph("Pay in ", *changes, tracked("ins", " net", "Seller"), "."))
    assert both(result) == (["Pay in sixty days net."], ["Pay in ten days."])
    assert [note.arguments for note in result.notes] == [
        {"author": "Buyer", "count": 2},
        {"author": "Seller", "count": 1},
    ]


def test_inserted_paragraph_moves_the_numbers():
    result = imported(
        paragraph("Order.", number=(1, 0)),
        paragraph(tracked("ins", "Inspect."), properties=mark("ins"), number=(1, 0)),
        paragraph("Pay.", number=(1, 0)),
        numbering=NUMBERING,
    )
    assert both(result) == (["1. Order.", "2. Inspect.", "3. Pay."], ["1. Order.", "2. Pay."])


def test_deleted_paragraph_mark_joins_two_paragraphs():
    result = imported(paragraph("Order. ", properties=mark("del")), paragraph("Pay."))
    assert both(result) == (["Order. Pay."], ["Order.", "Pay."])


def test_moved_paragraph_is_in_one_place_in_each_text():
    result = imported(
        paragraph(tracked("moveFrom", "Pay."), properties=mark("moveFrom")),
        paragraph("Order."),
        paragraph(tracked("moveTo", "Pay."), properties=mark("moveTo")),
    )
    assert both(result) == (["Order.", "Pay."], ["Pay.", "Order."])


def test_rejected_formatting_brings_the_old_number_back():
    old = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    body = paragraph("Pay.", properties=f'<w:pPrChange w:author="Buyer">{old}</w:pPrChange>')
    assert both(imported(body, numbering=NUMBERING)) == (["Pay."], ["1. Pay."])


def test_tracked_rows():
    def row(kind, item):
        cells = f"<w:tc>{paragraph(item)}</w:tc><w:tc>{paragraph('5')}</w:tc>"
        return f"<w:tr><w:trPr>{tracked(kind)}</w:trPr>{cells}</w:tr>"

    accepted, rejected = both(imported(table(["Item", "Price"], row("del", "Tea"), row("ins", "Milk"))))
    assert (accepted[1:], rejected[1:]) == (["| Milk | 5 |"], ["| Tea | 5 |"])


def test_comment_has_its_quote_and_section():
    start, end = '<w:commentRangeStart w:id="3"/>', '<w:commentRangeEnd w:id="3"/>'
    result = imported(
        paragraph("1. Price"),
        paragraph("1.1 The price is fixed."),
        paragraph("1.2 It is due in ", start, "ten ", run("days", "<w:b/>"), end, "."),
        paragraph("2. Term"),
        paragraph("2.1 It lasts a year."),
        comments=f'<w:comment w:id="3" w:author="Buyer">{paragraph("Too soon.")}</w:comment>'
        f'<w:comment w:id="4" w:author="Seller">{paragraph("Agreed.")}</w:comment>',
    )
    anchored, loose = result.comments
    assert (anchored.author, anchored.text, anchored.quote) == ("Buyer", "Too soon.", "ten days")
    assert result.document.get(anchored.section).number == "1.2"
    assert loose.section is None
