"""What the wording of a remark tells of its use for what is remembered."""

import re

_COURTESIES = re.compile(
    r"\b(?:hello|hi|hey|good (?:morning|afternoon|evening|night)|how are you|thanks|thank you|ok|okay|yes|no"
    r"|bye|go on|continue|привет|здравствуй(?:те)?|добр(?:ое утро|ый день|ый вечер)|как (?:дела|жизнь)"
    r"|спасибо|благодарю|хорошо|ладно|ок|да|нет|пока|продолжай(?:те)?)\b",
    re.IGNORECASE,
)
_GENERAL = re.compile(
    r"\W*(?:(?:please|now|пожалуйста|теперь|а)\W+)*(?:write|make|explain|translate|rewrite|define|recommend"
    r"|what is an?|что такое|напиши|сделай|объясни|переведи|перепиши|посоветуй|придумай)(?:те)?\b"
    r"(?!.*\b(?:I|my|we|our|я|мы|мо[йяеёию]\w{0,2}|наш\w{0,3})\b)",
    re.IGNORECASE | re.DOTALL,
)
_MINE = re.compile(r"\b(?:my|мо(?:[йяеёию]|его|ей|ему|им|их)|у меня|меня зовут)\b", re.IGNORECASE)
_ME = re.compile(r"\b(?:I|я)\b", re.IGNORECASE)


def is_courtesy(text: str) -> bool:
    return not any(map(str.isalnum, _COURTESIES.sub("", text)))


def may_be_confused(question: str, fact: str) -> bool:
    """One person's "my salary" is no answer to another's."""
    return bool(_MINE.search(question) and (_MINE.search(fact) or _ME.search(fact)))


def general_topic(text: str) -> str | None:
    """What is to be written, explained or defined. None for other talk, and for the speaker's own affairs."""
    return text[found.end() :] if (found := _GENERAL.match(text)) else None
