"""Carries out a model's edits on a text. Every character outside them stays as it was."""

import re

from core.documents.passages import Passage
from core.documents.prose import Prose
from core.documents.quotes import find_quote
from core.documents.readable import inline
from core.documents.tree import Kind, Markup, Section
from core.documents.wording import places, reworded

_SENTENCE_END = re.compile(r"[.!?;:](?=[*_)»”\"]*(?:\s|\Z))[*_)»”\"]*|(?=\n\s*\n)|\Z")
_PARAGRAPH_END = re.compile(r"(?=\n\s*\n|\n[ \t]*(?:\(?\w{1,3}(?:\.\d+)*[.)]|[-•*])\s)|\Z")
_LABELLED = re.compile(r"(?:\(?\w{1,3}(?:\.\d+)*[.)]|\d+(?:\.\d+)+|[-•*])\s")
_WORD = re.compile(r"\w+")
_PARAGRAPHS = re.compile(r"(\n\s*\n)")


class Misplaced(Exception):
    """Its text tells the model why the edit cannot be made."""


def edited(text: str, markup: Markup, old: str, new: str, *, everywhere: bool = False) -> str:
    passage = Passage(Section(0, Kind.ARTICLE, "", "", "", text), markup)
    if (shown := Prose(old, markup).text) != old:  # the text's own markup stays where it is
        old, new = shown, Prose(new, markup).text
    spans = places(passage, old) if old.strip() else []
    if not spans and (span := find_quote(passage.text, old, exact=True)):
        # The words are right and the punctuation is not, so the model's closing mark would come twice.
        closing = re.search(r"[.,;:]*\Z", old)
        old, new, spans = (
            passage.text[span[0] : span[1]],
            new.removesuffix(closing[0] if closing else ""),
            [span],
        )
    if not spans:
        raise Misplaced(f"“{old[:80]}” is not in the text")
    if len(spans) > 1 and not everywhere:
        raise Misplaced(f"“{old[:80]}” is in the text {len(spans)} times; copy more words")
    if len(spans) == 1:
        new = _without_surroundings(passage.text[: spans[0][0]], old, new, passage.text[spans[0][1] :])
    return reworded(passage, markup, spans, old, new)


def _without_surroundings(before: str, old: str, new: str, after: str) -> str:
    """A model names a few words, and then gives the whole sentence for them. Its ends would stand twice."""
    own, ahead, behind = (_WORD.findall(text.lower()) for text in (old, before[-1000:], after[:1000]))
    found = list(_WORD.finditer(new))
    words, start, end = [word[0].lower() for word in found], 0, len(new)
    for count in range(len(words) - 1, 0, -1):
        if not start and words[:count] == ahead[-count:] and words[:count] != own[:count]:
            start = found[count].start()
        if end == len(new) and words[-count:] == behind[:count] and words[-count:] != own[-count:]:
            end = found[-count - 1].end()
    return new[start:end] if start < end else new


def with_insertion(text: str, markup: Markup, after: str, words: str) -> str:
    """A clause goes after the paragraph, and a sentence after the sentence. With no place, it goes last."""
    prose, body = Prose(text, markup), text.rstrip()
    span = find_quote(prose.text, after)
    at = prose.span(*span)[1] if span else len(body)
    is_sentence = words[:1].isupper() and (words.endswith(".") or len(words.split()) > 5)
    if is_sentence or not span:
        words = words[:1].upper() + words[1:] + ("." if words[-1:].isalnum() else "")
    if _LABELLED.match(words) or not span:
        end = _PARAGRAPH_END.search(body, at)
        at, gap = (
            end.end() if end else at,
            "\n" if "\n" in body.strip() and "\n\n" not in body.strip() else "\n\n",
        )
    elif is_sentence:
        end = _SENTENCE_END.search(body, at)
        at, gap = end.end() if end else at, " "
    else:
        gap = "" if words[:1] in ",;" else " "
        words = words.removesuffix(".") if text[at : at + 1] == "." else words
    return text[:at] + gap + words + text[at:]


def with_own_paragraphs(old: str, new: str, markup: Markup) -> str:
    """A rewrite in which each paragraph that says the same keeps its own wraps, quotes and markup."""

    def words(paragraph: str) -> str:
        return inline(paragraph, markup).translate(str.maketrans("“”«»‘’", '""""\'\''))

    own = {words(paragraph): paragraph.strip() for paragraph in _PARAGRAPHS.split(old)}
    return "".join(
        piece.replace(piece.strip(), own[words(piece)]) if words(piece) and words(piece) in own else piece
        for piece in _PARAGRAPHS.split(new)
    )
