"""Renames a term wherever it is used, in the form that each place needs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from core.documents.passages import Passage, folded
from core.documents.splicing import Splice, differences, spliced
from core.documents.terms import cases, english, russian
from core.documents.terms.glossary import Glossary
from core.documents.terms.names import WORD, Name, Occurrence, name_of, occurrences, respelled, shared_start
from core.documents.terms.titles import act_titles
from core.documents.tree import Document
from core.texts import Phrase, Refusal

_LITTLE_WORD = re.compile(r"(?<![\w'’-])(an?|об?|со?|во?)\s+[\"“«'‘]?\Z", re.IGNORECASE)
_HYPHENATED = re.compile(r"(?:-\w+)*")
_POSSESSIVE = re.compile(r"['’](s\b)?(?!\w)", re.IGNORECASE)
_SMALL_WORDS = frozenset({"of", "for", "and", "or", "the", "in", "to", "on"})
_EXAMPLES = 5


def rename_term(document: Document, old: str, new: str) -> tuple[Document, tuple[Phrase, ...]]:
    """The renamed document, and what a person should look at. `old` need not be a defined term."""
    old, new = (" ".join(name.split()).strip("\"“”«»'‘’ ") for name in (old, new))
    if not WORD.search(old) or not WORD.search(new):
        raise Refusal("term-no-words")
    glossary = Glossary(document)
    renaming = _Renaming.of(glossary, old, new)
    changes = {passage: list(renaming.changes(passage)) for passage in glossary.passages}
    if not renaming.renamed:
        if renaming.spared:
            raise Refusal("term-only-inside", words=old, names=_listed(renaming.spared))
        raise Refusal("term-not-found", words=old)
    return spliced(document, changes), tuple(renaming.warnings())


@dataclass
class _Renaming:
    glossary: Glossary
    old: Name
    new: Name
    capitals_matter: bool
    renamed: int = 0
    spared: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, glossary: Glossary, old: str, new: str) -> "_Renaming":
        """A term is taken as the document spells it, however it was typed."""
        defined = glossary.names.get(old) or next(
            (name for text, name in glossary.names.items() if folded(text) == folded(old)), None
        )
        if defined is None:
            return cls(glossary, name_of(old), name_of(new), capitals_matter=True)
        if defined in glossary.capitalised:
            if old.islower() and new.islower():
                new = new[0].upper() + new[1:] if russian.CYRILLIC.search(new) else _title_case(new)
            return cls(glossary, defined, name_of(new), capitals_matter=True)
        if old[0].isupper() and new[1:].islower():
            new = new.lower()
        return cls(glossary, name_of(defined.text.lower()), name_of(new), capitals_matter=False)

    def changes(self, passage: Passage) -> Iterator[Splice]:
        uses = [
            use
            for use in occurrences(self.old, passage)
            if not self.capitals_matter or self.old.has_capitals_of(use.words)
        ]
        wholes = self._wholes(passage) if uses else []
        position = 0
        for use in uses:
            whole = next((name for start, end, name in wholes if start <= use.start and use.end <= end), "")
            if whole := whole or _compound(passage.text, use):
                self.spared.append(whole)
            elif use.start >= position:
                self.renamed += 1
                yield from self._rename(passage, use, max(position, passage.start))
                position = use.end

    def warnings(self) -> Iterator[Phrase]:
        if self.new.key != self.old.key and any(
            name.key == self.new.key for name in self.glossary.names.values()
        ):
            yield Phrase("term-taken", name=self.new.text)
        if self.spared:
            yield Phrase("term-spared", names=_listed(self.spared))
        if _agreement(self.old) != _agreement(self.new):
            yield Phrase("term-agreement", old=self.old.text, new=self.new.text)
        if self.guesses:
            yield Phrase("term-case-guessed", places=_listed(self.guesses))

    def _wholes(self, passage: Passage) -> list[tuple[int, int, str]]:
        """Longer names, which are not the term's to change."""
        terms = [
            (mention.start, mention.end, mention.name.text)
            for mention in self.glossary.mentions(passage)
            if len(mention.words) > len(self.old.words)
        ]
        titles = [(start, end, passage.text[start:end]) for start, end in act_titles(passage.text)]
        return terms + [title for title in titles if len(WORD.findall(title[2])) > len(self.old.words)]

    def _rename(self, passage: Passage, use: Occurrence, floor: int) -> Iterator[Splice]:
        text = passage.text
        floor = max(floor, passage.body_start) if use.start >= passage.body_start else floor
        found = text[use.start : use.end]
        if russian.CYRILLIC.search(self.new.text):
            words, agreeing = self._declined(text, floor, use)
        else:
            words, agreeing = self._numbered(use), []
        name = self._cased(respelled(self.new.text, words), passage, use)
        yield from agreeing
        yield from _preposition_or_article(passage, floor, use, name)
        yield from differences(passage, (use.start, use.end), re.sub(r"\s+", " ", found), name)
        yield from _possessive(text, use, name)

    def _numbered(self, use: Occurrence) -> list[str]:
        """The new English name, in the plural where the old one was."""
        words = list(self.new.words)
        old_head, new_head = english.head(self.old.words), english.head(words)
        found = use.words[old_head].lower()
        if found != self.old.words[old_head].lower() and not russian.CYRILLIC.search(found):
            word = words[new_head]
            form = (english.singular if english.singular(found) == found else english.plural)(word.lower())
            kept = len(shared_start([word.lower(), form]))
            words[new_head] = word[:kept] + form[kept:]  # "SOWs"
        return words

    def _declined(self, text: str, floor: int, use: Occurrence) -> tuple[list[str], list[Splice]]:
        """The new Russian name in the old one's case, and the words next to it that must follow suit."""
        old, new = russian.declension(self.old.words), russian.declension(self.new.words)
        if new is None:
            if old is None and tuple(map(folded, use.words)) != tuple(map(folded, self.old.words)):
                self.guesses.append(_context(text, floor, use, self.new.text))
            return list(self.new.words), []
        # An abbreviation does not show its case, so it may be in any.
        old = old or replace(new, forms={form: use.words for form in new.forms if form.number == new.number})
        found = tuple(map(folded, use.words))
        forms = [form for form, words in old.forms.items() if tuple(map(folded, words)) == found]

        def target(form: russian.Form) -> russian.Form:
            wanted = form._replace(number=new.number) if form.number == old.number else form
            return wanted if wanted in new.forms else form._replace(number=new.number)

        choice = cases.choose(
            text, floor, (use.start, use.end), forms or list(old.forms), old, old.animate or new.animate
        )
        form = target(choice.form)
        words = list(map(russian.spelled_like, new.forms[form], self.new.words))
        if not choice.sure and len({new.forms[target(other)] for other in forms}) != 1:
            self.guesses.append(_context(text, floor, use, " ".join(words)))
        agreed = [(token, new.agreeing(parse, form)) for token, parse in choice.modifiers]
        if (verb := choice.predicate) and _agreement(self.old) != _agreement(self.new):
            agreed.append((verb, new.predicate(russian.parses(verb[0])[0], form.number)))
        return words, [
            Splice(*token.span(), russian.spelled_like(word, token[0]))
            for token, word in agreed
            if folded(word) != folded(token[0])
        ]

    def _cased(self, name: str, passage: Passage, use: Occurrence) -> str:
        found = "".join(use.words)
        if found.isupper() and len(found) > 1:
            around = passage.text[max(passage.start, use.start - 12) : use.end + 12]
            if not self.old.text.isupper() or (
                around.isupper() and len(WORD.findall(around)) > len(use.words)
            ):
                return name.upper()
        if not found[0].isupper():
            return name
        in_title = use.words[-1].istitle() and (len(use.words) > 1 or not passage.opens_sentence(use.start))
        if in_title and self.old.text.islower() and not russian.CYRILLIC.search(name):
            return _title_case(name)
        if self.old.text[0].islower() or passage.opens_sentence(use.start):
            return name[0].upper() + name[1:]
        return name


