"""Small changes to an outline, made by code: add, remove, rename, move."""

import re
from collections.abc import Callable
from dataclasses import replace

from core.briefs.listing import title_and_point
from core.briefs.outline import Outline, key_of, tidied
from core.style.house import Heading
from core.texts import Refusal

ORDER = re.compile(
    r"(?:\d\d?[.)] |(?:please|can you|could you|also|no|пожалуйста|нет),? )*"
    r"(?:add|insert|include|remove|delete|drop|rename|move|merge|combine|split|group|reorder|swap|replace|put"
    r"|make|shorten|cut|(?:we |i )?need|(?:try )?again|too (?:many|few|long|short)|fewer|more|shorter|longer"
    r"|(?:добав|встав)[ьи](?:те|ть)?|(?:включи|удали|убери|перенеси|объедини|раздели|замени|сократи)(?:те|ть)?"
    r"|(?:переимену|разбе|сгруппиру|поменя|сдела)й(?:те)?|нуж(?:ен|н[аоы])|заново|слишком|короче|меньше"
    r"|больше)\b",
    re.IGNORECASE,
)  # how a request to change an outline begins

_UNIT = r"(?:(?:the |an? |new |новую |новый )*(?:sections?|articles?|clauses?|стать\w+|раздел\w*|пункт\w*) )?"
_CHAPTER = r"(?:chapter|part|глав\w+) (?P<chapter>\d{1,3})"
_PLACE = (
    rf"(?:(?:(?P<after>after|после)|before|перед|до) {_UNIT}(?P<anchor>.+)|(?:to|in|into|в) {_CHAPTER}"
    r"|(?:to|at) the (?:(?P<start>start|top|beginning)|end)|в (?:(?P<top>начало)|конец))"
)
_ADD = r"(?:add|insert|добав\w+|встав\w+)"
_RENAME = r"(?:rename|retitle|переимену\w+|переименовать|назови(?:те)?)"
_TO = r"(?: to| as| в| на|:)?"
_BETWEEN_EDITS = re.compile(
    r"\s*(?:\n|[;,.]\s*(?:and |then |и )?|\s(?:and|then|и)\s)"
    r"(?=(?:add|insert|remove|delete|drop|rename|move|добав\w+|удали\w*|убери\w*|переимену\w+|перенеси\w*)\s)",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"(?:\d+|two|three|four|five|some\w*|more|a few|another|chapters?|an? chapter|два|две|три|ещ[её]|больше"
    r"|несколько|что|глав[уы]|про|об?|on|about|for)\b",
    re.IGNORECASE,
)


def edited(outline: Outline, words: str) -> Outline | None:
    """None unless all the words are small edits. Numbers are those that the person was shown."""
    editor = _Editor(outline)
    for order in _BETWEEN_EDITS.split(words.strip()):
        order = re.sub(r"(?i)^(?:please|пожалуйста),? ", "", " ".join(order.split()).rstrip("."))
        if not any((found := re.fullmatch(form, order, re.I)) and act(editor, found) for form, act in _FORMS):
            return None
    if not editor.rows:
        raise Refusal("brief-outline-empty")
    return Outline(editor.title, tuple(heading for _, heading in editor.rows))


