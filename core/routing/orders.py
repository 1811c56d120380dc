"""Errands that carry words of the sender's own: a new name, a comment, a clause.

Those words must reach the command as they were typed, so these are read by their shape, from orders.toml.
"""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from core.routing.reading import Errand
from core.routing.vocabulary import starts

_OPENING = re.compile(
    r"(?:(?:please|pls|ok(?:ay)?|now|and|then|also|(?:can|could|would) (?:you|we)|let['’]?s"
    r"|(?:i|we)(?: want| need| would like|['’]d like)(?: you)? to"
    r"|пожалуйста|теперь|давай(?:те)?|ок|а|и|ещ[её]|можешь|можете|надо|нужно|прошу),?\s+)*",
    re.IGNORECASE,
)
_PLEASE = re.compile(r"(?<=\w),? пожалуйста,?(?= )")
_PART = re.compile(r"(?<!\?P)<([a-z_]+)>")
_QUOTED = re.compile(r'"([^"]+)"\.?|“([^“”]+)”\.?|«((?:[^«»]|«[^«»]*»)+)»\.?')
_ENACTS = re.compile(
    r"\b(?:shall|must|may|will|agrees?|means|is|are|обязан\w?|обязу[ею]тся|вправе|должн\w|должен"
    r"|\w{3,}(?:[аеуя]ет|ит|[уюя]т|[сдж][её]т)(?:ся)?)\b"
)
_INSTRUCTS = re.compile(
    r"(?:it|this|that|we|i|say|make|add|write|something|about|пусть|чтобы?|что|про|об?|надо|нужно)\b", re.I
)
_FORMULA = re.compile(
    r"as follows|read|exactly|following|text of|wording|содержания|редакци|звуч|текст", re.IGNORECASE
)
_BEFORE = ("before", "above", "ahead of", "in front of", "перед")

Found = dict[str, str]


def order_in(text: str) -> Errand | None:
    opening = _OPENING.match(text := text.strip())
    text = text[opening.end() if opening else 0 :]
    if please := _PLEASE.search(text, 0, 30):
        text = text[: please.start()] + text[please.end() :]
    for order in _table()["order"]:
        if not _compiled(order["opens"]).match(text):  # most messages compile no more than these
            continue
        if match := _compiled(f"(?:{order['opens']}){order['shape']}").fullmatch(text):
            typed = match.groupdict("")
            found = {key: _unquoted(words) for key, words in typed.items()}
            if side := found.get("side", "").lower():
                found["side"] = "before" if side in _BEFORE else "after"
            if errand := _CHECKS[order.get("check", "")](order["line"], found, typed | {"all": text}):
                return errand
    return None


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _compiled(shape: str) -> re.Pattern[str]:
    while _PART.search(shape):
        shape = _PART.sub(lambda part: f"(?:{_table()['parts'][part[1]]})", shape)
    return re.compile(shape.replace("\n", ""), re.IGNORECASE | re.DOTALL)


def _unquoted(words: str) -> str:
    quoted = _QUOTED.fullmatch(words)
    return quoted[quoted.lastindex or 0] if quoted else words


def _names(line: str, found: Found, typed: Found) -> Errand:
    old, new = (found[key] if found[key] != typed[key] else _nominative(found[key]) for key in ("old", "new"))
    return Errand(line.format(old=old, new=new))


def _terms(line: str, found: Found, typed: Found) -> Errand | None:
    """ "Replace Supplier with Vendor" renames if it says "everywhere" or "the term"."""
    is_meant = _compiled(r"\b(?:<everywhere>|term|термин)\b").search(typed["all"])
    is_term = found["old"][0].isupper() and found["new"][0].isupper()
    return _names(line, found, typed) if is_meant and is_term else None


def _nominative(words: str) -> str:
    """ "Переименуй Поставщика в Продавца" names Поставщик and Продавец."""
    if words.isascii():
        return words
    from core.documents.terms.names import nominative  # its package takes long to import

    return nominative(words, "accs")


def _title(line: str, found: Found, typed: Found) -> Errand | None:
    """ "Open 5" and "open it" are about a section."""
    title = _nominative(found["title"])
    is_named = found["word"] if title.isdecimal() else len(title) > 2
    return Errand(line.format(title=title), title=title) if is_named else None


def _wording(line: str, found: Found, typed: Found) -> Errand | None:
    """Only finished wording goes in as it stands. An instruction is the Lawyer's."""
    text = found["text"]
    if typed["text"][-1] == "." and text[-1].isalnum():  # Russian puts the stop outside the quotation
        text += "."
    opening = " ".join(text.lower().split()[:3]) + " "
    is_instruction = _INSTRUCTS.match(text) or any(
        starts(name, opening) for name in ("edit", "rewrite", "remove")
    )
    is_sentence = not text[0].islower() and text.endswith((".", ";")) and not is_instruction
    is_announced = bool(_FORMULA.search(typed["all"].partition(":")[0]) or _ENACTS.search(text))
    if found["text"] == typed["text"]:
        is_finished = is_sentence and is_announced
    else:  # quoted words, unless they look like a title or a part of a sentence
        is_long = len(text.split()) > 2 and not text[0].islower()
        is_finished = is_announced or is_long or found["text"].endswith((".", ";"))
    if not is_finished:
        return None
    return Errand(line.format_map(found | {"text": " | ".join(filter(None, [found.get("title"), text]))}))


_CHECKS: dict[str, Callable[[str, Found, Found], Errand | None]] = {
    "": lambda line, found, _: Errand(line.format_map(found)),
    "title": _title,
    "names": _names,
    "terms": _terms,
    "wording": _wording,
}
