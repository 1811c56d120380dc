"""Which figures a set of files gives."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bots.evaluation import prompts, routes, search
from bots.evaluation.figure import Figure

Evaluation = Callable[[Path | None], list[Figure]]

_DOCUMENTS = (".md", ".txt", ".docx", ".pdf")


def figures(paths: Sequence[Path]) -> Iterator[Figure]:
    """With no path, from the shipped samples. Raises ValueError, OSError or Refusal for a bad file."""
    chosen: list[tuple[Evaluation, Path | None]] = [
        (_kind(file), file) for path in paths for file in _files(path)
    ]
    for evaluate, file in chosen or [(module.evaluate, None) for module in (routes, search, prompts)]:
        yield from evaluate(file)


def _files(path: Path) -> list[Path]:
    """Of a folder, its labelled sets and its largest document."""
    if not path.is_dir():
        return [path]
    documents = [file for file in path.iterdir() if file.suffix.lower() in _DOCUMENTS]
    found = [*sorted(path.glob("*.jsonl")), *sorted(documents, key=lambda file: file.stat().st_size)[-1:]]
    if not found:
        raise ValueError(f"{path} has no .jsonl file and no document")
    return found


def _kind(file: Path) -> Evaluation:
    if file.suffix.lower() != ".jsonl":
        return prompts.evaluate
    first = file.read_bytes().lstrip().partition(b"\n")[0]
    return search.evaluate if b'"question"' in first and b'"route"' not in first else routes.evaluate
