import pytest

from core.code.edits import apply
from core.code.repairs import repaired_tests

CART = '''"""A cart."""

import math

RATE = 20


def total(prices):
    cents = sum(prices)
    tax = cents * RATE // 100
    return cents + tax


class Cart:
    def __init__(self):
        self.items = []

    @property
    def size(self):
        return len(self.items)

    def weight(self):
        return math.fsum(self.items)
'''
SCRIPT = "function a() {\n  return 1;\n}\n\nfunction b(x) {\n  return 2;\n}\n"
FILES = {"shop/cart.py": CART, "web/app.js": SCRIPT, "logo.png": None}
LIKELY = ["shop/cart.py", "tests/test_cart.py"]
OLD, NEW = "    return cents + tax", "    return round(cents + tax)"
CHANGED = CART.replace(OLD, NEW)
TOTAL = f"def total(prices):\n    cents = sum(prices)\n    tax = cents * RATE // 100\n{NEW}"
TEST = "def test_total():\n    assert total([]) == 0\n"


async def applied(answer, files=FILES, likely=LIKELY, **options):
    async def read(path):
        return files.get(path)

    return await apply(answer, read, files.keys(), likely, **options)


def fence(text, info="python"):
    return f"```{info}\n{text.rstrip()}\n```\n"


@pytest.mark.parametrize(
    "answer",
    [
        "shop/cart.py\n" + fence(CHANGED),
        "### File: `./shop/cart.py`\n\n" + fence(CHANGED) + "Use it so:\n" + fence("print(total([1]))"),
        "**cart.py**\n" + fence(TOTAL) + "Run shop/cart.py with:\n" + fence("pytest -q", "bash"),
        "Here is the updated `cart.py`, which passes the tests:\n" + fence(TOTAL),
        fence(TOTAL, 'python title="/path/to/shop/cart.py"'),
        fence(f"# shop/cart.py\n{TOTAL}"),
        fence(f"shop/cart.py\n{TOTAL}", ""),
        fence(f"{TOTAL}\n\nresult = total([1])\nprint(result)"),
        f"1. Change it:\n   ```python\n   {TOTAL.replace(chr(10), chr(10) + '   ')}\n   ```",
        f"```python\n{TOTAL}",
        TOTAL,
        "cart.py\n" + fence(f"import math\n# ... existing code ...\n{TOTAL}\n\n# rest unchanged"),
        "cart.py\n" + fence(f"{TOTAL}\n\nclass Cart:\n    # The rest of the class stays the same"),
        "cart.py\n" + fence(f"{TOTAL}\n\nclass Cart:\n    def weight(self):\n        pass"),
        "cart.py\n" + fence(TOTAL.replace("cents = sum(prices)", "# ... (same as before)")),
        f"shop/cart.py\n<<<<<<< SEARCH\n{OLD}\n=======\n{NEW}\n>>>>>>> REPLACE",
        fence(f"<<<<<<< SEARCH\nreturn  cents+tax\n=======\n{NEW.strip()}\n>>>>>>> REPLACE"),
        fence(
            f"--- a/shop/cart.py\n+++ b/shop/cart.py\n@@ -90,2 +7,9 @@\n   tax = 0\n-{OLD}\n+{NEW}", "diff"
        ),
        f"--- cart.py\n+++ cart.py\n@@ ... @@\n-{OLD}\n+{NEW}\n",
        fence(f" def total(prices):\n-{OLD}\n+{NEW}", "diff"),
    ],
)
async def test_one_change_in_every_usual_form(answer):
    result = await applied(answer)
    assert (result.files, result.problems) == ({"shop/cart.py": CHANGED}, [])


