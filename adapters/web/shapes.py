"""The core's values as the JSON that `web/src/api/types.ts` describes. Text is spans, never markup."""

import re
from typing import Any

from core.commands.table import Command
from core.conversation.records import Node, Tree, own_words
from core.documents.edits import Delete, Edit, Insert, Move, Repeal, Replace, Retitle, SetText
from core.documents.records import Comment, Proposal, Version
from core.documents.views import MOST_TOUCHED, action_of, author_of
from core.richtext import RichText, excerpt
from core.secrecy import Secrets
from core.team.places import place_of
from core.team.threads import details_of
from core.texts import Phrase
from core.web.documents import Difference, Margin
from core.web.news import News
from core.web.records import Posted, Request

Json = dict[str, Any]

_SAFE_LINK = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)
_MARKS = re.compile(r"\*\*|`+|^#+ ", re.MULTILINE)
LONGEST_LABEL = 110  # characters on a node of the graph


def span(text: str, styles: list[str], url: str = "") -> Json:
    link = {"url": url} if _SAFE_LINK.fullmatch(url) else {}
    return {"text": text} | ({"styles": styles} if styles else {}) | link


def spans(text: RichText) -> list[Json]:
    return [span(one.text, sorted(one.styles), one.url) for one in text.spans]


def news(found: News) -> Json:
    return {
        "mark": found.mark,
        "seat": found.seat,
        "erasures": found.erasures,
        "name": found.name,
        "language": found.language,
        "private": found.private,
        "expires": found.expires.isoformat(),
        "thread": found.thread,
        "heads": found.heads,
        "titles": found.titles,
        "requests": list(map(_request, found.requests)),
        "replies": found.replies,
        "documents": [{"id": one.id, "title": one.title, "version": one.version} for one in found.cards],
        "openDocument": found.open_document,
        "margin": found.margin,
    }


def command(one: Command, language: str) -> Json:
    return {"name": one.name, "arguments": one.arguments, "summary": one.summary.plain(language)}


def tree(one: Tree) -> Json:
    return {
        "id": one.id,
        "thread": one.conversation.thread,
        "title": one.title,
        "size": one.size,
        "at": one.last_at.isoformat(),
        "head": one.head,
        "last": one.last,
        "found": one.found,
    }


def node(one: Node, text: str) -> Json:
    text = own_words(text)[: 8 * LONGEST_LABEL]
    return {
        "id": one.id,
        "parent": one.parent,
        "role": one.role,
        "author": one.author_name,
        "at": one.at.isoformat(),
        "label": excerpt(_MARKS.sub("", text) if one.role == "assistant" else text, LONGEST_LABEL),
    }


def reply(one: Posted) -> Json:
    return {
        "number": one.number,
        "request": one.request,
        "head": one.head,
        "follows": one.follows,
        "text": spans(one.reply.text),
        "buttons": [{"label": button.label, "data": button.data} for button in one.reply.buttons],
        "file": one.file_name,
    }


def difference(found: Difference, secrets: Secrets) -> Json:
    return {
        "paragraphs": [spans(secrets.hide_in(one)) for one in found.paragraphs],
        "warnings": list(map(spans, found.warnings)),
    }


def margin(found: Margin, language: str) -> Json:
    def place(section: int | None, former: str = "") -> str:
        return _worded(place_of(found.opened.document, section, former), language)

    def proposal(one: Proposal) -> Json:
        section = _section_of(one.edit)
        return {
            "id": one.id,
            "section": section,
            "place": "" if section is None else place(section),
            "action": action_of(one.stamp).plain(language),
            "author": one.stamp.name,
            "at": one.stamp.at.isoformat(),
        }

    def comment(one: Comment) -> Json:
        return {
            "id": one.id,
            "parent": one.parent,
            "section": one.section,
            "place": place(one.section, one.place),
            "author": one.author,
            "at": one.at.isoformat(),
            "text": one.text,
            "quote": one.quote,
            "resolved": one.resolved,
            "notes": [note.plain(language) for note in details_of(one)],
        }

    return {
        "mayEdit": found.may_edit,
        "proposals": list(map(proposal, found.proposals)),
        "comments": list(map(comment, found.comments)),
        "versions": [_version(one, language) for one in found.versions],
    }


def _section_of(edit: Edit) -> int | None:
    """Where in the text it belongs, if in one place."""
    match edit:
        case SetText() | Move() | Delete() | Repeal() | Retitle():
            return edit.section
        case Insert():
            return edit.anchor
        case Replace():
            return edit.within
        case _:
            return None


def _worded(name: str | Phrase, language: str) -> str:
    return name.plain(language) if isinstance(name, Phrase) else name


def _version(one: Version, language: str) -> Json:
    made = one.stamp
    return {
        "number": one.number,
        "names": list(one.names),
        "author": _worded(author_of(made), language),
        "at": made.at.isoformat(),
        "action": action_of(made).plain(language),
        "places": list(one.touched.values())[:MOST_TOUCHED],
    }


def _request(one: Request) -> Json:
    return {
        "id": one.id,
        "text": one.text,
        "file": one.file_name,
        "at": one.at.isoformat(),
        "anchor": one.anchor,
        "head": one.head,
        "progress": one.progress,
        "message": one.message,
        "preview": spans(one.preview) if one.preview else None,
    }
