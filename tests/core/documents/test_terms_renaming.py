import pytest

from core.documents.parsing import parse
from core.documents.terms import rename_term
from core.documents.tree import Markup
from core.texts import Refusal


def renamed(text, old, new):
    document, warnings = rename_term(parse(text, Markup.MARKDOWN), old, new)
    return document.source, [warning.name for warning in warnings]


@pytest.mark.parametrize(
    ("old", "new", "text", "expected"),
    [
        ("Customer", "Client", "The Customer, a customer, CUSTOMERS.", "The Client, a customer, CLIENTS."),
        ("Customer", "Entity", "Customers' and a Customer’s rights.", "Entities' and an Entity’s rights."),
        ("Operator", "User", "An Operator, or an **Operator**.", "A User, or a **User**."),
        ("Order", "SOW", "An Order and two Orders.", "An SOW and two SOWs."),
        ("Order", "Statement of Work", "Two Orders.", "Two Statements of Work."),
        ("Child", "Minor", "The Children's rights.", "The Minors' rights."),
        ("Minor", "Child", "The Minors' rights.", "The Children's rights."),
        ("Fees", "Charges", "Each Fee of the Fees.", "Each Charge of the Charges."),
        ("Shares", "Units", "Class A Shares.", "Class A Units."),
        ("controller", "data owner", "Controllers bind a controller.", "Data owners bind a data owner."),
        ("Customer", "Client", "A Customer-owned site.", "A Client-owned site."),
        (
            "Customer",
            "Client",
            'See <a title="Customer">Customer</a>, [Customer](/Customer) and Customer.com.',
            'See <a title="Customer">Client</a>, [Client](/Customer) and Customer.com.',
        ),
        ("Оператор", "Администратор", "Данные хранятся Оператором.", "Данные хранятся Администратором."),
        (
            "Оператор",
            "Администратор",
            "ПРАВА ОПЕРАТОРОВ и оператор связи.",
            "ПРАВА АДМИНИСТРАТОРОВ и оператор связи.",
        ),
        ("Оператор", "Заказчик", "Сведения об Операторе.", "Сведения о Заказчике."),
        ("Заказчик", "Абонент", "О Заказчике сообщают Заказчику.", "Об Абоненте сообщают Абоненту."),
        ("Заказчик", "Страхователь", "Спор с Заказчиком.", "Спор со Страхователем."),
        ("Сторона", "Фирма", "Спор со Стороной.", "Спор с Фирмой."),
        (
            "субъект персональных данных",
            "владелец сведений",
            "Согласие субъекта персональных данных.",
            "Согласие владельца сведений.",
        ),
        (
            "Сайт",
            "Личный кабинет",
            "Вход на Сайт и работа с Сайтом.",
            "Вход на Личный кабинет и работа с Личным кабинетом.",
        ),
        ("Рабочий день", "Банковский час", "До пяти Рабочих дней.", "До пяти Банковских часов."),
        (
            "Ученик",
            "Обучающийся",
            "Школа учит Ученика вместе с Учениками.",
            "Школа учит Обучающегося вместе с Обучающимися.",
        ),
        ("ПДн", "Документ", "Доступ к ПДн закрыт.", "Доступ к Документу закрыт."),
    ],
)
def test_each_use_keeps_its_form(old, new, text, expected):
    assert renamed(text, old, new) == (expected, [])


@pytest.mark.parametrize(
    ("old", "new", "text", "expected"),
    [
        (
            "Оператор",
            "Компания",
            "Он уведомляет Оператора о правах Оператора.",
            "Он уведомляет Компанию о правах Компании.",
        ),
        ("Оператор", "Компания", "Оператор не обязан платить.", "Компания не обязана платить."),
        ("Договор", "Оферта", "Он подписал настоящий Договор.", "Он подписал настоящую Оферту."),
        ("Договор", "Оферта", "Договор вступает в силу.", "Оферта вступает в силу."),
        ("Компания", "Банк", "Иск к Компании от Компании о Компании.", "Иск к Банку от Банка о Банке."),
        ("Компания", "Банк", "Он передаёт Компании акт.", "Он передаёт Банку акт."),
        (
            "Сторона",
            "Участник",
            "Стороны несут убытки другой Стороны.",
            "Участники несут убытки другого Участника.",
        ),
        ("Услуги", "Сервис", "Услуги оказываются в срок.", "Сервис оказывается в срок."),
    ],
)
def test_neighbours_settle_the_case_and_a_new_gender_is_flagged(old, new, text, expected):
    assert renamed(text, old, new) == (expected, ["term-agreement"])


def test_a_guessed_case_is_flagged():
    assert "term-case-guessed" in renamed("Он против, но Компании всё равно.", "Компания", "Банк")[1]


def test_titles_follow_and_ids_stay():
    text = "# Customer Terms\n\n## 1. CUSTOMER'S DUTIES\n\nThe Customer pays.\n\n## 2. End\n\nIt ends.\n"
    document, _ = rename_term(parse(text, Markup.MARKDOWN), "Customer", "Client")
    assert document == parse(
        text.replace("Customer", "Client").replace("CUSTOMER", "CLIENT"), Markup.MARKDOWN
    )


@pytest.mark.parametrize(
    ("old", "text", "kept"),
    [
        ("Customer", '"Customer Data" means files. The Customer owns Customer Data.', "Customer Data"),
        ("Consumer", "The Consumer relies on the Consumer Rights Act.", "Consumer Rights Act"),
        ("processor", "A processor hires a sub-processor.", "sub-processor"),
        ("связь", "Связь регулирует закон «О связи».", "«О связи»"),
    ],
)
def test_longer_names_are_left_and_mentioned(old, text, kept):
    document, warnings = rename_term(parse(text, Markup.MARKDOWN), old, "Buyer" if old.isascii() else "почта")
    assert document.source != text
    assert document.source.count(kept) == text.count(kept)
    assert [kept in warning.plain() for warning in warnings] == [True]


def test_a_defined_term_may_be_typed_in_lower_case():
    text = 'Acme (the "Customer") is no customer of a Customer.'
    assert renamed(text, "customer", "client")[0] == 'Acme (the "Client") is no customer of a Client.'


def test_a_name_already_taken_is_flagged():
    assert renamed('"Buyer" means Acme. "Seller" means Birch.', "Buyer", "Seller")[1] == ["term-taken"]


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("Vendor", "Seller", "term-not-found"),
        ("Data", "Files", "term-only-inside"),
        ("Data", "…", "term-no-words"),
    ],
)
def test_refusals(old, new, phrase):
    with pytest.raises(Refusal) as refusal:
        renamed('"Customer Data" means files.', old, new)
    assert refusal.value.phrase.name == phrase


def test_a_wrapped_name_keeps_its_line_break():
    text = "# Sale\n\n## 1. Orders\n\nIt is bound once it has signed {}\nForm.\n\n## 2. End\n\nIt ends.\n"
    assert renamed(text.format("an Order"), "Order Form", "Quote Form") == (text.format("a Quote"), [])
