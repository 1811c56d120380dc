"""Between Markdown and styled text: a model's answer or our own texts in, files out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from core.richtext import RichText, Span, Style

# HTML, link definitions, backslashes and entities stay as typed: reading them would drop characters.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable("strikethrough")
_PARSER.disable(["reference", "lheading", "escape", "entity"])
_MARKS = {"strong": Style.BOLD, "em": Style.ITALIC, "s": Style.STRIKE}
_WRITTEN = {Style.BOLD: "**", Style.ITALIC: "*", Style.DELETED: "~~", Style.INSERTED: "**"}


def read_markdown(source: str) -> RichText:
    try:
        return RichText.join("\n\n", map(_block, SyntaxTreeNode(_PARSER.parse(source)).children))
    except RecursionError:  # hundreds of nested marks mean nothing anyway
        return RichText.of(source)


def read_inline(source: str) -> RichText:
    """Reads emphasis, code and links only; lines stay as they are."""
    return RichText.merged(_spans(SyntaxTreeNode(_PARSER.parseInline(source)), Span("")))


def write_markdown(text: RichText) -> str:
    """Every character stays literal, and every line a line."""

    def marked(span: Span) -> str:
        mark = "".join(_WRITTEN.get(style, "") for style in sorted(span.styles))
        return re.sub(r"\S(?:.*\S)?", lambda line: mark + line[0] + mark[::-1], escaped(span.text))

    written = re.sub(r"(?m)^(\d+)([.)])|^([-+])", r"\1\\\2\3", "".join(map(marked, text.spans)))
    return re.sub(r"(?<=\S)\n(?=\S)", "  \n", written)


def escaped(text: str) -> str:
    """For the middle of a line: what would make a list at its start is left."""
    return re.sub(r"[\\`*_\[\]<>~#&|]", r"\\\g<0>", text)


def _block(node: SyntaxTreeNode) -> RichText:
    match node.type:
        case "paragraph":
            return RichText.merged(_spans(node, Span("")))
        case "heading":
            return RichText.merged(_spans(node, Span("", frozenset({Style.BOLD}))))
        case "fence" | "code_block":
            return RichText.of(node.content.rstrip("\n") or node.info, Style.PRE)
        case "hr":
            return RichText.of("———")
        case "bullet_list" | "ordered_list":
            return RichText.join("\n", map(_block, node.children))
        case "list_item":
            # The number as written: in a legal text 3, 5, 6 must not become 3, 4, 5.
            marker = f"{node.info}{node.markup} " if node.info or node.markup == "+" else "• "
            return _prefixed(RichText.join("\n", map(_block, node.children)), marker, "   ")
        case _:
            return _prefixed(RichText.join("\n\n", map(_block, node.children)), "> ", "> ")


def _prefixed(text: RichText, first: str, rest: str) -> RichText:
    spans = (
        span if Style.PRE in span.styles else replace(span, text=span.text.replace("\n", "\n" + rest))
        for span in text.spans
    )
    return RichText.merged((Span(first), *spans))


def _spans(parent: SyntaxTreeNode, look: Span) -> Iterator[Span]:
    for node in parent.children:
        if node.type in _MARKS and _is_literal(node):
            yield replace(look, text=node.markup)
            yield from _spans(node, look)
            yield replace(look, text=node.markup)
        elif node.type in _MARKS:
            yield from _spans(node, replace(look, styles=look.styles | {_MARKS[node.type]}))
        elif node.type in ("link", "image"):
            url = str(node.attrs.get("href") or node.attrs.get("src") or "")
            label = list(_spans(node, replace(look, url=url)))
            yield from label if any(span.text for span in label) else [replace(look, text=url)]
        elif node.type == "code_inline":
            yield replace(look, text=node.content, styles=look.styles | {Style.CODE})
        elif node.type in ("softbreak", "hardbreak"):
            yield replace(look, text="\n")
        elif node.type == "inline":
            yield from _spans(node, look)
        else:
            yield replace(look, text=node.content)


def _is_literal(node: SyntaxTreeNode) -> bool:
    """True for the marks of `2*3*4`, `src/*/a/*` and `__init__`, which are not emphasis."""
    before, after = (
        side.content if side and side.type == "text" else ""
        for side in (node.previous_sibling, node.next_sibling)
    )
    return node.markup == "__" or any(
        edge.isalnum() or edge in ("/", "\\") for edge in (before[-1:], after[:1])
    )
