"""Ordinary talk in two languages. Parts are combined at random, so hardly any message comes twice."""

import random

# A message takes one part from each list.
_QUESTIONS = {
    "en": (
        ["", "", "Hi! ", "Good morning. ", "Thanks, that helps. ", "One more thing: ", "Quick question. "],
        [
            "What is the difference between a warranty and an indemnity?",
            "How long does it usually take to register a company in {place}?",
            "Any idea why the {day} call was moved?",
            "Could you explain force majeure to someone who is not a lawyer?",
            "What would be a polite way to chase an invoice that is {number} days late?",
            "Is it normal for a landlord to ask for {number} weeks of rent up front?",
            "I have been reading about arbitration all day and my head hurts.",
            "Where could we take {number} people for dinner in {place}?",
            "Tell me something interesting about the history of {place}.",
            "Who normally pays the notary, the buyer or the seller?",
            "The train to {place} was {number} minutes late again.",
            "Can you recommend a good book on negotiation?",
        ],
        [
            "",
            "",
            " My colleague in {place} thinks otherwise.",
            " I am meeting them on {day}.",
            " We are a team of {number}, if that matters.",
            " No rush, I am only curious, and it came up over lunch on {day}.",
        ],
    ),
    "ru": (
        ["", "", "Привет! ", "Доброе утро. ", "Спасибо, понятно. ", "И ещё вопрос. ", "Слушай, вот что. "],
        [
            "Чем задаток отличается от аванса?",
            "Сколько обычно занимает регистрация компании в {place}?",
            "Не знаешь, почему встречу перенесли на {day}?",
            "Объясни простыми словами, что такое форс-мажор.",
            "Как вежливо напомнить про счёт, который просрочен на {number} дней?",
            "Это нормально, когда хозяин квартиры просит деньги за {number} недель вперёд?",
            "Весь день читаю про арбитраж, голова уже кругом.",
            "Где в {place} можно поужинать компанией из {number} человек?",
            "Расскажи что-нибудь интересное о жизни в {place}.",
            "Кто обычно платит нотариусу, покупатель или продавец?",
            "Поезд опять опоздал на {number} минут.",
            "Посоветуй хорошую книгу о переговорах.",
        ],
        [
            "",
            "",
            " Коллега в {place} считает иначе.",
            " Увижусь с ними в {day}.",
            " Нас в отделе {number} человек, если это важно.",
            " Это не срочно, просто зашёл разговор за обедом в {day}.",
        ],
    ),
}
_ANSWERS = {
    "en": (
        ["Good question. ", "It depends. ", "In short, yes. ", "I see what you mean. ", ""],
        [
            "Most people in {place} would allow about **{number} days**, and put it in writing.",
            "The usual practice is to ask first, and to agree on a date such as {day}.",
            "Two things matter:\n\n- who pays;\n- what happens after {number} days.\n\nThat is all.",
            "There is no single rule, though *reasonable notice* is expected almost everywhere.",
        ],
        ["", " A local lawyer can confirm the details.", " Tell me more and I can be more precise."],
    ),
    "ru": (
        ["Хороший вопрос. ", "Бывает по-разному. ", "Если коротко, да. ", "Понимаю. ", ""],
        [
            "В {place} обычно дают около **{number} дней** и закрепляют это письменно.",
            "Принято сначала спросить и договориться о дате, например на {day}.",
            "Важны две вещи:\n\n- кто несёт риск;\n- что будет через {number} дней.\n\nНачните с этого.",
            "Единого правила нет, хотя *разумный срок* ожидают почти везде.",
        ],
        ["", " Подробности подтвердит местный юрист.", " Расскажите больше, и я отвечу точнее."],
    ),
}
_PLACES = {
    "en": ["Lisbon", "Leeds", "Tallinn", "Toronto", "Nairobi", "Singapore", "Vienna"],
    "ru": ["Казани", "Алматы", "Ереване", "Самаре", "Минске", "Тбилиси", "Перми"],
}
_DAYS = {"en": ["Monday", "Tuesday", "Thursday", "Friday"], "ru": ["понедельник", "среду", "четверг"]}


def question(chance: random.Random, language: str) -> str:
    return _combined(chance, language, _QUESTIONS)


def answer(chance: random.Random, language: str) -> str:
    return _combined(chance, language, _ANSWERS)


def _combined(chance, language, parts):
    place, day = chance.choice(_PLACES[language]), chance.choice(_DAYS[language])
    return "".join(map(chance.choice, parts[language])).format(
        place=place, day=day, number=chance.randint(5, 20)
    )
