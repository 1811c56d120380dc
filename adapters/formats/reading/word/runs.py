"""Reads what lies inside paragraphs, and keeps count of what cannot be read as text."""

from collections import Counter
from dataclasses import dataclass, field

from adapters.formats.reading.blocks import Look, Span
from adapters.formats.reading.word.fields import Fields, form_value, is_contents, is_number
from adapters.formats.reading.word.numerals import numeral
from adapters.formats.reading.word.package import Element, R, W, is_on
from adapters.formats.reading.word.revisions import View
from adapters.formats.reading.word.styles import Styles, look_of

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOLS = {
    "symbol": {0x2D: "−", 0xA3: "≤", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xB7: "•", 0xBE: "—"},
    "wingdings": {0x6F: "☐", 0x71: "☐", 0x78: "☒", 0xA7: "•", 0xA8: "☐", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"},
}
_NOTE_FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}
_WEB_LINKS = ("http://", "https://", "mailto:")
_BLANK = "_" * 10


@dataclass
class Content:
    """Of one paragraph, or of several whose marks are deleted."""

    spans: list[Span] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)
    in_contents: bool = False


class Runs:
    def __init__(self, story: Element, styles: Styles, links: dict[str, str], view: View) -> None:
        self.content = Content()
        self.dropped: Counter[str] = Counter()
        self.quotes: dict[str, list[str]] = {}  # by comment
        self.notes: dict[tuple[str, str], str] = {}  # the name given to each kind and id, in order
        self.fields = Fields(story)
        self._styles, self._links, self._view = styles, links, view
        self._quoting: set[str] = set()
        self._note_counts: Counter[str] = Counter()

    def take(self) -> Content:
        content, self.content = self.content, Content()
        return content

    def read(self, parent: Element, style: str, link: str = "") -> None:
        for child in parent:
            match _name(child):
                case "r":
                    self._run(child, style, link)
                case "commentRangeStart" | "commentRangeEnd":
                    self.comment_mark(child)
                case "oMath" | "oMathPara":
                    self.dropped["equations"] += 1
                case "fldSimple" if is_contents(child.get(f"{W}instr", "")):
                    self.content.in_contents = True
                case "fldSimple" if is_number(child.get(f"{W}instr", "")) and not child.findtext(f".//{W}t"):
                    self.dropped["numbers"] += 1
                case "hyperlink":
                    self.read(child, style, self._links.get(child.get(f"{R}id", ""), ""))
                case "pPr" | "sdtPr" | "Fallback":
                    pass
                case _ if child.tag in self._view.value:
                    for mark in child.iter(f"{W}commentRangeStart", f"{W}commentRangeEnd"):
                        self.comment_mark(mark)
                case _:
                    self.read(child, style, link)

    def comment_mark(self, mark: Element) -> None:
        comment = mark.get(f"{W}id", "")
        if comment not in self.quotes:
            self.quotes[comment] = []
            self.content.anchors.append(comment)
        if _name(mark) == "commentRangeStart":
            self._quoting.add(comment)
        else:
            self._quoting.discard(comment)

    def quote(self, text: str) -> None:
        for comment in self._quoting:
            self.quotes[comment].append(text)

    def _run(self, run: Element, style: str, link: str) -> None:
        properties = self._styles.of_run(self._view.properties(run, "rPr"), style)
        link = link or self.fields.link
        look = look_of(properties, link if link.startswith(_WEB_LINKS) else "")
        is_hidden = is_on(properties.get("vanish"))
        for child in run:
            match name := _name(child):
                case "rPr":
                    pass
                case "fldChar":
                    self._add(form_value(child), look)
                    self.dropped["numbers"] += self.fields.mark(child)
                case "instrText" | "delInstrText":
                    self.fields.code(child.text or "")
                case "commentReference":
                    self.comment_mark(child)
                case _ if is_hidden:
                    self.dropped["hidden"] += bool((child.text or "").strip())
                case "t" | "delText":
                    self._add((child.text or "").replace("\n", " "), look)
                case "sym":
                    self._add(_symbol(child), look)
                case "footnoteReference" | "endnoteReference":
                    self._note(name.removesuffix("Reference"), child.get(f"{W}id", ""))
                case "drawing" | "pict" | "object" | "AlternateContent":
                    self._drawing(child[0] if name == "AlternateContent" and len(child) else child)
                case _:
                    self._add(_CHARACTERS.get(name, ""), look)

    def _add(self, text: str, look: Look) -> None:
        if not text or self.fields.in_code:
            return
        if self.fields.in_contents:
            self.content.in_contents = True
            return
        self.fields.show()
        follows_words = self.content.spans and self.content.spans[-1].look.underlined
        if look.underlined and text.isspace() and ("\t" in text or len(text) > 4) and not follows_words:
            text, look = _BLANK, look._replace(underlined=False)  # a line to write on
        self.content.spans.append(Span(text, look))
        self.quote(text)

    def _note(self, kind: str, note: str) -> None:
        if (kind, note) not in self.notes:
            self._note_counts[kind] += 1
            self.notes[kind, note] = numeral(self._note_counts[kind], _NOTE_FORMATS[kind])
        self.content.spans.append(Span(self.notes[kind, note], Look(footnote=True)))

    def _drawing(self, drawing: Element) -> None:
        for child in drawing:
            match _name(child):
                case "txbxContent":
                    self.content.boxes.append(child)
                case "OLEObject":
                    self.dropped["objects"] += 1
                case "blip" | "imagedata" | "chart" | "relIds":
                    self.dropped["pictures"] += next(child.iterancestors(f"{W}object"), None) is None
                case _:
                    self._drawing(child)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _symbol(symbol: Element) -> str:
    try:
        code = int(symbol.get(f"{W}char", ""), 16)
    except ValueError:
        return "\ufffd"
    font = symbol.get(f"{W}font", "").lower()
    if font not in _SYMBOLS and 0x20 <= code < 0xD800:
        return chr(code)
    return _SYMBOLS.get(font, {}).get(code & 0xFF, "\ufffd")
