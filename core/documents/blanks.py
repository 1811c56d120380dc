"""What is a blank to fill in. The check reports these, and an export highlights them."""

import re
from collections.abc import Iterator, Set

from core.documents.prose import Span
from core.documents.references.words import expects_number
from core.documents.signatures import is_for_a_pen

_BLANK = re.compile(
    r"""(?=[_\[{<.…TX«])(?:
      «\s*+_*+\s*+» | _{3,}+ | (?<![^\W\d])__(?![^\W\d])
    | (?<![.…])(?:[.…]{5,}+|…{2,}+)(?![.…\s]*+\d+\s*$)  # not the dots before a page number
    | \bT(?:B[DCA]|ODO)\b | (?<![\w.])X{4,}\b
    | (?<!\[)\[++(?P<bracket>[^\[\]]{0,200}+)\]++
    | \{\{?[^\W\d][^{}\n:;=]{0,80}+\}\}? | \{\{[ ][\w. ]{1,80}+\}\}
    | <(?P<angle>[^\W\d_][^<>@:/=\n]{1,80}+)>)""",
    re.MULTILINE | re.VERBOSE,
)
# Every blank holds one of these, and most sections hold none.
_SIGNS = ("_", "[", "{", "<", "«", "…", "..", "TB", "TODO", "XXXX")
_NO_BLANK = re.compile(
    r"[\^!].*|\d{1,4}[a-z]?|[a-z]|[ivx]{2,4}|[A-Z]\d+|\*{1,2}"  # note marks and labels
    r"|[xX✓]|sic|\.\.\.|…|\d+ (?:FR|F\.R\.|Stat\.) \d+.*"  # ticks, an editor's marks, a source note
    r"|(?i:.*\b(?:repealed|reserved|omitted|deleted|revoked|not used|left blank|follows?|end of"
    r"|утратил\w*|исключен\w*)\b.*)",
    re.DOTALL,
)
_LINK_NAME = re.compile(r"^\[([^\]\n]{1,80})\]: ", re.MULTILINE)
_RULED_LINE = 80  # characters to look at on either side


def link_names(source: str) -> set[str]:
    """Those that Markdown defines as "[name]: address". In brackets they are links, not blanks."""
    return {name.lower() for name in _LINK_NAME.findall(source)} if "]: " in source else set()


def blanks_in(text: str, body_start: int, links: Set[str], start: int = 0) -> Iterator[Span]:
    """`text` is one section's own words without their marks, and its head ends at `body_start`."""
    if any(sign in text for sign in _SIGNS):
        yield from (one.span() for one in _BLANK.finditer(text, start) if _is_blank(one, body_start, links))


def _is_blank(match: re.Match[str], body_start: int, links: Set[str]) -> bool:
    text, (start, end) = match.string, match.span()
    before = text[max(0, start - _RULED_LINE) : start].rpartition("\n")[2]
    after = text[end : end + _RULED_LINE]
    if (inside := match["bracket"]) is not None:
        is_checkbox = inside == " " and not before.strip(" -*|")
        is_about_brackets = not inside and before.endswith(tuple('"“«'))
        is_altered_quotation = inside.isalpha() and (before[-1:].isalpha() or after[:1].isalpha())  # [T]he
        is_link = inside.lower() in links or (
            after[:1] == "[" and after[1:].partition("]")[0].lower() in links
        )
        is_other = is_checkbox or is_about_brackets or is_altered_quotation or is_link
        return not is_other and not _NO_BLANK.fullmatch(inside)
    if match["angle"] is not None:
        return not match["angle"].endswith(" ") and "." not in match["angle"]
    if not match[0].startswith(("_", "«", ".", "…")):
        return True
    if match[0].startswith("_") and expects_number(text[max(0, start - 30) : start].rpartition("\n\n")[2]):
        return True  # a reference that has lost its target
    if is_for_a_pen(text, start, end):
        return False
    if not match[0].startswith("_"):
        return True
    is_ruled_line = not before.strip() and not after.partition("\n")[0].strip() and start > body_start
    return (
        not is_ruled_line
        or after.lstrip().startswith("(")
        or text[max(0, start - 20) : start].rstrip().endswith(":")
    )
