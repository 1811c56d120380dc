"""The ways of asking for a reminder, a task or a hypothesis in plain words, each read as a command."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Request:
    command: str
    words: str
    is_sure: bool  # otherwise the words may yet turn out to be talk or drafting


_POLITE = re.compile(
    r"(?:(?:please|pls|hey|hi|ok|and|also|(?:can|could|would|will) you"
    r"|пожалуйста|привет|а|и|ещ[её]|можешь|можете"
    r"|не забудь)"
    r"[,!]? +)*",
    re.IGNORECASE,
)
_THANKS = re.compile(r"(?:,? (?:please|пожалуйста)|[,.] (?:thanks|thank you|спасибо))[.!]?$", re.IGNORECASE)
_REMIND = (
    r"(?:remind (?:me|us)|напомни(?:те|ть|шь)?"
    r"|напоминай(?:те)?)\b(?:-ка)?(?:,? (?:мне|нам|пожалуйста|please)\b)*"
)
_SHOW = r"(?:(?:show|list)(?: me)?|what(?: are|'s| is)(?: on| in)?|покажи(?:те)?(?: мне)?|какие)"
_OURS = r"(?:all )?(?:my|our|(?:все )?(?:мои|наши|мой)|у меня|у нас)"
_NEW = (
    r"(?:(?:add|create|make|set|new|set up)(?: me)?(?: an?)?(?: new)?|(?:добав|постав)ь(?:те)?|созда(?:й"
    r"|йте)|запиши|заведи|установи|сделай|нов(?:ая|ое))(?: мне| новую| новое)?"
)
_LIST = r"(?:(?:my|our|the) (?:to-?do|task) list|(?:my|our) (?:tasks|to-?dos))"
_INTO_LIST = r"в (?:мои задачи|задачи|(?:мой )?список дел|мой список задач)"
_DELETE = r"(?:delete|remove|drop|cancel|удали(?:те)?|убери|отмени(?:те)?)"
_DONE = (
    r"(?:done|finished|completed?|готов[оа]?|сделан[оа]?|выполнен[оа]?|(?:выполн|сдела|закончи|заверши)\w+)"
)
_T = r"(?:(?:task|задач[ауи]) [tт#№]?|[tт])(\d{1,9})"
_R = r"(?:(?:reminder|напоминание) [r#№]?|r)(\d{1,9})"
_H = r"(?:(?:hypothesis|гипотез[ауые]) [hн#№]?|[hн])(\d{1,9})"
_TASKS = r"((?:(?:tasks? |задач[иу]? )?[tт]?\d+(?:,? (?:and |и )?|,)?){1,20})"
_QUALITY = r"(?:not |не ?|un)?(?:important|urgent|важн[а-я]+|срочн[а-я]+)"
_QUALITIES = rf"({_QUALITY}(?:,? (?:and |but |и |но )?{_QUALITY})?)"
_EVIDENCE = r"(?:evidence|свидетельство|доказательство|довод|улик[ау])"
_ABOUT = r"(?:for|on|against|to|from|of|для|по|к|за|против|из|в пользу)"

# A pattern for the whole message; the command that it stands for; and whether it can be nothing else.
_FORMS = (
    (
        rf"(?:{_SHOW} )?(?:{_OURS} )?(?:reminders|(?:список )?напоминани[яй])|what reminders do i have",
        "reminders",
        True,
    ),
    (rf"{_DELETE} (?:all (?:my )?reminders|все (?:мои )?напоминания)", "remind cancel all", True),
    (rf"{_DELETE} {_R}", r"remind cancel R\1", True),
    (r"(?:cancel|отмени) (?:the |my |that |это )?(?:reminder|напоминание)", "remind cancel", True),
    (rf"(?:mark )?{_R} (?:is |as )?{_DONE}", r"remind done R\1", True),
    (rf"(?:snooze|postpone|move|отложи(?:те)?|перенеси(?:те)?) {_R}(.*)", r"remind snooze R\1\2", True),
    (r"(?:snooze(?: it| the reminder)?|отложи(?: напоминание)?)((?: .*)?)", r"remind snooze\1", False),
    (rf"{_REMIND}(.*)", r"remind \1", False),
    (
        rf"(?:{_NEW} (?:reminder|напоминание)\b(?: for| на)?|(?:reminder|напоминание)(?=:))(.*)",
        r"remind :\1",
        False,
    ),
    (
        r"(?:(?:don['’]t|do not) let me forget|не дай(?:те)?(?: мне)? забыть|ping me) (.*)",
        r"remind \1",
        False,
    ),
    (r"(?:task|задача) ?: ?()([^\n]*)", r"task add \2", False),
    (r"remind ((?:in|at|on|every|to\w+|через|завтра|в) .*)", r"remind \1", False),
    (r"(?:(?:set|change) )?my time ?zone (?:is|to) (.*)", r"timezone \1", False),
    (
        r"(?:мой часовой пояс|(?:установи|поставь|смени) (?:мне |мой )часовой пояс(?: на)?)[ :—–-]+(.*)",
        r"timezone \1",
        False,
    ),
    (r"what(?: is|'s) my time ?zone|какой у меня часовой пояс", "timezone", True),
    (
        rf"(?:{_SHOW} )?{_OURS} (?:open )?(?:tasks|to-?dos|(?:to-?do|task) list|задачи|список (?:задач|дел))",
        "tasks",
        True,
    ),
    (r"(?:(?:show|list|покажи) )?(?:tasks|задачи|список (?:задач|дел))|what tasks do i have", "tasks", True),
    (r"что (?:у (?:меня|нас) )?(?:по задачам|с задачами)", "tasks", True),
    (rf"(?:mark |отметь )?{_T} (?:is |as |как )?{_DONE}", r"task done T\1", False),
    (
        rf"(?:i(?: have|'ve)? |я )?(?:{_DONE}(?: with)?|finish|close|закрой(?:те)?) {_T}",
        r"task done T\1",
        False,
    ),
    (rf"(?:reopen|верни|возобнови|переоткрой) {_T}", r"task reopen T\1", False),
    (rf"{_DELETE} {_T}", r"task delete T\1", False),
    (rf"(?:show|покажи) {_T}", r"task T\1", False),
    (rf"(?:rename|переименуй) {_T}(?: to| в|:) (.*)", r"task edit T\1 \2", False),
    (
        rf"{_T} (?:depends on|needs|waits for|is blocked by|(?:is "
        rf"|comes )?after|зависит от|после|жд[её]т) {_TASKS}",
        r"task after T\1 \2",
        False,
    ),
    (
        rf"(?:make |mark |сделай |отметь )?{_T}[:,]? (?:is |as |как |— )?{_QUALITIES}",
        r"task edit T\1 \2",
        False,
    ),
    (rf"{_T}[:,]? (?:is )?(?:due|by|срок|до|к):? (.*)", r"task due T\1 \2", False),
    (rf"(?:move|postpone|перенеси|срок) {_T}[ :—]+(.*)", r"task due T\1 \2", False),
    (
        rf"(?:{_NEW} )?(?:({_QUALITY}(?: (?:and |и )?{_QUALITY})?) )?(?:task|to-?do|задач[ау]) ?: ?([^\n]*)",
        r"task add \1 \2",
        True,
    ),
    (rf"(?:add|put) ([^\n]*) (?:to|on) {_LIST}", r"task add \1", True),
    (rf"(?:add to {_LIST}|(?:добавь|запиши) {_INTO_LIST}(?=:| \w+т[ьи]\b)):? ([^\n]*)", r"task add \1", True),
    (
        rf"{_NEW} (?:({_QUALITY}(?: (?:and |и )?{_QUALITY})?) )?(?:task|to-?do|задач[ау]) ([^\n]*)",
        r"task add \1 \2",
        False,
    ),
    (rf"(?:{_SHOW} )?(?:{_OURS} )?(?:hypotheses|гипотезы)", "hypotheses", True),
    (rf"{_DELETE} {_H}", r"hypothesis delete H\1", False),
    (
        r"(?:show(?: me)?|how likely is|what(?: is|'s) the (?:current )?probability of|покажи"
        r"|(?:как(?:ова|ая) )?(?:сейчас |теперь )?вероятность)"
        rf"(?: the)?(?: (?:log|evidence|журнал|свидетельства)(?: {_ABOUT})?)? {_H}",
        r"hypothesis H\1",
        False,
    ),
    (
        rf"(?:withdraw|отзови|{_DELETE}) {_EVIDENCE} [#№]?(\d+) (?:{_ABOUT} )?{_H}",
        r"evidence withdraw H\2 \1",
        False,
    ),
    (rf"(?:(?:{_NEW}|log) )?{_EVIDENCE} (?:{_ABOUT} )?{_H}\b(.*)", r"evidence H\1\2", False),
    (rf"(?:(?:{_NEW}|log) )?{_EVIDENCE}[:,]? (.*)", r"evidence \1", False),
    (rf"{_NEW} (?:hypothesis|гипотез[ау]): ([^\n]*)", r"hypothesis add \1", True),
    (rf"{_NEW} (?:hypothesis|гипотез[ау]),? (?:that |что )?([^\n]*)", r"hypothesis add \1", False),
    (
        r"(?:my |моя )?(?:hypothesis|гипотеза)(?::| —| is(?: that)?|, что) ([^\n]*)",
        r"hypothesis add \1",
        False,
    ),
)
_SUBCOMMANDS = "cancel|done|snooze|reopen|delete|edit|after|due|add|withdraw"
_CASES = re.compile(r"\b(важн|срочн)(?:ую|ой|ым|ая|а)\b(?= (?:и |но |не|важн|срочн)|$| )", re.IGNORECASE)


def request_in(text: str, is_about_time: Callable[[str], bool]) -> Request | None:
    text = _THANKS.sub("", _POLITE.sub("", text, count=1)) if _POLITE.match(text) else text
    for pattern, template, is_sure in _compiled():
        if found := pattern.fullmatch(text.rstrip(".!? ")):
            return _request(found, template, is_sure)
    found = re.search(rf",? (?:please |пожалуйста,? )?{_REMIND}", text[:100], re.IGNORECASE)
    if found and is_about_time(text[: found.start()]):  # "tomorrow at 9 remind me to…"
        return Request("remind", text[: found.start()] + text[found.end() :], False)
    return None


def _request(found: re.Match[str], template: str, is_sure: bool) -> Request:
    named = re.match(rf"\w+(?: (?:{_SUBCOMMANDS})\b)?", template)
    assert named
    words = found.expand(template[named.end() :]).strip()
    if named[0] in ("task add", "task edit"):  # "добавь срочную задачу"
        qualities = found[1 if named[0] == "task add" else 2] or ""
        if re.fullmatch(_QUALITIES, qualities, re.IGNORECASE):
            words = words.replace(qualities, _CASES.sub(r"\1о", qualities), 1)
    elif named[0] == "task after":
        words = " ".join(f"T{number}" for number in re.findall(r"\d+", words))
    return Request(named[0], words, is_sure)


@cache
def _compiled() -> list[tuple[re.Pattern[str], str, bool]]:
    return [
        (re.compile(form, re.IGNORECASE | re.DOTALL), template, is_sure) for form, template, is_sure in _FORMS
    ]
