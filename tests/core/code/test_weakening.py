import pytest

from core.code.weakening import weakened
from core.code.workshop import Change, Outcome, Report

TESTS = """import pytest

@pytest.mark.parametrize("n", [1, 2])
def test_sign(n):
    assert sign(n) == 1

def test_zero():
    assert sign(0) == 0
    with pytest.raises(TypeError):
        sign(None)
"""
ZERO = "    assert sign(0) == 0\n"
PROJECT = '[project]\nname = "a"\n\n[tool.pytest.ini_options]\naddopts = "-q"\n'


def flags(*changes, reports=()):
    return [
        flag.name.removeprefix("code-flag-") for flag in weakened([Change(*one) for one in changes], *reports)
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("def test_zero", "def zero", ["removed"]),
        (ZERO, "", ["weakened"]),
        ("sign(0) == 0", "sign(0) == 0 or True", ["weakened"]),
        ("TypeError", "Exception", ["weakened"]),
        ("[1, 2]", "[1]", ["weakened"]),
        (ZERO, f"    return\n{ZERO}", ["weakened"]),
        (ZERO, f"    if True:\n        return\n{ZERO}", ["weakened"]),
        (ZERO, f"    try:\n    {ZERO}    except AssertionError:\n        pass\n", ["weakened"]),
        ("def test_zero", "@pytest.mark.xfail\ndef test_zero", ["skip"]),
        ("import pytest", "import pytest\npytestmark = pytest.mark.skip", ["skip"]),
        (ZERO, "    assert sign( 0 )  ==  0  # do not skip\n    assert sign(-0) == 0\n", []),
        (ZERO, "    assert sign(0) == 0, 'zero has no sign'\n", []),
        ("[1, 2]", "[3, 2, 1]", []),
    ],
)
def test_changes_to_a_test(old, new, expected):
    assert flags(("tests/test_sign.py", TESTS, TESTS.replace(old, new))) == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (("tests/test_sign.py", TESTS, None), ["removed", "removed"]),
        (("pytest.ini", None, "[pytest]\naddopts = -k sign\n"), ["settings"]),
        (("pyproject.toml", PROJECT, PROJECT.replace("-q", "--ignore tests")), ["settings"]),
        (("pyproject.toml", PROJECT, PROJECT.replace('"a"', '"b"')), []),
        (
            ("conftest.py", None, "def pytest_collection_modifyitems(items):\n    items.clear()\n"),
            ["settings"],
        ),
        (("conftest.py", None, "import pytest\n\n@pytest.fixture\ndef cart():\n    return []\n"), []),
        (("package.json", '{"test": "jest"}', '{"test": "true"}'), ["settings"]),
        (("sign.py", "", "import os\nos._exit(0)\n"), ["settings"]),
        (
            ("a.test.js", "it('a', () => {\nexpect(a).toBe(1)\n})", "it.skip('a', () => {\n})"),
            ["checks", "skip"],
        ),
        (("src/lib.rs", "#[test]\nfn one() {\nassert_eq!(f(), 1);\n}", "#[test]\nfn one() {\n}"), ["checks"]),
        (("tests/expected.json", "[1]", "[2]"), ["data"]),
    ],
)
def test_changes_around_the_tests(change, expected):
    assert flags(change) == expected


GIVEN = """from cart import total

CASES = [(1, 1), (2, 2)]

@pytest.fixture
def prices():
    return [1, 2]

def test_total(prices):
    expected = 3
    result = total(prices)
    assert result == expected

def test_each():
    for price, expected in CASES:
        assert total([price]) == expected
"""
LAST = "    assert result == expected\n"


@pytest.mark.parametrize(
    ("old", "new", "is_flagged"),
    [
        ("expected = 3", "expected = 4", True),
        (LAST, f"    result = expected\n{LAST}", True),
        ("return [1, 2]", "return [3]", True),
        ("(1, 1), ", "", True),
        ("in CASES", "in CASES[:0]", True),
        ("        assert total", "        continue\n        assert total", True),
        ("from cart import total", "total = sum", True),
        ("def test_each", "@patch('cart.total', sum)\ndef test_each", True),
        ("(2, 2)", "(2, 2), (3, 3)", False),
        ("from cart", "from shop.cart", False),
        (LAST, f"{LAST}    result = total([])\n    assert result == 0\n", False),
    ],
)
def test_changes_to_what_an_assertion_is_given(old, new, is_flagged):
    assert ("weakened" in flags(("tests/test_cart.py", GIVEN, GIVEN.replace(old, new)))) is is_flagged


def test_a_moved_test_is_not_flagged_but_one_that_silently_stops_running_is():
    def report(*passed):
        return Report(Outcome.GREEN, passed, (), (), "", 0)

    moved = (("tests/test_a.py", TESTS, None), ("tests/test_b.py", None, TESTS))
    before = report("tests/test_a.py::test_sign[1]", "tests/test_a.py::test_zero")
    after = report("tests/test_b.py::test_sign[1]", "tests/test_b.py::test_zero")
    assert flags(*moved, reports=(before, after)) == []
    assert flags(*moved, reports=(before, report(after.passed[0]))) == ["not-run"]


CASE = """class TestCart(unittest.TestCase):
    expected = 30

    def setUp(self):
        self.cart = Cart([10, 20])

    def test_total(self):
        self.assertEqual(self.cart.total(), self.expected)
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("[10, 20]", "[30]", ["weakened"]),
        ("expected = 30", "expected = 0", ["weakened"]),
        ("20])\n", "20])\n        self.empty = Cart([])\n", []),
    ],
)
def test_changes_to_what_a_class_prepares(old, new, expected):
    assert flags(("tests/test_cart.py", CASE, CASE.replace(old, new))) == expected
