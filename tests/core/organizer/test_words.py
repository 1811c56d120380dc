from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.time_phrases import PHRASES, cases, read
from core.organizer.bayes import read_probability, shown
from core.organizer.hypothesis_words import read_evidence, read_hypothesis
from core.organizer.moments import repetition
from core.organizer.task_words import read_task
from core.organizer.when.answers import answered
from core.organizer.when.finding import find_time
from core.organizer.when.resolving import resolve
from core.texts import Refusal

NOW = datetime(2027, 1, 13, 12, tzinfo=UTC)  # a Wednesday
WORDS = [word for _, words, *_ in cases(PHRASES) for word in words.split()[1:-1]]


def options(words):
    return resolve(find_time(words).whens, NOW, "UTC", russian=not words.isascii())


def test_the_model_labelled_phrases():
    wrong = [
        (words, outcome, kept)
        for now, words, expected, text in cases(PHRASES)
        for outcome, kept in [read(words, now)]
        if outcome != expected or text not in (None, kept)
    ]
    assert wrong == []


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7))
def test_any_words_give_times_to_come_or_a_refusal(words):
    try:
        found = options(" ".join(words))
    except Refusal:
        return
    assert all(one.due > NOW and (not one.rule or repetition(one.rule, "ru").plain("ru")) for one in found)


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        ("tomorrow to send it by 8", "07:00 08:00 09:00"),
        ("tomorrow: send it before 8:30", "07:30 08:30 09:00"),
        ("on Friday to file it by 9 sharp", "08:00 09:00"),
        ("tomorrow evening to send it by 6", "17:00 18:00 19:00"),
        ("every weekday to sign in by 9", "08:00 09:00"),
        ("завтра отправить до 8 утра", "07:00 08:00 09:00"),
        ("tomorrow to send it by 5", "09:00"),
        ("tomorrow to send it by 10", "09:00"),
        ("tomorrow evening to send it by 8", "19:00"),
        ("завтра отправить до 8 вечера", "09:00"),
        ("tomorrow at 10 to send it by 8", "10:00"),
        ("tomorrow to extend the term by 8 days", "09:00"),
        ("tomorrow to cut the fee by 8%", "09:00"),
        ("tomorrow to raise it by 80", "09:00"),
        ("завтра купить подарок до 8 марта", "09:00"),
    ],
)
def test_the_usual_hour_is_not_assumed_if_a_deadline_in_the_text_may_have_come_by_then(words, hours):
    assert " ".join(f"{one.due:%H:%M}" for one in options(words)) == hours


@pytest.mark.parametrize(
    ("asked", "answer", "expected"),
    [
        ("tomorrow at 7", "pm, please", "01-14 19:00"),
        ("tomorrow at 7", "1", "01-14 07:00"),
        ("tomorrow at 7", "19", "01-14 19:00"),
        ("tomorrow at 7", "8 pm", "01-14 20:00"),
        ("завтра в 7", "утра", "01-14 07:00"),
        ("завтра в 7", "второй", "01-14 19:00"),
        ("03/04", "April", "04-03 09:00"),
        ("03/04", "4 марта", "03-04 09:00"),
        ("next Friday", "the 22nd", "01-22 09:00"),
        ("next Friday", "this Friday", "01-15 09:00"),
        ("every Monday at 7", "8 am", "01-18 08:00"),
        ("call Bob", "in 2 hours", "01-13 14:00"),
    ],
)
def test_a_plain_answer(asked, answer, expected):
    [chosen] = answered(answer, options(asked), NOW, "UTC")
    assert (f"{chosen.due:%m-%d %H:%M}", bool(chosen.rule)) == (expected, asked.startswith("every"))


@pytest.mark.parametrize(
    ("words", "text", "flags", "days"),
    [
        ("Send the draft by Friday, important", "Send the draft", {"important": True}, 2),
        ("urgent and important: file it due 20 January", "file it", {"important": True, "urgent": True}, 7),
        (
            "Отправить проект до пятницы, важно, не срочно",
            "Отправить проект",
            {"important": True, "urgent": False},
            2,
        ),
        ("!urgent pay rent tomorrow", "pay rent", {"urgent": True}, 1),
        ("к 15 января подготовить отзыв", "подготовить отзыв", {}, 2),
        ("на завтра забрать выписку", "забрать выписку", {}, 1),
        ("- prepare the pack, high priority", "prepare the pack", {"important": True}, None),
        ("Answer the letter of 3 March", "Answer the letter of 3 March", {}, None),
        ("Raise the price by 5", "Raise the price by 5", {}, None),
        ("Сократить срок до 10 дней", "Сократить срок до 10 дней", {}, None),
        ("Extend the term by 2 weeks", "Extend the term by 2 weeks", {}, None),
        ("Mark the clause as important", "Mark the clause as important", {}, None),
        ("Check clause 10.05", "Check clause 10.05", {}, None),
    ],
)
def test_a_task_s_words(words, text, flags, days):
    task = read_task(words)
    due = task.due and resolve([task.due], NOW, "UTC", russian=False, deadline=True)[0].due
    assert (task.text, task.flags, due and (due - NOW) // timedelta(1)) == (text, flags, days)


@pytest.mark.parametrize("words", ["подать за 3 дня до 20 марта", "file it two days before April 10"])
def test_a_deadline_counted_from_a_date_is_not_that_date(words):
    with pytest.raises(Refusal):
        read_task(words)


def test_probabilities_as_people_write_them():
    for words in (
        "0.9 0.2 late",
        "0,9 0,2 late",
        "late: 90% / 20%",
        "late, at 0.9 if true and 0.2 if false",
        "late (20% if false, 90 per cent if true)",
        "late: 0,9, если верна, и 0,2, если нет",
        "late; if true .9, if false .2",
    ):
        if_true, if_false, text = read_evidence(words)
        assert (read_probability(if_true), read_probability(if_false), text) == ("0.9", "0.2", "late"), words
    assert read_hypothesis("Article 5.1 is void, prior 30%") == ("30%", "Article 5.1 is void")
    assert read_hypothesis("They settle, 40% likely") == ("40%", "They settle")
    assert read_hypothesis("They breached article 1") is read_hypothesis("Prices rise by 10%") is None
    assert [shown(Fraction(n, 10**6)) for n in (0, 1, 999_999)] == ["0.0000", "< 0.0001", "> 0.9999"]
