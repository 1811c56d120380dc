"""Plain words for what code does alone: a file, a list, an undo. Each errand stands for a command.

A message is an errand only if it has that errand's words and no others but those that go with them, in any
order. So "the final version as a PDF, please" is one, and "don't send the PDF" and "what is a PDF" are not.
Failing that, `hints` may find one in a wordier message.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.digests.plain import schedule_in
from core.documents.counting import RUSSIAN_ORDINAL_STEMS
from core.routing.clauses import Clause, split
from core.routing.consent import decides
from core.routing.hints import hinted
from core.routing.orders import order_in
from core.routing.reading import Doubt, Errand
from core.routing.vocabulary import has, without

LONGEST = 160  # characters

_NUMBER = r"(?:\d{1,6}(?:-?[а-я]{1,2})?|" + "|".join(RUSSIAN_ORDINAL_STEMS) + r")[ьаяуюоейи]{0,3}\b"
_AND = r"\s+(?:and|to|with|vs\.?|from|и|со?|от)\s+"
_VERSIONS = re.compile(
    rf"\b(?:(?:versions?|верси\w+|редакци\w+)\s+(?:№ ?|v)?|v)({_NUMBER})(?:{_AND}({_NUMBER}))?"
    rf"|\b({_NUMBER})(?:{_AND}({_NUMBER}))?\s+(?:верси|редакци)\w+",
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
    offered: bool = False  # it would act at once, with no proposal to look at
    never_asked: bool = False  # "should we repeal 7?" is not a request
    may_affirm: bool = False  # see `Errand.affirms`
    unit: str = ""  # goes before a bare section number, where the command would take that for a document's


_RULES = (
    _Rule("export redline", "as_redline", "with_remarks redline_with fetching", "versions"),
    _Rule("export pdf", "as_pdf", "with_remarks fetching", "versions"),
    _Rule("export md", "as_md", "fetching", "versions"),
    _Rule("export docx", "as_docx", "with_remarks fetching", "versions"),
    _Rule("export history", "as_file the_history", "fetching history_with"),
    _Rule("export docx", "as_file", "with_remarks fetching", "versions"),
    _Rule("compare", "the_comparison", "viewing comparison_with", "some versions"),
    _Rule("restore", "restoring", "paper", "some versions", offered=True, never_asked=True),
    _Rule("restore 1", "restoring the_original", "paper", doubt=Doubt.SEEN, offered=True, never_asked=True),
    _Rule("history", "the_history", "viewing history_with", "section"),
    _Rule("undo", "undoing last_change", "undoing_with", doubt=Doubt.SEEN, never_asked=True),
    _Rule("undo", "undoing", "undoing_with", doubt=Doubt.SEEN, offered=True),
    _Rule("check", "checking_up mechanics", "viewing"),
    _Rule("terms", "the_terms", "viewing"),
    _Rule("refs", "the_references", "viewing", "one section"),
    _Rule("doc list", "the_documents", "viewing", needs_document=False),
    _Rule("proposals", "the_proposals", "viewing"),
    _Rule("comments", "the_comments", "viewing comments_with", "section"),
    _Rule("approvals", "the_approvals", "viewing approvals_with", "section"),
    _Rule("approve", "approving whole_paper", "signing_with", never_asked=True),
    _Rule(
        "approve",
        "approving",
        "signing_with",
        "section",
        doubt=Doubt.PENDING,
        never_asked=True,
        may_affirm=True,
    ),
    _Rule("approvals request", "for_approval", "paper"),
    _Rule("share", "sharing", "sharing_with"),
    _Rule("doc merge tracked", "taking_over only_tracked", "their_changes"),
    _Rule("doc merge", "taking_over their_changes", "paper", "section", unit="section "),
    _Rule("repeal", "repeal_word", "repeal_only paper", "one section", never_asked=True),
    _Rule("repeal", "annulling", "paper", "one section", doubt=Doubt.PENDING, never_asked=True),
    _Rule("renumber", "renumbering", "renumbering_with"),
    _Rule("doc status in-force", "enacted", "enacted_with", offered=True, never_asked=True),
    _Rule("digest off me", "the_digest digest_ending mine", "digest_with", offered=True),
    _Rule("digest off", "the_digest digest_ending", "digest_with", offered=True),
    _Rule("digest now", "the_digest", "viewing digest_with"),
    _Rule("help", "the_help", "viewing", needs_document=False),
)


def read_errand(text: str, *, has_document: bool = True) -> Errand | None:
    if when := schedule_in(text):
        return Errand(f"/digest {when}")
    order = order_in(text) if has_document else None
    if order and not order.title:  # any words may be a title, so "open the comments" is read first
        return order
    if len(text) > LONGEST:
        return None
    versions = [_version(number) for pair in _VERSIONS.findall(text) for number in pair if number]
    clauses = split(_VERSIONS.sub(" ", text))
    if not has_document:
        return _by_its_words(clauses, versions, [rule for rule in _RULES if not rule.needs_document])
    errand = _by_its_words(clauses, versions, _RULES) or hinted(clauses, versions) or order
    is_file = errand and errand.line.startswith("/export")
    if is_file and (decides(clauses) or all(clause.is_narration for clause in clauses)):
        return None  # "save and send me the PDF", "thanks for the PDF"
    return errand


def _version(number: str) -> str:
    if digits := re.match(r"\d+", number):
        return digits[0]
    return str(max(n for n, stem in enumerate(RUSSIAN_ORDINAL_STEMS, 1) if number.lower().startswith(stem)))


def _by_its_words(clauses: list[Clause], versions: list[str], rules: Sequence[_Rule]) -> Errand | None:
    words = "".join(clause.text for clause in clauses)
    cited = [citation for clause in clauses for citation in clause.citations]
    if any(one.label or one.external for one in cited):
        return None
    sections = ["раздел " * one.division + number for one in cited for number in one.numbers]
    for rule in rules:
        if _is_all(rule, words) and (arguments := _arguments(rule, sections, versions)) is not None:
            remarks = ["remarks"] if has("with_remarks", words) else []
            line = " ".join([f"/{rule.command}", *arguments, *remarks])
            is_asked = any(clause.is_question for clause in clauses)
            if is_asked and rule.never_asked and not has("inviting", words):
                return None
            affirms = rule.may_affirm and not (is_asked or sections) and has("affirming", words)
            return Errand(line, rule.doubt, rule.offered or (is_asked and rule.command == "undo"), affirms)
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
    sections = [rule.unit + number if number.isdecimal() else number for number in sections]
    match rule.takes:
        case "section" | "one section":
            fits = not versions and len(sections) in ((1,) if rule.takes == "one section" else (0, 1))
        case "versions" | "some versions":
            fits = not sections and bool(versions or rule.takes == "versions")
        case _:
            fits = not sections and not versions
    return [*sections, *versions] if fits else None
