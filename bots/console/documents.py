"""`chancery doc …`: work on files, with no language model and no database."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bots.console import UNREADABLE, AsJson
from bots.settings.language import terminal_language
from core.documents.files import Export, Form, Imported, source_bytes
from core.documents.readable import readable
from core.events import MAX_FILE_BYTES
from core.texts import Phrase, Refusal
from core.times import utc_now

if TYPE_CHECKING:
    from core.documents.checking import Rules
    from core.richtext import RichText
    from core.search.service import Hit

app = typer.Typer(
    help="Work on a document file, with no language model and no database.", no_args_is_help=True
)


@app.command()
def outline(file: Path, as_json: AsJson = False) -> None:
    """List the article-level units."""
    from core.documents import views
    from core.documents.references import article_references

    with _refusals():
        document = _read(file).document
    if not as_json:
        typer.echo(document.title)
        _print(views.outline(document, terminal_language()), "\n")
        return
    cited = article_references(document)
    units = [
        {
            "number": one.number,
            "title": one.title,
            "text": readable(one.content, document.markup),
            "refs": cited.get(one.id, []),
        }
        for one in document.articles
    ]
    _print_json({"title": document.title, "units": units})


@app.command()
def find(
    file: Path,
    question: str,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 5,
    as_json: AsJson = False,
) -> None:
    """List the articles and annexes nearest to QUESTION, best first."""
    from bots.file_search import file_search, number_of
    from core.search.views import hit_view

    async def search() -> "list[Hit]":
        async with file_search() as finder:
            return await finder.find(file, document, question, limit)

    with _refusals():
        if not question.strip():
            raise Refusal("search-no-question")
        document = _read(file).document
        hits = asyncio.run(search())
    language = terminal_language()
    if not any(hit.related for hit in hits):
        typer.echo(Phrase("find-nothing", title=document.title).plain(language), err=True)
    if as_json:
        _print_json(
            [
                {
                    "number": number_of(document, hit.unit),
                    "title": hit.unit.title,
                    "score": round(hit.score, 4),
                }
                for hit in hits
            ]
        )
    elif views := [hit_view(hit, language) for hit in hits if hit.related]:
        _print(views, "\n\n")


@app.command()
def check(
    file: Path,
    banned: Annotated[str, typer.Option(help="Forbidden words, separated by commas.")] = "",
    max_depth: Annotated[int | None, typer.Option(min=1, help="Levels of numbering allowed.")] = None,
    style: Annotated[Path | None, typer.Option(help="A house style in TOML.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check numbering, references, terms and blanks. Exits 1 on errors."""
    from core.documents import checking, views

    with _refusals():
        document = _read(file).document
        rules = _style(style) if style else checking.Rules()
    words = (*rules.banned_words, *filter(None, map(str.strip, banned.split(","))))
    rules = replace(rules, banned_words=words, max_depth=max_depth or rules.max_depth)
    findings = checking.check(document, rules)
    errors, language = sum(one.severity is checking.Severity.ERROR for one in findings), terminal_language()
    if as_json:
        sections = {section.id: section.number or section.kind.value for section in document.walk()}
        _print_json(
            [
                {
                    "rule": one.rule,
                    "severity": one.severity.name.lower(),
                    "place": sections.get(one.section or 0),
                    "message": one.message.plain(language),
                }
                for one in findings
            ]
        )
    else:
        total = Phrase("findings-total", title=document.title, errors=errors, warnings=len(findings) - errors)
        _print([*views.findings_view(document, findings, language), total.rich(language)], "\n")
    raise typer.Exit(1 if errors else 0)


@app.command()
def convert(source: Annotated[Path, typer.Argument(metavar="IN")], out: Path) -> None:
    """Convert to .md, .txt, .docx or .pdf, by the ending of OUT."""
    from adapters.formats.writing import write
    from core.documents.evident import literal
    from core.documents.tree import Markup

    with _refusals():
        form, imported = out.suffix.lower().lstrip("."), _read(source)
        document = imported.document
        if form in ("md", "markdown") or (form == "txt" and document.markup is Markup.TEXT):
            text = (
                literal(document.source)
                if form != "txt" and document.markup is Markup.TEXT
                else document.source
            )
            content = source_bytes(text, imported.newline, imported.bom)
        elif form == "txt":
            content = (readable(document.source, document.markup) + "\n").encode()
        elif form in (Form.DOCX, Form.PDF):
            content = write(Export(Form(form), document, utc_now()))
        else:
            raise Refusal("console-convert-to")
        _write(out, content, source)


@app.command()
def diff(
    old: Path,
    new: Path,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="Write a Word redline here.")] = None,
) -> None:
    """Show what changed, word by word, or write it as tracked changes."""
    from adapters.formats.writing import write
    from core.documents.adopting import adopted
    from core.documents.change_views import changes_view
    from core.documents.changes import reworded

    with _refusals():
        if out and out.suffix.lower() != ".docx":
            raise Refusal("console-redline-to")
        before, after = _read(old).document, _read(new).document
        if out:
            _write(
                out, write(Export(Form.REDLINE, after, utc_now(), base=before, base_name=old.name)), old, new
            )
            return
    language = terminal_language()
    view = changes_view(reworded(before, adopted(before, after).mixed), language)
    _print(view or [Phrase("compare-same").rich(language)], "\n\n")


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        said = (
            error.phrase.plain(terminal_language())
            if isinstance(error, Refusal)
            else f"{error.filename}: {error.strerror}"
        )
        typer.echo(said, err=True)
        raise typer.Exit(UNREADABLE) from error


def _read(path: Path) -> Imported:
    from adapters.formats import read

    with path.open("rb") as file:
        imported = read(path.name, file.read(MAX_FILE_BYTES + 1))
    for note in imported.notes:
        typer.echo(note.plain(terminal_language()), err=True)
    return imported


def _style(path: Path) -> "Rules":
    from core.style.files import read_style

    return read_style(path.read_bytes())


def _write(path: Path, content: bytes, *inputs: Path) -> None:
    if path.exists() and any(map(path.samefile, inputs)):
        raise Refusal("console-same-file")
    path.write_bytes(content)


def _print(parts: "list[RichText]", separator: str) -> None:
    from adapters.terminal.screen import plain

    typer.echo(separator.join(map(plain, parts)))


def _print_json(value: object) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2))
