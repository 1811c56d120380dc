import pytest

from core.code.edit_format import edit_format
from core.code.workshop import Outline

MAP = [Outline("shop/cart.py", 300, ("def total(items)",)), Outline("shop/stock.py", 9000)]


@pytest.mark.parametrize(
    ("path", "about", "told"),
    [
        ("shop/cart.py", "Round total to cents", []),
        ("shop/cart.py", "Remove the rounding error. total must be exact", []),
        ("shop/stock.py", "Count what is reserved", ["SEARCH"]),
        ("shop/cart.py", "Rename total to subtotal", ["DELETE"]),
        ("shop/stock.py", "Удали shop/cart.py", ["SEARCH", "DELETE"]),
    ],
)
def test_the_coder_hears_only_of_the_forms_that_its_work_needs(path, about, told):
    assert [form for form in ("SEARCH", "DELETE") if form in edit_format(MAP, [path], about)] == told
