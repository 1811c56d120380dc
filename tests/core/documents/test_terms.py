import subprocess
import sys

import pytest

from core.documents.parsing import parse
from core.documents.terms import defined_terms, term_uses
from core.documents.terms.glossary import Glossary
from core.documents.tree import Markup


def document(first, second="Nothing.", title="General"):
    return parse(f"# Text\n\n## 1. {title}\n\n{first}\n\n## 2. Other\n\n{second}\n", Markup.MARKDOWN)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"Order Form" means a signed order.', ["Order Form"]),
        ("**“Fees”** shall mean the price.", ["Fees"]),
        ("*Child* means a person under 13.", ["Child"]),
        ("‘personal data’ means any information.", ["personal data"]),
        ('"You" (or "Your") means the buyer.', ["You", "Your"]),
        ('"Affiliate" of a party means its parent.', ["Affiliate"]),
        ('Acme (the "Seller") and Birch ("Buyer") agree.', ["Seller", "Buyer"]),
        ('They sign (each a "Party" and together the "Parties").', ["Party", "Parties"]),
        ('Acme, hereinafter referred to as "Seller", agrees.', ["Seller"]),
        (
            "| Term | Meaning |\n|---|---|\n| Goods | What is sold |\n| Price | What is paid |",
            ["Goods", "Price"],
        ),
        ("Общество (далее - Оператор) ведёт учёт.", ["Оператор"]),
        ("Стороны заключили договор (далее – «Договор»).", ["Договор"]),
        ("Общество (далее по тексту — Банк, Кредитор) платит.", ["Банк", "Кредитор"]),
        ("ООО «Ромашка», именуемое в дальнейшем «Заказчик», платит.", ["Заказчик"]),
        ("Гражданин, именуемый(ая) в дальнейшем Арендатор, с одной стороны.", ["Арендатор"]),
        ("Под рабочим днём в настоящем Договоре понимается будний день.", ["рабочий день"]),
        ('The goods are sold "as is" (see "Returns").', []),
        ("Delivery - on Friday.", []),
        ("Это закон (далее - Закон «О связи»).", []),
    ],
)
def test_forms_of_definition(text, names):
    assert [term.name for term in defined_terms(document(text))] == names


@pytest.mark.parametrize(
    ("title", "text", "names"),
    [
        ("Definitions", "- Goods: what is sold.\n- **Unit Price** – what is paid.", ["Goods", "Unit Price"]),
        (
            "Основные понятия",
            "1) персональные данные - любая информация;\n\n2) данные, разрешенные для передачи, - иное.",
            ["персональные данные", "данные, разрешенные для передачи"],
        ),
    ],
)
def test_a_glossary_needs_no_quotes(title, text, names):
    assert [term.name for term in defined_terms(document(text, title=title))] == names


def test_a_term_knows_its_section_and_sentence():
    text = document("Read on.", 'Read on. "Fee" means the\nprice. It is due.')
    [term] = defined_terms(text)
    assert term.section == text.articles[1].id
    assert [one.meaning for one in Glossary(text).definitions] == ['"Fee" means the price.']


@pytest.mark.parametrize(
    ("definition", "use", "used"),
    [
        ('"Party" means a signatory.', "Both Parties sign.", True),
        ('"Party" means a signatory.', "At a Party’s cost.", True),
        ('"Party" means a signatory.', "A third party signs.", False),
        ('"Statement of Work" means an order.', "Two Statements of\nWork.", True),
        ('"Party" means a signatory. "Third Party" means another.', "A Third Party signs.", False),
        ("*Child* means a minor.", "It protects children.", True),
        ("Общество (далее - Личный кабинет).", "Доступ к Личному кабинету закрыт.", True),
    ],
)
def test_uses(definition, use, used):
    text = document(definition, use)
    assert next(iter(term_uses(text).values())) == [text.articles[1].id] * used


def test_english_text_does_not_load_the_russian_dictionary():
    program = """
import sys
from core.documents.checking import check
from core.documents.parsing import parse
from core.documents.terms import rename_term
from core.documents.tree import Markup
document = parse('Acme (the "Seller") ships the Goods in ten (15) days, as the Seller must.', Markup.TEXT)
assert check(document) and rename_term(document, "Seller", "Vendor")
assert "pymorphy3" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
