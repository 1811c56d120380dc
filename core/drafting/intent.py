"""What kind of change an instruction asks for. A wrong guess costs only a less exact draft."""

import re

_CUT = (
    r"short|brief|concise|condens|tighten|trim\b|cut\b|halve|simplif|fewer|too long|wordy"
    r"|короч|кратк|кратч|сократ|сожм|ужм|упрост|лаконичн|длинно|многослов"
)
_SHORTENS = re.compile(rf"\b(?:по)?(?:{_CUT})", re.IGNORECASE)
_REMOVES = re.compile(r"\b(?:remov|delet|drop|strike|omit|take out|убер|убра|удал[ия]|исключ|вычерк)", re.I)
_REWRITES = re.compile(
    r"\b(?:по)?(?:re-?wr?i?r?t|redraft|rephras|reword|restructur|recast|simpler|plain|clearer|readable|translat"
    r"|formal|friendl|softer|stricter|stronger|longer|expand|elaborat|polish|improve|from scratch|try again"
    r"|bullet|numbered|переп[ие]ш|переписа|перефраз|переформулир|передела|перевед|изложи|заново|проще|понятн"
    r"|яснее|мягче|строже|ж[её]стче|официальн|подробн|длиннее|расшир|улучш|канцеляр|с нуля|по пунктам)",
    re.IGNORECASE,
)
_ADDS = re.compile(r"\b(?:add|append|insert|добав\w*|дополн[ия]\w*|допиш\w*|встав\w*|впиш\w*)\b", re.I)
_CHANGES = re.compile(r"\b(?:chang|replac|instead|make|замен|измен|помен|вместо|сдела)", re.IGNORECASE)
_PERIOD = re.compile(
    r"\b(?:days?\b|weeks?\b|months?\b|years?\b|period|deadline|срок|дн[яе]|недел|месяц)", re.I
)
_EVERYWHERE = re.compile(r"\b(?:every|each|all\b|throughout|везде|всюду|вс[её]\b|всех|кажд)", re.IGNORECASE)
_QUOTED = r'(?:"([^"]+)"|“([^“”]+)”|«([^«»]+)»)'
_ANY_QUOTED = re.compile(_QUOTED)
_REPLACEMENT = re.compile(
    rf"\b(?:(?:chang|replac|swap|замен|помен|исправ)\w*[^\"“«.]{{0,50}}{_QUOTED}\s*(?:to|with|by|for|на|->|→)"
    rf"|слов[оа]\s*{_QUOTED}\s*замен\w+)\s*(?:слов\w+\s*)?{_QUOTED}",
    re.IGNORECASE,
)
_BARE = re.compile(
    r"the\b|this|that|please|whole|entire|every|all\b|doc|article|section|clause|draft|text"
    r"|пожалуйста|весь|вс[её]|всю|эт|док|стать|пункт|раздел|текст|проект",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"(?:\bnot|n['’]?t|\bnever|\bне)\s+\Z", re.IGNORECASE)


def shortens(instruction: str) -> bool:
    """Less text, as opposed to "shorten the notice period to 10 days"."""
    own = _own_words(instruction)
    if not (cut := _SHORTENS.search(own)):
        return False
    return not _PERIOD.search(own, cut.end())


def removes(instruction: str) -> bool:
    return shortens(instruction) or bool(_REMOVES.search(_own_words(instruction)))


def rewrites(instruction: str) -> bool:
    """Whether the text as a whole is to change, so that targeted edits would not do."""
    own = _own_words(instruction)
    first = min(filter(None, (_REWRITES.search(own), _ADDS.search(own))), key=re.Match.start, default=None)
    return shortens(instruction) or (first is not None and first.re is _REWRITES)


def only_adds(instruction: str) -> bool:
    own = _own_words(instruction)
    return bool(_ADDS.search(own)) and not (_CHANGES.search(own) or _REMOVES.search(own))


def changes(instruction: str) -> bool:
    own = _own_words(instruction)
    return bool(_CHANGES.search(own) or _ADDS.search(own) or _REMOVES.search(own))


def says_more(request: str) -> bool:
    """Whether a request holds more than its verb and what it names, as "review article 5" does not."""
    return len([word for word in re.findall(r"[^\W\d]{3,}", request) if not _BARE.match(word)]) > 1


def everywhere(instruction: str) -> bool:
    return bool(_EVERYWHERE.search(_own_words(instruction)))


def replacement(instruction: str) -> tuple[str, str] | None:
    """The old and new words, if swapping quoted words is all that is asked. That needs no model."""
    found = _REPLACEMENT.search(instruction)
    if not found or _NEGATION.search(instruction, 0, found.start()):
        return None
    rest = instruction[: found.start()] + " " + instruction[found.end() :]
    more = _ANY_QUOTED.search(rest) or _ADDS.search(rest) or _CHANGES.search(rest) or removes(rest)
    if more or len(instruction[found.end() :].split()) > 4 or rewrites(rest.replace("try again", "")):
        return None
    old, new = filter(None, found.groups())
    return old, new


def _own_words(instruction: str) -> str:
    return _ANY_QUOTED.sub(" ", instruction)
