"""Takes the time out of a sentence. An unknown word beside it that may change it is refused."""

import difflib
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from core.organizer.when import words as w
from core.organizer.when.hours import in_time_for
from core.organizer.when.leftovers import COUNTS_FROM, unread
from core.organizer.when.phrase import When
from core.organizer.when.pieces import Firmness, as_clock, piece_at
from core.richtext import excerpt
from core.texts import Refusal
from core.zones import zone_named

_GAP = re.compile(r",? +(?:(?:starting(?: from)?|beginning|начиная с) )?|,")
_MORE = re.compile(r"(?:,? and|,| и) (?:at |в )?(?=\d)")
_STOP = re.compile(rf" *(?:$|[,.;:!?\n—–]|- |(?:to|about|that|please|об?|про|что|чтобы)\b|{w.INFINITIVE})")
_CLOSES = re.compile(r" *(?::(?!\d)|[—–\n]|- )")  # what follows is the text, whatever it says
_CLAUSE = re.compile(r"[ ,]*(?:about|that|of|об?|про|что|насчет)\b")
_OF_TEXT = re.compile(r"\b(?:for|of|from|dated|since|until|till|due|the|last|на|от|с|за|до|по|для)\W+$")
_CITED = re.compile(r"\b(?:articles?|sections?|clauses?|стать\w+|пункт\w*) $")
_BARE_HOUR = re.compile(r"(?<!look )\b(?:at|в) \d\d?(?= )")
_DEADLINE = re.compile(r"\b(?:by|before|until|till|no later than|до|ко?|не (?:позже|позднее)) ")
_NOT_COUNTED = re.compile(r" (?:sharp|and|or|so|at|in|on|for|with|via|ровно|и|или|а|во?|на|по|для|с)\b")
_NOUNS = w.any_of(
    w.UNIT, w.WEEKDAY, w.MONTH, w.PART, r"(?:недел|месяц|числ|выходн|праздник)\w*|(?:конц|начал|середин)\w"
)
_CHANGES_AFTER = re.compile(
    r"[ ,]*(?:(?:before|after|until|till|except|excluding|but|or|unless|if|when|ago|earlier|prior|through"
    r"|between|next|every|each|starting|ending|during|around|past|ish"
    r"|twice|early|late|noon|[ap]m|week|utc|gmt"
    r"|\w+ time|до|после|перед|кроме|или|если|когда|назад|раньше|позже|между|кажд\w+|через|начиная|около|без"
    r"|рано|поздно|ближе|дважды|следующ\w+|по \w+ времени|по времени|в течение|с половиной"
    r"|в (?:перв|втор)ой половине)\b(?!-)"
    r"|(?:for|of|this|the|at|on|in|from|and|и|в|во|на|по|с|за|к) (?:(?:at|в|во) )?"
    rf"(?:\d|{w.SPELLED}|{w.ORDINAL}|(?:\w+ )?{_NOUNS}(?!\w))"
    rf"|(?:\d+|{w.SPELLED}) (?:times|раза?)\b|[-–+] ?\d|\d+[:.]\d)"
)
_CHANGES_BEFORE = re.compile(
    r"\b(?:before|after|except|or|not|every|each|next|between|within|early|late|and|past|to|перед|после|кроме"
    r"|или|не|кажд\w+|через|накануне|между|рано|поздно|и|без|(?:следующ|прошл|позапрошл|недел|месяц)\w+"
    rf"|twenty|thirty|{w.WEEKDAY}|(?:\d+|an?|за) {w.UNIT})[ ,]+$"
)
_CHANGES_SPAN = re.compile(
    r" (?:(?:before|after|ago|or|tomorrow|до|после|или|назад|завтра|(?:and|и) (?:again|in|через|еще))\b"
    rf"|(?:\d\d?|{w.SPELLED}){_STOP.pattern})"
)
_QUALIFIED = re.compile(r"\bво? [\w.]+ $")  # "в ту пятницу"
# Where the day or the hour would be taken by default, these may have been meant to name it.
_NAMES_A_DAY = re.compile(
    rf"\b(?:{w.WEEKDAY}|(?!may\b){w.MONTH}|(?:weeks?|weekend|months?|years?"
    r"|days?|eve|christmas|easter|birthday"
    r"|thanksgiving|holidays?|день|дня|дней|года?|году|(?:недел|месяц|выходн|праздник|рождеств|пасх)\w*)\b)"
)
_NAMES_AN_HOUR = re.compile(
    r"[ ,]*(?:at |on |in |from |and |и |first thing|\d{3,4}\b|(?:\w+ )?(?:lunch|dinner|breakfast|bed)time"
    r"|(?:на|во?|к|с|под) (?:рассвет|закат|обед|ужин|завтрак|ран|сам|полудн|полноч))"
)
_SOME_HOUR = re.compile(
    rf"\b(?:{w.PART}|(?:by|at|before|after|during|around) (?:\w+ ){{0,2}}(?:business|lunch|dinner|work)\b"
    r"|(?:до|после|перед|к) (?:обед|ужин|работ))"
)
_NAMES_A_ZONE = re.compile(r" (?:[A-Z][A-Z]?[SDEA]T\b|по [А-Я])")
_FIGURE = re.compile(rf"[ ,]*(?:\d\d?\b|{w.SPELLED})")
_OFTEN_MISTYPED = (
    "tomorrow tonight monday tuesday wednesday thursday friday saturday"
    " sunday morning evening afternoon weekday"
    " завтра послезавтра сегодня понедельник вторник четверг пятницу"
    " субботу воскресенье вечером вечера каждый"
)
_DAY_WORDS = _OFTEN_MISTYPED.split()
_LOOKALIKES = re.compile(r"завтрак|четверт|вечерн|вечерин|moving|warning|event")
_LEAD = re.compile(r"^[\s,:;.—–-]*(?:(?:to|that|о том,? что|что|чтобы)\s+)?", re.IGNORECASE)
_SECTION = re.compile(r" (?:стать|пункт|раздел|глав|част|абзац)[еиа]")


