import json

import pytest
from typer.testing import CliRunner

from bots.cli import app
from tests.harness import SUPPLY


@pytest.fixture
def doc(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "supply.md").write_bytes(SUPPLY)
    env = {"CHANCERY_HOME": str(tmp_path / "home"), "CHANCERY_LANGUAGE": "en", "CHANCERY_OWNERS": "broken"}
    yield lambda *arguments: CliRunner().invoke(app, ["doc", *arguments], env=env, catch_exceptions=False)
    assert not (tmp_path / "home").exists()


def test_the_outline_has_units_and_their_internal_references(doc):
    outline = json.loads(doc("outline", "supply.md", "--json").stdout)
    assert outline["title"] == "Supply Agreement"
    assert [(unit["number"], unit["title"], unit["refs"]) for unit in outline["units"]] == [
        ("1", "Goods", ["3"]),
        ("2", "Price", ["1"]),
        ("3", "Delay", []),
        ("4", "Survival", ["2", "3"]),
    ]
    assert "(b) The Customer may cancel" in outline["units"][2]["text"]


def test_the_check_exits_1_only_on_errors(doc, tmp_path):
    assert doc("check", "supply.md").exit_code == 0
    assert doc("check", "supply.md", "--banned", "survive").exit_code == 1
    (tmp_path / "bad.md").write_bytes(SUPPLY.replace(b"under Article 1", b"under Article 7"))
    result = doc("check", "bad.md", "--json")
    assert result.exit_code == 1
    assert [(one["place"], "7" in one["message"]) for one in json.loads(result.stdout)] == [("2", True)]


@pytest.mark.parametrize("form", ["md", "txt", "docx", "pdf"])
def test_a_converted_file_shows_no_difference(doc, form):
    assert doc("convert", "supply.md", f"out.{form}").exit_code == 0
    assert doc("diff", "supply.md", f"out.{form}").stdout == "The text is the same.\n"


def test_a_difference_is_printed_or_written_as_a_redline(doc, tmp_path):
    (tmp_path / "new.md").write_bytes(SUPPLY.replace(b"after 30", b"after 90"))
    assert "after [-30-]{+90+} days" in doc("diff", "supply.md", "new.md").stdout
    assert doc("diff", "supply.md", "new.md", "-o", "redline.docx").exit_code == 0
    assert doc("diff", "new.md", "redline.docx").stdout == "The text is the same.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("outline", "missing.md"), "No such file"),
        (("convert", "empty.md", "out.docx"), "empty"),
        (("convert", "supply.md", "out.rtf"), "must end in"),
        (("convert", "supply.md", "supply.md"), "overwrite the input"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(doc, tmp_path, arguments, cause):
    (tmp_path / "empty.md").touch()
    result = doc(*arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty.md", "supply.md"]
