"""Turns the first message about a new document, with its files, into an interview."""

import re
from dataclasses import replace

from core.briefs.brief import Size, kind_of, language_asked, size_of, title_given, title_guessed
from core.briefs.listing import Listing, read_listing
from core.briefs.outline import Outline, as_document, checked
from core.briefs.plan import plan_of
from core.briefs.questions import open_questions
from core.briefs.state import Interview, Stage
from core.documents.library import named_card
from core.documents.readable import heading
from core.documents.tree import Kind, Section
from core.documents.uploads import fetch
from core.style.commands import attached_style
from core.style.files import shipped
from core.style.house import Heading, HouseStyle
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

LONGEST_BRIEF = 50_000  # characters
MOST_QUESTIONS = 10

_LIKE = re.compile(
    r"(?:like|from|based on|по образцу|на основе|как)\s+(?:(?:document|doc|документа?)\s+)?"
    r"(?:(?P<number>\d{1,9})\b|[«“\"](?P<quoted>[^«»“”\"]+)[»”\"]|(?P<words>[^:,\n]+))[\s:,.—–-]*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_SAMPLE = Outline(
    "Title", tuple(Heading(title, chapter=chapter) for title, chapter in ("Aa", "Ba", "Cb", "Db"))
)


async def opened(turn: Turn, words: str, style: HouseStyle | None) -> tuple[Interview, list[Phrase]]:
    """`style` is one that was sent before the brief. The phrases say what had to be assumed."""
    words, style = await _with_files(turn, words, style)
    if not words:
        return Interview(Stage.BRIEF, style), []
    if len(words) > LONGEST_BRIEF:
        raise Refusal("brief-too-long", limit=LONGEST_BRIEF)
    model = Outline()
    if found := await _document_named(turn, words):
        model, own, words = found
        style = style or own
    listing = read_listing(words)
    size = size_of(listing.rest)
    listing = _fitted(listing, size, words)
    language = (style and style.language) or language_asked(words)
    kind = kind_of(listing.rest) or kind_of(model.title) or (style and kind_of(style.name))
    usual = shipped(kind or ("law" if listing.article_word in ("Article", "Статья") else "policy"), language)
    if style is None and size.in_articles:
        usual = replace(usual, article_word=shipped("law", language).article_word)
    if style is None and re.search(r"(?i)\bchapters?\b", words):
        usual = replace(usual, chapter_word=shipped("law", language).chapter_word)
    style = _completed(style or usual, usual)
    style = replace(
        style,
        article_word=listing.article_word or style.article_word,
        chapter_word=listing.chapter_word or style.chapter_word,
    )
    notes = [Phrase("brief-left-out", titles="; ".join(listing.left_out))] if listing.left_out else []
    if not as_document(_SAMPLE, style):
        notes.append(Phrase("brief-words-unread", words=f"{style.chapter_word} 1, {style.article_word} 1"))
        style = replace(style, article_word=usual.article_word, chapter_word=usual.chapter_word)
    outline = checked(Outline(listing.title or title_given(listing.rest), listing.headings or model.headings))
    name = title_guessed(listing.rest) or model.title or usual.name
    questions = open_questions(style.questions, "\n".join((listing.rest, *style.facts)))[:MOST_QUESTIONS]
    if outline.headings and not model.headings:
        questions = tuple(one for one in questions if one.detail != "subject")
    return Interview(Stage.QUESTIONS, style, listing.rest, size, outline, name, questions), notes


def _fitted(listing: Listing, size: Size, words: str) -> Listing:
    """A bare list that is shorter than the brief asks for is of the chapters, or only of topics to cover."""
    headings = listing.headings
    if listing.article_word or any(one.chapter for one in headings):
        return listing
    if len(headings) == size.chapters:
        return replace(listing, headings=tuple(Heading("", one.point, one.title) for one in headings))
    return replace(listing, rest=words, headings=()) if len(headings) < size.sections else listing


def _completed(style: HouseStyle, usual: HouseStyle) -> HouseStyle:
    """What a person's own style does not say about a new document is as usual for its kind."""
    return replace(
        style,
        language=usual.language,
        article_word=usual.article_word if style.article_word is None else style.article_word,
        chapter_word=style.chapter_word or usual.chapter_word,
        questions=style.questions or usual.questions,
        outline=style.outline or usual.outline,
    )


async def _with_files(turn: Turn, words: str, style: HouseStyle | None) -> tuple[str, HouseStyle | None]:
    texts = []
    for attachment in turn.event.attachments:
        # In the terminal a file's path is typed among the words.
        words = re.sub(rf"(?<!\S)(?:[\"'][^\"']*|\S*){re.escape(attachment.name)}[\"']?(?!\S)", "", words)
        if attachment.name.lower().endswith(".toml"):
            style = await attached_style(turn, attachment)
        else:
            imported = await turn.services.formats.read(attachment.name, await fetch(turn, attachment))
            texts.append(imported.document.source)
    return "\n\n".join((words, *texts)).strip(), style


async def _document_named(turn: Turn, words: str) -> tuple[Outline, HouseStyle, str] | None:
    """For "like 3: BRIEF", the outline and the style of the chat's document 3, and the brief."""
    if not (found := _LIKE.fullmatch(words)):
        return None
    async with turn.services.store.reading() as records:
        try:
            card = await named_card(
                turn, records, (found["number"] or found["quoted"] or found["words"]).strip()
            )
        except Refusal:
            if found["words"]:
                return None  # "from scratch", "based on our talk"
            raise
        document, plan = await records.documents.load(card), await plan_of(records, card)
    if not document.articles:
        raise Refusal("brief-no-outline", title=card.title)
    chapters = [one for one in document.walk() if one.kind is Kind.CHAPTER]
    holders = {child.id: one.title or heading(one) for one in chapters for child in one.children}
    headings = tuple(
        Heading(one.title or heading(one), plan.points.get(one.id, ""), holders.get(one.id, ""))
        for one in document.articles
    )
    style = replace(
        card.rules,
        facts=(),  # they belong to the other matter
        language="ru" if language_of(document.source) == "ru" else "en",
        article_word=_word_of(document.articles[0]),
        chapter_word=_word_of(chapters[0]) if chapters else None,
    )
    return Outline(card.title, headings), style, found["rest"].strip()


def _word_of(section: Section) -> str:
    return heading(section).partition(section.number)[0].strip().capitalize() if section.number else ""
