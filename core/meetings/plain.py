"""Requests about a meeting that come in plain words."""

import re

from core.turn import Turn

LONGEST = 120  # characters

_POLITE = re.compile(
    r"\b(?:please|pls|(?:can|could|would|will) you|hey|hi|ok(?:ay)?|^so|sorry|just|quickly|briefly|tell me"
    r"|thanks|i(?: m| am) (?:late|back)|i (?:just )?joined(?: late)?|i (?:stepped|was) (?:out|away)"
    r"|пожалуйста|плиз|спасибо|можешь|можете|(?:под|рас)?скажи(?:те)?|привет|ну|а|мне|нам|извини(?:те)?"
    r"|кратко|коротко|вкратце|я (?:опоздала?|отходила?|только (?:что )?подключил(?:ся|ась)))\b"
)
_HERE = (
    r"(?: (?:in|on|at|of|for|from|during|with) (?:the |this |our |today s |that )?(?:meeting|call|transcript)"
    r"| (?:на |в |во время |по |по итогам )?(?:эт\w+ |наш\w+ |сегодняшн\w+ )?"
    r"(?:встреч|созвон|совещани|звонк|заседани|собрани|расшифровк|стенограмм)\w*)"
)
_NOW = r"(?: (?:right )?now| at the moment| currently)"
_WISHES = {
    "now": (
        rf"what(?: s| is| was) being (?:said|discussed|talked about){_NOW}?{_HERE}?{_NOW}?",
        rf"what(?: re| are) (?:they|people) (?:saying|discussing|talking about){_NOW}?{_HERE}?{_NOW}?",
        rf"what(?: s| is) (?:going on|happening){_NOW}?{_HERE}{_NOW}?",
        rf"who(?: s| is) (?:speaking|talking){_NOW}?{_HERE}?|what (?:was said|did they say){_NOW}",
        r"(?:show (?:me )?)?(?:the )?(?:live|current|latest) captions",
        # Without "сейчас" or the meeting, «о чём речь?» asks about the last message.
        r"(?=.*(?:сейчас|говорят|обсуждают| на | во время ))"
        r"(?:что|о ч[её]м|про что|кто)(?: там| они| сейчас| прямо)* "
        rf"(?:говор(?:ят|ит|ится)|обсужда(?:ют|ется)|(?:ид[её]т )?речь)"
        rf"(?: прямо| сейчас)*{_HERE}?(?: сейчас)?",
        rf"что(?: там| сейчас)*(?: происходит)?{_HERE}(?: сейчас)?|(?:покажи(?:те)? )?текущие субтитры",
    ),
    "catchup": (
        rf"(?:catch (?:me |us )?up|fill (?:me|us) in|bring (?:me|us) up to (?:speed|date)){_HERE}?"
        r"(?: on what (?:i|we)(?: ve| have)? missed)?",
        rf"what (?:did|have) (?:i|we) miss(?:ed)?{_HERE}?(?: so far)?",
        rf"(?:give me )?(?:an? )?(?:quick )?(?:recap|summary){_HERE}",
        rf"what(?: s| has) been (?:said|discussed|decided|agreed)(?:{_HERE}| so far)+",
        rf"what (?:are|were) the (?:decisions|action items){_HERE}|what happened{_HERE}",
        r"(?:recap|summari[sz]e|sum up) (?:the |this |our )?(?:meeting|call|transcript)(?: so far)?",
        rf"what (?:was|(?:have|did) they) (?:discuss|decide|agree)(?:e?d)?(?:{_HERE}| so far)+",
        rf"what (?:have|did) we (?:discuss|decide|agree)(?:e?d)?{_HERE}",
        rf"что (?:я|мы) (?:про|у)пустил[аи]?{_HERE}?",
        rf"вве(?:ди(?:те)?|сти)(?: меня| нас)? в курс(?: дела)?{_HERE}?",
        rf"(?:переска(?:жи(?:те)?|зать)|(?:подведи(?:те)? )?итоги|резюмируй(?:те)?|что было){_HERE}",
        rf"(?:что|о ч[её]м) (?:уже )?(?:обсудили|обсуждали|обсуждалось|решили|говорили|договорились){_HERE}",
        rf"(?:(?:сделай|дай)(?:те)? )?(?:краткое содержание|резюме|пересказ){_HERE}",
        rf"какие решения приняли{_HERE}",
    ),
    "minutes": (
        r"(?:(?:make|write(?: up)?|draft|prepare|create|generate|produce|take|do|draw up|put together)"
        r"|(?:give|send) me|(?:i|we) need|(?:can|could) (?:i|we) (?:get|have))"
        rf"(?: the)?(?: meeting)? minutes{_HERE}?(?: with (?:the )?decisions and action(?:s| items))?",
        rf"(?:the )?(?:meeting )?minutes{_HERE}?",
        r"(?:(?:(?:сдела|созда)(?:й(?:те)?|ть)|(?:состав|подготов)(?:ь(?:те)?|ить)|оформ(?:и(?:те)?|ить)"
        rf"|напи(?:ши(?:те)?|сать)|сформир(?:уй(?:те)?|овать)|пришли(?:те)?|дай(?:те)?|нужен) )?"
        rf"протокол{_HERE}?(?: с решениями и (?:поручениями|задачами))?",
    ),
}
# Most talk has none of these, and is let through before the long patterns are even compiled.
_SIGNS = re.compile(
    r"minutes|up\b|fill|miss|recap|said|say|discuss|talk|speak|meeting|call|transcript|caption|so far"
    r"|протокол|говор|обсужд|речь|пустил|курс|субтитр|встреч|созвон|совещ|звонк|засед|собран|расшифр|стеногр"
)


def wish_in(text: str) -> str | None:
    """The subcommand that the whole text asks for."""
    if len(text) > LONGEST or not _SIGNS.search(text := text.lower()):
        return None
    words = " ".join(_POLITE.sub(" ", " ".join(re.findall(r"\w+", text))).split())
    return next((wish for wish, forms in _WISHES.items() if re.fullmatch("|".join(forms), words)), None)


async def understand(turn: Turn) -> bool:
    """False if the words ask for nothing of this kind, or the chat has no meeting."""
    if not (wish := wish_in(turn.event.text)):
        return False
    async with turn.services.store.reading() as records:
        if not await records.meetings.of(turn.conversation, turn.services.now()):
            return False
    await turn.services.commands.commands[f"meeting {wish}"].run(turn, "")
    return True