@dataclass(frozen=True)
class Run:
    """Pieces that stand together."""

    when: When
    start: int
    end: int
    is_doubtful: bool = False  # it may be the text's own first word


@dataclass(frozen=True)
class Found:
    whens: tuple[When, ...]  # none, one, or several that may each be the one meant
    text: str
    is_set_off: bool = False  # by a colon or a dash


def run_at(text: str, start: int) -> Run | None:
    """In folded text."""
    run, place = None, start
    while piece := piece_at(text, place):
        if not run and (piece.when.zone or (start and piece.firmness is Firmness.FIGURE)):
            break
        gap = _GAP.match(text, piece.end)
        is_clear = bool(_STOP.match(text, piece.end) or (gap and piece_at(text, gap.end())))
        is_doubtful = piece.firmness is not Firmness.FIRM and not is_clear
        is_welcome = not place or (run and _goes_on(run, piece.when))
        if is_doubtful and (not is_welcome or _SECTION.match(text, piece.end)):
            break
        when = _joined(run.when, piece.when) if run else piece.when
        if not when:
            break
        when, end = _with_more_clocks(when, text, piece.end) if piece.when.clocks else (when, piece.end)
        run = Run(when, start, end, is_doubtful and not run)
        if not (gap := _GAP.match(text, end)) or (when.span and when.span.seconds):
            break
        place = gap.end()
    return run


def _goes_on(run: Run, weak: When) -> bool:
    """Whether a piece that might be the text's first word is just what the time so far lacks."""
    lacks_day = not run.start and (not run.when.has_day or run.when.said <= {"every", "clocks", "part"})
    is_day = (weak.weekdays and not weak.every) or (weak.dates and not weak.or_clock)
    return bool(weak.clocks or weak.zone or (weak.part and not run.start) or (is_day and lacks_day))


def whole_time(words: str) -> When | None:
    """For words that are only a time. Before a bare figure or span, "at" or "in" is understood."""
    text = " ".join(w.folded(words).split()).strip(" .,!")
    text = re.sub(r"^(?:until|till|to|for|by|на|до) ", "", text)
    for attempt in (text, f"in {text}", f"at {text}"):
        if (run := run_at(attempt, 0)) and run.end == len(attempt):
            return run.when
    return None


def find_time(words: str) -> Found:
    found = _with_hour_in_text(_find(words))
    earlier = (one for when in found.whens for one in _before_deadlines(when, w.masked(found.text)))
    return replace(found, whens=(*found.whens, *earlier))


