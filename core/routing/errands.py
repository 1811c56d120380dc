"""Plain words for what code does alone: a file, a list, an undo. Each errand stands for a command.

A message is an errand only if it has that errand's words and no others but those that go with them, in any
order. So "the final version as a PDF, please" is one, and "don't send the PDF" and "what is a PDF" are not.
"""

import re
from dataclasses import dataclass
from typing import Literal

from core.digests.plain import schedule_in
from core.routing.clauses import split
from core.routing.orders import order_in
from core.routing.reading import Doubt, Errand
from core.routing.vocabulary import has, without

LONGEST = 160  # characters

_VERSIONS = re.compile(
    r"\b(?:(?:versions?|верси\w+|редакци\w+)\s+v?|v)(\d{1,6})\b(?:\s+(?:and|to|with|и|со?)\s+v?(\d{1,6})\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Rule:
    command: str
    needs: str  # word lists, each of which must be met
    allows: str = ""
    takes: Literal["", "section", "one section", "versions", "some versions"] = ""
    needs_document: bool = True
    doubt: Doubt | None = None


_RULES = (
    _Rule("export redline", "as_redline", "with_remarks redline_with fetching", "versions"),
    _Rule("export pdf", "as_pdf", "with_remarks fetching", "versions"),
    _Rule("export md", "as_md", "fetching", "versions"),
    _Rule("export docx", "as_docx", "with_remarks fetching", "versions"),
    _Rule("export history", "as_file the_history", "fetching history_with"),
    _Rule("export docx", "as_file", "with_remarks fetching", "versions"),
    _Rule("compare", "the_comparison", "viewing comparison_with", "some versions"),
    _Rule("restore", "restoring", "paper", "some versions"),
    _Rule("restore 1", "restoring the_original", "paper"),
    _Rule("history", "the_history", "viewing history_with", "section"),
    _Rule("undo", "undoing", "undoing_with", doubt=Doubt.SEEN),
    _Rule("check", "checking_up mechanics", "viewing"),
    _Rule("terms", "the_terms", "viewing"),
    _Rule("refs", "the_references", "viewing", "one section"),
    _Rule("doc list", "the_documents", "viewing", needs_document=False),
    _Rule("proposals", "the_proposals", "viewing"),
    _Rule("comments", "the_comments", "viewing comments_with", "section"),
    _Rule("approvals", "the_approvals", "viewing approvals_with", "section"),
    _Rule("approve", "approving whole_paper", "signing_with"),
    _Rule("approve", "approving", "signing_with", "section", doubt=Doubt.PENDING),
    _Rule("approvals request", "for_approval", "paper"),
    _Rule("share", "sharing", "sharing_with"),
    _Rule("doc merge tracked", "taking_over only_tracked", "their_changes"),
    _Rule("doc merge", "taking_over their_changes", "paper", "section"),
    _Rule("repeal", "repeal_word", "repeal_only paper", "one section"),
    _Rule("repeal", "annulling", "paper", "one section", doubt=Doubt.PENDING),
    _Rule("renumber", "renumbering", "renumbering_with"),
    _Rule("doc status in-force", "enacted", "enacted_with"),
    _Rule("digest off", "the_digest digest_ending", "digest_with"),
    _Rule("digest now", "the_digest", "viewing digest_with"),
    _Rule("help", "the_help", "viewing", needs_document=False),
)
# "Is it in force?" must not make it so.
_NEVER_ASKED = ("/undo", "/restore", "/repeal", "/approve", "/doc status", "/digest off")


def read_errand(text: str, *, has_document: bool = True) -> Errand | None:
    if when := schedule_in(text):
        return Errand(f"/digest {when}")
    rules = [rule for rule in _RULES if has_document or not rule.needs_document]
    errand = _by_its_words(text, rules) if len(text) <= LONGEST else None
    return errand or (order_in(text) if has_document else None)


def _by_its_words(text: str, rules: list[_Rule]) -> Errand | None:
    versions = [number for pair in _VERSIONS.findall(text) for number in pair if number]
    clauses = split(_VERSIONS.sub(" ", text))
    words = "".join(clause.text for clause in clauses)
    cited = [citation for clause in clauses for citation in clause.citations]
    if any(one.label or one.external for one in cited):
        return None
    sections = ["раздел " * one.division + number for one in cited for number in one.numbers]
    for rule in rules:
        if _is_all(rule, words) and (arguments := _arguments(rule, sections, versions)) is not None:
            remarks = ["remarks"] if has("with_remarks", words) else []
            line = " ".join([f"/{rule.command}", *arguments, *remarks])
            is_asked = any(clause.is_question for clause in clauses) and not has("inviting", words)
            return None if is_asked and line.startswith(_NEVER_ASKED) else Errand(line, rule.doubt)
    return None


def _is_all(rule: _Rule, words: str) -> bool:
    if not all(has(name, words) for name in rule.needs.split()):
        return False
    rest = words
    for name in (*rule.needs.split(), *rule.allows.split()):
        rest = without(name, rest)
    return not without("courtesy", rest).replace("§ ", "")


def _arguments(rule: _Rule, sections: list[str], versions: list[str]) -> list[str] | None:
    """None if the message names what the command does not take, or lacks what it needs."""
    if rule.command == "doc merge":  # there a bare number is a document's
        sections = [f"section {number}" if number.isdecimal() else number for number in sections]
    match rule.takes:
        case "section" | "one section":
            fits = not versions and len(sections) in ((1,) if rule.takes == "one section" else (0, 1))
        case "versions" | "some versions":
            fits = not sections and bool(versions or rule.takes == "versions")
        case _:
            fits = not sections and not versions
    return [*sections, *versions] if fits else None
