"""Tells a question about the open document from ordinary talk, by what the document holds."""

from collections import Counter

from core.conversation.talk import talk
from core.documents.shelf import Opened
from core.drafting.requests.asking import MOST_HITS, ask
from core.texts import Phrase
from core.turn import Turn

THEME = 3  # uses of a word in the nearest sections

# What people ask with, and no document needs to say.
_ASKING = """
    long many much often soon happen happens say says said tell anything something get got need allowed able
    early exactly really actually please ok okay
    долго часто скоро случится произойдет сказано написано говорится тут здесь вообще
    пожалуйста скажи подскажи
"""


async def answer_question(turn: Turn, opened: Opened, text: str) -> bool:
    """False if the document has nothing to do with it."""
    from core.search.ranking import beginning_of  # NumPy is imported by the first search
    from core.search.words import stems

    search, asked = turn.services.search, set(stems(text)) - set(stems(_ASKING))
    hits = await search.find(opened.card.id, opened.document, text, MOST_HITS) if asked else []
    held = Counter(beginning_of(stem) for hit in hits for stem in stems(hit.unit.source))
    shared = [count for stem in asked if (count := held[beginning_of(stem)])]
    # Any long text has a given word somewhere, so one word must be a theme of it: "how long is the pilot?"
    is_borne_out = len(shared) > 1 or (len(shared) == len(asked) and sum(shared) >= THEME)
    if hits and hits[0].related and is_borne_out and (search.by_meaning or 2 * len(shared) > len(asked)):
        await ask(turn, text)
    elif shared:
        await talk(turn, note=Phrase("talk-without-document", title=opened.card.title))
    else:
        return False
    return True
