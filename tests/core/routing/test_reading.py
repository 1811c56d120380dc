import json
import random
from importlib.resources import files

import pytest

from core.documents.numbers import find
from core.documents.parsing import parse
from core.documents.tree import Markup
from core.routing import Reading, Route, is_mere_talk, read_request

CONTRACT = (
    "The Supplier shall review, correct and save the records under Section 5. Delete the rest.\n" * 1200
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("align 8 with 2", Reading(Route.DRAFT, "8", mentioned=("2",))),
        ("align it with Article 2", Reading(Route.DRAFT, mentioned=("2",))),
        ("word it like article 5", Reading(Route.DRAFT, mentioned=("5",))),
        ("write 5 and 6", Reading(Route.DRAFT, "5", also=("6",))),
        ("review articles 5 to 7", Reading(Route.REVIEW, "5", also=("6", "7"))),
        ("проверь пятую и шестую статьи", Reading(Route.REVIEW, "5", also=("6",))),
        ("make it shorter", Reading(Route.DRAFT)),
        ("fix per the remarks", Reading(Route.DRAFT, remarks=True)),
        ("исправь по замечаниям", Reading(Route.DRAFT, remarks=True)),
        ("draft everything", Reading(Route.DRAFT, whole=True)),
        ("напиши всё", Reading(Route.DRAFT, whole=True)),
        ("draft the remaining sections", Reading(Route.DRAFT, whole=True)),
        ("review the whole document", Reading(Route.REVIEW, whole=True)),
        ("всё, сохраняй", Reading(Route.SAVE)),
        ("ну всё сохраняй", Reading(Route.SAVE)),
        ("all good save it", Reading(Route.SAVE)),
        ("accept all", Reading(Route.SAVE, whole=True)),
        ("сохрани всё", Reading(Route.SAVE, whole=True)),
        ("save P3", Reading(Route.SAVE, label="P3")),
        ("delete p3", Reading(Route.DISCARD, label="P3")),
        ("save 2 and write 3", Reading(Route.SAVE, "2", mentioned=("3",), then=Reading(Route.DRAFT, "3"))),
        ("show the outline", Reading(Route.SHOW, outline=True)),
        ("покажи раздел 2", Reading(Route.SHOW, "2", division=True)),
        ("what does the contract say about risks?", Reading(Route.ASK)),
        ("draft a remote work policy for 40 people", Reading(Route.DRAFT, new_document=True)),
        ("составь положение о командировках", Reading(Route.DRAFT, new_document=True)),
        ("make the policy shorter", Reading(Route.DRAFT)),
        ("repeal article 5", Reading(Route.DRAFT, "5", removal=True)),
        ("признай статью 5 утратившей силу", Reading(Route.DRAFT, "5", removal=True)),
        ("delete the last sentence of article 5", Reading(Route.DRAFT, "5")),
        ("удали из статьи 5", Reading(Route.DRAFT, "5")),
        ("не сохраняй", Reading(Route.DISCARD, sure=False)),
        ("don't save", Reading(Route.DISCARD, sure=False)),
        ("save 5, sorry, 6", Reading(Route.SAVE, "6", mentioned=("5",))),
        ("save 5 but not 6", Reading(Route.SAVE, "5", mentioned=("6",))),
        ("седьмую согласовали, вноси", Reading(Route.SAVE, "7")),
        ("по 14-й замечаний нет, сохраняем", Reading(Route.SAVE, "14")),
        ("no need to redo it, save as is", Reading(Route.SAVE)),
        ("этот вариант не нужен", Reading(Route.DISCARD, sure=False)),
        ("section 6 should require staff to review and summarize incidents", Reading(Route.DRAFT, "6")),
        ("добавь в девятую оговорку о сохранении прав", Reading(Route.DRAFT, "9")),
        ("Article 7: audit rights", Reading(Route.DRAFT, "7", sure=False)),
    ],
)
def test_a_reading_says_all_that_was_asked(text, expected):
    assert read_request(text) == expected


def test_a_request_is_found_at_either_end_of_a_paste():
    for text in ("Rewrite article 9 as follows:\n" + CONTRACT, CONTRACT + "Put this in article 9"):
        reading = read_request(text)
        assert (reading.route, reading.section) == (Route.DRAFT, "9")


@pytest.mark.parametrize(
    ("cited", "section"),
    [
        ("Article 6(1)(a)", "6(1)(a)"),
        ("point (a) of paragraph 1 of Article 6", "6(1)(a)"),
        ("подпункт «а» пункта 2 статьи 6", "6(2)(а)"),
        ("ст. 6 п. 2", "6(2)"),
        ("второй абзац статьи 5", "5"),
        ("статью 12¹", "12.1"),
        ("статью № 7", "7"),
        ("§312.4", "312.4"),
        ("article one hundred and ninety-nine", "199"),
        ("сто девяносто девятую", "199"),
        ("the 21st section", "21"),
        ("article iv", "iv"),
        ("Article 5 of Chapter II", "5"),
        ("Schedule B", "annex B"),
        ("it in three bullets", None),
        ("the 30 days", None),
        ("второй вариант", None),
        ("двенацатую", "12"),
        ("восьмую слово в слово", "8"),
        ("вторую строку", None),
    ],
)
def test_citations(cited, section):
    assert read_request(f"{'show' if cited[0] < 'а' else 'покажи'} {cited}").section == section


