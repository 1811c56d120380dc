"""How often search puts the right section in its top five."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from adapters.formats import read
from bots.evaluation.figure import Figure
from bots.file_search import FileSearch, file_search, number_of
from core.documents.tree import Document
from core.search.clauses import operative
from core.search.service import Hit
from core.texts import Refusal, language_of

SAMPLE = Path(__file__).with_name("samples") / "search-questions.jsonl"
TOP = 5
_TARGETS = {"en": ("English", 90), "ru": ("Russian", 75)}  # per cent


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    file: str = Field(min_length=1)
    question: str = Field(min_length=1)
    section: str | None  # None: the document is about something else


@dataclass(frozen=True)
class Case:
    file: Path
    document: Document
    question: str
    section: str | None


def evaluate(questions: Path | None) -> list[Figure]:
    """The documents stand beside the file of questions. Raises ValueError if a line is malformed."""
    path = questions or SAMPLE
    cases = read_cases(path, path.parent)

    async def run() -> list[Figure]:
        async with file_search() as finder:
            return await measure(cases, finder)

    return asyncio.run(run())


def read_cases(path: Path, folder: Path) -> list[Case]:
    documents: dict[Path, Document] = {}
    cases = []
    for number, source in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if not source.strip():
            continue
        place = f"{path.name}, line {number}"
        try:
            line = _Line.model_validate_json(source)
            if (file := folder / line.file) not in documents:
                documents[file] = read(file.name, file.read_bytes()).document
        except ValidationError as error:
            problem = error.errors()[0]
            raise ValueError(": ".join([place, *map(str, problem["loc"]), problem["msg"]])) from error
        except (OSError, Refusal) as error:
            raise ValueError(f"{place}: {error}") from error
        document = documents[file]
        if line.section not in {None, *(number_of(document, unit) for unit in operative(document).sections)}:
            raise ValueError(f"{place}: {line.file} has no article or annex {line.section}")
        cases.append(Case(file, document, line.question, line.section))
    if not cases:
        raise ValueError(f"{path.name} has no questions")
    return cases


async def measure(cases: Sequence[Case], finder: FileSearch) -> list[Figure]:
    found = [(case, await finder.find(case.file, case.document, case.question, TOP)) for case in cases]
    way = "words and vectors" if finder.search.by_meaning else "words alone"
    answerable = [(case, hits) for case, hits in found if case.section is not None]
    figures = []
    for language, (name, target) in _TARGETS.items():
        if own := [(case, hits) for case, hits in answerable if language_of(case.question) == language]:
            missed = [_miss(case, hits) for case, hits in own if case.section not in _numbers(case, hits)]
            right = len(own) - len(missed)
            figures.append(
                Figure(
                    f"Search by {way}, {name}: the right section in the top {TOP}",
                    f"{right} of {len(own)}",
                    f"{target}%",
                    100 * right >= target * len(own),
                    tuple(missed),
                )
            )
    for name, related in (
        ("on the subject taken as related", True),
        ("off the subject taken as unrelated", False),
    ):
        if own := [(case, hits) for case, hits in found if (case.section is not None) == related]:
            wrong = tuple(case.question for case, hits in own if any(hit.related for hit in hits) != related)
            figures.append(
                Figure(f"Search: questions {name}", f"{len(own) - len(wrong)} of {len(own)}", details=wrong)
            )
    return figures


def _numbers(case: Case, hits: Sequence[Hit]) -> list[str]:
    return [number_of(case.document, hit.unit) for hit in hits]


def _miss(case: Case, hits: Sequence[Hit]) -> str:
    return f"{case.question} Expected {case.section}, got {', '.join(_numbers(case, hits)) or 'nothing'}."