def _title_case(name: str) -> str:
    return WORD.sub(
        lambda word: word[0] if word[0] in _SMALL_WORDS else word[0][0].upper() + word[0][1:], name
    )


def _compound(text: str, use: Occurrence) -> str:
    """The hyphenated word that the use is only a part of, such as "sub-processor"."""
    start = use.start - len(_HYPHENATED.findall(text[max(0, use.start - 40) : use.start][::-1])[0])
    end = use.end + len(_HYPHENATED.findall(text, use.end, use.end + 40)[0])
    if use.words[0].istitle() and text[start : use.start].lower() in ("", "non-"):
        return ""  # "Customer-owned" and "non-Customer" still speak of the Customer
    return text[start:end] if (start, end) != (use.start, use.end) else ""


def _preposition_or_article(passage: Passage, floor: int, use: Occurrence, name: str) -> Iterator[Splice]:
    little = _LITTLE_WORD.search(passage.text, max(floor, use.start - 12), use.start)
    if not little or (fitting := _little_word(little[1].lower(), name)) == little[1].lower():
        return
    if little[1].isupper() and use.words[0].isupper():
        yield Splice(*little.span(1), fitting.upper())
    elif little[1] != "A" or passage.opens_sentence(little.start()):  # not the A of "Class A Shares"
        yield Splice(*little.span(1), fitting.capitalize() if little[1].istitle() else fitting)


