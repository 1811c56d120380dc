import json
from pathlib import Path

import pytest

from core.conversation.withholding import mark_of, sentences, without
from core.memory.entities import Entities
from core.memory.likeness import Traces
from core.memory.names import name_of, names_in, words_of
from core.memory.phrases import Wish, read_request
from core.memory.records import Sort

REQUESTS = {
    "Remember that the rent is due on the 5th": (Wish.REMEMBER, "the rent is due on the 5th"),
    "please remember: article 5 is disputed": (Wish.REMEMBER, "article 5 is disputed"),
    "remember my name is Anna": (Wish.REMEMBER, "my name is Anna"),
    "Запомни, пожалуйста, что Иванов в отпуске": (Wish.REMEMBER, "Иванов в отпуске"),
    "запомни: моё число 42": (Wish.REMEMBER, "моё число 42"),
    "Запомни это!": (Wish.REMEMBER, "это"),
    "make a note that the lift is broken": (Wish.NOTE, "the lift is broken"),
    "Запиши заметку: купить бумагу": (Wish.NOTE, "купить бумагу"),
    "забудь про отпуск Иванова": (Wish.FORGET, "отпуск Иванова"),
    "Forget what I said about my salary": (Wish.FORGET, "my salary"),
    "Забудь всё, что ты обо мне знаешь": (Wish.FORGET_ALL, ""),
    "What do you remember about me?": (Wish.SHOW, ""),
    "что ты помнишь про Иванова?": (Wish.RECALL, "про Иванова?"),
    "покажи мои заметки": (Wish.NOTES, ""),
    "show me Ivanov's card": (Wish.CARD, "Ivanov"),
    "Заведи карточку на Петрова: юрист": (Wish.NEW_CARD, "Петрова: юрист"),
}
OTHERS = [
    "remember to call Ivanov tomorrow",
    "Do you remember what I said?",
    "Remember that time we lost the appeal",
    "Remember Friday",
    "remember that article 5 must mention the deposit",
    "Remember that the tenant is a company, and rewrite the preamble",
    "note that article 5 is too long",
    "Note: section 2 needs a deadline",
    "forget that version, it's worse",
    "забудь про этот черновик",
    "Запомнил?",
    "запомни, что надо позвонить Иванову",
    "I keep forgetting things",
]


def test_plain_words_are_taken_only_when_they_are_meant_for_memory():
    read = {text: read_request(text) for text in REQUESTS}
    assert {text: one and (one.wish, one.words) for text, one in read.items()} == REQUESTS
    assert [text for text in OTHERS if read_request(text)] == []
    sample = Path(__file__).parents[3] / "bots/evaluation/samples/requests.jsonl"
    cases = map(json.loads, sample.read_text(encoding="utf-8").splitlines())
    assert [one["text"] for one in cases if one["route"] != "chat" and read_request(one["text"])] == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Договорились с Ивановым о скидке", ["Иванов"]),
        ("Телефон Иванова записан", ["Иванов"]),
        ("Иванова уволилась", ["Иванова"]),
        ("Договор подписала Иванова", ["Иванова"]),
        ("Передай Анне Ивановой и Ивану", ["Анна Иванова", "Иван"]),
        ("вчера звонил петров из ООО «Ромашка»", ["Петров", "Ромашка"]),
        ("On Friday Mr. Smith's firm sued Acme Ltd", ["Smith", "Acme"]),
        ("Payment is due in May", []),
    ],
)
def test_names_are_found_in_the_nominative(text, names):
    assert [one.shown for one in names_in(text) if one.sort is not Sort.DOUBTFUL] == names


def test_a_name_is_matched_through_cases_typos_and_alphabets_but_not_to_a_lookalike():
    entities = Entities()
    for slot, name in enumerate(
        ("Иванов", "Анна Иванова", "Иван", "Castellano", "Пётр Сидоров", "Олег Сидоров")
    ):
        entities.add(slot, [name_of(name)], is_card=False)

    def meant(words):
        return [entities.known[key].name.shown for key in entities.meant_by(name_of(words).key)]

    assert meant("Ивановым") == meant("Ivanov") == ["Иванов"]
    assert meant("Ивановой") == ["Анна Иванова"] and meant("Ивану") == ["Иван"]
    assert meant("Castelano") == ["Castellano"] and meant("Сидорова") == []
    assert len(meant("Сидоров")) == 2 and entities.same_as("sidorov") == set()
    assert entities.mentioned(words_of("что там с анной ивановой и castellano")) == [
        "anna ivanova",
        "castellano",
    ]


def test_only_the_sentences_that_repeat_a_fact_are_withheld():
    text = "Dr. Ames called. My salary is 7777 now!\nSee art. 5 for the salary scale. I get 7 777."
    traces = Traces(["my salary is 7777"])
    marks = " ".join(mark_of(one) for one in sentences(text) if traces.are_in(one))
    assert without(text, marks) == "Dr. Ames called. […]\nSee art. 5 for the salary scale. […]"
