"""Makes exports, and reads Word's XML without the product's reader."""

from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

from adapters.formats.writing import write
from core.documents.files import Export
from core.documents.parsing import parse
from core.documents.tree import Markup

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

CONTRACT = """\
# Supply Agreement

Between the **Buyer** and [____] (the *Supplier*).

## 1. Goods

1.1 Delivery. The Supplier shall deliver within ten days:

(a) the goods; and

(b) the [manual](https://example.org/manual).

1.2 Risk. Risk passes on delivery.

## 2. Price

2.1 The Buyer shall pay within ten days.

| Item | Price |
| --- | --- |
| Bolts | 10 |
| Nuts | 5 |

## 3. Notices

Notices go:

- by post
- by hand

> A notice counts when it arrives.

## Annex 1. Drawings

None so far.
"""

LAW = """\
Закон о тишине

Глава 1. Общие положения

Статья 1. Предмет

1. Настоящий Закон охраняет покой граждан.
2. Нарушением признаются:
а) крики;
б) ремонт в ночное время.

Статья 1.1. Ночное время

Ночным считается время с 23 до 7 часов.

Глава 2. Ответственность

Статья 3. Штраф

1. Нарушитель уплачивает штраф.
3. Штраф зачисляется в бюджет.
3. Повторное нарушение удваивает штраф.

Губернатор области                    (подпись)
"""


def markdown(source):
    return parse(source, Markup.MARKDOWN)


def text(source):
    return parse(source, Markup.TEXT)


def lengthened(source):
    """Long enough to be given a table of contents."""
    return source + "\n" + "Each drawing shall be dated and signed by its author. " * 120 + "\n"


def exported(form, document, **options):
    return write(Export(form, document, NOON, **options))


def parts(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def xml(content, name="document"):
    return etree.fromstring(parts(content)[f"word/{name}.xml"].encode())


def words(element):
    pieces = element.iter(f"{W}t", f"{W}delText", f"{W}tab", f"{W}br")
    return " ".join("".join(piece.text or " " for piece in pieces).split())


def commented(body, number):
    """The words between the two ends of a comment."""
    nodes = list(body.iter(f"{W}t", f"{W}p", f"{W}commentRangeStart", f"{W}commentRangeEnd"))
    start, end = (index for index, node in enumerate(nodes) if node.get(f"{W}id") == str(number))
    return "".join(node.text or " " for node in nodes[start + 1 : end])