def _little_word(word: str, name: str) -> str:
    """a or an, о or об, с or со, в or во, as the next word needs."""
    start = name.lower()
    if word in ("a", "an"):
        return english.article(name)
    if word in ("о", "об"):
        return "об" if start[0] in "аиоуыэ" else "о"
    cluster = r"[сзшж][бвгджзклмнпрстфхцчшщ]|щ" if word[0] == "с" else r"[вф][бвгджзклмнпрстфхцчшщ]"
    return word[0] + ("о" if re.match(cluster, start) else "")


def _possessive(text: str, use: Occurrence, name: str) -> Iterator[Splice]:
    mark = _POSSESSIVE.match(text, use.end)
    if not mark or text[use.start - 1 : use.start] in ("'", "‘"):
        return
    last = WORD.findall(name)[-1].lower()
    is_plural = last.endswith("s") and english.singular(last) != last
    if mark[1] and is_plural:
        yield Splice(*mark.span(1), "")
    elif not mark[1] and not last.endswith("s") and use.words[-1].lower().endswith("s"):
        yield Splice(*mark.span(), mark[0] + ("S" if use.words[-1].isupper() else "s"))


def _agreement(name: Name) -> tuple[str, ...]:
    """What verbs, adjectives and pronouns agree with."""
    if not russian.CYRILLIC.search(name.text):
        word = name.words[english.head(name.words)].lower()
        return ("sing", "masc") if english.singular(word) == word else ("plur",)
    declined = russian.declension(name.words)
    if declined is None:
        return ("sing", "masc")
    return ("sing", declined.gender) if declined.number == "sing" else ("plur",)


def _context(text: str, floor: int, use: Occurrence, name: str) -> str:
    """Enough words to find the place by."""
    before = text[max(floor, use.start - 60) : use.start].rsplit(" ", 2)
    after = text[use.end : use.end + 40].split(" ", 2)
    return " ".join(before[-2:]) + name + " ".join(after[:2])


def _listed(names: list[str]) -> str:
    distinct = list(dict.fromkeys(" ".join(name.split()) for name in names))
    return "; ".join(distinct[:_EXAMPLES] + ["…"] * (len(distinct) > _EXAMPLES))
