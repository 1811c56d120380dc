"""How well the Coordinator's rules read a file of labelled requests."""

import json
from dataclasses import dataclass
from pathlib import Path

from bots.evaluation.figure import Figure
from core.routing import Reading, Route, read_request

SAMPLES = Path(__file__).parent / "samples"
_TARGET = 95  # per cent


@dataclass(frozen=True)
class Case:
    text: str
    route: Route
    section: str | None

    def is_met_by(self, reading: Reading) -> bool:
        return (reading.route, reading.section) == (self.route, self.section)


def evaluate(file: Path | None) -> list[Figure]:
    """The figures for a file of JSON lines with "text", "route" and "section"; None is the shipped sample."""
    files = [file] if file else sorted(SAMPLES.glob("requests*.jsonl"))
    read = [(case, read_request(case.text)) for one in files for case in load(one)]
    missed = [(case, reading) for case, reading in read if not case.is_met_by(reading)]
    saved = [(case, reading) for case, reading in missed if reading.route is Route.SAVE]
    right = len(read) - len(missed)
    return [
        Figure(
            "Requests read right",
            _share(right, len(read)),
            f"at least {_TARGET}%",
            right * 100 >= _TARGET * len(read),
            tuple(_miss(*one) for one in missed),
        ),
        Figure("Requests the rules were sure of", _share(sum(one.sure for _, one in read), len(read))),
        Figure("Wrong saves", str(len(saved)), "0", not saved, tuple(_miss(*one) for one in saved)),
    ]


def load(file: Path) -> list[Case]:
    lines = enumerate(file.read_bytes().splitlines(), 1)
    cases = [_case(line, f"{file.name}, line {number}") for number, line in lines if line.strip()]
    if not cases:
        raise ValueError(f"{file.name} has no requests")
    return cases


def _case(line: bytes, place: str) -> Case:
    try:
        record = json.loads(line.decode("utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{place}: not JSON in UTF-8") from error
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ValueError(f'{place}: expected an object with a "text"')
    if record.get("route") not in list(Route):
        raise ValueError(f'{place}: "route" must be one of {", ".join(Route)}')
    if not isinstance(section := record.get("section"), str | None):
        raise ValueError(f'{place}: "section" must be a string or null')
    return Case(record["text"], Route(record["route"]), section)


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.1%})"


def _miss(case: Case, reading: Reading) -> str:
    got, wanted = (f"{one.route} {one.section or ''}".strip() for one in (reading, case))
    return f"{case.text!r}: {got}, expected {wanted}"