def _before_deadlines(when: When, text: str) -> list[When]:
    """Other readings of a time without an hour, whose usual one would be too late to "send it by 8"."""
    if when.clocks or _is_exact(when) or (when.every and when.every.unit in ("second", "minute", "hour")):
        return []
    clocks = []
    for marker in _DEADLINE.finditer(text):
        run = run_at(rest := "at " + text[marker.end() :], 0)
        is_hour = run and (not run.is_doubtful or _NOT_COUNTED.match(rest, run.end))  # not "by 8 days"
        if run and is_hour and run.when.clocks and not run.when.has_day:
            with suppress(Refusal):  # "raise it by 80"
                clocks += in_time_for(run.when, when.part, russian=not text.isascii())
    return [replace(when, part=None, clocks=(clock,)) for clock in clocks]


def _with_hour_in_text(found: Found) -> Found:
    """An hour left in the text, as in "call at 5 sharp tomorrow", is offered as another reading."""
    text = w.masked(found.text)
    if found.is_set_off:  # "tomorrow: 3pm call"
        run = run_at(text, 0)
        when = _completed(found.whens[0], run.when) if run and run.when.clocks else None
        return replace(found, whens=(*found.whens, when)) if when else found
    for when in found.whens:
        if left := unread(when, text):
            raise Refusal("when-unclear", words=excerpt(found.text[-len(left) :].strip(" ,."), 40))
    if len(found.whens) != 1 or found.whens[0].has_hour:
        return found
    for hour in _BARE_HOUR.finditer(text):
        piece = piece_at(text, hour.start())
        if (
            not piece
            or _SECTION.match(text, piece.end)
            or not piece.when.clocks
            or piece.when.clocks[0].hour > 23
        ):
            continue
        if when := found.whens[0].joined(piece.when):
            return replace(found, whens=(*found.whens, when))
    return found


def _find(words: str) -> Found:
    words = re.sub(r"[^\S\n]+", " ", words).strip(" ,:\n")
    text = w.masked(words)
    lead = run_at(text, 0)
    if lead and _CLOSES.match(text, lead.end):
        return Found((lead.when,), _without(words, [lead]), is_set_off=True)
    others = _runs_from(text, lead.end if lead else 1)
    is_weak = lead and lead.is_doubtful and not lead.when.clocks
    if lead and is_weak and any(one.when.has_day or lead.when.span for one in others):
        lead = None
    if lead:
        return _led_by(lead, others, words, text)
    when = _completed(others[0].when, others[1].when) if len(others) == 2 else None
    for run in others:
        _check_around(run, words, text, when)
    if when:
        return Found((when,), _without(words, others))
    return Found(tuple(run.when for run in others), _without(words, others if len(others) == 1 else []))


def _led_by(lead: Run, others: list[Run], words: str, text: str) -> Found:
    when = _completed(lead.when, others[-1].when) if others and not _CLAUSE.match(text, lead.end) else None
    _check_around(lead, words, text, when)
    if when:
        _check_around(others[-1], words, text, when)
        if lead.when.has_day or others[-1].end == len(text.rstrip(".!")):
            return Found((when,), _without(words, [lead, others[-1]]))
        return Found((lead.when, when), _without(words, [lead]))
    if others and _may_narrow(lead.when, others[-1].when) and (when := lead.when.joined(others[-1].when)):
        return Found((lead.when, when), _without(words, [lead]))
    return Found((lead.when,), _without(words, [lead]))


def _may_narrow(lead: When, late: When) -> bool:
    """As in "on Friday to call Bob next week", or "at 10 to call Bob, in the evening"."""
    if late.said == {"part"}:
        return any(not one.exact for one in lead.clocks or ())
    return late.said == {"week"} and bool(lead.weekdays and not lead.every)


def _completed(first: When, second: When) -> When | None:
    """A day in one place and an hour in another."""
    day, hour = (first, second) if first.has_day else (second, first)
    return (
        day.joined(hour)
        if day.has_day and not hour.has_day and not day.clocks and not _is_exact(day)
        else None
    )


def _is_exact(when: When) -> bool:
    return bool(when.span and when.span.seconds)


def _joined(first: When, second: When) -> When | None:
    if second.or_clock and first.has_day and not first.clocks:
        second = as_clock(second)
    if first.or_clock and second.has_day and not second.weekdays:
        first = as_clock(first)
    return first.joined(second)


