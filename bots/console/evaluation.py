"""The subcommands that measure the product."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bots.console import UNREADABLE, AsJson, read_settings
from core.texts import Refusal


def route() -> None:
    """Print the agents' task that the rules read in each line of standard input, as JSON. Needs no model."""
    from core.routing import read_request

    for line in sys.stdin.buffer:
        reading = read_request(line.decode("utf-8-sig", errors="replace").strip())
        typer.echo(json.dumps({"route": reading.route, "section": reading.section}, ensure_ascii=False))


def evaluate(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            help="Labelled requests or questions (.jsonl), documents, or folders of these (./code for one of"
            " that name). Or `code`, and any of its tasks: discount, ranges, todo."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure routing, search and prompt size on your files, or on samples; `eval code [TASK]` tries the
    code team on your model, with hidden tests. Exits 1 on a missed target.
    """
    if paths and paths[0] == "code":
        _evaluate_code(paths[1:], as_json)
    from bots.evaluation.suite import figures

    measured = []
    try:
        for figure in figures([Path(path) for path in paths or []]):
            measured.append(figure)
            if not as_json:
                typer.echo(figure)
    except (ValueError, OSError, Refusal) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(UNREADABLE) from error
    if as_json:
        typer.echo(json.dumps(list(map(asdict, measured)), ensure_ascii=False, indent=2))
    raise typer.Exit(not all(figure.met for figure in measured))


def _evaluate_code(tasks: list[str], as_json: bool) -> NoReturn:
    from bots.evaluation.code.command import evaluate

    raise typer.Exit(evaluate(tasks, read_settings(), as_json=as_json))
