"""What an approval is tied to."""

from core.documents.evident import own_words, unseen
from core.documents.tree import Document, Markup, Section


def same_words(old: Document, new: Document, section: int | None) -> bool:
    """Whether a section, with all inside it, reads the same but for its numbers and layout.

    A number in a cross-reference is a word like any other. In the whole document, every number counts.
    """
    if section is None:
        before, after = list(old.walk()), list(new.walk())
        if [one.number for one in before] != [one.number for one in after]:
            return False
    else:
        was, now = old.get(section), new.get(section)
        if was is None or now is None:
            return False
        before, after = list(was.walk()), list(now.walk())
    return [len(one.children) for one in before] == [len(one.children) for one in after] and all(
        one.head + one.body == other.head + other.body or _words(one, old.markup) == _words(other, new.markup)
        for one, other in zip(before, after, strict=True)
    )


def _words(section: Section, markup: Markup) -> tuple[list[str], set[str]]:
    return own_words(section, markup).split(), unseen(section.head + section.body, markup)
