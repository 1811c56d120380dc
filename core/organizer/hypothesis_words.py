"""Reads a hypothesis with its prior, and evidence with its two likelihoods."""

import re

from core.organizer.bayes import PROBABILITY

_P = f"({PROBABILITY})"
_IS = r"(?: is| of|)\s*[:=—–]?\s*"
_PRIOR = (
    r"(?:with (?:an? )?|с )?(?:prior(?: probability)?|probability|chance|p(?=\s*=)"
    r"|(?:априорн\w+ |начальн\w+ )?вероятност\w+|априор\w*|приор|шанс\w*)"
)
_IT = r"(?:it(?: is|'s) |(?:the hypothesis|h\d+) is |она |это |гипотеза )?"
_TRUE = (
    rf"(?:(?:if|when) {_IT}(?:true|so)|если {_IT}(?:верн[ао]|истинн[ао]|правда"
    r"|да|так)|при истинн\w+(?: гипотезе)?)\b"
)
_FALSE = (
    rf"(?:(?:if|when) {_IT}(?:false|not(?: true| so)?)|otherwise|иначе|при ложн\w+(?: гипотезе)?"
    rf"|если {_IT}(?:не ?верн[ао]|ложн[ао]|ложь|неправда|нет|не так))\b"
)
_AT = r"(?:(?:at|with|likelihoods?:?|probability|с вероятностью|вероятност[ьи]:?) )?"
_AND = r"(?:\s*[,;/]\s*|\s+)(?:(?:and|but|vs\.?|и|а|против) )?"
_PRIORS = (rf"\b{_PRIOR}{_IS}{_P}", rf"^{_P}", rf"{_P}(?: likely| chance| probability)?[\s.)]*$")
_LIKELIHOODS = (
    (rf"{_AT}{_P},? {_TRUE}{_AND}{_P},? {_FALSE}", False),
    (rf"{_AT}{_P},? {_FALSE}{_AND}{_P},? {_TRUE}", True),
    (rf"{_TRUE},?{_IS}{_P}{_AND}{_FALSE},?{_IS}{_P}", False),
    (rf"{_FALSE},?{_IS}{_P}{_AND}{_TRUE},?{_IS}{_P}", True),
    (rf"{_AT}{_P},? {_TRUE}{_AND}{_FALSE},?{_IS}{_P}", False),
)
_BARE = (rf"^{_AT}{_P}{_AND}{_P}", rf"{_AT}{_P}{_AND}{_P}[\s.)]*$")


def read_hypothesis(words: str) -> tuple[str, str] | None:
    """The prior as typed, and the text. A last number may be the text's own: "breaches article 1"."""
    for pattern in _PRIORS:
        found = re.search(pattern, words, re.IGNORECASE)
        if found and (pattern == _PRIORS[0] or _stands_alone(found, words)):
            return found[1], _rest(words, found)
    return None


def read_evidence(words: str) -> tuple[str, str, str] | None:
    """Its likelihoods as typed, if true and if false, and the text."""
    for pattern, is_reversed in _LIKELIHOODS:
        if found := re.search(pattern, words, re.IGNORECASE):
            return found[1 + is_reversed], found[2 - is_reversed], _rest(words, found)
    if re.search(f"{_TRUE}|{_FALSE}", words, re.IGNORECASE) and not re.match(
        _BARE[0] + r"(?!,? (?:if|если))", words
    ):
        return None  # they may be in either order
    found = re.search(_BARE[0], words, re.IGNORECASE) or re.search(_BARE[1], words, re.IGNORECASE)
    return (found[1], found[2], _rest(words, found)) if found else None


def _stands_alone(found: re.Match[str], words: str) -> bool:
    if not found.start():
        return not found[1].isdigit() or int(found[1]) < 2
    is_set_off = words[: found.start()].rstrip().endswith((",", ";", ":", "(", "—", "–"))
    return is_set_off or bool(re.match(r"0?[.,]", found[1]) and "%" not in found[1])


def _rest(words: str, found: re.Match[str]) -> str:
    marks = " ,;:—–-\n"
    before, after = words[: found.start()].rstrip(marks + "("), words[found.end() :].lstrip(marks + ").")
    return f"{before} {after}".strip()
