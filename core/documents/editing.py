"""The commands that change a document without a model. Each makes a proposal."""

import asyncio
import re
from collections.abc import Sequence
from textwrap import shorten

from core.documents.edits import (
    Delete,
    Edit,
    Insert,
    Move,
    RenameTerm,
    Renumber,
    Repeal,
    Replace,
    Retitle,
    SetText,
)
from core.documents.numbers import own_label
from core.documents.parsing.labels import follows
from core.documents.proposals import prepare, propose
from core.documents.readable import heading
from core.documents.restructuring.placing import place_of_number
from core.documents.shelf import Opened, cited_section, only_section, open_document, stamp, writable
from core.documents.terms import defined_terms
from core.documents.tree import Kind
from core.replies import Button, fits_button
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

_SIDES = {"before": True, "перед": True, "до": True, "after": False, "после": False}
_SIDE = re.compile(rf"(?:^|\s)({'|'.join(_SIDES)})\s+", re.IGNORECASE)
_AS = re.compile(r"(?i:as|как)\s+((?:[^\W\d]+(?:\.\s*|\s+)|§\s*)??(?:\d\S*|[IVXLC]+\.?))(?:\s+|\Z)")
_BARE_PAIR = re.compile(r"(\S+)\s+(\S+)|(.+?)\s+(?:to|as|with|на|в)\s+(.+)")
_QUOTED = r'(?:"([^"]*)"|“([^“”]*)”|«([^«»]*(?:«[^«»]*»[^«»]*)*)»)'
_ARROW = r"\s*(?:->|=>|→|-&gt;|—>)\s*"
_QUOTED_PAIR = re.compile(
    rf"([^\"“«]*?)\s*{_QUOTED}(?:{_ARROW}|\s+(?:with|by|to|на|словами)\s+|\s*){_QUOTED}"
)
_PASTED_LABEL = re.compile(r"(\d+(?:\.\d+)+)\.?\s")
LONGEST_REASON = 200


async def set_text(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "set-usage")
    section, text = cited_section(opened.document, words, verbatim=True)
    if not text:
        raise Refusal("set-usage")
    await _offer(
        turn,
        opened,
        SetText(writable(section).id, _without_label(text, section.number, own_label(section))),
        "set",
        "",
    )


async def insert(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "insert-usage")
    if numbered := _AS.match(words):
        cited, rest = re.sub(r"^(\D+[.§]|§)(?=\d)", r"\1 ", numbered[1]).rstrip(".:"), words[numbered.end() :]
        anchor, before = await asyncio.to_thread(place_of_number, opened.document, cited)
        number = cited.split()[-1]
        rest = _without_label(rest, number, number.removesuffix(")").rpartition("(")[2])
    elif side := _SIDE.match(words):
        anchor, rest = cited_section(opened.document, words[side.end() :], verbatim=True)
        before, pasted = _SIDES[side[1].lower()], _PASTED_LABEL.match(rest)
        if pasted and (pasted[1] == anchor.number or follows(anchor.number, pasted[1])):
            rest = rest[pasted.end() :]
    else:
        raise Refusal("insert-usage")
    if not rest:
        raise Refusal("insert-usage")
    if numbered and anchor.kind is not Kind.CLAUSE:
        rest = re.sub(rf"^(?:[^\W\d]+\s+|§\s*)?{re.escape(number)}\.\s+", "", rest)
    title, text = _title_and_text(rest, titles_usual=bool(anchor.title) or anchor.kind is Kind.ANNEX)
    edit = Insert(anchor.id, before, title, text)
    await _offer(turn, opened, edit, "insert", title or shorten(text, 50, placeholder="…"))


async def move(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "move-usage")
    if not (side := _SIDE.search(words)) or not side.start():
        raise Refusal("move-usage")
    section, anchor = (
        only_section(opened.document, part) for part in (words[: side.start()], words[side.end() :])
    )
    await _offer(turn, opened, Move(section.id, anchor.id, _SIDES[side[1].lower()]), "move", words)


