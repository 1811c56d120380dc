"""Holds what the model says of a meeting to the captions. Code finds the line, the time and the speaker."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.meetings.lines import SENTENCE_END, Line
from core.meetings.records import Item
from core.meetings.terms import denies, figures, terms, with_plain_figures
from core.search.words import stems

# The share of an item's words that its caption and the neighbours must have.
SOUND, LEAST = 0.6, 0.34
AROUND = 2  # lines


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_DECIDED = _words(
    r"(?:we|have|has|is|was|['’]ve|['’]s) (?:all )?(?:agreed|decided|resolved|approved)|decision is"
    r"|we (?:all )?(?:agree|decide|resolve) (?:to|on|that)|let['’]s go with|решаем|договариваемся"
    r"|motion (?:is )?(?:carrie[sd]|passe[sd])|action item"
    r"|решили|решено|постановили|договорились|утвердили|утверждаем|поручаю|поручить|принято решение"
)
_SETTLES = _words(
    r"agree\w*|deci\w+|resol\w+|approv\w+|adopt\w*|accept\w*|reject\w*|settled?|confirm\w*|vot\w+|carrie[sd]"
    r"|let['’]s|go(?:ing)? with|deal|final|will|shall|won['’]t|\w+['’]ll|ok(?:ay)?|fine|yes|good"
    r"|реш\w+|договор[и]\w+|соглас\w+|утвер\w+|прин[яи]\w+|одобр\w+|постанов\w+|откло\w+|отказ\w+|голос\w+"
    r"|давай\w*|итак|хорошо|да|ладно|буд[еу]\w*|\w{3,}[еёи]м"
)
_ASSIGNS = _words(
    r"will|shall|\w+['’]ll|going to|needs? to|ha(?:ve|s) to|must|should|please|(?:can|could|would) you"
    r"|let me|i can|action|task|by \w+|on me|to-?do|take"
    r"|нужно|надо|долж\w+|прошу|пожалуйста|поруч\w+|задач\w+|за (?:мной|тобой|вами)|срок\w*|до|к"
    r"|мож(?:ешь|ете)|пусть|я|\w{3,}(?:те|[еёи]т|[еёи]м|шь)"
)
_PROMISES = _words(r"i['’]ll|i (?:will|can|shall)|i(?:['’]m| am) going to|let me|я \w+[ую]|за мной|беру")
_OBJECTS = _words(
    r"^(?:no|nope|нет)(?=[,.!]|$)|no way|disagree\w*|(?:i|we) object|(?:['’]m|am|are) against|rejected"
    r"|(?:not|\w+n['’]t) (?:agree|accept|approve|carr|pass)\w*|(?:motion|it) (?:fails|failed|is defeated)"
    r"|(?:я|мы) против|возража\w+|не (?:соглас|прин[яи]|пойд|подход|утвер)\w+|отклонено|ни в коем случае"
)
_CONDITION = _words(
    r"if(?! you (?:like|want))|unless|provided|subject to|as long as|on condition|если|при условии|в случае"
)
_SUPPOSES = _words(
    r"maybe|perhaps|might|what if|propos\w+|suggest\w*|может быть|возможно|предлага\w+|а что если"
    r"|i (?:think|feel|believe|guess)|in my (?:view|opinion)|думаю|считаю|по-моему|кажется"
)
_REQUESTS = _words(r"(?:can|could|would|will) you|please|с?мож(?:ешь|ете)|пожалуйста")
_AGREES = _words(
    r"agreed?|decided|approved|carried|yes|ok(?:ay)?|fine|deal|да|соглас\w+|договорились|принято|решено|хорошо"
)
_ONESELF = frozenset({"i", "me", "myself", "speaker", "я", "мне"})
_CLAUSE_END = re.compile(r"[,;.!?] | (?:and|but|и|а|но) ")


def roots(text: str) -> set[str]:
    """Shorter than stems, since "prepare" must meet "preparation"."""
    return {stem if stem[0].isdigit() else stem[:5] for stem in stems(with_plain_figures(text))}


class Evidence:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._roots = [roots(line.text) for line in lines]
        self._names = roots(" ".join({line.speaker for line in lines}))

    def summary(self, text: str) -> str:
        """Its sentences that are about this part."""
        stated = terms(" ".join(line.text for line in self._lines))
        known = self._names.union(*self._roots)
        sentences = SENTENCE_END.split(" ".join(text.split()))
        if sentences[1:] and not sentences[-1].endswith((".", "!", "?", "»", "”", '"')):
            sentences.pop()  # the form's limit cut it off
        return " ".join(
            one
            for one in dict.fromkeys(sentences)
            if _share(roots(one), known) >= LEAST and figures(one) <= stated
        )

    def decision(self, text: str, cited: int) -> Item | None:
        if (index := self._find(text, cited)) is None:
            return None
        if not _SETTLES.search(self._lines[index].text) and self._settles(text, index + 1):
            index += 1  # the answer is quoted, rather than the wish
        item = self._item(text, index, _SETTLES)
        is_open = "?" in item.quote or _SUPPOSES.search(item.quote)
        answer = terms(" ".join(line.text for line in self._lines[index + 1 : index + 2]))
        if answer and not terms(text) <= answer and not _SETTLES.search(item.quote):  # a counter-offer
            return replace(item, doubtful=True)
        return replace(item, doubtful=True) if is_open and not self._is_taken_up(text, index) else item

    def action(self, text: str, cited: int, who: str, when: str) -> Item | None:
        """A name or a date that the captions around it do not have is left out."""
        if (index := self._find(text, cited)) is None:
            return None
        item = self._item(text, index, _ASSIGNS)
        if "?" in item.quote and not _REQUESTS.search(item.quote) and not self._is_taken_up(text, index):
            item = replace(item, doubtful=True)
        about = (line.text for line in self._near(index, 1) if _bears_on(line.text, text, when))
        near = " ".join((self._lines[index].text, *about))
        is_dated = _share(roots(when), roots(near)) >= SOUND and _has_terms(when, item.quote, near)
        return replace(item, who=self._who(who, item, index), when=" ".join(when.split()) if is_dated else "")

    def _is_taken_up(self, text: str, index: int) -> bool:
        """Somebody says yes to it, rather than to the next matter."""
        after = " ".join(line.text for line in self._lines[index : index + AROUND + 1])
        return any(
            (_AGREES.search(one) or _PROMISES.search(one)) and not denies(one) and _bears_on(one, text)
            for one in SENTENCE_END.split(after)
        )

    def _settles(self, text: str, index: int) -> bool:
        is_about = index < len(self._lines) and len(roots(text) & self._roots[index]) > 1
        return is_about and bool(_SETTLES.search(self._lines[index].text))

    def _who(self, who: str, item: Item, index: int) -> str:
        named, task = roots(who), roots(item.text)
        clause = max(_CLAUSE_END.split(item.quote), key=lambda one: len(task & roots(one)))
        if _PROMISES.search(clause):  # in "I will send it to Boris", he has nothing to do
            return item.speaker
        if named & roots(item.quote):
            known = roots(item.quote) | self._names
            return " ".join(word for word in who.split() if roots(word) <= known)
        if _PROMISES.search(item.quote) or who.lower() in _ONESELF:
            return item.speaker
        addressed = roots(item.quote.partition(",")[0])
        if not named and addressed and addressed <= self._names and _REQUESTS.search(item.quote):
            return item.quote.partition(",")[0]
        near = self._near(index, 1)
        speakers = (line.speaker for line in near if named & roots(line.speaker))
        is_mentioned = _share(named, roots(" ".join(line.text for line in near))) >= SOUND
        return next(speakers, " ".join(who.split()) if is_mentioned else "")

    def _find(self, text: str, cited: int) -> int | None:
        """The line that has most of its words. A small model often miscounts, so `cited` only breaks ties."""
        wanted = roots(text) - self._names
        index = max(
            range(len(self._lines)), key=lambda one: (len(wanted & self._roots[one]), -abs(one - cited))
        )
        if abs(index - cited) > AROUND and self._support(text, cited) >= max(
            self._support(text, index), SOUND
        ):
            around = range(max(cited - AROUND, 0), min(cited + AROUND + 1, len(self._lines)))
            index = max(around, key=lambda one: len(wanted & self._roots[one]))
        shared = len(wanted & self._roots[index])
        return index if shared >= min(len(wanted), 2) and self._support(text, index) >= LEAST else None

    def _support(self, text: str, index: int) -> float:
        near = self._roots[max(index - AROUND, 0) : max(index + AROUND + 1, 0)]
        return _share(roots(text) - self._names, set().union(*near))

    def _item(self, text: str, index: int, sign: re.Pattern[str]) -> Item:
        line, near = self._lines[index], " ".join(one.text for one in self._near(index, AROUND))
        wanted = roots(text)
        sentences = SENTENCE_END.split(line.text)
        best = max(sentences, key=lambda one: len(wanted & roots(one)))
        quote = " ".join(one for one in sentences if one is best or len(wanted & roots(one)) > 1)
        following = self._lines[index + 1 : index + AROUND + 1]
        answers = [*sentences[sentences.index(best) + 1 :], *(one.text for one in following)]
        is_sound = (
            self._support(text, index) >= SOUND
            and _has_terms(text, quote, near)
            and denies(text) == denies(best)
            and (_CONDITION.search(text) or not _CONDITION.search(best))
            and not any(map(_OBJECTS.search, answers))
            and any(sign.search(one.text) for one in self._near(index, 1))
        )
        return Item(" ".join(text.split()), line.start, line.speaker, quote, doubtful=not is_sound)

    def _near(self, index: int, reach: int) -> Sequence[Line]:
        return self._lines[max(index - reach, 0) : index + reach + 1]


def merged(items: Iterable[Item]) -> list[Item]:
    """In order of time. Only a repetition goes: the same words, or fewer of them, from the same line."""
    kept: defaultdict[float, list[Item]] = defaultdict(list)
    for item in sorted(items, key=lambda one: (one.doubtful, -len(_whole(one)))):
        if not any(_repeats(_whole(item), _whole(other)) for other in kept[item.at]):
            kept[item.at].append(item)
    return [item for at in sorted(kept) for item in kept[at]]


def _whole(item: Item) -> str:
    return f"{item.text} {item.who} {item.when}".casefold()


def _repeats(text: str, other: str) -> bool:
    is_within = set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", other))
    is_alike = is_within or stems(text) == stems(other)
    return is_alike and denies(text) == denies(other)


def overlooked(lines: Sequence[Line], items: Iterable[Item]) -> Iterator[Item]:
    """Sentences that announce a decision, and that no item quotes."""
    quoted: defaultdict[float, str] = defaultdict(str)
    for item in items:
        quoted[item.at] += item.quote
    for index, line in enumerate(lines):
        for sentence in filter(_DECIDED.search, SENTENCE_END.split(line.text)):
            is_bare = len(roots(_DECIDED.sub("", sentence))) < 2  # "So we have decided."
            follows_one = any(one.start in quoted for one in lines[max(index - 1, 0) : index + 1])
            if sentence not in quoted.get(line.start, "") and not (is_bare and follows_one):
                yield Item("", line.start, line.speaker, sentence, doubtful=True)


def _bears_on(said: str, matter: str, detail: str = "") -> bool:
    """It names the matter, or is too short to be about another."""
    own = roots(_PROMISES.sub("", _AGREES.sub("", said))) - roots(detail)
    return len(own) <= 2 or bool(own & roots(matter))


def _share(wanted: set[str], known: set[str]) -> float:
    return len(wanted & known) / len(wanted) if wanted else 0.0


def _has_terms(text: str, quote: str, near: str) -> bool:
    """The lines around count only if the quotation has none: there, another figure is another's proposal."""
    return terms(text) <= (terms(quote) or terms(near))
