"""Splits a message into clauses, in which each citation is the one word §."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from core.routing.citations import Citation, Scanner
from core.routing.tokens import Token, tokenize
from core.routing.vocabulary import after, ends, has, only, starts

_MARKS = frozenset(",;:.!?-()\n")


@dataclass(frozen=True, eq=False)
class Clause:
    text: str  # each word is followed by a space
    citations: tuple[Citation, ...]
    mark: str  # the punctuation after it; none before a conjunction or at the end
    joined: bool  # only a conjunction parts it from the clause before
    in_question: bool  # its sentence ends with a question mark

    @cached_property
    def core(self) -> str:
        """Without the opening "ok so please"."""
        return after("filler", self.text)

    @cached_property
    def is_question(self) -> bool:
        return self.in_question or has("question", self.core)

    @cached_property
    def is_aside(self) -> bool:
        """Thanks, small talk, a general question, or what someone did or will do."""
        if self.is_narration or has("idiom", self.text) or has("idiom", self.core):
            return True
        is_order = any(starts(name, self.core) for name in ("edit", "rewrite", "review", "show"))
        is_of_saving = has("keeping", self.text) and not is_order  # "is 5 saved?"
        is_ours = (self.citations or has("document", self.text)) and not is_of_saving
        return has("general", self.core) and not is_ours and not has("polite", self.text)

    @cached_property
    def is_narration(self) -> bool:
        return has("narration", self.text) or has("narration", self.core)

    @cached_property
    def is_empty(self) -> bool:
        return only("filler", self.text)


@lru_cache(maxsize=1)  # several readers ask in turn
def split(text: str) -> list[Clause]:
    tokens = _without_inner_commas(tokenize(text))
    scanner = Scanner(tokens)
    parts: list[tuple[list[str], list[Citation], list[str]]] = [([], [], [])]
    place = 0
    while place < len(tokens):
        word = tokens[place].word
        words, citations, marks = parts[-1]
        if word in _MARKS:
            marks.append(word)
            place += 1
            continue
        pair = "".join(token.word + " " for token in tokens[place : place + 2])
        is_joint = bool(starts("joint", pair)) and not (words and ends("binding", words[-1] + " "))
        if is_joint and {"a", "an"} & set(words[-3:]):  # "a gifts and hospitality policy"
            is_joint = not starts("paired", "".join(token.word + " " for token in tokens[place : place + 3]))
        if words and (marks or is_joint):
            parts.append(([], [], []))
        elif not words:
            marks.clear()
        words, citations, _ = parts[-1]
        if found := scanner.at(place):
            words.append("§")
            citations.append(found[0])
            place = found[1]
        else:
            words += [word] if word != "§" else []
            place += 1
    return _clauses([(words, citations, "".join(marks)) for words, citations, marks in parts if words])


def _without_inner_commas(tokens: list[Token]) -> list[Token]:
    """Drops the commas that part a verb from its object: "сохрани, пожалуйста, пятую"."""
    words = [token.word for token in tokens]
    dropped = set()
    for place, word in enumerate(words):
        if word == "," and (phrase := starts("parenthesis", " ".join([*words[place + 1 : place + 6], ""]))):
            end = place + 1 + phrase.count(" ")
            following = " ".join([*words[end + 1 : end + 3], ""])
            if not starts("please", phrase):
                dropped.add(place)
            elif (
                words[end : end + 1] == [","]
                and not starts("negation", following)
                and not starts("new_clause", following)
            ):
                dropped |= {place, end}
    return [token for place, token in enumerate(tokens) if place not in dropped]


def _clauses(parts: list[tuple[list[str], list[Citation], str]]) -> list[Clause]:
    clauses = []
    in_question = False
    for place, (words, citations, mark) in reversed(list(enumerate(parts))):
        if set(mark) & set(".!?;\n"):
            in_question = "?" in mark
        joined = place > 0 and not parts[place - 1][2]
        clauses.append(Clause(" ".join(words) + " ", tuple(citations), mark, joined, in_question))
    return clauses[::-1]
