import json

from typer.testing import CliRunner

from bots.cli import app
from tests.harness import SUPPLY, environment, use_settings


def test_a_folder_gives_every_figure_and_a_miss_sets_the_status(tmp_path, monkeypatch):
    use_settings(monkeypatch, environment(tmp_path / "home", None))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "supply.md").write_bytes(SUPPLY)
    (tmp_path / "requests.jsonl").write_text('{"text": "show 2", "route": "review", "section": "2"}\n')
    (tmp_path / "questions.jsonl").write_text(
        '{"file": "supply.md", "question": "football", "section": null}\n'
    )
    result = CliRunner().invoke(app, ["eval", str(tmp_path), "--json"])
    figures = json.loads(result.stdout)
    assert result.exit_code == 1
    assert [figure["name"] for figure in figures if not figure["met"]] == ["Requests read right"]
    assert [figure["name"].split()[0] for figure in figures].count("Largest") == 2
    assert figures[0]["value"] == "1 of 1"

    (tmp_path / "requests.jsonl").write_text("nonsense")
    result = CliRunner().invoke(app, ["eval", "requests.jsonl"])
    assert (result.exit_code, "line 1" in result.stderr) == (2, True)
