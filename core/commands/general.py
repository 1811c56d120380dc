"""The greeting, language and the choice of model."""

from core.access.records import Standing
from core.commands.help import show_help
from core.commands.table import Command, Pace, split_word
from core.commands.welcome import welcome
from core.preferences import EVERYONE, Preference
from core.texts import LANGUAGES, Phrase, Refusal
from core.turn import Turn


async def start(turn: Turn, language: str) -> None:
    async with turn.commit() as records:
        if language in LANGUAGES:
            turn.language = language
            await records.preferences.set(Preference.LANGUAGE, turn.event.sender.key, language)
        greeting = welcome(turn.language)
        turn.say(greeting.text, buttons=greeting.buttons)


async def set_language(turn: Turn, code: str) -> None:
    if code.lower() not in LANGUAGES:
        turn.say(
            Phrase("language-choose"), buttons=[turn.button(f"button-{c}", f"/lang {c}") for c in LANGUAGES]
        )
        return
    turn.language = code.lower()
    async with turn.commit() as records:
        await records.preferences.set(Preference.LANGUAGE, turn.event.sender.key, turn.language)
        turn.say(Phrase("language-set"))


async def choose_model(turn: Turn, arguments: str) -> None:
    models = turn.services.caller.models
    if not arguments:
        turn.say(turn.lines(await models.describe(turn.model)), Phrase("choice-hint"))
        return
    if turn.standing < Standing.OWNER:
        raise Refusal("owners-only")
    name, reach = split_word(arguments)
    if reach.lower() not in ("", "all"):
        raise Refusal("choice-hint")
    chosen = None if name.lower() == "default" else name
    if chosen:
        await models.check(chosen)
    description = await models.describe(chosen) if chosen or reach else []
    async with turn.commit() as records:
        await records.preferences.set(
            Preference.MODEL, turn.conversation.whole_chat.key, None if reach else chosen
        )
        if reach:
            await records.preferences.set(Preference.MODEL, EVERYONE, chosen)
        done = "choice-everywhere" if reach else "choice-here" if chosen else "choice-reset"
        turn.say(Phrase(done), turn.lines(description))
    if reach:
        turn.services.caller.keep_loaded(chosen)


COMMANDS = (
    Command("model", choose_model, Pace.CHANGES, "[NAME|default] [all]", bare=Pace.READS),
    Command("lang", set_language, Pace.ASIDE, "en|ru"),
    Command("help", show_help, Pace.ASIDE, "[TOPIC|COMMAND|all]"),
    Command("start", start, Pace.ASIDE),
)
