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
        (("tests/expected.json", "[1]", "[2]"), ["data"]),
    ],
)
def test_changes_around_the_tests(change, expected):
    assert flags(change) == expected


def test_a_moved_test_is_not_flagged_but_one_that_silently_stops_running_is():
    def report(*passed):
        return Report(Outcome.GREEN, passed, (), (), "", 0)

    moved = (("tests/test_a.py", TESTS, None), ("tests/test_b.py", None, TESTS))
    before = report("tests/test_a.py::test_sign[1]", "tests/test_a.py::test_zero")
    after = report("tests/test_b.py::test_sign[1]", "tests/test_b.py::test_zero")
    assert flags(*moved, reports=(before, after)) == []
    assert flags(*moved, reports=(before, report(after.passed[0]))) == ["not-run"]