class _Editor:
    """Each method returns False if the words name no section for certain."""

    def __init__(self, outline: Outline) -> None:
        self.title = outline.title
        self.rows = list(enumerate(outline.headings, 1))
        self._chapters = [title for title, _ in outline.chapters if title]

    def retitle(self, found: re.Match[str]) -> bool:
        self.title = tidied(found["new"]) or self.title
        return True

    def remove(self, found: re.Match[str]) -> bool:
        names = re.split(r"\s*,\s*|\s(?:and|и)\s", found["one"]) if self._place(found["one"]) is None else []
        spans = [re.fullmatch(r"(\d{1,3}) ?[-–—] ?(\d{1,3})", name) for name in names]
        names = [
            str(one)
            for name, span in zip(names, spans, strict=True)
            for one in (range(int(span[1]), int(span[2]) + 1) if span else [name])
        ]
        places = [self._place(name) for name in names or [found["one"]]]
        if None in places:
            return False
        self.rows = [row for place, row in enumerate(self.rows) if place not in places]
        return True

    def remove_chapter(self, found: re.Match[str]) -> bool:
        title = self._chapter(found)
        self.rows = [row for row in self.rows if row[1].chapter != title]
        return True

    def rename_chapter(self, found: re.Match[str]) -> bool:
        old, new = self._chapter(found), tidied(found["new"])
        self.rows = [(n, replace(one, chapter=new) if one.chapter == old else one) for n, one in self.rows]
        self._chapters[int(found["chapter"]) - 1] = new
        return bool(new)

    def rename(self, found: re.Match[str]) -> bool:
        title, point = title_and_point(found["new"])
        if (place := self._place(found["one"])) is None or not title:
            return False
        number, old = self.rows[place]
        self.rows[place] = number, Heading(title, point or old.point, old.chapter)
        return True

    def add(self, found: re.Match[str]) -> bool:
        title, point = title_and_point(re.sub(r"(?i)^(?:called|named|titled) ", "", found["new"]))
        if about := re.match(r"(?i)(?:on|about) (.+)", title):
            title = tidied(about[1])
        if not title or _NO_TITLE.match(title) or len(title.split()) > 10:
            return False
        return self._put((0, Heading(title, point)), found)

    def move(self, found: re.Match[str]) -> bool:
        if (place := self._place(found["one"])) is None:
            return False
        if found["anchor"] and self._place(found["anchor"]) == place:
            return True
        return self._put(self.rows.pop(place), found)

    def _put(self, row: tuple[int, Heading], found: re.Match[str]) -> bool:
        where, beside = found.groupdict(), len(self.rows) - 1
        after = not (where.get("start") or where.get("top") or (where.get("anchor") and not where["after"]))
        if where.get("chapter"):
            title = self._chapter(found)
            beside = max((n for n, (_, one) in enumerate(self.rows) if one.chapter == title), default=beside)
        elif where.get("anchor"):
            if (place := self._place(where["anchor"])) is None:
                return False
            beside = place
        elif not after:
            beside = 0
        chapter = self.rows[beside][1].chapter if self.rows else row[1].chapter
        self.rows.insert(beside + after, (row[0], replace(row[1], chapter=chapter)))
        return True

    def _place(self, name: str) -> int | None:
        name = re.sub(rf"(?i)^{_UNIT}(?:the )?| (?:section|article)$", "", name)
        if re.fullmatch(r"\d{1,6}", name):
            place = next((n for n, row in enumerate(self.rows) if row[0] == int(name) > 0), None)
            if place is None:
                raise Refusal("brief-no-section", number=name)
            return place
        places = [n for n, (_, one) in enumerate(self.rows) if key_of(one.title) == key_of(name)]
        return places[0] if len(places) == 1 else None

    def _chapter(self, found: re.Match[str]) -> str:
        if not 0 < int(found["chapter"]) <= len(self._chapters):
            raise Refusal("brief-no-chapter", number=found["chapter"])
        return self._chapters[int(found["chapter"]) - 1]


_REMOVE = r"(?:remove|delete|drop|удал\w+|убер\w+|убрать|исключ\w+)"
_FORMS: tuple[tuple[str, Callable[[_Editor, re.Match[str]], bool]], ...] = (
    (rf"(?:title|call it|название|{_RENAME} (?:it|the document|документ)){_TO} (?P<new>.+)", _Editor.retitle),
    (rf"{_REMOVE} {_CHAPTER}", _Editor.remove_chapter),
    (rf"{_REMOVE} (?P<one>.+)", _Editor.remove),
    (rf"{_RENAME} {_CHAPTER}{_TO} (?P<new>.+)", _Editor.rename_chapter),
    (rf"{_RENAME} {_UNIT}(?P<one>\d+){_TO} (?P<new>.+)", _Editor.rename),
    (rf"{_RENAME} (?P<one>.+?) (?:to|as|в|на) (?P<new>.+)", _Editor.rename),
    (rf"(?:move|перенес\w+|перемест\w+) (?P<one>.+?) {_PLACE}", _Editor.move),
    (rf"{_ADD} {_PLACE.replace('<anchor>.+', '<anchor>[0-9]+')}:? {_UNIT}(?P<new>.+)", _Editor.add),
    (rf"{_ADD} {_UNIT}(?P<new>.+?),? {_PLACE}", _Editor.add),
    (rf"{_ADD} {_UNIT}(?P<new>(?!.* (?:after|before|после|перед) \w+$).+)", _Editor.add),
)
