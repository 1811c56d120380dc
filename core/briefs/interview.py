"""Plain words while a new document waits for its brief, its answers or the approval of its outline."""

import re

from core.briefs import commands, state, steps
from core.briefs.edits import ORDER
from core.briefs.shortcuts import takes_over
from core.briefs.state import Interview, Stage
from core.briefs.views import how_to_change, remind
from core.routing import Reading, Route, read_request
from core.turn import Turn

_YES = (
    r"(?:(?:i )?approved?(?: it| the outline)?|ok(?:ay)?|yes|yep|lgtm|good|fine|great|perfect|agreed"
    r"|(?:it )?looks (?:good|fine|great)(?: to me)?|go ahead|create it|да|ок(?:ей)?|хорошо|отлично|годится"
    r"|подходит|пойд[её]т|соглас(?:ен|на|овано)|создавай|вс[её] верно|👍"
    r"|(?:план )?(?:утверждаю|утверждаем|утвердить|утверди|одобряю|принимаю)(?: план)?)"
)
_POLITE = r"(?:please|thanks|thank you|пожалуйста|спасибо)"
_APPROVES = re.compile(rf"{_YES}(?:[,.!]? (?:{_YES}|{_POLITE}))*")
_SAVES_OUTLINE = re.compile(
    r"(?:save|accept) (?:the|this) (?:outline|plan)|(?:сохрани|прими) (?:план|структуру)"
)
_CANCELS = re.compile(r"cancel(?: it)?|never ?mind|forget it|отмена|отмени(?:ть)?|забудь")
_SKIPS = re.compile(
    r"(?:(?:ok|yes|just|да|ок),? )?(?:skip(?: it| them| all| (?:the )?questions)?|go (?:ahead|on)|continue"
    r"|proceed|next|create it|пропус(?:ти|тить|каем)(?: вопросы)?|дальше|продолжай|создавай)"
)
_STARTS = re.compile(
    rf"(?:{_YES}[,.!]? (?:and |и )?)?(?:please |now )?(?:start(?: drafting| writing)?|(?:draft|write)"
    r"(?: it| the (?:whole )?(?:document|text|policy|law|contract|agreement|specification))?"
    r"|(?:на)?пиши(?:те)?(?: документ| текст)?|начинай(?:те)?|приступай(?:те)?|поехали)"
)
SMALL_TALK = re.compile(rf"{_POLITE}|hi|hello|hey|привет|здравствуйте")
_DECLINES = re.compile(r"no|not yet|(?:i )?(?:don't|do not) approve(?: it)?|нет|пока нет|не утвержда(?:ю|й)")
_OF_OUTLINE = re.compile(r"\b(?:outline|план\w{0,2}|структур\w+)\b")
_OF_SECTIONS = re.compile(r"\b(?:sections?|articles?|chapters?|раздел\w{0,3}|стат(?:ь\w+|ей)|глав[аыуе]?)\b")


async def start(turn: Turn, words: str) -> None:
    """Begins a new document from a request in plain words, as `/doc new` does."""
    await steps.begin(turn, words.strip())


async def continue_interview(turn: Turn) -> bool:
    """Takes plain words as the answer that a new document waits for. False if they are not that."""
    if not (interview := await state.listening(turn)):
        return False
    words = turn.event.text.strip()
    short = " ".join(words.lower().split()).rstrip(".!) ")
    is_foremost = await state.is_foremost(turn, interview)
    if interview.stage is Stage.OUTLINE and not is_foremost and not _OF_OUTLINE.search(short):
        return False
    if _CANCELS.fullmatch(short):
        await commands.cancel(turn, "")
    elif SMALL_TALK.fullmatch(short):
        return False
    elif _STARTS.fullmatch(short) and interview.stage is not Stage.BRIEF and is_foremost:
        if not await takes_over(turn, "draft", "all"):
            await turn.services.commands.commands["draft"].run(turn, "all")
    elif interview.stage is Stage.OUTLINE:
        return await _about_outline(turn, interview, words, short)
    elif _SKIPS.fullmatch(short):
        await commands.skip(turn, "")
    elif len(interview.questions) == 1 and short in ("yes", "no", "да", "нет"):
        await commands.answer(turn, words)
    elif _APPROVES.fullmatch(short) or _DECLINES.fullmatch(short):
        remind(turn, interview)
    elif _is_something_else(words, reading := read_request(words), interview.stage, is_foremost):
        return await _as_command(turn, reading)
    else:
        await commands.answer(turn, words)
    return True


async def approve_waiting(turn: Turn) -> bool:
    """For "draft everything": approves the sender's outline, if one waits, and leaves the turn open.

    The document and the end of the interview are one transaction, so a repeated turn makes no second one.
    """
    interview = await state.listening(turn)
    if not interview or interview.stage is not Stage.OUTLINE or not await state.is_foremost(turn, interview):
        return False
    async with turn.services.store.writing() as records:
        if not (interview := await state.load(turn, records)):
            return False
        created = await steps.create(turn, records, interview)
    turn.say(created)
    return True


async def _about_outline(turn: Turn, interview: Interview, words: str, short: str) -> bool:
    if _APPROVES.fullmatch(short) or _SAVES_OUTLINE.fullmatch(short):
        await commands.approve(turn, "")
        return True
    if _DECLINES.fullmatch(short):
        turn.say(how_to_change(interview))
        return True
    if not steps.changed_by_code(interview.outline, words):
        reading = read_request(words)
        drafts = reading.route is Route.DRAFT
        if reading.route is Route.SHOW and reading.outline:
            return await _as_command(turn, reading)
        if drafts and reading.whole and reading.sure and not ORDER.match(short):
            await approve_waiting(turn)
            return False
        asks = words.endswith("?") and not short.startswith(("can you", "could you"))
        unaimed = not (reading.section or reading.label or reading.remarks)
        vague = unaimed and (drafts or (reading.route is Route.CHAT and _OF_SECTIONS.search(short)))
        if asks or reading.new_document or not (ORDER.match(short) or _OF_OUTLINE.search(short) or vague):
            return await _as_command(turn, reading)
    await steps.change(turn, interview, words)
    return True


async def _as_command(turn: Turn, reading: Reading) -> bool:
    if not reading.sure or reading.new_document:
        return False
    name = "outline" if reading.route is Route.SHOW and reading.outline else reading.route.value
    whole = "all" if reading.whole and name != "outline" else ""
    return await takes_over(turn, name, reading.section or reading.label or whole)


def _is_something_else(words: str, reading: Reading, stage: Stage, is_foremost: bool) -> bool:
    """An answer may well say "review" or "accept"; a request is short, or names what to act on."""
    if "\n" in words or re.match(r"\d{1,2}[.)]", words) or (reading.new_document and stage is Stage.BRIEF):
        return False
    if words.endswith("?") or (reading.new_document and reading.sure and stage is Stage.QUESTIONS):
        return True
    aimed = bool(reading.section or reading.label or reading.whole or reading.outline or reading.remarks)
    is_short = len(words.split()) <= (12 if aimed else 3)
    return reading.sure and reading.route is not Route.CHAT and (is_short or not is_foremost)
