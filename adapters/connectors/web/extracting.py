"""A page's own text. Trafilatura finds it, once the page is rid of what would make it misquote a law."""

import re
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from typing import Any

import lxml.html
import trafilatura

from adapters.connectors.reading import decoded
from adapters.formats.reading.word.numerals import numeral
from core.richtext import excerpt

SAMPLED = 50  # headings, and items of lists
DEEPEST = 100  # elements within elements; beyond it, tags were left unclosed

_DECLARED = re.compile(
    rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE
)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "br", "div", "section", "blockquote", "li", "dt", "dd", "tr")
_FORMS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_FORMS |= {"lower-alpha": "lowerLetter", "lower-latin": "lowerLetter", "lower-roman": "lowerRoman"}
_FORMS |= {"upper-alpha": "upperLetter", "upper-latin": "upperLetter", "upper-roman": "upperRoman"}
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*([\w-]+)")
_OWN_NUMBER = re.compile(r"\s*(\(\w{1,4}\)|\w{1,2}\)|\d{1,3}\.(\d{1,3}\.?)*\s)")
_ADDRESS = re.compile(r"\]\([^)\s]*\)")
_ESCAPED_NUMBER = re.compile(r"(?<=\d)\\(?=[.)])")


def extracted(name: str, url: str, content: bytes, charset: str | None, links: bool) -> str:
    declared = _DECLARED.search(content[:16384])
    html = decoded(name, content, charset, declared[1].decode() if declared else None)
    # Given as a tree, since trafilatura refuses a page that leaves out its optional tags.
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    if (tree := lxml.etree.fromstring(_XML_DECLARATION.sub("", html) or " ", parser)) is None:
        return ""
    title = excerpt(tree.findtext(".//title") or "", 200)
    tree.make_links_absolute(url, handle_failures="ignore")
    text = _text(tree, links)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        text = f"[The page is malformed, so its end may be missing]\n{text}"
    return f"{title}\n\n{text}" if text and title not in text[:300] else text


def _text(tree: Any, links: bool) -> str:
    lxml.etree.strip_elements(tree, "head", "script", "style", "nav", with_tail=False)
    _keep_prose(tree)
    lxml.etree.strip_elements(tree, "aside", "footer", with_tail=False)
    for ordered in list(tree.iter("ol")):
        _write_numbers(ordered)
    for raised in list(tree.iter("sup")):  # Article 15¹ is not Article 151
        raised.tag, raised.text = "span", f"^{raised.text or ''}"
    if tree.xpath("/*" * DEEPEST):
        return _lines(tree)
    text = trafilatura.extract(
        deepcopy(tree),
        output_format="markdown",
        favor_recall=True,
        include_comments=False,
        include_links=links,
    )
    text = _ESCAPED_NUMBER.sub("", text or "")
    # In a flat page it may keep only the paragraphs, and a law without its articles' numbers misleads.
    is_flat = _lacks(text, tree.iter(*_HEADINGS[:4]), 3) or _lacks(text, tree.iter("li"), 1)
    return _lines(tree) if is_flat else text


def _lacks(text: str, elements: Iterable[Any], fewest: int) -> bool:
    """Whether most of those that are not links are missing from it."""
    kept = _letters(_ADDRESS.sub("", text))
    sample = [_letters(one.text_content())[:40] for one in islice(filter(_is_prose, elements), SAMPLED)]
    return len(sample) >= fewest and 2 * sum(one in kept for one in sample) < len(sample)


def _keep_prose(tree: Any) -> None:
    """Trafilatura drops elements by their names, and takes `id="share-capital"` for a sharing button."""
    inner = tree.xpath("(//main | //article | //*[@role='main'])/descendant::*[@id or @class]")
    notes = tree.xpath(
        "(//aside | //footer)[ancestor::main or ancestor::article or contains(@class, 'note')]"
    )
    titled = {heading.getparent() for heading in tree.iter(*_HEADINGS[1:])}
    parts = (one for one in (*titled, *tree.iter("p", *_HEADINGS)) if one.tag not in ("aside", "footer"))
    whole = _size(tree)
    for element in {*inner, *notes, *parts}:
        # By the name of the one that holds most of the page, it knows where the text is.
        if _is_prose(element) and 2 * _size(element) < whole:
            element.attrib.pop("id", None)
            element.attrib.pop("class", None)
            if element.tag in ("aside", "footer"):
                element.tag = "blockquote"


def _is_prose(element: Any) -> bool:
    return 2 * sum(_size(link) for link in element.iter("a") if link.get("href")) < _size(element)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _size(element: Any) -> int:
    return len("".join(element.text_content().split()))


def _write_numbers(ordered: Any) -> None:
    """As a browser would show them. Trafilatura counts every list from 1, in digits."""
    items, step = ordered.findall("li"), -1 if "reversed" in ordered.attrib else 1
    number = _integer(ordered.get("start"), len(items) if step < 0 else 1)
    ordered.tag = "ul"
    for item in items:
        number, style = _integer(item.get("value"), number), _style(item) or _style(ordered)
        if style != "none" and not _OWN_NUMBER.match(item.text_content()):
            first = item
            while not (first.text or "").strip() and len(first) and first[0].tag in ("p", "div"):
                first = first[0]
            first.text = f"{numeral(number, _FORMS.get(style, 'decimal'))}. {(first.text or '').lstrip()}"
        number += step


def _style(element: Any) -> str:
    found = _LIST_STYLE.search(element.get("style", ""))
    return str(found[1] if found else element.get("type", ""))


def _integer(text: str | None, default: int) -> int:
    with suppress(ValueError):
        return int(text or "")
    return default


def _lines(tree: Any) -> str:
    for element in tree.iter(*_BLOCKS, "td", "th", "s", "del", "strike"):
        mark = "\n" if element.tag in _BLOCKS else " " if element.tag in ("td", "th") else "~~"
        element.text, element.tail = mark + (element.text or ""), mark + (element.tail or "")
    return "\n".join(filter(None, (" ".join(line.split()) for line in tree.text_content().splitlines())))
