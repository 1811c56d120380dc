"""Decides from the evidence whether the promises were kept."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, pairwise

from benchmarks.faults.plan import EDITS, POISONS, Kind
from benchmarks.faults.reading import WORD, Said, read

WINDOW = 5.0  # seconds that a busy process may take to record a send
MOST_TRIES = 15  # of a poisoned message; each kill or database outage meanwhile adds some


class Broken(StrEnum):
    LOST = "lost"
    ORDER = "out of order"
    DOUBLED = "doubled in the database"
    DUPLICATE = "duplicate outside the send window"
    STRAY = "unfinished preview or stray message"
    POISON = "not set aside"
    INNOCENT = "set aside without cause"
    DAMAGE = "crash or damage"


@dataclass
class Verdict:
    violations: list[tuple[Broken, str]] = field(default_factory=list)
    duplicates: Counter = field(default_factory=Counter)  # in the send window, by cause
    stranded: Counter = field(default_factory=Counter)  # previews whose id was never learnt, likewise
    kept: set[int] = field(default_factory=set)
    not_fetched: int = 0  # uploads whose sender was told that the download had failed
    tries: dict[Kind, int] = field(default_factory=dict)  # of the poisoned messages


def judge(evidence):
    return _Judge(evidence).verdict


class _Judge:
    def __init__(self, evidence):
        self.verdict, self._evidence = Verdict(), evidence
        self._last_calls = defaultdict(float)
        requests, shown = defaultdict(list), defaultdict(list)
        for request in evidence.requests:
            requests[request.place].append(request)
        for message in evidence.shown:
            if read(message.text, {})[0] is Said.UNRECORDED:
                continue  # it goes past the outbox, and answers nothing
            shown[message.place].append(message)
            for call in message.calls:
                key = message.place, message.thread, call.life
                self._last_calls[key] = max(self._last_calls[key], call.at)
        for place in requests:
            self._chat(place, requests[place], shown[place])
        self._database()

    def _breach(self, broken, detail):
        self.verdict.violations.append((broken, detail))

    def _excuse(self, message, call):
        """Why the product cannot have known that this call arrived, if it cannot."""
        if call.answer_lost:
            return "lost answer"
        killed = self._evidence.kills.get(call.life)
        if killed is None or call.at < self._last_calls[message.place, message.thread, call.life]:
            return None  # it went on in that conversation, so it had recorded this one
        unwritable = any(began < killed and call.at < ended for began, ended in self._evidence.outages)
        return "kill" if killed - call.at <= WINDOW or unwritable else None

    def _chat(self, place, requests, shown):
        copies, labels = defaultdict(list), {}  # in the order of first appearance
        for message in shown:
            said, number = read(message.text, labels)
            if said is Said.KEPT:
                number = self._kept(requests, copies)
            if said is Said.OTHER or message.streaming or (said, number) == (Said.KEPT, 0):
                if excuse := self._excuse(message, message.calls[0]):
                    self.verdict.stranded[excuse] += 1
                else:
                    self._breach(Broken.STRAY, f"{place}: {message.text[-200:]!r}")
                continue
            copies[said, number, int(WORD.match(message.text)[2]) if said is Said.ANSWER else 0].append(
                message
            )
        self.verdict.not_fetched += sum(said is Said.NOT_FETCHED for said, *_ in copies)
        self._duplicates(place, requests, copies)
        for request in requests:
            self._answered(request, copies)
        self._order(place, requests, copies)

    def _kept(self, requests, earlier):
        """The notice names no request: it is for the oldest unanswered one that the model has failed."""
        answered = {number for said, number, _ in earlier if said in (Said.ANSWER, Said.PROPOSAL)}
        failed = [
            one.number
            for one in requests
            if one.number not in answered
            and one.kind not in POISONS
            and self._evidence.model_calls[one.number] > 1
        ]
        number = next((one for one in failed if one not in self.verdict.kept), failed[0] if failed else 0)
        self.verdict.kept |= {number} - {0}
        return number

    def _duplicates(self, place, requests, copies):
        saves = Counter(one.edit for one in requests) + self._evidence.repeats
        for (said, number, _), messages in copies.items():
            due = {
                Said.ALREADY_SAVED: saves[number] - 1,
                Said.KEPT: self._evidence.model_calls[number],
            }.get(said, 1)
            same = [one for one, later in pairwise(messages) if one.text == later.text]
            excuses = list(filter(None, (self._excuse(one, one.calls[-1]) for one in same)))
            extra = max(len(messages) - due, 0)
            self.verdict.duplicates.update(excuses[:extra])
            if extra > len(excuses):
                self._breach(Broken.DUPLICATE, f"{place}: {len(messages)} times {messages[0].text[:80]!r}")

    def _answered(self, request, copies):
        name, number = f"{request.place}: {request.kind} {request.mark}", request.number
        if request.kind in POISONS:
            tries = self.verdict.tries[request.kind] = self._evidence.model_calls[number]
            state = self._evidence.stored.unfinished.get(number, "finished")
            if (Said.SET_ASIDE, number, 0) not in copies:
                self._breach(Broken.POISON, f"{name}: its sender was not told")
            if tries > MOST_TRIES or state in ("waiting", "finished"):
                self._breach(Broken.POISON, f"{name}: {state} after {tries} tries")
        elif (Said.SET_ASIDE, number, 0) in copies:
            self._breach(Broken.INNOCENT, name)
        elif request.kind is Kind.TALK:
            parts = [copies[key][0].text for key in copies if key[:2] == (Said.ANSWER, number)]
            words = [word[0] for part in parts for word in WORD.finditer(part)]
            if missing := set(request.answer) - set(words):
                self._breach(Broken.LOST, f"{name}: {len(missing)} of {request.words} words")
            elif words != request.answer:
                broken = Broken.ORDER if len(words) == request.words else Broken.DUPLICATE
                self._breach(broken, f"{name}: its parts")
        elif _key(request) not in copies:
            self._breach(Broken.LOST, name)

    def _order(self, place, requests, copies):
        """Later messages do not wait for a kept request, and its sender has been told so."""
        ordered = [one for one in requests if one.number not in self.verdict.kept and not one.stands_apart]
        asked = {_key(one)[:2]: one.number for one in reversed(ordered)}
        talk, questions = {one.number for one in ordered}, self._evidence.stored.questions
        for where, numbers in (
            ("chat", [asked[key[:2]] for key in copies if key[:2] in asked]),
            ("history", [number for number in questions if number in talk]),
        ):
            for one, later in pairwise(numbers):
                if one > later:
                    self._breach(Broken.ORDER, f"{place}: q{one} comes before q{later} in the {where}")

    def _database(self):
        stored, requests = self._evidence.stored, self._evidence.requests
        records = Counter(chain(stored.questions, *stored.wordings.values()))
        for request in requests:
            if request.kind in (Kind.TALK, *EDITS) and (times := records[request.number]) != 1:
                self._breach(
                    Broken.DOUBLED if times else Broken.LOST, f"{request.mark} is stored {times} times"
                )
        for document, versions in stored.versions.items():
            if versions != (due := 1 + len(set(stored.wordings[document]))):
                self._breach(Broken.DOUBLED, f"document {document} has {versions} versions, not {due}")
        if len(stored.versions) > sum(request.kind is Kind.IMPORT for request in requests):
            self._breach(Broken.DOUBLED, f"there are {len(stored.versions)} documents")
        poisoned = {request.number for request in requests if request.kind in POISONS}
        for number in stored.unfinished.keys() - poisoned:
            self._breach(Broken.LOST, f"q{number} is still {stored.unfinished[number]} in the inbox")
        if stored.unsent:
            self._breach(Broken.LOST, f"{stored.unsent} replies are still in the outbox")
        for damage in [*self._evidence.deaths, *({stored.integrity} - {"ok"})]:
            self._breach(Broken.DAMAGE, damage)


def _key(request):
    """Of the message that begins its answer."""
    if request.edit:
        return Said.SAVED, request.edit, 0
    if request.kind is Kind.IMPORT:
        return Said.IMPORTED, 0, 0
    said = (
        Said.SET_ASIDE if request.kind in POISONS else Said.PROPOSAL if request.kind in EDITS else Said.ANSWER
    )
    return said, request.number, 0