async def delete(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "delete-usage")
    action = "repeal" if opened.document.in_force else "delete"
    section = only_section(opened.document, words)
    await _offer(turn, opened, Delete(section.id), action, heading(section) or words)


async def repeal(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "delete-usage")
    section = only_section(opened.document, words)
    await _offer(turn, opened, Repeal(section.id), "repeal", heading(section) or words)


async def retitle(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "retitle-usage")
    section, title = cited_section(opened.document, words, verbatim=True)
    if not title:
        raise Refusal("retitle-usage")
    await _offer(turn, opened, Retitle(section.id, " ".join(title.split())), "retitle", title)


async def renumber(turn: Turn, words: str) -> None:
    if words:
        raise Refusal("no-arguments", name="renumber")
    await _offer(turn, await open_document(turn), Renumber(), "renumber", "")


async def replace_words(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "replace-usage")
    place, old, new = _pair(words, "replace-usage")
    place = re.sub(r"^(?:in|в)\s+|\s+слова$", "", place, flags=re.IGNORECASE)
    within = only_section(opened.document, place).id if place else None
    terms = await asyncio.to_thread(defined_terms, opened.document) if within is None and new else []
    notes, offers = [], []
    if any(term.name == old.strip() for term in terms):
        notes.append(Phrase("replace-is-term", old=old, new=new))
        if fits_button(command := f'/rename "{old}" "{new}"'):
            offers.append(turn.button("button-rename", command))
    await _offer(turn, opened, Replace(old, new, within), "replace", f"{old} → {new}", notes, offers)


async def rename(turn: Turn, words: str) -> None:
    opened = await _opened(turn, words, "rename-usage")
    if not re.search(rf"{_QUOTED}|{_ARROW}", words) and (bare := _BARE_PAIR.fullmatch(words)):
        words = " → ".join(filter(None, bare.groups()))
    place, old, new = _pair(words, "rename-usage")
    if place or not new:
        raise Refusal("rename-usage")
    await _offer(turn, opened, RenameTerm(old, new), "rename", f"{old} → {new}")


async def _opened(turn: Turn, words: str, usage: str) -> Opened:
    opened = await open_document(turn)
    if not words:
        raise Refusal(usage)
    return opened


async def _offer(
    turn: Turn,
    opened: Opened,
    edit: Edit,
    action: str,
    reason: str,
    notes: Sequence[Phrase] = (),
    offers: Sequence[Button] = (),
) -> None:
    async with turn.services.store.reading() as records:
        await require(turn, records, opened.card, Role.EDITOR)
    prepared = await prepare(turn, opened, edit, redline=True)
    async with turn.commit() as records:
        made = stamp(turn, action, reason[:LONGEST_REASON])
        await propose(turn, records, prepared, made, notes=notes, offers=offers)


def _pair(words: str, usage: str) -> tuple[str, str, str]:
    """What stands before two quoted texts, and the texts. Without quotes, an arrow parts them."""
    if quoted := _QUOTED_PAIR.fullmatch(words):
        place, *texts = (text for text in quoted.groups() if text is not None)
    else:
        place, texts = "", re.split(_ARROW, words)
    if len(texts) != 2 or not texts[0].strip():
        raise Refusal(usage)
    return place, texts[0], texts[1]


def _title_and_text(words: str, *, titles_usual: bool) -> tuple[str, str]:
    """A bar always parts them. Otherwise the first line is a title where sections have them."""
    first, _, rest = words.partition("\n")
    if "|" in first:
        first, _, rest = words.partition("|")
    elif not titles_usual or (not rest and first.endswith((".", ";"))):
        first, rest = "", words
    return first.strip(), rest.strip()


def _without_label(text: str, number: str, last_step: str = "") -> str:
    """Text copied from Word starts with the label that the section already has. "1." may start a list."""
    labels = [rf"{re.escape(number)}\.?"] if "." in number else []
    labels += [rf"\(?{re.escape(last_step)}\)"] if number.endswith(")") and last_step else []
    return re.sub(rf"^(?:{'|'.join(labels)})\s+", "", text) if labels else text