def _with_more_clocks(when: When, text: str, end: int) -> tuple[When, int]:
    """As in "at 9:00 and 18:00"."""
    while more := _MORE.match(text, end):
        rest = "at " + text[more.end() :]
        if not (piece := piece_at(rest, 0)) or piece.when.said != {"clocks"}:
            break
        is_sure = piece.firmness is Firmness.FIRM or all(one.exact for one in piece.when.clocks or ())
        if not is_sure and not _STOP.match(rest, piece.end):
            break
        when = replace(when, clocks=(*(when.clocks or ()), *(piece.when.clocks or ())))
        end = more.end() + piece.end - len("at ")
    return when, end


def _runs_from(text: str, start: int) -> list[Run]:
    runs: list[Run] = []
    for word in re.finditer(r"(?<![^\s(])[\w@]", text):
        if word.start() >= start and (run := run_at(text, word.start())):
            before, start = text[max(run.start - 16, 0) : run.start], run.end
            if not _OF_TEXT.search(before) and not (word[0].isdigit() and _CITED.search(before)):
                runs.append(run)
            elif (first := piece_at(text, run.start)) and first.when.dates:
                rest = run_at(text, first.end + 1)  # "счёт от 3 марта завтра"
                start = first.end if rest and rest.when.ahead is not None else run.end
    return runs


def _check_around(run: Run, words: str, text: str, whole: When | None = None) -> None:
    """`whole` is the time with its parts from elsewhere in the sentence."""
    before, after, when = text[: run.start], text[run.end :], whole or run.when
    if (
        _CHANGES_BEFORE.search(before[-40:])
        or (_QUALIFIED.search(before) and re.match(w.WEEKDAY, text[run.start :]))
        or any(map(_is_mistyped, before.split()[-2:]))
        or COUNTS_FROM.search(before)
        or (not when.has_hour and _SOME_HOUR.search(before[-40:]))
        or (not when.has_day and _NAMES_A_DAY.search(" ".join(before.split()[-5:])))
    ):
        raise Refusal("when-unclear", words=excerpt(" ".join(words[: run.end].split()[-6:]), 60))
    if _is_changed_by(after, words[run.end :], when):
        raise Refusal("when-unclear", words=excerpt(words[run.end :].strip(" ,"), 30))


def _is_changed_by(after: str, typed: str, when: When) -> bool:
    if _is_exact(when):
        return bool(_CHANGES_SPAN.match(after))
    gap, first_words = _GAP.match(after), after.split()[: 2 if re.match(r" во? ", after) else 1]
    if _CHANGES_AFTER.match(after) or (gap and _is_another_time(after, gap.end())):
        return True
    if COUNTS_FROM.search(" ".join(after.split()[:5])):
        return True
    if not when.has_hour and _SOME_HOUR.search(" ".join(after.split()[:2])):
        return True
    if not when.has_hour and (_NAMES_AN_HOUR.match(after) or _FIGURE.match(after)):
        return True
    if not when.has_day and (re.match(" on ", after) or _NAMES_A_DAY.search(" ".join(after.split()[:3]))):
        return True
    if when.clocks and when.clocks[-1].minute is None and re.match(rf" (?:\d\d\b|{w.SPELLED})", after):
        return True
    is_city = first_words and typed[1:2].isupper() and first_words[0].isascii() and zone_named(first_words[0])
    return bool(when.clocks and (is_city or _NAMES_A_ZONE.match(typed))) or any(
        map(_is_mistyped, first_words)
    )


def _is_another_time(text: str, start: int) -> bool:
    piece = piece_at(text, start)
    return bool(piece and (piece.firmness is Firmness.FIRM or piece.when.weekdays))


def _is_mistyped(word: str) -> bool:
    word = word.strip(",.")
    if len(word) < 5 or word in _DAY_WORDS or _LOOKALIKES.match(word) or "'" in word or "’" in word:
        return False
    return bool(difflib.get_close_matches(word, _DAY_WORDS, n=1, cutoff=0.82))


def _without(words: str, runs: list[Run]) -> str:
    for run in reversed(runs):
        before = re.sub(r"\bby $", "", words[: run.start]).rstrip(" ,")
        words = before + words[run.end :]
    return _LEAD.sub("", words, count=1).strip(" ,;:—–\n")
