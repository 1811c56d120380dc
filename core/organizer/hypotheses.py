"""A chat's hypotheses. The probability is never stored: it follows from the prior and the evidence."""

from dataclasses import replace
from fractions import Fraction

from core.organizer import items
from core.organizer.bayes import course, read_probability, shown, updated
from core.organizer.clock import zone_of
from core.organizer.hypothesis_words import read_evidence, read_hypothesis
from core.organizer.records import Evidence, Hypothesis
from core.paging import say_page
from core.richtext import excerpt
from core.store import Records
from core.texts import Phrase, Refusal
from core.times import local_time
from core.turn import Turn

MOST_HYPOTHESES = MOST_EVIDENCE = 200


async def hypothesis(turn: Turn, words: str) -> None:
    number, rest = items.split_label(Hypothesis, words, bare=words.isdigit())
    if items.asks_for_list(words):
        await show_all(turn, "")
    elif number is not None:
        await _show_log(turn, words)
    else:
        items.refuse_unknown_verb(Hypothesis, words, "hypothesis")
        await add(turn, rest)


async def add(turn: Turn, words: str) -> None:
    typed, text = read_hypothesis(items.fitting(words)) or ("", "")
    if not text:
        raise Refusal("hypothesis-usage")
    if (prior := read_probability(typed)) in ("0", "1"):
        raise Refusal("hypothesis-certain-prior")
    async with turn.commit() as records:
        earlier = await items.being_edited(turn, records, Hypothesis)
        if len(await records.organizer.hypotheses(items.chat_of(turn))) >= MOST_HYPOTHESES and not earlier:
            raise Refusal("item-too-many", limit=MOST_HYPOTHESES, list=Hypothesis.listed)
        made = Hypothesis(
            **items.origin(turn),
            number=earlier.number if earlier else await items.next_number(turn, records, Hypothesis),
            text=text,
            prior=prior,
            at=turn.services.now(),
            message=turn.event.message_id,
        )
        await records.organizer.put(made)
        turn.say(_title(made, await _log(records, made)), Phrase("evidence-usage", label=made.label))


async def weigh(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        weighed, rest = await _meant(turn, records, items.fitting(words))
        if not (said := read_evidence(rest)):
            raise Refusal("evidence-usage", label=weighed.label)
        log = await _log(records, weighed)
        if len(log) >= MOST_EVIDENCE:
            raise Refusal("evidence-too-much", limit=MOST_EVIDENCE)
        piece = Evidence(
            **items.origin(turn),
            hypothesis=weighed.number,
            number=max((one.number for one in log), default=0) + 1,
            if_true=read_probability(said[0]),
            if_false=read_probability(said[1]),
            text=said[2] or excerpt(turn.event.quote, items.LONGEST_TEXT // 2),
            at=turn.services.now(),
        )
        before = course(weighed.prior, log)[-1]
        if (after := updated(before, piece)) is None:
            is_never = piece.if_true == piece.if_false
            raise (
                Refusal("evidence-impossible")
                if is_never
                else Refusal("evidence-contradicts", label=weighed.label)
            )
        await records.organizer.put(piece)
        turn.say(
            _title(weighed, [*log, piece]),
            _line(piece, before, after),
            *([Phrase("hypothesis-certain")] if after in (0, 1) else []),
            buttons=[
                turn.button("button-evidence-log", f"/hypothesis {weighed.label}"),
                turn.button("button-evidence-withdraw", f"/evidence withdraw {weighed.label} {piece.number}"),
            ],
        )


async def withdraw(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        weighed, rest = await _meant(turn, records, words)
        log = await _log(records, weighed)
        if not (piece := next((one for one in log if str(one.number) == rest.lstrip("#№")), None)):
            raise Refusal("evidence-unknown", label=weighed.label)
        items.require_author(turn, piece)
        await records.organizer.put(replace(piece, withdrawn=True))
        turn.say(
            Phrase("evidence-withdrawn", number=piece.number), _title(weighed, await _log(records, weighed))
        )


async def delete(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        found, _ = await items.named(turn, records, Hypothesis, words)
        items.require_author(turn, found)
        await records.organizer.remove(found)
        turn.say(Phrase("hypothesis-deleted", label=found.label, text=found.text))


async def show_all(turn: Turn, page: str) -> None:
    async with turn.services.store.reading() as records:
        found = await records.organizer.hypotheses(items.chat_of(turn))
        logs = await records.organizer.evidence(items.chat_of(turn))
    if not found:
        turn.say(Phrase("hypotheses-none"), Phrase("hypothesis-usage"))
        return
    lines = [
        Phrase("hypotheses-line", label=one.label, text=excerpt(one.text, 150), probability=shown(steps[-1]))
        for one in found
        if (steps := course(one.prior, (piece for piece in logs if piece.hypothesis == one.number)))
    ]
    await say_page(turn, turn.text(Phrase("hypotheses-title")), turn.lines(lines), "/hypotheses", page)


async def _show_log(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        found, page = await items.named(turn, records, Hypothesis, words)
        log, zone = await _log(records, found), await zone_of(turn, records)
    steps = course(found.prior, log)
    lines = [Phrase("hypothesis-prior", prior=found.prior, name=found.name, at=local_time(found.at, zone))]
    lines += [
        Phrase(
            "evidence-signed",
            line=_line(piece, before, after),
            name=piece.name,
            at=local_time(piece.at, zone),
        )
        for piece, before, after in zip(log, steps, steps[1:], strict=False)
    ]
    await say_page(turn, turn.text(_title(found, log)), turn.lines(lines), f"/hypothesis {found.label}", page)


async def _meant(turn: Turn, records: Records, words: str) -> tuple[Hypothesis, str]:
    """A chat's only hypothesis needs no label."""
    if items.split_label(Hypothesis, words, bare=False)[0] is not None:
        return await items.named(turn, records, Hypothesis, words)
    found = await records.organizer.hypotheses(items.chat_of(turn))
    if len(found) != 1:
        raise (
            Refusal("item-which", example="H1", list=Hypothesis.listed)
            if found
            else Refusal("hypothesis-usage")
        )
    return found[0], words


async def _log(records: Records, weighed: Hypothesis) -> list[Evidence]:
    return await records.organizer.evidence(weighed.chat, weighed.number)


def _title(weighed: Hypothesis, log: list[Evidence]) -> Phrase:
    probability = shown(course(weighed.prior, log)[-1])
    return Phrase("hypothesis-title", label=weighed.label, text=weighed.text, probability=probability)


def _line(piece: Evidence, before: Fraction, after: Fraction) -> Phrase:
    effect = Phrase("evidence-moves", before=shown(before), after=shown(after))
    return Phrase(
        "evidence-line",
        number=piece.number,
        text=piece.text or Phrase("evidence-unnamed"),
        true=piece.if_true,
        false=piece.if_false,
        effect=Phrase("evidence-is-withdrawn") if piece.withdrawn else effect,
    )