@pytest.mark.parametrize(
    "answer",
    [
        "cart.py\n" + fence("def total(prices):\n    # ... rest of the function\n    return 0"),
        "cart.py\n" + fence("def total(prices:\n    return 0"),
        "cart.py\n<<<<<<< SEARCH\nreturn nothing\n=======\nreturn 0\n>>>>>>> REPLACE",
        f"cart.py\n<<<<<<< SEARCH\n{OLD}\n=======\n    return (\n>>>>>>> REPLACE",
        "web/app.js\n" + fence("const c = 3;", "js"),
        "../cart.py\n" + fence(TOTAL),
        "/etc/cron.py\n" + fence(TOTAL),
        ".git/hooks/pre-commit\n" + fence("echo", ""),
        "logo.png\n" + fence("text", ""),
        "DELETE shop/cart.py::absent",
    ],
)
async def test_what_cannot_be_done_safely_changes_nothing_and_is_explained(answer):
    result = await applied(answer)
    assert not result.files and len(result.problems) == 1


async def test_definitions_find_their_place_and_go_only_when_told_to():
    method = "    def size(self):\n        return len(self.items) or None\n\n"
    method += "    def clear(self):\n        del self.items[:]"
    answer = f"cart.py\n{fence(method)}cart.py\n{fence('from os import sep')}"
    answer += "DELETE shop/cart.py::total\nDELETE web/app.js"
    files = (await applied(answer)).files
    assert files["web/app.js"] is None
    text = files["shop/cart.py"]
    assert "import math\nfrom os import sep\n" in text and "def total" not in text and "RATE = 20" in text
    assert "    @property\n    def size(self):\n        return len(self.items) or None\n" in text
    assert text.endswith("fsum(self.items)\n\n    def clear(self):\n        del self.items[:]\n")


async def test_tests_without_a_path_go_to_the_test_file_and_a_cut_off_one_is_dropped():
    expected = {"shop/cart.py": CHANGED, "tests/test_cart.py": TEST}
    assert (await applied(fence(f"{TOTAL}\n\n{TEST}"))).files == expected
    cut = f"cart.py\n{fence(TOTAL)}Tests for cart.py:\n```python\n{TEST}\n"
    cut += "def test_more():\n    x = 1\n    assert tot"
    assert (await applied(cut, cut_off=True)).files == expected
    assert not (await applied("cart.py\n```python\ndef total(prices):\n    cents = 0", cut_off=True)).files


async def test_other_languages_keep_what_is_left_out():
    changed = {"web/app.js": SCRIPT.replace("2", "x")}
    for body in (
        "function b(x) {\n  return x;\n}",
        "// ... existing code ...\n\nfunction b(x) {\n  return x;\n}",
    ):
        assert (await applied("app.js\n" + fence(body, "js"))).files == changed
    readme = "# Shop\n\n```sh\nmake\n```\n"
    assert (await applied("README.md\n" + fence(readme, "markdown"))).files == {"README.md": readme}


async def test_a_conflict_is_resolved_without_losing_the_side_that_was_merged():
    marked = {
        "a.py": "<<<<<<< HEAD\ndef ours():\n    return 1\n=======\ndef mine():\n    return 2\n>>>>>>> abc\n"
    }
    files = (await applied("a.py\n" + fence("def mine():\n    return 2"), marked)).files
    assert files == {"a.py": "def ours():\n    return 1\n\n\ndef mine():\n    return 2\n"}


def test_tests_are_made_to_import_the_real_code():
    copied = f"def total(prices):\n    return 0\n\n\n{TEST}\n\ndef test_bad():\n    pytest.fail()\n"
    text = repaired_tests(copied, {"total": "shop.cart"})
    assert text.startswith("import pytest\nfrom shop.cart import total\n") and "def total" not in text


async def test_a_corrected_diff_takes_the_place_of_the_last_one():
    async def base(_):
        return "A = 1\n"

    files = {"a.py": "A = 1\ndef f():\n    return 1\n"}
    answer = fence("--- a/a.py\n+++ b/a.py\n@@ -1 +1,3 @@\n A = 1\n+def f():\n+    return 2", "diff")
    assert (await applied(answer, files, base=base)).files == {"a.py": "A = 1\ndef f():\n    return 2\n"}
