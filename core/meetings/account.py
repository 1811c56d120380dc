"""What is known of a whole meeting, put together by code from its parts, for the chat or as minutes."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import cached_property
from itertools import pairwise

from core.markdown import escaped
from core.meetings.lines import SENTENCE_END, Line
from core.meetings.parts import BEGINNING, stretch
from core.meetings.records import Item, Notes, Part, Source
from core.meetings.reversals import reversals
from core.meetings.support import merged, overlooked
from core.meetings.views import Timing
from core.richtext import RichText
from core.texts import Phrase, language_of
from core.times import local_date
from core.zones import zone_title

IN_FULL = 3  # the latest parts, in the chat; of earlier ones it shows a sentence
MOST_SHOWN = 20  # items of a kind, in the chat
GAP = 300  # seconds without a caption that the reader is told of


class Account:
    def __init__(self, timing: Timing, lines: Sequence[Line], parts: Sequence[Part]) -> None:
        self._timing, self._meeting = timing, timing.meeting
        self._lines = stretch(lines, BEGINNING, parts[-1].until).lines if parts else ()
        spoken = ((part, stretch(lines, part.since, part.until).lines) for part in _with_gaps(parts))
        self._parts = [(timing.span(own[0].start, own[-1].end), part.notes) for part, own in spoken if own]
        self.decisions = merged(item for part in parts for item in part.notes.decisions)
        self.actions = merged(item for part in parts for item in part.notes.actions)
        self._overlooked = list(overlooked(self._lines, self.decisions + self.actions))
        self._reversals = reversals(self._lines, self.decisions + self._overlooked, self.actions)

    @property
    def is_blank(self) -> bool:
        """No part could be read."""
        return all(notes.failed and not notes.summary for _, notes in self._parts)

    @cached_property
    def language(self) -> str:
        return language_of(" ".join(line.text[:80] for line in self._lines[:: len(self._lines) // 50 + 1]))

    @property
    def title(self) -> str:
        meeting, name = self._meeting, self._meeting.title
        if meeting.began:
            name += ", " + local_date(meeting.began, self._timing.zone)
        return Phrase("minutes-title", title=name).plain(self.language)

    def catch_up(self, language: str) -> list[Phrase | RichText]:
        span = self._timing.span(self._lines[0].start, self._lines[-1].end)
        course = [
            self._course(when, SENTENCE_END.split(notes.summary)[0] if left > IN_FULL else notes.summary)
            for left, (when, notes) in zip(range(len(self._parts), 0, -1), self._parts, strict=True)
            if notes.summary
        ]
        heading = Phrase("meeting-so-far", title=self._meeting.title, span=span)
        return [heading, _listed(None, course, language), *self.outcome(language)]

    def outcome(self, language: str) -> list[Phrase | RichText]:
        """The decisions and actions, and what to beware of, for the chat."""
        lists: list[Phrase | RichText] = []
        for heading, items, word in (
            ("minutes-decisions", self.decisions, self._decision),
            ("minutes-actions", self.actions, self._action),
            ("minutes-overlooked", self._overlooked, self._candidate),
        ):
            shown = [self._brief(one, word(one)) if one.text else word(one) for one in items[-MOST_SHOWN:]]
            if items[MOST_SHOWN:]:
                shown.insert(0, Phrase("meeting-earlier-items", count=len(items) - MOST_SHOWN))
            lists.append(_listed(Phrase("meeting-heading", text=Phrase(heading)), shown, language))
        if not (self.decisions or self.actions):
            lists.insert(0, Phrase("meeting-nothing-decided"))
        return [*lists, *self._warnings()]

    def markdown(self, title: str) -> str:
        """The minutes, with numbered sections and clauses, so that each can be cited and redrafted."""
        speakers = ", ".join(dict.fromkeys(line.speaker for line in self._lines if line.speaker))
        course = [self._course(when, notes.summary) for when, notes in self._parts]
        decisions = [self._full(one, self._decision(one)) for one in self.decisions]
        actions = [self._full(one, self._action(one)) for one in self.actions]
        to_check = [Phrase("minutes-maybe-decided", source=self._candidate(one)) for one in self._overlooked]
        sections = (
            ("minutes-meeting", [self._when(), Phrase("minutes-speakers", names=speakers or "—")]),
            ("minutes-decisions", decisions or [Phrase("minutes-no-decisions")]),
            ("minutes-actions", actions or [Phrase("minutes-no-actions")]),
            ("minutes-course", course),
            ("minutes-checking", [Phrase("minutes-origin"), *self._warnings(), *to_check]),
        )
        paragraphs = [f"# {escaped(title)}"]
        for number, (heading, clauses) in enumerate(sections, 1):
            paragraphs.append(f"## {number}. {Phrase(heading).plain(self.language)}")
            paragraphs += [
                f"{number}.{place}. {escaped(clause.plain(self.language))}"
                for place, clause in enumerate(clauses, 1)
            ]
        return "\n\n".join(paragraphs) + "\n"

    def _when(self) -> Phrase:
        meeting, zone, first = self._meeting, self._timing.zone, self._lines[0].start
        span = self._timing.span(first, self._lines[-1].end)
        if meeting.source is Source.TRANSCRIPT and meeting.began:
            return Phrase("minutes-of-held", title=meeting.title, began=self._timing.began, span=span)
        if meeting.source is Source.TRANSCRIPT:
            return Phrase("minutes-of-transcript", date=local_date(meeting.tied, zone), span=span)
        date = local_date(meeting.tied + timedelta(seconds=first), zone)
        return Phrase("minutes-of-call", title=meeting.title, date=date, span=span, zone=zone_title(zone))

    def _warnings(self) -> Iterator[Phrase]:
        if failed := [when for when, notes in self._parts if notes.failed]:
            yield Phrase("minutes-failed", spans=", ".join(failed))
        silent = [(a.end, b.start) for a, b in pairwise(self._lines) if b.start - a.end > GAP]
        if silent:
            yield Phrase("minutes-gaps", spans=", ".join(self._timing.span(*one) for one in silent))
        if dropped := sum(notes.dropped for _, notes in self._parts):
            yield Phrase("minutes-dropped", count=dropped)

    def _course(self, span: str, summary: str) -> Phrase:
        return Phrase("minutes-part", span=span, text=summary or Phrase("minutes-no-summary"))

    def _decision(self, item: Item) -> Phrase:
        return Phrase("minutes-decision", text=_sentence(item.text), doubtful=int(item.doubtful))

    def _action(self, item: Item) -> Phrase:
        who, when = item.who or Phrase("minutes-no-who"), item.when.rstrip(".") or Phrase("minutes-no-when")
        return Phrase("minutes-action", text=self._decision(item), who=who, when=when)

    def _said(self, item: Item) -> str:
        return ", ".join(filter(None, (item.speaker, self._timing.at(item.at))))

    def _source(self, item: Item) -> Phrase:
        return Phrase("minutes-source", said=self._said(item), quote=item.quote)

    def _brief(self, item: Item, text: Phrase) -> Phrase:
        return self._with_reversal(item, Phrase("minutes-brief", text=text, said=self._said(item)))

    def _full(self, item: Item, text: Phrase) -> Phrase:
        return self._with_reversal(item, Phrase("minutes-full", text=text, source=self._source(item)))

    def _with_reversal(self, item: Item, text: Phrase) -> Phrase:
        later = self._reversals.get(item)
        return Phrase("minutes-reversed", text=text, source=self._source(later)) if later else text

    def _candidate(self, item: Item) -> Phrase:
        return self._with_reversal(item, self._source(item))


def _with_gaps(parts: Sequence[Part]) -> Iterator[Part]:
    """An erasure may take notes away while a job runs. What has none is named as unread."""
    since = BEGINNING
    for part in parts:
        if part.since > since:
            yield Part(since, part.since, "", Notes(failed=True))
        yield part
        since = part.until


def _listed(heading: Phrase | None, items: Sequence[Phrase], language: str) -> RichText:
    lines = [*([heading] if heading and items else []), *(Phrase("list-item", text=one) for one in items)]
    return RichText.join("\n", (line.rich(language) for line in lines))


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text.endswith((".", "!", "?", "…")) else ".")
