"""Wordier requests for an errand: "could you shoot me a PDF of this? I am boarding".

A telling phrase is enough, if its clause has no subject of its own, as "the numbering of invoices" has, and
the message asks the agents for nothing. That is less sure than an errand's own rule, so a hint that would
change something is only offered.
"""

from dataclasses import dataclass

from core.routing.clauses import Clause
from core.routing.consent import decides
from core.routing.reading import Doubt, Errand
from core.routing.requests import request_of
from core.routing.vocabulary import has, without

_AGENTS_WORK = ("rewrite", "edit", "remove", "write", "summarize", "review")


@dataclass(frozen=True)
class _Hint:
    command: str
    needs: str  # word lists, each of which must be met; the first marks its clause
    allows: str = ""
    versions: tuple[int, ...] = (0,)  # how many it may name
    spare: int = 0  # words that no list need know, such as a name
    never_asked: bool = False  # "when do we need approval?" is not a request
    offered: bool = False
    doubt: Doubt | None = None


_HINTS = (
    _Hint("export redline", "as_redline hint_file", "fetching file_with redline_with", (0, 1, 2)),
    _Hint("export pdf", "as_pdf hint_file", "fetching file_with", (0, 1)),
    _Hint("export docx", "hint_docx hint_file", "fetching file_with", (0, 1)),
    _Hint("compare", "hint_compare", "comparison_with", (2,)),
    _Hint("digest off", "hint_digest hint_ending", "hint_recurring schedule_with", offered=True),
    _Hint("digest", "hint_digest hint_recurring", "hint_history schedule_with", offered=True),
    _Hint("digest", "hint_history hint_recurring", "schedule_with", offered=True),
    _Hint("restore", "hint_restore", "going_back_with", (1,), offered=True),
    _Hint("undo", "hint_undo", "going_back_with", offered=True, doubt=Doubt.SEEN),
    _Hint("doc merge", "hint_merge hint_returned", "merging_with", offered=True),
    _Hint("history", "hint_history", "history_with"),
    _Hint("check", "hint_check", "checking_with"),
    _Hint("doc list", "hint_documents", "shelf_with"),
    _Hint("comments", "hint_comments", "comments_with colleagues"),
    _Hint("approvals", "hint_approvals", "approvals_with colleagues"),
    _Hint("help", "hint_help"),
    _Hint("approve", "hint_approve", "approving_with", offered=True, doubt=Doubt.PENDING),
    _Hint("approvals request", "hint_request", "colleagues", spare=1, never_asked=True, offered=True),
)


def hinted(clauses: list[Clause], versions: list[str]) -> Errand | None:
    words = "".join(clause.text for clause in clauses)
    if any(clause.citations for clause in clauses) or has("unmeant", words) or has("of_content", words):
        return None
    said = [clause for clause in clauses if not clause.is_narration]
    words = "".join(clause.text for clause in said)
    for hint in _HINTS:
        is_met = len(versions) in hint.versions and all(has(name, words) for name in hint.needs.split())
        if is_met and all(_goes_with(hint, clause) for clause in said):
            return Errand(" ".join([f"/{hint.command}", *versions]), hint.doubt, hint.offered)
    return None


def _goes_with(hint: _Hint, clause: Clause) -> bool:
    """Any other clause may give a reason, but not a second job: "shorten it and send the redline"."""
    rest = clause.text
    for name in (*hint.needs.split(), *hint.allows.split()):
        rest = without(name, rest)
    request = request_of(clause, None)
    if request and request.kind in _AGENTS_WORK and has(request.kind, rest):
        return False
    if not has(hint.needs.split()[0], clause.text):
        return bool(hint.doubt) or not decides([clause])
    if hint.never_asked and clause.is_question and not has("inviting", clause.core):
        return False
    for name in ("opener", "inquiring", "viewing", "courtesy", "glue"):
        rest = without(name, rest)
    return rest.count(" ") <= hint.spare and not has("legal", without("not_of_content", clause.text))
