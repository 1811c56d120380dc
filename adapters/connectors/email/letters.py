"""Reads a message as its recipient would see it, however it was encoded."""

import re
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from charset_normalizer import from_bytes
from lxml import etree, html

_UNDECLARED = ["cp1251", "koi8_r", "cp1252"]
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bBqQ]\?[^?]*\?=(?:\s+(?==\?))?)+")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_BLOCKS = ("p", "div", "br", "li", "tr", "table", "blockquote", "pre", "hr", *(f"h{n}" for n in range(1, 7)))


class _Verbatim(Compat32):
    """Leaves headers as they came: the newer policy raises on some, and loses bytes that are not UTF-8."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


class Letter:
    def __init__(self, raw: bytes) -> None:
        try:
            self._message = message_from_bytes(raw, policy=_Verbatim())
        except RecursionError:  # parts within parts, a thousand deep
            self._message = message_from_bytes(re.split(rb"\n\r?\n", raw)[0], policy=_Verbatim())

    def header(self, name: str) -> str:
        return self._words(self._message.get(name, ""))

    def identifiers(self, name: str) -> list[str]:
        return _MESSAGE_ID.findall(self._message.get(name, ""))

    def is_bulk(self) -> bool:
        return (
            any(name in self._message for name in ("List-Id", "List-Unsubscribe"))
            or self.header("Precedence").lower() in ("bulk", "list", "junk")
            or self.header("Auto-Submitted").lower() not in ("", "no")
        )

    def attachments(self) -> list[str]:
        parts = filter(_is_attached, self._message.walk())
        return [self._words(part.get_filename() or part.get_content_type()) for part in parts]

    def text(self) -> str:
        lines = (" ".join(line.split()) for line in self._text(self._message).splitlines())
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()

    def _text(self, part: Message) -> str:
        kind, inner = part.get_content_type(), part.get_payload()
        if isinstance(inner, list):
            texts = [self._text(one) for one in inner if isinstance(one, Message)]
            if kind == "multipart/alternative":
                # The plain one comes first, but it may only say to look at the other.
                longest = max(map(_words_in, texts), default=0)
                return next((text for text in texts if 3 * _words_in(text) >= longest), "")
            if kind == "message/rfc822" and inner and isinstance(forwarded := inner[0], Message):
                named = (name for name in ("From", "Date", "Subject") if name in forwarded)
                texts.insert(0, "\n".join(f"{name}: {self._words(forwarded[name])}" for name in named))
            return "\n\n".join(texts)
        content = part.get_payload(decode=True)
        if kind not in ("text/plain", "text/html") or _is_attached(part) or not isinstance(content, bytes):
            return ""
        text = _decoded(content, part.get_content_charset())
        return _shown(text) if kind == "text/html" else text

    def _words(self, value: str) -> str:
        """Bare bytes in a header are most often in the body's encoding."""
        charset = next(filter(None, self._message.get_charsets()), None)
        text = _decoded(value.encode("utf-8", "surrogateescape"), "utf-8", charset)
        return " ".join(_ENCODED_WORDS.sub(_unwrapped, text).split())


def _is_attached(part: Message) -> bool:
    return bool(part.get_filename()) or part.get_content_disposition() == "attachment"


def _words_in(text: str) -> int:
    return len(text.split())


def _unwrapped(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except HeaderParseError:
        return words[0]
    return "".join(_decoded(one, charset) if isinstance(one, bytes) else one for one, charset in pieces)


def _decoded(content: bytes, *declared: str | None) -> str:
    for charset in filter(None, (*declared, "utf-8")):
        try:
            return content.decode(charset)
        except UnicodeDecodeError as error:
            if error.start > max(len(content) - 4, 80):  # cut off within a character
                return content.decode(charset, "ignore")
        except (LookupError, ValueError):
            continue
    guess = from_bytes(content, cp_isolation=_UNDECLARED, threshold=1, preemptive_behaviour=False).best()
    return str(guess) if guess else content.decode(errors="replace")


def _shown(source: str) -> str:
    try:
        page = html.document_fromstring(" ".join(source.split()).encode(), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:  # nothing in it
        return ""
    etree.strip_elements(page, "head", "script", "style", etree.Comment, with_tail=False)
    pieces = []
    for edge, element in etree.iterwalk(page, ("start", "end")):
        gap = "\n" if element.tag in _BLOCKS else " " if element.tag in ("td", "th") else ""
        pieces += [gap, (element.text if edge == "start" else element.tail) or ""]
    return "\n".join(filter(str.strip, "".join(pieces).splitlines()))
