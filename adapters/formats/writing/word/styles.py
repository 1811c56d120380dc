"""The named styles, so that the whole look can be changed from Word's style pane."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from adapters.formats.writing.blocks import DEEPEST, Layout, Paragraph, Role
from adapters.formats.writing.word.elements import TEXT_WIDTH, TWIPS, flag, w

LOCALES = {"en": "en-US", "ru": "ru-RU"}

_FONT = "Times New Roman"
_STYLES = {
    Role.TITLE: "Title",
    Role.COVER: "CoverLine",
    Role.HEADING: "Heading{}",
    Role.CAPTION: "SideCaption",
    Role.CLAUSE: "Clause{}",
    Role.TEXT: "ClauseText{}",
    Role.SPREAD: "SpreadLine",
    Role.BULLET: "Bullet{}",
    Role.QUOTE: "Quote",
    Role.ENTRY: "ListedUnit",
    Role.CELL: "TableText",
    Role.COLUMN_HEAD: "TableHead",
}


def style_of(paragraph: Paragraph) -> str:
    if paragraph.role is Role.TEXT and not paragraph.level:
        return "BodyText"
    if paragraph.role is Role.CLAUSE and not paragraph.hangs:
        return f"RunInClause{paragraph.level}"
    return _STYLES[paragraph.role].format(paragraph.level)


def hanging(layout: Layout, level: int) -> Element:
    left, outer = layout.indents[level], layout.indents[level - 1]
    return w("ind", left=left * TWIPS, hanging=(left - outer) * TWIPS)


def styles(layout: Layout, *, with_comments: bool) -> Element:
    font = w(
        "rPr",
        w("rFonts", ascii=_FONT, hAnsi=_FONT, eastAsia=_FONT, cs=_FONT),
        w("sz", val=24),
        w("szCs", val=24),
        w("lang", val=LOCALES[layout.language]),
    )
    spacing = w("pPr", w("widowControl"), w("spacing", after=120, line=252, lineRule="auto"))
    return w(
        "styles",
        w("docDefaults", w("rPrDefault", font), w("pPrDefault", spacing)),
        w("style", w("name", val="Normal"), w("qFormat"), type="paragraph", default=1, styleId="Normal"),
        *_text_styles(layout),
        *_level_styles(layout),
        _character_style("Hyperlink", "Hyperlink", w("color", val="1F3864"), w("u", val="single")),
        *_table_styles(),
        *(_comment_styles() if with_comments else ()),
    )


def _text_styles(layout: Layout) -> Iterator[Element]:
    step = layout.indents[1] * TWIPS
    yield _style("BodyText", "Body Text", _aligned("both"))
    yield _style("Title", "Title", w("keepNext"), _space(240, 240), _aligned("center"), size=16, bold=True)
    yield _style("CoverLine", "Cover Line", _aligned("center"))
    yield _style("SideCaption", "Side Caption", w("keepNext"), _space(240, 120), bold=True)
    yield _style("SpreadLine", "Spread Line", _right_tab(), _space(240, 120))
    yield _style("Quote", "Quote", w("ind", left=step, right=step), _aligned("both"), size=11)
    yield _style("ListedUnit", "Listed Unit", _right_tab("dot"), _space(0, 40))
    yield _style("TableText", "Table Text", _space(40, 40), size=10)
    yield _style("TableHead", "Table Head", w("keepNext"), _space(40, 40), size=10, bold=True)
    yield _style("TOCHeading", "TOC Heading", w("keepNext"), _space(360, 120), bold=True)
    yield _style("Header", "header", _right_tab(), _space(0, 0), size=9)
    yield _style("Footer", "footer", _space(0, 0), _aligned("center"), size=10)


def _level_styles(layout: Layout) -> Iterator[Element]:
    for level in range(1, DEEPEST + 1):
        above = min(max(layout.article_level - level, 0), 2)
        yield _style(
            f"Heading{level}",
            f"heading {level}",
            w("keepNext"),
            w("keepLines"),
            w("tabs", w("tab", val="left", pos=layout.indents[1] * TWIPS)),
            _space(360 if above else 280, 120),
            _aligned("center" if above else "left"),
            w("outlineLvl", val=level - 1),
            size=12 + above,
            bold=True,
            then="BodyText",
        )
        inner, outer = (w("ind", left=layout.indents[place] * TWIPS) for place in (level, level - 1))
        yield _style(f"Clause{level}", f"Clause {level}", hanging(layout, level), base="BodyText")
        yield _style(f"RunInClause{level}", f"Run-in Clause {level}", outer, base="BodyText")
        yield _style(f"ClauseText{level}", f"Clause Text {level}", inner, base="BodyText")
        yield _style(
            f"Bullet{level}", f"Bullet {level}", _space(0, 80), hanging(layout, level), base="BodyText"
        )
        yield _style(
            f"TOC{level}",
            f"toc {level}",
            _right_tab("dot"),
            _space(80 if above else 0, 30),
            w("ind", left=(level - 1) * 220),
            size=11,
            bold=bool(above),
        )


def _comment_styles() -> Iterator[Element]:
    yield _style("CommentText", "annotation text", size=10)
    yield _character_style("CommentReference", "annotation reference", w("sz", val=16))


def _style(
    identifier: str,
    name: str,
    *properties: Element,
    size: int = 0,
    bold: bool = False,
    base: str = "Normal",
    then: str = "",
) -> Element:
    return w(
        "style",
        w("name", val=name),
        w("basedOn", val=base),
        w("next", val=then) if then else None,
        w("qFormat"),
        w("pPr", *properties),
        w("rPr", flag("b", bold), w("sz", val=size * 2) if size else None),
        type="paragraph",
        styleId=identifier,
    )


def _character_style(identifier: str, name: str, *properties: Element) -> Element:
    return w("style", w("name", val=name), w("rPr", *properties), type="character", styleId=identifier)


def _table_styles() -> Iterator[Element]:
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = w("tblBorders", *(w(side, val="single", sz=4, space=0, color="7F7F7F") for side in sides))
    margins = w("tblCellMar", w("left", w=100, type="dxa"), w("right", w=100, type="dxa"))
    properties = w("tblPr", borders, margins)
    yield w("style", w("name", val="Table Grid"), properties, type="table", styleId="TableGrid")
    yield w("style", w("name", val="Table Plain"), w("tblPr", margins), type="table", styleId="TablePlain")


def _space(before: int, after: int) -> Element:
    return w("spacing", before=before, after=after)


def _aligned(side: str) -> Element:
    return w("jc", val=side)


def _right_tab(leader: str = "none") -> Element:
    return w("tabs", w("tab", val="right", leader=leader, pos=TEXT_WIDTH))
