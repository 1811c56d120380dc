"""Wordier requests for an errand: "could you shoot me a PDF of this? I am boarding".

A telling phrase is enough, unless something shows that the message is not a request. That is less sure than
an errand's own rule, so a hint that would change something is only offered.
"""

from core.routing.clauses import Clause
from core.routing.reading import Doubt, Errand
from core.routing.vocabulary import has

_LONGEST_BARE = 4  # words: "redline pls, asap"

# The command, and the word lists that the message must meet.
_FILES = (("export redline", "as_redline"), ("export pdf", "as_pdf"), ("export docx", "hint_docx"))
_CHANGES = (  # and how many versions it must name
    ("digest off", "hint_digest hint_ending", 0),
    ("digest", "hint_digest hint_recurring", 0),
    ("digest", "hint_history hint_recurring", 0),
    ("restore", "hint_restore", 1),
    ("undo", "hint_undo", 0),
    ("doc merge", "hint_merge", 0),
)
_SHOWN = (
    ("history", "hint_history"),
    ("check", "hint_check"),
    ("doc list", "hint_documents"),
    ("comments", "hint_comments"),
    ("approvals", "hint_approvals"),
    ("help", "hint_help"),
)


def hinted(clauses: list[Clause], versions: list[str]) -> Errand | None:
    words = "".join(clause.text for clause in clauses)
    if any(clause.citations for clause in clauses) or has("unmeant", words) or has("of_content", words):
        return None
    said = [clause.text for clause in clauses if not clause.is_narration]

    def meets(names: str) -> bool:
        return all(has(name, "".join(said)) for name in names.split())

    if meets("wanting") or words.count(" ") <= _LONGEST_BARE:
        for command, names in _FILES:
            if meets(names) and not (meets("hint_merge") or meets("hint_theirs")):
                return Errand(" ".join([f"/{command}", *versions]))
    if len(versions) == 2 and meets("hint_compare"):
        return Errand(" ".join(["/compare", *versions]))
    for command, names, count in _CHANGES:
        if meets(names) and len(versions) == count:
            doubt = Doubt.SEEN if command == "undo" else None
            return Errand(" ".join([f"/{command}", *versions]), doubt, offered=True)
    for command, names in () if versions else _SHOWN:
        if meets(names) and not (command == "check" and meets("hint_fixing")):
            return Errand(f"/{command}")
    if meets("hint_approve"):
        return Errand("/approve", Doubt.PENDING, offered=True)
    return Errand("/approvals request", offered=True) if meets("hint_request") else None
