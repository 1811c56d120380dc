import pytest

from core.documents.checking import numerals
from core.documents.counting import in_english
from core.documents.tree import Markup
from core.drafting.lawyer.figures import with_figure

TWO = "Goods are delivered within ten (10) days. Invoices are paid within 30 days."


@pytest.mark.parametrize(
    ("text", "instruction", "expected"),
    [
        ("within thirty (30) Business Days", "make it 45 days", "within forty-five (45) Business Days"),
        ("Ten days' notice is due.", "in 4, change the notice to 21 days", "Twenty-one days' notice is due."),
        ("a 30-day period", "extend 4.2 to two months", "a 2-month period"),
        ("within 5 (five) days", "it should be 1 business day", "within 1 (one) business day"),
        (TWO, "change 30 days to 120 days in article 2", TWO.replace("30", "120")),
        (TWO, "14 days instead of 10", TWO.replace("ten (10)", "fourteen (14)")),
        (TWO, "extend the time for invoices to 60 days", TWO.replace("30", "60")),
        ("a fee of 0.1% a day", "in 5.1 change 0.1% to 0.5%", "a fee of 0.5% a day"),
        (
            "в течение 10 (десяти) рабочих дней",
            "увеличь срок до 41 дня",
            "в течение 41 (сорока одного) рабочего дня",
        ),
        ("за 30 (тридцать) дней", "замени срок на 3 месяца", "за 3 (три) месяца"),
        ("не позднее 5 дней", "сделай срок 2 календарных дня", "не позднее 2 календарных дней"),
        ("за 10 дней", "в п. 2.2 увеличь срок до 45 дней", "за 45 дней"),
        ("сроком на 1 год", "поставь 5 лет", "сроком на 5 лет"),
        ("за 10 (десять) дней", "в п. 2.2 замени 10 (десять) на 30 (тридцать)", "за 30 (тридцать) дней"),
        (
            "Товар принимается за 5 рабочих дней. Оплата вносится за 10 банковских дней.",
            "увеличь срок оплаты до 15 рабочих дней",
            "Товар принимается за 5 рабочих дней. Оплата вносится за 15 рабочих дней.",
        ),
        ("a thirty (30) day period", "make it 45 days", "a forty-five (45) day period"),
        ("IN THE TWELVE (12) MONTHS", "make it 6 months", "IN THE SIX (6) MONTHS"),
        ("within 10 Business Days", "make it 2 months", "within 2 months"),
        ("within 30 days", "change 30 to 45", "within 45 days"),
        (TWO, "make it 45 days", None),
        ("The Supplier must deliver within 10 days.", "make the Supplier liable for 2 years", None),
        ("Поставка — в течение двух недель, оплата — за 30 дней.", "увеличь срок поставки до 20 дней", None),
        ("within 30 days", "10 days instead of 30, remove the penalty", None),
        ("within 30 days", "remove the penalty, change 30 days to 45 days", None),
        ("не менее 30 дней", "сделай до 10 дней", None),
        ("a 30-day period", "make it 8 days", None),
        ("within three hundred sixty-five (365) days", "make it 45 days", None),
        ("for two and a half years", "make it 3 years", None),
        ("за последние 3 (три) года", "сделай 1 год", None),
        ("за 10 дней", "замени 10 на 21", None),
        ("a fee of 5%", "change 5 to 7%", None),
        ("five hundred dollars ($500)", "change 500 to 700", None),
        ("1 000 рублей (одна тысяча)", "замени 1 000 на 2 000", None),
        ("for 12 months (1 year)", "change 12 months to 24 months", None),
        ("Оплата — в течение 30 дней.", "добавь обязанность поставщика уведомлять за 10 дней", None),
        ("Оплата — в течение 30 дней.", "укажи срок поставки 10 дней", None),
        ("Поставка — в течение двух недель. Гарантия — 12 месяцев.", "замени срок на 10 дней", None),
        ("Delivery is within [____] days. The warranty lasts 12 months.", "make it 10 days", None),
        ("Staff are over 18 years of age.", "set the probation to 3 months", None),
        ("within 30 days", "make it an extra 5 days", None),
        ("within 30 days", "make it 45 days in case of delay", None),
        ("within 30 days", "make it 5 days instead of " + "9" * 5000, None),
        ("for 30 days or for 30 months", "change 30 months to 9 months", "for 30 days or for 9 months"),
        ("a fee of 0.5%", "change 5% to 7%", None),
        ("за 30 (тридцать) дней", "замени 30 на 45", None),
        ("one hundred and twenty (120) days", "make it 90 days", None),
        ("one month's notice", "make it 3 months", None),
        ("within 5 to 10 days", "make it 3 days", None),
        ("по прошествии 10 дней", "сделай 22 дня", None),
        ("within 30 days", "extend it by 5 days", None),
        ("within 30 days", "make it 45 days and add interest", None),
        ("within 30 days", "don't change it to 45 days", None),
        ("within 30 days", "change 20 days to 45 days", None),
        ("within 30 days", "add a reminder after 5 days", None),
        ("within 30 days", "make the buyer inspect the goods within 5 days", None),
        ("в течение 30 дней", "увеличь срок на 5 дней", None),
        ("с 1 марта 2027 года", "сделай срок 2 года", None),
    ],
)
def test_a_figure_is_changed_by_code_only_where_that_is_plain(text, instruction, expected):
    assert with_figure(text, Markup.MARKDOWN, instruction) == expected


def test_what_is_spelled_reads_back():
    for number in range(1, 1000):
        spellings = (in_english(number), *(numerals.in_russian(number, case) for case in ("nomn", "gent")))
        for words in spellings:
            assert numerals.value(list(map(numerals.lemma, words.replace("-", " ").split()))) == number, words


async def test_a_deadline_is_found_and_changed_with_no_model(supply, model):
    await supply.ask("change the time to deliver the goods to 15 days", "Proposal P1")
    await supply.ask("save", "Saved")
    await supply.ask("/show 1", "fifteen (15) days")
    assert model.calls == []


async def test_a_question_goes_to_the_document_if_it_has_the_words(supply, model):
    model.will_say('{"quotes": ["must pay within 30 days"], "answer": "In 30 days."}', "Paris.", "Some do.")
    await supply.ask("when must the Customer pay?", "Article 2. Price")
    assert "not from" not in (await supply.ask("what is the capital of France?", "Paris.")).text
    await supply.ask("do airlines in Japan refund a delay?", "not from Supply Agreement")
