"""A newcomer's first message, which is two presses away from a first draft."""

from core.replies import Button, Reply
from core.richtext import RichText
from core.texts import LANGUAGES, Phrase


def welcome(language: str, *before: Phrase) -> Reply:
    offers = [("button-sample", "/doc sample"), ("button-new-document", "/doc new")]
    offers += [(f"button-{other}", f"/start {other}") for other in LANGUAGES if other != language]
    text = RichText.join("\n\n", (phrase.rich(language) for phrase in (*before, Phrase("welcome"))))
    return Reply(text, tuple(Button(Phrase(label).plain(language), command) for label, command in offers))
