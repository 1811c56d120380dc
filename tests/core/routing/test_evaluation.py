import pytest

from bots.evaluation.routes import evaluate

GOOD = '{"text": "write 5", "route": "draft", "section": "5"}\n'


def test_the_shipped_requests_meet_the_targets():
    right, _, saves = evaluate(None)
    assert right.met, right.details
    assert saves.value == "0"


def test_misses_and_wrong_saves_are_listed(tmp_path):
    file = tmp_path / "requests.jsonl"
    file.write_text(GOOD + '\n{"text": "save 4", "route": "save", "section": "3"}\n')
    right, sure, saves = evaluate(file)
    assert (right.value, right.met) == ("1 of 2 (50.0%)", False)
    assert sure.value == "2 of 2 (100.0%)"
    assert (saves.met, saves.details) == (False, ("'save 4': save 4, expected save 3",))


@pytest.mark.parametrize(
    "line",
    [
        b"{",
        b"\xff",
        b"[]",
        b'{"route": "chat"}',
        b'{"text": "hi", "route": "talk"}',
        b'{"text": "show 5", "route": "show", "section": 5}',
    ],
)
def test_a_malformed_line_is_named(tmp_path, line):
    file = tmp_path / "requests.jsonl"
    file.write_bytes(GOOD.encode() + line)
    with pytest.raises(ValueError, match="line 2"):
        evaluate(file)
