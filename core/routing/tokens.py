"""Cuts a message into words, numbers and marks, with quotations hidden and typos mended."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from core.routing.vocabulary import entries, only

QUOTED = "«»"
_QUOTATION = re.compile(
    r"```.*?```|`[^`\n]*`|«[^«»]*»|[“„][^“”„]*[”“]|\"[^\"]*\"|(?<!\w)['‘][^'‘’\n]+['’](?!\w)|^ ?>[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_LETTERED = re.compile(r"(?<=[ .])[«\"“]([^\W\d_])[»\"”]")  # подпункт «а»
_NOISE = re.compile(r"https?://\S+|<@\w+>|(?<!\w)@\w+|(?<!\w):[a-z_+1]+:")
_SUPERSCRIPT = re.compile("(?<=[0-9])[⁰¹²³⁴-⁹]+")
_CONTRACTIONS = (
    (r"\bcan't", "can not"),
    (r"\bwon't", "will not"),
    (r"n't\b", " not"),
    (r"\blet's", "let us"),
    (r"\b(it|that|what|there|here|how|who|where|he|she)'s", r"\1 is"),
    (r"'s\b", ""),
    (r"'ll\b", " will"),
    (r"'ve\b", " have"),
    (r"'re\b", " are"),
    (r"'d\b", " would"),
    (r"'m\b", " am"),
    (r"\btl[;:/ ]dr\b", "tldr"),
    (r"\bsub-(?=[cps])", "sub"),
    (r"\b(e\.g|i\.e|т\. ?[едкп])\.", ""),
)
# Russian numerals as they are heard: "двенацатую", "одинадцатую".
_BY_EAR = (
    ("(?:(?<=на)|(?<=два)|(?<=три))т?цат", "дцат"),
    ("^одинадц", "одиннадц"),
    ("^шеснадц", "шестнадц"),
    ("^восм", "восьм"),
    ("^седм(?=[оуы])", "седьм"),
)
_GERUND = re.compile(r"\b(mind|how about|what about|try) ([a-z]+)ing\b", re.IGNORECASE)
_TOKEN = re.compile(
    r"«»|[0-9]+(?:[,:/][0-9]+)+(?![.0-9])"
    r"|[0-9]+(?:[-.–][0-9]+)*(?:-?[а-я]{1,3}\b|[a-z]{1,2}\b)?(?: ?\((?:[0-9]{1,3}|[a-zа-я]|[ivx]{2,4})\))*"
    r"|\bp[0-9]+\b|\([a-zа-я0-9]\)|[^\W\d_]+|(?<!\w)-|-(?!\w)|[,;:.!?…—–()\n§№%&=+*/$€£₽❌👎🤔❓]",
    re.IGNORECASE,
)
_SAME = {
    "–": "-",
    "—": "-",
    "…": ".",
    "+": "=",
    "/": "=",
    "🤔": "?",
    "❓": "?",
    "❌": "no",
    "👎": "no",
} | dict.fromkeys("$€£₽", "¤")


class Token(NamedTuple):
    word: str  # in lower case, mended
    typed: str


def tokenize(text: str) -> list[Token]:
    text = _SUPERSCRIPT.sub(lambda index: "." + index[0], text)
    text = unicodedata.normalize("NFKC", text.replace("№", " § ")).replace("ё", "е").replace("Ё", "Е")
    text = re.sub(r"~[^~\n]+~", QUOTED, _LETTERED.sub(r"(\1)", _NOISE.sub(" ", text)))
    text = _QUOTATION.sub(f" {QUOTED} ", text).replace("’", "'")
    for contraction, full in _CONTRACTIONS:
        if "'" in text or "'" not in contraction:
            text = re.sub(contraction, full, text, flags=re.IGNORECASE)
    text = re.sub(r"(?<=\d) ?\* ?(?=\d)", " = ", text).replace("*", " ")
    text = re.sub(r"(?<=\d)-(?=[a-zA-Z]{3})", " x ", text)  # "a 40-person firm" cites nothing
    text = _GERUND.sub(_as_command, text)
    return [
        Token(word, typed)
        for typed in _TOKEN.findall(text)
        for word in _mended(_SAME.get(typed, typed.lower())).split(" ")
    ]


def _as_command(gerund: re.Match[str]) -> str:
    """Turns "mind rewriting" into "mind rewrite", which the word lists know."""
    stem = gerund[2].lower()
    verbs = (stem + "e", stem[:-1]) if stem[-1:] == stem[-2:-1] else (stem + "e",)
    known = (
        verb
        for verb in verbs
        for name in ("rewrite", "edit", "write", "review", "summarize", "show")
        if only(name, verb + " ")
    )
    return f"{gerund[1]} {next(known, stem)}"


@cache
def _spelling() -> tuple[list[str], set[str], dict[str, str]]:
    short = {entry.partition("=")[0]: entry.partition("=")[2] for entry in entries("short")}
    return entries("targets"), {*entries("real"), *entries("targets")}, short


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    targets, real, short = _spelling()
    if word in real or not word.isalpha() or len(word) < 3:
        return short.get(word, word.replace(" ", ""))
    for heard, written in _BY_EAR:
        word = re.sub(heard, written, word)
    return short.get(word) or next((target for target in targets if _is_typo(word, target)), word)


def _is_typo(word: str, target: str) -> bool:
    if word[0] != target[0] or OSA.distance(word, target, score_cutoff=1) > 1:
        return False
    if not word.isascii():
        from core.documents.terms import russian  # its package takes long to import

        return not any(parse.is_known for parse in russian.parses(word))
    # With no English dictionary at hand, only slips that seldom make another word are mended.
    if len(word) > len(target):
        return (
            bool(re.search(r"(.)\1", word))
            if len(target) < 7 and word[:-1] != target
            else word[-1] == target[-1]
        )
    return (
        len(word) < len(target)
        or sorted(word) == sorted(target)
        or (len(word) > 6 and word[-1] == target[-1])
    )
