"""What kind of change an instruction asks for. A wrong guess costs only a less exact draft."""

import re

from core.drafting.lawyer.facts import stated

_SHORTENS = re.compile(
    r"\b(?:short(?:en|er)?|brief(?:er)?|concise(?:ly)?|condense|tighten|trim|cut|halve|simplify|fewer words"
    r"|too long|wordy)\b|\b(?:по)?(?:короч|кратк|кратч|сократ|сожм|ужм|упрост|лаконичн|длинно|многослов)",
    re.IGNORECASE,
)
_REMOVES = re.compile(
    r"\b(?:remove|delete|drop|strike|omit|take out)\b|\b(?:убер|убра|удал[ия]т?[ье]?\b|исключи|вычерк)", re.I
)
_REWRITES = re.compile(
    r"\b(?:re-?wr?i?r?te|redraft|rephrase|reword|restructure|recast|simpler|plainer|clearer|readable"
    r"|plain (?:English|words|language)|translate|(?:more|less|too) formal|friendl\w+|softer|stricter"
    r"|stronger|(?:it|bit) longer"
    r"|expand|elaborate|polish|improve|from scratch|try again|bullets|bullet points|numbered list)\b"
    r"|\b(?:по)?(?:переп[ие]ш|переписа|перефраз|переформулир|передела|переведи|изложи|заново|проще|понятнее|яснее"
    r"|мягче|строже|ж[её]стче|официальнее|подробнее|длиннее|расширь|улучши|канцеляр|с нуля|по пунктам)",
    re.IGNORECASE,
)
_MENDS = re.compile(r"\b(?:fix|correct|amend|update|align|исправ|поправ|обнов|привед)", re.IGNORECASE)
_CREATES = re.compile(
    r"\b(?:write|draft|create|prepare|put together|fill|finish|complete|new)\b"
    r"|\b(?:напи[шс]|пиши|допи[шс]|подготов|состав[ьи]|заполн|закончи|набросай|нов[уаы])",
    re.IGNORECASE,
)
_ADDS = re.compile(r"\b(?:add|append|insert|добав\w*|дополн[ия]\w*|допиш\w*|встав\w*|впиш\w*)\b", re.I)
_CHANGES = re.compile(r"\b(?:chang|replac|instead|make|замен|измен|помен|вместо|сдела)", re.IGNORECASE)
_PERIOD = re.compile(
    r"\b(?:days?\b|weeks?\b|months?\b|years?\b|period|deadline|срок|дн[яе]|недел|месяц)", re.I
)
_EVERYWHERE = re.compile(
    r"\b(?:everywhere|throughout|везде|всюду|по (?:всему )?тексту)\b"
    r"|\b(?:every|each|all|вс[её]|кажд\w+)\s+(?:[\"“«]|(?:occurrence|mention|instance|reference|упоминани|слов))",
    re.IGNORECASE,
)
_EXCEPTS = re.compile(
    r"\b(?:except|but|apart from|other than|only|leave|keep|кроме|но|только|оставь|не трогай)\b", re.I
)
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
    return not (_PERIOD.search(own, cut.end()) or any(stated(own[cut.end() :])))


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


def amends(instruction: str) -> bool:
    return rewrites(instruction) or changes(instruction) or bool(_MENDS.search(instruction))


def creates(instruction: str) -> bool:
    """Whether it asks for new text, rather than for a change to some that exists."""
    own = _own_words(instruction)
    signs = (_CREATES, _ADDS, _CHANGES, _REMOVES, _REWRITES, _SHORTENS)
    first = min(filter(None, (sign.search(own) for sign in signs)), key=re.Match.start, default=None)
    return first is not None and first.re is _CREATES


def has_condition(instruction: str) -> bool:
    return bool(_EXCEPTS.search(_own_words(instruction)))


def everywhere(instruction: str) -> bool:
    return bool(_EVERYWHERE.search(instruction))


def replacement(instruction: str) -> tuple[str, str] | None:
    """The old and new words, if swapping quoted words is all that is asked. That needs no model."""
    found = _REPLACEMENT.search(instruction)
    if not found or _NEGATION.search(instruction, 0, found.start()):
        return None
    rest = instruction[: found.start()] + " " + instruction[found.end() :]
    more = _ANY_QUOTED.search(rest) or _ADDS.search(rest) or _CHANGES.search(rest) or removes(rest)
    if (
        more
        or has_condition(rest)
        or len(instruction[found.end() :].split()) > 4
        or rewrites(rest.replace("try again", ""))
    ):
        return None
    old, new = filter(None, found.groups())
    return old, new


def _own_words(instruction: str) -> str:
    return _ANY_QUOTED.sub(" ", instruction)