@pytest.mark.parametrize(
    ("cited", "number"),
    [("вторую главу", "II"), ("приложение № 1", "1"), ("пункт 2 приложения 1", "2"), ("ч. 2 ст. 1", "1(2)")],
)
def test_a_document_resolves_the_section(cited, number):
    law = parse(
        "Закон о садах\n\nГлава I. Общее\nСтатья 1. Цели\n1. Полив.\n2. Уход.\nГлава II. Уход\n"
        "Статья 2. Полив\nПоливают.\n\nПриложение 1\n\n1. Яблони.\n2. Груши.\n",
        Markup.TEXT,
    )
    assert [one.number for one in find(law, read_request(f"покажи {cited}").section)] == [number]


def test_ordinary_talk_costs_no_second_model_call():
    talk = [
        "", "hi", "test", "Remember Friday", "what is the code?", "term is 30 days", "2+2?", "write a haiku",
        "what is force majeure?", "define force majeure", "tell me a joke", "convert 5 km to miles",
        "write a Python function to sort a list", "summarize this: the cat sat on the mat", "fix my bike",
        "how do I draft a good contract?", "give me 3 ideas for a party", "что такое неустойка?",
        "расскажи про Рим", "поставь чайник", "summarize the French revolution", "see you on the 12th",
        "how do I save a file in Excel?", "помоги понять, как работает ипотека", "Маша в отпуске до 14-го",
        "The Tenant must not make any changes to the Premises.", "Notices must be given in writing.",
        "Стороны должны уведомить друг друга об изменении реквизитов.",
        CONTRACT, "save " * 20_000, "«" * 100_000,
    ]  # fmt: skip
    assert [text[:50] for text in talk if read_request(text) != Reading(Route.CHAT)] == []


ENGLISH = (
    ["save it", "save article 5", "accept the draft", "commit that", "lock it in"],
    [
        "don't {}", "please do not {}", "never {}", "no need to {}", "should I {}?", "did you {}?", "{}?",
        "why {}", "{} if Ann agrees", "if it is right, {}", "{}, but only after the review", "{} tomorrow",
        "tomorrow morning, {}", "I will {}", "Ann said {}", "Ann said: {}", "“{}”", "{}. No, wait",
        "fix the date and {}", "{}, but change the fee", "the fee should be 5%, {}", "frobnicate it, then {}",
        "don't edit or {}", "don't edit and {}", "how do I {}", "{} - just kidding", "do not, ever, {}",
        "scrap it, {}", "show it and {}", "{}, but don't save yet", "can we {}?", "maybe {}", "{}, or not",
        "wait, {}", "{} 🤔", "payment within a month, {}", "{} and delete article 6",
    ],
)  # fmt: skip
RUSSIAN = (
    ["сохрани", "сохраняй пятую", "фиксируем этот вариант", "утверди статью 5"],
    [
        "не {}", "пока не {}", "ни в коем случае не {}", "{}?", "{}, если Анна согласна",
        "{} завтра", "потом {}", "Анна сказала: {}", "Анна пишет, {}", "«{}»", "{}. Хотя нет", "{}, да?",
        "поправь дату и {}", "{}, но замени срок", "срок 30 дней, {}", "проверь, затем {}", "{}, шучу",
        "{}, когда я скажу", "может, {}", "{}, но сначала покажи", "{}, только без последней фразы",
        "если всё верно, {}",
    ],
)  # fmt: skip


@pytest.mark.parametrize(("words", "frames"), [ENGLISH, RUSSIAN], ids=["en", "ru"])
def test_only_a_plain_word_saves(words, frames):
    assert {read_request(word).route for word in words} == {Route.SAVE}
    framed = [frame.format(word) for frame in frames for word in words]
    assert [text for text in framed if read_request(text).route is Route.SAVE] == []


def test_what_only_sounds_like_consent_does_not_save():
    doubtful = [
        "we'll keep this version for now and decide later", "пока оставим этот вариант", "Примите это",
        "accept it, Mondays are awful", "let's take this version, we can decide tomorrow", "okay section 5",
        "section 5 goes into chapter 2", "use the new section 5 as a model", "согласен, вноси правки",
        "skip the last sentence and save it", "save it, it can wait", "save 5, not 5", "пятую в чистовик?",
    ]  # fmt: skip
    assert [text for text in doubtful if read_request(text).route is Route.SAVE] == []


PIECES = [
    "save", "не", "сохрани", "and", "и", ",", ".", "?", ":", "\n", "article", "ст.", "§", "5", "5-7", "12.1",
    "(a)", "17-й", "IV", "P3", "пятую", "hundred", "of", "to", "the", "«", "»", "'", "write", "покажи",
    "mind ing", "try ssing", "¹", "№", "1,5", "ß", "İ", "0", "пожалуйста", "annex", "second", "пункт",
    "delete", "9999999",
]  # fmt: skip


def test_any_text_is_read():
    chance = random.Random(4)
    for _ in range(600):
        noise = [chr(chance.randrange(chance.choice([0x80, 0x500, 0x3000, 0x110000]))) for _ in range(8)]
        text = chance.choice(["", " ", " "]).join(chance.choices([*PIECES, *noise], k=chance.randrange(12)))
        reading = read_request(text)
        assert reading.sure or reading.route is not Route.SAVE, text
        assert reading.section not in (*reading.also, *reading.mentioned), text
        assert not (reading.whole and reading.section), text


def test_mere_talk_asks_for_nothing_that_works_without_a_document():
    lines = files("bots.evaluation").joinpath("samples/requests.jsonl").read_text("utf-8").splitlines()
    talk = list(filter(is_mere_talk, (json.loads(line)["text"] for line in lines[::5])))
    assert len(talk) > 50
    for text, reading in zip(talk, map(read_request, talk), strict=True):
        assert not (reading.section or reading.label or reading.new_document), text
        assert reading.route is not Route.SAVE, text
