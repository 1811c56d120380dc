"""What is said before an erasure, in chat and in the shell alike."""

from core.privacy.records import Holdings
from core.texts import Phrase


def summary(person: str, held: Holdings) -> Phrase:
    return Phrase(
        "mydata-held",
        name=held.name,
        key=person,
        messages=held.messages,
        comments=held.comments,
        documents=held.documents,
    )


def warning(person: str, held: Holdings) -> list[Phrase]:
    shared = [Phrase("erase-shared", count=held.shared)] if held.shared else []
    return [summary(person, held), Phrase("erase-warning"), *shared]
